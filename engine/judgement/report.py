"""A whole list of judgements: as a table, and beside its ratings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.judgement.ratings import Correlation, disagreements
from engine.judgement.verdict import Judgement

_ADDED = ("log_odds", "better", "factor", "explanation")


def result_table(judgements: Sequence[Judgement]) -> tuple[list[str], list[list[object]]]:
    """The list's own columns, then the verdicts."""
    own = list(dict.fromkeys(name for each in judgements for name in each.row.columns))
    added = [f"ordino_{name}" if name in own else name for name in _ADDED]
    rows: list[list[object]] = [
        [
            each.a,
            each.b,
            *(each.row.columns.get(name, "") for name in own),
            "" if each.log_odds is None else round(each.log_odds, 4),
            each.better,
            each.factor,
            each.summary,
        ]
        for each in judgements
    ]
    return ["a", "b", *own, *added], rows


def tally(judgements: Sequence[Judgement]) -> str:
    """How the pairs came out, in a sentence."""
    for_a, for_b = (sum(each.better == name for each in judgements) for name in "ab")
    unjudged = sum(each.log_odds is None for each in judgements)
    parts = {"a tie": len(judgements) - for_a - for_b - unjudged, "no verdict": unjudged}
    rest = "".join(f" There is {what} for {count:,}." for what, count in parts.items() if count)
    pairs = f"{len(judgements):,} pairs" if len(judgements) != 1 else "1 pair"
    return f"Of {pairs}, the model prefers a in {for_a:,} and b in {for_b:,}.{rest}"


@dataclass(frozen=True)
class Rated:
    """The pairs that have both a verdict and two ratings."""

    places: tuple[int, ...]
    """In the whole list."""
    log_odds: tuple[float, ...]
    differences: tuple[float, ...]

    @classmethod
    def of(cls, judgements: Iterable[Judgement]) -> "Rated":
        rated = [
            (place, each.log_odds, each.row.rating_difference)
            for place, each in enumerate(judgements)
            if each.log_odds is not None and each.row.rating_difference is not None
        ]
        return cls(tuple(row[0] for row in rated), tuple(row[1] for row in rated), tuple(row[2] for row in rated))

    @property
    def correlation(self) -> Correlation | None:
        return Correlation.of(self.log_odds, self.differences)

    def most_at_odds(self, limit: int = 5) -> list[int]:
        """The places of the pairs on which model and ratings disagree most."""
        return [self.places[at] for at in disagreements(self.log_odds, self.differences)[:limit]]
