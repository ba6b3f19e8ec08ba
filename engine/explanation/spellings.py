"""The ways in which someone may type the words of a tree."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from engine.explanation.baseline import Baseline
from engine.ud.sentence import Token
from engine.ud.tree import Word

_PLAIN = str.maketrans(dict.fromkeys("‘’ʼ`´", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑–—−", "-"))
_MOST_CONTRACTIONS = 200


class Spelling(NamedTuple):
    """Text that stands for one word, or for several contracted."""

    text: str
    words: tuple[int, ...]
    usual: bool = True
    """False for a form that the word takes only beside other neighbours, as “an” for “a”."""


def normalize(text: str) -> str:
    """Take away what typing does not keep: letter case, the shape of quotes and dashes, and the width of spaces.

    >>> normalize("  Don’t\\tGO… ")
    "don't go..."
    """
    plain = unicodedata.normalize("NFKC", text.translate(_PLAIN)).casefold()
    return " ".join("".join(each for each in plain if unicodedata.category(each) != "Cf").split())


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("P")


def is_punctuation(word: Word) -> bool:
    return word.upos == "PUNCT" or word.deprel == "punct"


def spellings(baseline: Baseline, typed: str) -> list[Spelling]:
    """The spellings that occur in normalized text, the longest first and then as in the best order."""
    result = baseline.result
    lines = [
        (each.order, [form.text for form in each.surface.forms], each.surface.tokens) for each in result.candidates
    ]
    if original := result.sentence.reference:
        lines.append((original.order, list(original.forms), original.tokens))

    usual: dict[tuple[str, int], bool] = {}
    for word, form in zip(result.best.order, result.best.surface.forms, strict=True):
        usual |= {(normalize(other.text), word): False for other in form.alternatives}
        usual[normalize(baseline.tree.words[word].lemma), word] = True
    for order, forms, _ in lines:
        usual |= {(normalize(form), word): True for word, form in zip(order, forms, strict=False)}
    found = [Spelling(text, (word,), known) for (text, word), known in usual.items()]

    bearers = defaultdict(list)
    for text, word in usual:
        bearers[text].append(word)
    contractions = {(normalize(text), parts) for _, forms, tokens in lines for text, parts in _joined(forms, tokens)}
    for parts, text in result.model.morphology.contractor.tokens.items():
        if text in typed:
            contractions.add((normalize(text), tuple(map(normalize, parts))))
    for text, parts in contractions:
        fillings = islice(product(*(bearers.get(part, ()) for part in parts)), _MOST_CONTRACTIONS)
        found += [Spelling(text, words) for words in fillings if len(set(words)) == len(words)]
    # A number such as "10 000", or a name, may be typed without its spaces.
    found += [each._replace(text=each.text.replace(" ", "")) for each in found if " " in each.text]
    present = {each for each in found if each.text and each.text in typed}
    return sorted(present, key=lambda each: (-len(each.text), [baseline.places[word] for word in each.words], each))


def _joined(forms: Sequence[str], tokens: Sequence[Token]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each contraction in a sentence, with its parts."""
    start = 0
    for token in tokens:
        if token.size > 1:
            yield token.text, tuple(map(normalize, forms[start : start + token.size]))
        start += token.size
