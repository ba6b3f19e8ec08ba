"""The parts of an explanation. Every value is a share of the log odds: positive for the best order, negative against."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.ordering.model import Evidence

THIN = 5
"""Evidence is thin if the treebank has fewer cases than this."""
MOST_SHOWN = 9
_FEWEST_SHOWN = 4


class Citation(NamedTuple):
    """One rule, n-gram or constraint on which two orders differ."""

    evidence: Evidence
    value: float

    @property
    def cases(self) -> int:
        """How often the treebank had the choice."""
        return self.evidence.count + (self.evidence.against or 0)

    @property
    def thin(self) -> bool:
        return self.cases < THIN


class Ground(NamedTuple):
    """The part of a term that rests on one kind of property, such as the word itself or its length."""

    label: str
    value: float
    examples: tuple[Citation, ...]
    """The few citations that stand best for it."""


@dataclass(frozen=True)
class Term:
    """One way in which the best order differs from the rival, with all the weight that bears on it."""

    label: str
    value: float
    words: tuple[int, ...] = ()
    citations: tuple[Citation, ...] = ()
    grounds: tuple[Ground, ...] = ()
    """Largest first. Their values sum to the term's."""
    reorders: bool = False
    """Whether its two words change places, and not merely their neighbours."""
    added: bool = False
    """Whether it is a rule that the treebank lacks."""

    @property
    def thin(self) -> bool:
        """Whether most of its weight rests on very few cases."""
        backing = [ground for ground in self.grounds if ground.value * self.value > 0]
        doubtful = [ground for ground in backing if all(example.thin for example in ground.examples)]
        return 2 * sum(abs(ground.value) for ground in doubtful) > sum(abs(ground.value) for ground in backing)


def fold(terms: Sequence[Term]) -> tuple[Sequence[Term], Term | None]:
    """The largest terms, and the rest as one. More are shown as long as the rest would outweigh the last of them.

    >>> shown, rest = fold([Term(str(value), value) for value in (8.0, 4.0, -2.0, 1.0, 0.5, 0.25)])
    >>> len(shown), rest.label, rest.value
    (4, '2 smaller terms', 0.75)
    """
    shown = _FEWEST_SHOWN
    while shown < min(len(terms), MOST_SHOWN) and abs(_total(terms[shown:])) > abs(terms[shown - 1].value):
        shown += 1
    if len(rest := terms[shown:]) < 2:
        return terms, None
    return terms[:shown], Term(f"{len(rest):,} smaller terms", _total(rest))


def _total(terms: Sequence[Term]) -> float:
    return sum(term.value for term in terms)
