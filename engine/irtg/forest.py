"""A packed forest: every derivation of a goal, with shared parts stored once.

Weights are held as *costs*: minus the logarithm, in fixed point. Integers add up the same in any order, so two
derivations with the same rules tie exactly.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Generic, NamedTuple, TypeVar

R = TypeVar("R")
Item = Hashable

SCALE = 1 << 40
"""Fixed-point units to one natural logarithm."""


class Edge(NamedTuple, Generic[R]):
    """One way to build an item: a rule applied to smaller items."""

    rule: R
    tails: tuple[Item, ...]
    cost: int


@dataclass(frozen=True)
class Forest(Generic[R]):
    """The edges into each item. Every item has at least one, and comes after its tails in `edges`."""

    goal: Item
    edges: Mapping[Item, Sequence[Edge[R]]]

    @cached_property
    def edge_costs(self) -> dict[Item, list[int]]:
        """For each edge into each item, the cost of the best derivation that ends in it (Viterbi)."""
        costs: dict[Item, list[int]] = {}
        best: dict[Item, int] = {}
        for item, edges in self.edges.items():
            costs[item] = totals = []
            for _, tails, cost in edges:
                for tail in tails:
                    cost += best[tail]
                totals.append(cost)
            best[item] = min(totals)
        return costs

    def count(self) -> int:
        """The exact number of derivations of the goal."""
        counts: dict[Item, int] = {}
        for item, edges in self.edges.items():
            counts[item] = sum(prod(counts[tail] for tail in edge.tails) for edge in edges)
        return counts.get(self.goal, 0)
