"""Stranded commas on dev data, with the marks attached as the treebank has them and by other conventions."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from random import Random

from benchmarks.data import dev_sentences
from benchmarks.tables import table
from engine.models import bundled_model
from engine.ordering.maxent.punctuation import Attachments, reattached
from engine.realization import Realization, realize_all
from engine.settings import Settings
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree

NAMES = ("en", "es", "fr", "ru")
SENTENCES = 1000
CONVENTIONS: dict[str, Callable[[Attachments, int, int], int]] = {
    "as in the treebank": lambda line, mark, head: head,
    "to the phrase around": Attachments.raised,
    "to the phrase before": Attachments.preceding,
    "to the phrase after": Attachments.following,
}


def stranded(tree: Tree, order: Sequence[int]) -> set[tuple[str, str]]:
    """The places where a comma begins the sentence or stands before another mark, as pairs of lemmas."""
    marks = [tree.words[word].lemma if tree.words[word].deprel == "punct" else "" for word in order]

    def is_comma(mark: str) -> bool:
        return len(mark) == 1 and "COMMA" in unicodedata.name(mark, "")

    found = {(first, second) for first, second in pairwise(marks) if is_comma(first) and _ends_a_phrase(second)}
    return found | {("", marks[0])} if is_comma(marks[0]) else found


def _ends_a_phrase(mark: str) -> bool:
    """A comma may well stand before a quotation mark, an opening bracket or a dash."""
    return bool(mark) and unicodedata.category(mark[0]) in ("Po", "Pe") and mark[0] not in "\"'¿¡"


def is_worse(sentence: Sentence, order: Sequence[int]) -> bool:
    """Whether an order strands a comma that the original does not."""
    original = sentence.reference.order if sentence.reference else order
    return bool(stranded(sentence.tree, order) - stranded(sentence.tree, original))


def _share(name: str, attach: Callable[[Attachments, int, int], int]) -> str:
    random = Random(0)
    given = [reattached(each, attach, random) or each for each in dev_sentences(name)[:SENTENCES]]
    results = realize_all(given, bundled_model(name), Settings(inflect="none"))
    worse = sum(isinstance(each, Realization) and is_worse(each.sentence, each.best.order) for each in results)
    return f"{worse / len(given):.1%}"


def commas_table() -> Iterator[str]:
    rows = ([label, *(_share(name, attach) for name in NAMES)] for label, attach in CONVENTIONS.items())
    return table(["marks attached", *(f"`{name}`" for name in NAMES)], rows)
