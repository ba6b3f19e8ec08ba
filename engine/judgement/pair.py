"""Two sentences with one tree: the heads, relations and word classes of the one that the parser is surer of."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import log

from engine.annotation.lemmas import key_of
from engine.annotation.passages import example
from engine.annotation.pipeline import Tokenized, tokenized
from engine.annotation.sentence import Annotation
from engine.errors import InputError
from engine.judgement.alignment import align
from engine.models import Model
from engine.models.text import check_typed
from engine.ud.sentence import Token
from engine.ud.tree import inverse

MAX_PAIR_WORDS = 100
MAX_DIFFERING = 8
_NAMED = 4


@dataclass(frozen=True)
class Pair:
    """Nothing in it but `parsed_is_a` depends on which sentence was given first."""

    parsed: Annotation
    """The sentence whose tree is used. A correction is made here, and holds for both."""
    other: Annotation
    """With a parse of its own, of which only the lemmas and features may count."""
    places: tuple[int, ...]
    """For each word of `parsed`, its place in `other`."""
    parsed_is_a: bool
    remarks: tuple[str, ...] = ()

    @property
    def other_order(self) -> tuple[int, ...]:
        """The words of `parsed`, in the order of the other sentence."""
        return inverse(self.places)

    @property
    def other_forms(self) -> tuple[str, ...]:
        """For each word of `parsed`, its form in the other sentence."""
        return tuple(self.other.words[place].form for place in self.places)


def pair_of(a: str, b: str, model: Model) -> Pair:
    """Parse both sentences, and match their words. Raises `InputError` if they are no pair."""
    cut = _tokenized(a, "a", model), _tokenized(b, "b", model)
    shared = Counter(cut[0].forms) & Counter(cut[1].forms)
    kept = [_with_shared_punctuation(each, shared) for each in cut]
    remarks = [] if tuple(kept) == cut else ["Punctuation that only one of the two has was left out."]
    parses = [
        replace(each.annotation, words=next(model.parser.analyses([each.forms])).words()) for each in kept
    ]  # one at a time, so that not even rounding depends on which is first
    parsed, other = sorted(parses, key=lambda each: (-_confidence(each), each.words))
    keys = [[key_of(word.form) for word in each.words] for each in (parsed, other)]
    lemmas = _lemmas((parsed, other), model)
    places, unrelated = align(keys[0], keys[1], lemmas)
    strays = [[f"“{each.words[at].form}”" for at in own] for each, own in zip((parsed, other), unrelated, strict=True)]
    if parsed is not parses[0]:
        strays.reverse()
    if list(map(len, strays)) == [1, 1]:
        remarks.append(f"{strays[0][0]} and {strays[1][0]} share no known lemma, and were taken for the same word.")
    elif any(strays):
        only = [f"only {name} has {_listed(own)}" for name, own in zip("ab", strays, strict=True) if own]
        raise InputError(f"the two must have the same words, in any order and any form, but {', and '.join(only)}")
    if sum(key != keys[1][place] for key, place in zip(keys[0], places, strict=True)) > MAX_DIFFERING:
        raise InputError(f"more than {MAX_DIFFERING} words differ in form, which is the limit for a pair")
    return Pair(parsed, other, places, parsed is parses[0], tuple(remarks))


def _tokenized(text: str, name: str, model: Model) -> Tokenized:
    try:
        passage = example(text)
        check_typed(passage.text, model)
        found = next(tokenized([passage], model.parser, "nowhere"))
        if isinstance(found, InputError) or len(found.forms) > MAX_PAIR_WORDS:
            raise InputError(f"it has more than {MAX_PAIR_WORDS} words, which is the limit for a pair")
    except InputError as error:
        raise InputError(f"sentence {name}: {error.message}") from error
    return found


def _with_shared_punctuation(sentence: Tokenized, shared: Counter[str]) -> Tokenized:
    """A full stop that was forgotten in one sentence does not make them different words."""
    left, forms = shared.copy(), iter(sentence.forms)
    tokens: list[Token] = []
    kept: list[str] = []
    for token in sentence.annotation.tokens:
        own = [next(forms) for _ in range(token.size)]
        left[token.text] -= 1
        if left[token.text] >= 0 or not all(unicodedata.category(sign).startswith("P") for sign in token.text):
            tokens.append(token)
            kept += own
        elif tokens and token.space_after:
            tokens[-1] = tokens[-1]._replace(space_after=True)
    return Tokenized(tuple(kept), replace(sentence.annotation, tokens=tuple(tokens)))


def _confidence(sentence: Annotation) -> float:
    return sum(log(max(word.probability, 1e-4)) for word in sentence.words)


def _lemmas(sentences: Sequence[Annotation], model: Model) -> dict[str, Collection[str]]:
    """Each form's lemmas: itself, those that the treebank has, and the parser's guesses."""
    found: dict[str, set[str]] = {}
    for word in (word for sentence in sentences for word in sentence.words):
        lemmas = word.form, word.lemma, *model.parser.lemmas(word.form)
        found.setdefault(key_of(word.form), set()).update(map(key_of, lemmas))
    return dict(found)


def _listed(words: Sequence[str]) -> str:
    return ", ".join(words[:_NAMED]) + (f" and {len(words) - _NAMED} more" if len(words) > _NAMED else "")
