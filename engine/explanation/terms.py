"""The parts of an explanation. Each value is a share of the log odds: positive for the best order, negative against."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.ordering.model import Evidence
from engine.ordering.properties import Factor

THIN = 5
"""Evidence is thin if the treebank has fewer cases than this."""
LANGUAGE_MODEL = "the language model"
"""The ground, and the factor, of the one term that is not the grammar's."""
_FEWEST_SHOWN, _MOST_SHOWN = 4, 6


def cases_of(evidence: Evidence) -> int:
    """How often the treebank had the choice."""
    return evidence.count + (evidence.against or 0)


def share_met(evidence: Evidence) -> float:
    """The share of its cases that bear an entry out."""
    return evidence.count / max(1, cases_of(evidence))


class Citation(NamedTuple):
    """One rule, n-gram or constraint that one of two orders has and the other lacks."""

    evidence: Evidence
    value: float
    in_best: bool
    """Whether it is the best order that has it."""
    instance: str = ""
    """For an n-gram, the sentence's own words, with # for the domain's edge."""
    base_rate: float | None = None
    """For a constraint, the share of cases that meet its demand whether or not they have its properties."""


@dataclass(frozen=True)
class OddsTerm:
    """All the weight that one *ground*, such as a phrase's length, gives to one *choice* between the two orders."""

    ground: str
    value: float
    choice: str = ""
    """What the best order does and the rival does not: “petit” precedes “livre”."""
    words: tuple[int, ...] = ()
    """The head of the domain in question, then the members that the rival moves."""
    citations: tuple[Citation, ...] = ()
    """Largest first. If there are any, their values sum to the term's."""
    examples: tuple[Citation, ...] = ()
    """The one or two citations that speak best for all."""
    added: bool = False
    """Whether it is a rule that the treebank lacks."""
    factor: str = Factor.RELATION
    """The kind of its ground, as a linguist would name it."""
    sentence: str = ""
    """Choice and ground in a sentence, for a term that is not worded by the ordering model's explainer."""
    caveat: str = ""
    """What the model cannot tell apart here, in a sentence."""

    @property
    def label(self) -> str:
        return f"{self.choice}: {self.ground}" if self.choice else self.ground

    @property
    def thin(self) -> bool:
        """Whether even its best evidence has very few cases."""
        return bool(self.examples) and all(cases_of(example.evidence) < THIN for example in self.examples)


class FactorTotal(NamedTuple):
    """All the terms of one factor."""

    factor: str
    value: float
    terms: tuple[OddsTerm, ...]


def total(parts: Sequence[OddsTerm] | Sequence[Citation]) -> float:
    return sum(part.value for part in parts)


def factors(terms: Sequence[OddsTerm]) -> list[FactorTotal]:
    """Add terms up by factor, the largest first. The sum stays the same."""
    groups = defaultdict(list)
    for term in terms:
        groups[str(term.factor)].append(term)
    totals = (FactorTotal(factor, total(own), tuple(own)) for factor, own in groups.items())
    return sorted(totals, key=lambda each: -abs(each.value))


def chief_term(terms: Sequence[OddsTerm]) -> OddsTerm:
    """The largest term of the ground that weighs most for the best order in one domain, as a tableau adds it up."""
    groups = defaultdict(list)
    for term in terms:
        groups[term.words[:1], term.ground].append(term)
    return max(max(groups.values(), key=total), key=lambda term: term.value)


def fold(terms: Sequence[OddsTerm]) -> tuple[list[OddsTerm], list[OddsTerm]]:
    """Split terms, largest first, into a few to show and the rest. Those shown come grouped by their choice.

    More are shown as long as the rest together would outweigh the last of them. The language model always shows.

    >>> shown, rest = fold([OddsTerm(str(value), value) for value in (8.0, 4.0, -2.0, 1.0, 0.5, 0.25)])
    >>> len(shown), total(rest)
    (4, 0.75)
    """
    few = _FEWEST_SHOWN
    while few < min(len(terms), _MOST_SHOWN) and abs(total(terms[few:])) > abs(terms[few - 1].value):
        few += 1
    if len(terms) == few + 1:
        few += 1
    shown = [*terms[:few], *(term for term in terms[few:] if term.ground == LANGUAGE_MODEL)]
    choices = [term.words for term in shown]
    shown.sort(key=lambda term: choices.index(term.words))
    return shown, [term for term in terms[few:] if term.ground != LANGUAGE_MODEL]
