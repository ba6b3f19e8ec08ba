"""A `maxent` contest as a tableau.

Constraints that the very same candidates meet cannot be told apart in it, so they share a column and their weights
add up. So do those that exactly the other candidates meet, with the sign turned. A column is named by the plainest fact
that holds of the candidates that it favours, and the others violate it. Harmony is minus the weight violated, and
differs from a candidate's log probability by the same amount in every row.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.explanation.contest import Contest
from engine.explanation.grounds import applications, clarity, constraint_of
from engine.explanation.moves import statement
from engine.ordering.maxent.constraints import SIDED, Demand
from engine.ordering.model import Evidence

_MOST_COLUMNS = 5
_PRECEDENCE_FIRST = 2
"""A column about who precedes whom is shown rather than another that is up to this many times as heavy."""

Marks = tuple[bool, ...]
"""One for each candidate."""


class Column(NamedTuple):
    """Constraints that act as one."""

    label: str
    weight: float
    violated: Marks
    constraints: tuple[Evidence, ...]
    """The clearest first."""


@dataclass(frozen=True)
class Tableau:
    """The rows are the contest's candidates."""

    contest: Contest
    columns: tuple[Column, ...]
    """The heaviest first."""
    folded: tuple[Column, ...]
    """The lighter ones, which are shown as one."""

    def candidate(self, row: int) -> str:
        contest = self.contest
        return " ".join(contest.baseline.phrase(word, contest.head) for word in contest.candidates[row].sequence)

    def rest(self, row: int) -> float:
        """What the folded columns add to a row's harmony."""
        return _harmony(self.folded, row)

    def harmony(self, row: int) -> float:
        return _harmony(self.columns, row) + self.rest(row)


def _harmony(columns: Sequence[Column], row: int) -> float:
    return sum((-column.weight for column in columns if column.violated[row]), 0.0)


def tableau(contest: Contest) -> Tableau:
    """Sort all the constraints that tell the candidates apart into columns."""
    groups: dict[Marks, list[tuple[Evidence, float]]] = defaultdict(list)
    for evidence, met in applications(contest.baseline, [candidate.sequence for candidate in contest.candidates]):
        groups[met if met[0] else _turned(met)].append((evidence, evidence.weight if met[0] else -evidence.weight))
    columns = []
    for marks, group in groups.items():
        if weight := sum(value for _, value in group):
            favoured = marks if weight > 0 else _turned(marks)
            obscurity, label, pair = _name(contest, favoured, group)
            group.sort(key=lambda each: (each[1] * weight < 0, -clarity(each[0], pair)))
            column = Column(label, abs(weight), _turned(favoured), tuple(each for each, _ in group))
            columns.append((column.weight * (_PRECEDENCE_FIRST if obscurity < 2 else 1), column))
    ranked = [column for _, column in sorted(columns, key=lambda each: -each[0])]
    shown = _MOST_COLUMNS + (len(ranked) == _MOST_COLUMNS + 1)
    return Tableau(contest, tuple(sorted(ranked[:shown], key=lambda column: -column.weight)), tuple(ranked[shown:]))


def _turned(marks: Marks) -> Marks:
    return tuple([not mark for mark in marks])


def _name(contest: Contest, favoured: Marks, group: Sequence[tuple[Evidence, float]]) -> tuple[int, str, set[int]]:
    """The plainest fact about the words that carry most weight: its obscurity, its wording, and those words."""
    weights: dict[tuple[tuple[int, ...], Demand], float] = defaultdict(float)
    for evidence, value in group:
        weights[evidence.words, constraint_of(evidence).demand] += value
    named = (
        (obscurity, -abs(weight), label, words)
        for (words, demand), weight in weights.items()
        for obscurity, label in _facts(contest, favoured, words, demand)
    )
    obscurity, _, label, words = min(named)
    return obscurity, label, set(words)


def _facts(contest: Contest, favoured: Marks, words: Sequence[int], demand: Demand) -> Iterator[tuple[int, str]]:
    """Ways to say what just the favoured candidates do with two words, each after its obscurity."""
    baseline, head, (first, second) = contest.baseline, contest.head, words
    sequences = [candidate.sequence for candidate in contest.candidates]
    sample = sequences[favoured.index(True)]
    if tuple(each.index(first) < each.index(second) for each in sequences) in (favoured, _turned(favoured)):
        yield int(second != head), statement(baseline, sample, first, second)
    if demand in (Demand.FIRST, Demand.LAST):
        holds = sample[0 if demand == Demand.FIRST else -1] == first
        yield 3 if holds else 5, f"{baseline.quote(first, head)} is {'' if holds else 'not '}{demand.name.lower()}"
    elif demand in (Demand.DIRECTLY_BEFORE, Demand.DIRECTLY_AFTER):
        left, right = (first, second) if demand == Demand.DIRECTLY_BEFORE else (second, first)
        if sample.index(right) - sample.index(left) == 1:
            yield 2, f"{baseline.quote(left, head)} directly before {baseline.quote(right, head)}"
        else:
            yield 2 if head in words else 4, f"avoid “{baseline.phrase(left, head)} {baseline.phrase(right, head)}”"
    elif demand in SIDED:
        before = demand in (Demand.PRECEDES_ON_LEFT, Demand.FOLLOWS_ON_LEFT)
        pair = (first, second) if demand in (Demand.PRECEDES_ON_LEFT, Demand.PRECEDES_ON_RIGHT) else (second, first)
        triple = [*pair, head] if before else [head, *pair]
        holds = sorted(triple, key=sample.index) == triple
        yield 6 if holds else 7, "not " * (not holds) + " before ".join(baseline.quote(word, head) for word in triple)
