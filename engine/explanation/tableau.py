"""A contest as a tableau, which tells the same story as the verdicts on its losers.

A column is one ground, such as a phrase's length, and a cell is what that ground costs a candidate. Harmony is minus
the sum of the costs, and differs from a candidate's log probability by the same amount in every row.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.explanation.contest import Contest
from engine.explanation.terms import OddsTerm
from engine.ordering.model import Evidence

_USUAL_COLUMNS = 5


class Column(NamedTuple):
    """Constraints that act as one."""

    label: str
    factor: str
    costs: tuple[float, ...]
    """One for each row. The row that the column favours most has 0."""
    constraints: tuple[Evidence, ...]
    """The clearest first."""

    @property
    def weight(self) -> float:
        """The cost of its worst violation."""
        return max(self.costs)

    @property
    def violated(self) -> tuple[bool, ...]:
        return tuple(cost > 0 for cost in self.costs)


@dataclass(frozen=True)
class Columns:
    """The columns of a tableau."""

    columns: tuple[Column, ...]
    """The heaviest first."""
    folded: tuple[Column, ...]
    """The lighter ones, which are shown as one. In no row do they cost more than those that show."""

    def rest(self, row: int) -> float:
        """What the folded columns add to a row's harmony."""
        return -_cost(self.folded, row)

    def harmony(self, row: int) -> float:
        return self.rest(row) - _cost(self.columns, row)


@dataclass(frozen=True)
class Tableau(Columns):
    """The rows are the contest's candidates."""

    contest: Contest

    def candidate(self, row: int) -> str:
        contest = self.contest
        return " ".join(contest.baseline.phrase(word, contest.head) for word in contest.candidates[row].sequence)


def _cost(columns: Sequence[Column], row: int) -> float:
    return sum((column.costs[row] for column in columns), 0.0)


def column_of(label: str, factor: str, losses: Sequence[float], constraints: Sequence[Evidence]) -> Column:
    """A column, from what each row loses against any one of them."""
    return Column(label, factor, tuple(loss - min(losses) for loss in losses), tuple(constraints))


def arrange(columns: Sequence[Column], winner: int) -> tuple[tuple[Column, ...], tuple[Column, ...]]:
    """Choose the columns to show: each loser's chief one, the heaviest, and more while the rest outweighs them."""
    ranked = sorted((column for column in columns if column.weight), key=lambda column: -column.weight)
    rows = range(len(ranked[0].costs)) if ranked else ()
    costs, places = [column.costs for column in ranked], range(len(ranked))
    shown = {max(places, key=lambda at: costs[at][row] - costs[at][winner]) for row in rows if row != winner}
    for at in places:
        if len(shown) < _USUAL_COLUMNS:
            shown.add(at)
    while True:
        rest = [at for at in places if at not in shown]
        showing, folded = (tuple(map(ranked.__getitem__, each)) for each in (sorted(shown), rest))
        outweighed = [row for row in rows if _cost(folded, row) > _cost(showing, row)]
        if not outweighed and len(rest) != 1:
            return showing, folded
        shown.add(max(rest, key=lambda at: sum(costs[at][row] for row in outweighed)))


def tableau(contest: Contest) -> Tableau:
    """Weigh the winner against each other candidate, and give each ground a column."""
    baseline, sequences = contest.baseline, [candidate.sequence for candidate in contest.candidates]
    losses: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(sequences))
    terms: dict[str, list[OddsTerm]] = defaultdict(list)
    for row, candidate in enumerate(contest.candidates):
        if candidate.sequence != contest.winner:
            for term in baseline.terms(baseline.rules[contest.head], candidate.rules):
                losses[term.ground][row] += term.value
                terms[term.ground].append(term)
    columns = [column_of(ground, str(own[0].factor), losses[ground], _cited(own)) for ground, own in terms.items()]
    return Tableau(*arrange(columns, sequences.index(contest.winner)), contest)


def _cited(terms: Sequence[OddsTerm]) -> list[Evidence]:
    """The examples of some terms, and then their other constraints."""
    ranked = sorted(terms, key=lambda term: -abs(term.value))
    citations = [
        *(each for term in ranked for each in term.examples),
        *(each for term in ranked for each in term.citations),
    ]
    firsts: dict[object, Evidence] = {}
    for citation in citations:
        firsts.setdefault(citation.evidence.source, citation.evidence)
    return list(firsts.values())
