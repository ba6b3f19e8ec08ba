"""The chart of an input: the grammar's automaton, intersected with the inverse homomorphic image of the input's
decomposition automaton (Koller and Kuhlmann 2011). An item is a state with a part of the input.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from engine.irtg.cycles import Edges, components, is_cycle, productive
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import Grammar, Rule
from engine.irtg.limits import Budget

ANYTHING = None
"""The part of a child that its parent's term leaves out. Any derivation will do for it."""


class Constituent(NamedTuple):
    """An item: a state, and the part that it covers in each input."""

    state: str
    parts: tuple[Hashable, ...]


@dataclass(frozen=True)
class Chart:
    """Every item has a derivation, and once trimmed it is part of one of a goal. There may be cycles."""

    goals: Sequence[Item]
    edges: Edges[Rule]
    is_in_order: bool = False
    """Whether every item is known to come after its tails, which saves the search for cycles."""

    @cached_property
    def groups(self) -> list[list[Item]]:
        """The items, grouped by the cycles that they lie on; a group comes after those that it needs."""
        return [[item] for item in self.edges] if self.is_in_order else components(self.edges)

    @cached_property
    def has_cycle(self) -> bool:
        return not self.is_in_order and any(is_cycle(group, self.edges) for group in self.groups)


def automaton(grammar: Grammar, rules: Iterable[Rule], parts: tuple[Hashable, ...] = ()) -> Chart:
    """All the derivations that some rules allow, from any state. Each item is a state with the given parts."""
    edges: dict[Item, list[Edge[Rule]]] = {}
    for rule in rules:
        tails = tuple(Constituent(child, parts) for child in rule.children)
        edges.setdefault(Constituent(rule.state, parts), []).append(Edge(rule, tails, rule.cost))
    return Chart([Constituent(state, parts) for state in sorted(grammar.starts)], productive(edges))


def intersect(first: Chart, second: Chart, budget: Budget) -> Chart:
    """The derivations that two charts of one grammar share."""

    def pair(one: Any, other: Any) -> Constituent:
        return Constituent(one.state, one.parts + other.parts)

    goal_pairs: list[tuple[Any, Any]] = [(one, other) for one in first.goals for other in second.goals]
    stack = [(one, other) for one, other in goal_pairs if one.state == other.state]
    goals = [pair(*items) for items in stack]
    edges: dict[Item, list[Edge[Rule]]] = {}
    while stack:
        one, other = stack.pop()
        if (item := pair(one, other)) in edges:
            continue
        edges[item] = []
        budget.spend(len(first.edges[one]) + len(second.edges[other]))
        by_rule: dict[Rule, list[tuple[Item, ...]]] = {}
        for edge in second.edges[other]:
            by_rule.setdefault(edge.rule, []).append(edge.tails)
        for edge in first.edges[one]:
            for tails in by_rule.get(edge.rule, ()):
                budget.spend(1 + len(tails))
                stack += zip(edge.tails, tails, strict=True)
                edges[item].append(edge._replace(tails=tuple(map(pair, edge.tails, tails))))
    return trim(goals, edges)


def trim(goals: Sequence[Item], edges: Edges[Rule]) -> Chart:
    """Keep only the items and edges that are part of a derivation of a goal."""
    alive = productive(edges)
    reached = [goal for goal in goals if goal in alive]
    kept: dict[Item, Sequence[Edge[Rule]]] = {}
    stack = list(reached)
    while stack:
        if (item := stack.pop()) not in kept:
            kept[item] = alive[item]
            stack += [tail for edge in alive[item] for tail in edge.tails]
    return Chart(reached, kept)
