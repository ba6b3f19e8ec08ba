"""How `maxent` lies in arrays.

Words are rows of value numbers, one column for each property, and 0 where a value is unknown. A pattern has one weight
for each of `SLOTS` demands. A domain's scores are *cells*, as `lattice` takes them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ordering.maxent.constraints import Demand
from engine.ordering.properties import NAMES
from engine.ordering.search.arrays import ADJACENT, ANYWHERE, LEFT, RIGHT, Ints

Values = NDArray[np.int32]
Weights = NDArray[np.float32]

SLOTS = 8
MAX_CONDITIONS = 6
DEMANDS = np.array([[0, 1, 2, Demand.FIRST, Demand.LAST, -1, -1, -1], [0, 1, 2, 3, 4, 5, 6, -1]])
"""The demand of each slot, for patterns with the head and for those with a sister."""

DEPENDENT, HEAD, SISTER = range(3)
"""The roles A, H and B."""


class Templates(NamedTuple):
    """Templates as arrays. Those with the head come first; within one, conditions come in the order A, H, B."""

    roles: Ints
    """`[template, condition]`: whose property is asked, or -1 past the last condition."""
    columns: Ints
    symmetric: NDArray[np.bool_]
    """Asks the same of A and B, so that only one way round is matched."""
    with_head: int

    @classmethod
    def of(cls, templates: Sequence[Sequence[str]]) -> "Templates":
        roles = np.full((len(templates), MAX_CONDITIONS), -1)
        columns = np.zeros_like(roles)
        for number, template in enumerate(templates):
            for place, name in enumerate(template):
                roles[number, place], columns[number, place] = "AHB".index(name[0]), NAMES.index(name[2:])
        symmetric = [
            np.array_equal(asked[of == DEPENDENT], asked[of == SISTER])
            for of, asked in zip(roles, columns, strict=True)
        ]
        with_sister = (roles == SISTER).any(axis=1)
        if (with_sister[:-1] > with_sister[1:]).any():
            raise ValueError("templates with the head must come first")
        return cls(roles, columns, np.array(symmetric) & with_sister, int((~with_sister).sum()))


def cell(demand: int, member: int, other: int, edge: int) -> tuple[int, int, int]:
    """The cell that counts exactly when a demand is met."""
    if demand == Demand.FIRST.value:
        return ADJACENT, edge, member
    if demand == Demand.LAST.value:
        return ADJACENT, member, edge
    plane = (ANYWHERE, ADJACENT, LEFT, RIGHT)[(demand + 1) // 2]
    return (plane, other, member) if demand and demand % 2 == 0 else (plane, member, other)


def verdict(demand: int, member: int, other: int, head: int, size: int) -> int:
    """Given three places in an order: 1 if it meets the demand, -1 if not, and 0 if the demand's side is not theirs."""
    if demand == Demand.PRECEDES.value:
        met = member < other
    elif demand == Demand.FOLLOWS.value:
        met = member > other
    elif demand == Demand.FIRST.value or demand == Demand.LAST.value:
        met = member == (0 if demand == Demand.FIRST.value else size - 1)
    elif demand <= Demand.DIRECTLY_AFTER.value:
        met = other - member == (1 if demand == Demand.DIRECTLY_BEFORE.value else -1)
    elif (max(member, other) > head) if demand <= Demand.FOLLOWS_ON_LEFT.value else (min(member, other) < head):
        return 0
    else:
        met = (member < other) == (demand % 2 == 1)
    return 1 if met else -1
