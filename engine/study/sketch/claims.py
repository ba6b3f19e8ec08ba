"""What a sketch is made of: claims, each with the cases for it and against it."""

from dataclasses import dataclass

from engine.study.words import Cases

THIN = 20
"""A claim with fewer cases than this is called thin."""


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Something that holds in some cases and not in others."""

    text: str
    holds: Cases
    fails: Cases

    @property
    def total(self) -> int:
        return len(self.holds) + len(self.fails)

    @property
    def share(self) -> float:
        return len(self.holds) / max(1, self.total)

    @property
    def thin(self) -> bool:
        return self.total < THIN

    @property
    def count(self) -> str:
        return f"{len(self.holds):,} of {self.total:,}"

    @property
    def percent(self) -> str:
        return percent(self.share)


def percent(share: float) -> str:
    """Write a share, so that only none is 0% and only all is 100%.

    >>> percent(0.256), percent(0.9971), percent(0.99999), percent(1)
    ('26%', '99.7%', '99.9%', '100%')
    """
    if share in (0, 1) or 0.01 <= share <= 0.99:
        return f"{share:.0%}"
    return f"{min(max(share, 0.001), 0.999):.1%}"


def frequency(share: float) -> str:
    """An adverb for how often something happens that is not rare.

    >>> frequency(1), frequency(0.8)
    ('always', 'usually')
    """
    if share >= 0.95:
        return "always" if share == 1 else "almost always"
    if share >= 2 / 3:
        return "usually"
    return "more often than not" if share > 0.5 else "often"
