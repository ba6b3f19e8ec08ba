"""The labelled attachment score (LAS) from raw text, for a model's card.

Words are matched by their place in the text, as in the CoNLL 2018 shared task (Zeman et al. 2018), so a word that is
cut wrongly counts as wrong.
"""

from collections.abc import Iterable, Iterator

from engine.annotation.parser import Parser
from engine.annotation.passages import Passage
from engine.annotation.pipeline import annotations
from engine.annotation.sentence import Annotation
from engine.ud.sentence import Sentence

Place = tuple[int, str]


def attachment_score(sentences: Iterable[Sentence], parser: Parser) -> float | None:
    """The F1, in percent, of heads and universal relations when each sentence is typed alone. None without forms."""
    golds = [Annotation.of(each) for each in sentences if each.reference and each.reference.forms]
    guesses = annotations((Passage(" ".join(gold.text.split()), 1) for gold in golds), parser, "nowhere")
    right = total = 0
    for gold, guess in zip(golds, guesses, strict=True):
        wanted, found = _arcs(gold), _arcs(guess) if isinstance(guess, Annotation) else set()
        right += 2 * len(wanted & found)
        total += len(wanted) + len(found)
    return round(100 * right / total, 2) if total else None


def _arcs(sentence: Annotation) -> set[tuple[Place, Place, str]]:
    places = [(-1, ""), *_places(sentence)]
    return {
        (places[own], places[word.head], word.deprel.partition(":")[0]) for own, word in enumerate(sentence.words, 1)
    }


def _places(sentence: Annotation) -> Iterator[Place]:
    """Each word's first character, spaces aside, and its form. The parts of *du* both begin where it does."""
    start = 0
    for token, forms in sentence.token_forms():
        within = 0
        for form in forms:
            yield start + within, form.lower()
            if token.text[within:].startswith(form):
                within += len(form)
        start += len("".join(token.text.split()))
