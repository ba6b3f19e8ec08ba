"""How far the model's odds go with people's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atanh, hypot, sqrt, tanh
from statistics import NormalDist, correlation

MIN_RATED = 4
"""Fewer pairs than this give no interval."""


@dataclass(frozen=True)
class Correlation:
    """Pearson's r between the log odds and the differences in rating, with its 95% interval by Fisher's z."""

    pairs: int
    r: float
    low: float
    high: float

    @classmethod
    def of(cls, log_odds: Sequence[float], differences: Sequence[float]) -> "Correlation | None":
        """None if there are too few pairs, or one of the two measures never varies."""
        if len(log_odds) < MIN_RATED or len(set(log_odds)) == 1 or len(set(differences)) == 1:
            return None
        r = max(-1.0, min(1.0, correlation(log_odds, differences)))
        if abs(r) == 1:
            return cls(len(log_odds), r, r, r)
        margin = NormalDist().inv_cdf(0.975) / sqrt(len(log_odds) - 3)
        return cls(len(log_odds), r, tanh(atanh(r) - margin), tanh(atanh(r) + margin))

    def __str__(self) -> str:
        return f"r = {self.r:.2f} (95% interval {self.low:.2f} to {self.high:.2f}) over {self.pairs:,} pairs"


def disagreements(log_odds: Sequence[float], differences: Sequence[float]) -> list[int]:
    """The places of the pairs, from that on which model and people disagree most.

    Those on which they prefer different sentences come first. Both measures are scaled to one root mean square.

    >>> disagreements([4.0, -1.0, 9.0], [2.0, 1.0, 0.5])
    [1, 2, 0]
    """
    odds_scale, rating_scale = hypot(*log_odds) or 1, hypot(*differences) or 1

    def gap(place: int) -> tuple[bool, float]:
        odds, difference = log_odds[place] / odds_scale, differences[place] / rating_scale
        return odds * difference < 0, abs(odds - difference)

    return sorted(range(len(log_odds)), key=gap, reverse=True)
