"""The part of a treebank in which a constraint can apply. Only there need the words' properties be worked out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.ordering.maxent.constraints import Constraint
from engine.ordering.properties import LIFTED
from engine.ordering.treebank import Treebank

_PARTS_KEPT = 4
_WORTH_A_PART = 0.5
"""A larger share of the sentences is searched in the whole treebank, whose indexes all constraints share."""


class Part(NamedTuple):
    """Some sentences, with their numbers in the whole treebank."""

    treebank: Treebank
    numbers: Sequence[int]


class _Relations:
    """Which sentences have each relation."""

    def __init__(self, treebank: Treebank) -> None:
        sentences, lifted = treebank.sentences, treebank.lifted
        having: defaultdict[str, list[int]] = defaultdict(list)
        for number, sentence in enumerate(sentences):
            for relation in {word.deprel for word in sentence.tree.words}:
                having[relation].append(number)

        @lru_cache(_PARTS_KEPT)
        def part(relations: frozenset[str]) -> Part | None:
            numbers = sorted(set(range(len(sentences))).intersection(*(having.get(each, ()) for each in relations)))
            if len(numbers) > _WORTH_A_PART * len(sentences):
                return None
            return Part(Treebank((sentences[number] for number in numbers), lifted), numbers)

        self.part = part


def narrowed(treebank: Treebank, constraint: Constraint) -> Part:
    """At least the sentences that have all the relations which a constraint names."""
    relations = frozenset(value.removesuffix(LIFTED) for name, value in constraint.pattern if name[2:] == "rel")
    return treebank.view(_Relations).part(relations) or Part(treebank, range(len(treebank.sentences)))
