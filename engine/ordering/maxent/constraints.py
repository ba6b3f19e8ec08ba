"""Constraints: what they can say, when they are met, and how they read.

A *template* names some properties of a dependent A, perhaps of a sister B, and of their head H: `A.rel A.lemma H.upos`.
A *pattern* gives those properties values. A *constraint* is a pattern with a *demand* on the order.

>>> print(Constraint((("A.rel", "advmod"), ("A.lemma", "really"), ("H.upos", "VERB")), Demand.PRECEDES))
advmod “really” precedes its VERB head
>>> print(Constraint((("A.rel", "amod"), ("A.lemma", "big"), ("B.rel", "amod")), Demand.PRECEDES_ON_LEFT))
before the head, amod “big” precedes amod
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, cast

from engine.ordering.model import Evidence
from engine.ordering.properties import in_words

Pattern = tuple[tuple[str, str], ...]


class Demand(IntEnum):
    """What a constraint asks of A in relation to the other member: B if the pattern has one, or else the head."""

    PRECEDES = 0
    DIRECTLY_BEFORE = 1
    DIRECTLY_AFTER = 2
    PRECEDES_ON_LEFT = 3
    FOLLOWS_ON_LEFT = 4
    PRECEDES_ON_RIGHT = 5
    FOLLOWS_ON_RIGHT = 6
    FIRST = 7
    LAST = 8
    FOLLOWS = 9
    """Not trained apart: it is how a negative weight for PRECEDES is shown and scored."""

    @property
    def side(self) -> int:
        """-1 or 1 if it only concerns two sisters on the left or on the right of their head."""
        return -1 if self.name.endswith("LEFT") else 1 if self.name.endswith("RIGHT") else 0

    @property
    def before(self) -> bool:
        """Whether it puts A before the other member."""
        return self.name.startswith("PRECEDES") or self == Demand.DIRECTLY_BEFORE

    @property
    def adjacent(self) -> bool:
        return self in (Demand.DIRECTLY_BEFORE, Demand.DIRECTLY_AFTER)

    @property
    def reverse(self) -> "Demand | None":
        """The demand that is met by exactly the cases that fail this one, if there is such."""
        return _REVERSES.get(self)


_OPPOSITES = (
    (Demand.PRECEDES, Demand.FOLLOWS),
    (Demand.PRECEDES_ON_LEFT, Demand.FOLLOWS_ON_LEFT),
    (Demand.PRECEDES_ON_RIGHT, Demand.FOLLOWS_ON_RIGHT),
)
_REVERSES = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}
_DEMANDS = {
    Demand.PRECEDES: "{a} precedes {b}",
    Demand.FOLLOWS: "{a} follows {b}",
    Demand.DIRECTLY_BEFORE: "{a} stands directly before {b}",
    Demand.DIRECTLY_AFTER: "{a} stands directly after {b}",
    Demand.PRECEDES_ON_LEFT: "before {h}, {a} precedes {b}",
    Demand.FOLLOWS_ON_LEFT: "before {h}, {a} follows {b}",
    Demand.PRECEDES_ON_RIGHT: "after {h}, {a} precedes {b}",
    Demand.FOLLOWS_ON_RIGHT: "after {h}, {a} follows {b}",
    Demand.FIRST: "{a} comes first in the phrase of {b}",
    Demand.LAST: "{a} comes last in the phrase of {b}",
}


class Constraint(NamedTuple):
    """A pattern, such as `(("A.rel", "amod"), ("H.upos", "NOUN"))`, and its demand."""

    pattern: Pattern
    demand: Demand

    def conditions(self, role: str) -> dict[str, str]:
        """The properties asked of `A`, `B` or `H`, with their values."""
        return {name[2:]: value for name, value in self.pattern if name[0] == role}

    def condition(self) -> str:
        """A pattern with the head, in words and without its demand."""
        head = self.conditions("H")
        text = in_words(self.conditions("A"))
        return f"{text} under the {in_words(head, 'head')}" if set(head) - {"upos"} else text

    def __str__(self) -> str:
        asked: dict[str, Pattern] = {"A": (), "B": (), "H": ()}
        for condition in self.pattern:
            asked[condition[0][0]] += (condition,)
        wording, first, head = _DEMANDS[self.demand], _worded(asked["A"]), _worded(asked["H"], "head")
        if not asked["B"]:
            return wording.format(a=first, b=f"its {head}")
        text = wording.format(a=first, b=_worded(asked["B"]), h=f"the {head}")
        return f"under the {head}, {text}" if asked["H"] and "{h}" not in wording else text


@lru_cache(maxsize=8192)
def _worded(conditions: Pattern, noun: str = "") -> str:
    """The conditions on one member. Many constraints share them."""
    return in_words({name[2:]: value for name, value in conditions}, noun)


def turned(evidence: Evidence) -> Evidence:
    """The entry of a constraint on who precedes whom, stated the other way round."""
    constraint = cast(Constraint, evidence.source)
    constraint = constraint._replace(demand=cast(Demand, constraint.demand.reverse))
    count, against = evidence.against or 0, evidence.count
    return evidence._replace(
        label=str(constraint), weight=-evidence.weight, count=count, against=against, source=constraint
    )
