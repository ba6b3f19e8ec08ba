"""The chart of an input: the grammar's automaton, intersected with the inverse homomorphic image of the input's
decomposition automaton (Koller and Kuhlmann 2011).

Neither automaton is built whole. As in Groschwitz et al. (2016), the terms of the rules are matched bottom-up, one
operation at a time, and an index finds the parts that can be joined. An item is a state with a part of the input.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from engine.irtg.algebras.base import Decomposition
from engine.irtg.cycles import Edges, components, is_cycle, productive
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import Grammar, Interpretation, Rule
from engine.irtg.limits import Budget
from engine.irtg.term import Term, fold

ANYTHING = None
"""The part of a child that its parent's term leaves out. Any derivation will do for it."""


class Constituent(NamedTuple):
    """An item: a state, and the part that it covers in each input."""

    state: str
    parts: tuple[Hashable, ...]


@dataclass(frozen=True)
class Chart:
    """Every item is part of some derivation of a goal. There may be cycles."""

    goals: Sequence[Item]
    edges: Edges[Rule]

    @cached_property
    def groups(self) -> list[list[Item]]:
        """The items, grouped by the cycles that they lie on; a group comes after those that it needs."""
        return components(self.edges)

    @cached_property
    def has_cycle(self) -> bool:
        return any(is_cycle(group, self.edges) for group in self.groups)


class _Shape(NamedTuple):
    """A term with states for variables: a state, a constant or a join, and then the operations that finish it."""

    state: str | None = None
    symbol: str = ""
    arguments: tuple["_Pattern", ...] = ()
    finishers: tuple[str, ...] = ()


@dataclass(eq=False)
class _Pattern:
    """The matches of one shape, which all the rules that contain it share."""

    shape: _Shape
    has_variables: bool
    ways: dict[Hashable, list[Any]] = field(default_factory=dict)
    """For each part matched, the items or the pairs of parts that it was made from."""
    users: list[tuple["_Pattern", int]] = field(default_factory=list)
    rules: dict[str, list[tuple[Rule, list[int]]]] = field(default_factory=dict)
    """By state, the rules whose whole term this is, each with its variables from left to right."""
    index: tuple[dict[Hashable, list[Hashable]], ...] = field(default_factory=lambda: ({}, {}))


class Matcher:
    """Finds all the items of one input."""

    def __init__(
        self, grammar: Grammar, interpretation: Interpretation, decomposition: Decomposition[Any], budget: Budget
    ) -> None:
        self.grammar, self.decomposition, self.budget = grammar, decomposition, budget
        self.items: dict[Constituent, list[_Pattern]] = {}
        self._patterns: dict[_Shape, _Pattern] = {}
        self._leaves: dict[str, list[_Pattern]] = {}
        self._agenda: list[tuple[_Pattern, Hashable]] = []

        self.usable = [rule for rule in grammar.rules if not interpretation.obstacle(rule.label)]
        by_state: dict[Item, list[Edge[Rule]]] = {}
        for rule in self.usable:
            by_state.setdefault(rule.state, []).append(Edge(rule, rule.children, 0))
        self._rules = {state: [edge.rule for edge in edges] for state, edges in productive(by_state).items()}
        for rules in self._rules.values():
            for rule in rules:
                self._compile(rule, interpretation.terms[rule.label])
        self._run()

    def _pattern(self, shape: _Shape) -> _Pattern:
        if shape not in self._patterns:
            has_variables = shape.state is not None or any(argument.has_variables for argument in shape.arguments)
            pattern = self._patterns[shape] = _Pattern(shape, has_variables)
            for side, argument in enumerate(shape.arguments):
                argument.users.append((pattern, side))
            if shape.state is not None:
                self._leaves.setdefault(shape.state, []).append(pattern)
            elif not shape.arguments:
                for part in self.decomposition.constant(shape.symbol):
                    self.budget.spend()
                    self._add(pattern, part, ())
        return self._patterns[shape]

    def _compile(self, rule: Rule, term: Term) -> None:
        def shape_of(node: Term, arguments: list[_Shape]) -> _Shape:
            if not arguments:
                return _Shape(None, node.symbol) if node.variable is None else _Shape(rule.children[node.variable])
            joined = arguments[0]
            for argument in arguments[1:]:
                joined = _Shape(None, node.symbol, (self._pattern(joined), self._pattern(argument)))
            return joined._replace(finishers=(*joined.finishers, node.symbol))

        self._pattern(fold(term, shape_of)).rules.setdefault(rule.state, []).append((rule, term.variables()))

    def _add(self, pattern: _Pattern, part: Hashable, way: object) -> None:
        for symbol in pattern.shape.finishers:
            if (part := self.decomposition.finish(symbol, part)) is None:
                return
        if part not in pattern.ways:
            pattern.ways[part] = []
            self._agenda.append((pattern, part))
        pattern.ways[part].append(way)

    def _run(self) -> None:
        while self._agenda:
            pattern, part = self._agenda.pop()
            self.budget.spend(len(pattern.users) + len(pattern.rules))
            for user, side in pattern.users:
                self._join(user, side, part)
            for state in pattern.rules:
                item = Constituent(state, (part,))
                if item not in self.items:
                    self.items[item] = []
                    for leaf in self._leaves.get(state, ()):
                        self.budget.spend()
                        self._add(leaf, part, item)
                self.items[item].append(pattern)

    def _join(self, pattern: _Pattern, side: int, part: Hashable) -> None:
        symbol = pattern.shape.symbol
        partners: list[Hashable] = []
        for point in self.decomposition.meeting_points(symbol, side, part):
            pattern.index[side].setdefault(point, []).append(part)
            partners += pattern.index[1 - side].get(point, ())
        self.budget.spend(len(partners))
        for partner in dict.fromkeys(partners):
            pair = (partner, part) if side else (part, partner)
            if (joined := self.decomposition.join(symbol, *pair)) is not None:
                self._add(pattern, joined, pair)

    def _bindings(self, top: _Pattern, part: Hashable) -> Iterator[tuple[Constituent, ...]]:
        """The items under the variables of a pattern, from left to right, for each way that it matches a part."""
        stack: list[tuple[tuple[tuple[_Pattern, Hashable], ...], tuple[Constituent, ...]]] = [(((top, part),), ())]
        while stack:
            todo, bound = stack.pop()
            if not todo:
                yield bound
                continue
            (pattern, part), rest = todo[0], todo[1:]
            if not pattern.has_variables:
                stack.append((rest, bound))
            elif pattern.shape.state is not None:
                stack += [(rest, (*bound, item)) for item in pattern.ways[part]]
            else:
                left, right = pattern.shape.arguments
                stack += [(((left, first), (right, second), *rest), bound) for first, second in pattern.ways[part]]

    def _edges(self, item: Constituent) -> Iterator[Edge[Rule]]:
        def free(rule: Rule) -> list[Constituent]:
            return [Constituent(child, (ANYTHING,)) for child in rule.children]

        if item.parts[0] is ANYTHING:
            yield from (Edge(rule, tuple(free(rule)), rule.cost) for rule in self._rules[item.state])
            return
        for pattern in self.items[item]:
            rules = [(rule, variables, free(rule)) for rule, variables in pattern.rules[item.state]]
            seen = set()
            for binding in self._bindings(pattern, item.parts[0]):
                self.budget.spend(len(rules) + len(binding))
                if binding not in seen:
                    seen.add(binding)
                    for rule, variables, tails in rules:
                        for variable, tail in zip(variables, binding, strict=True):
                            tails[variable] = tail
                        yield Edge(rule, tuple(tails), rule.cost)

    @cached_property
    def wholes(self) -> list[Constituent]:
        """The items that cover all of the input, in any state."""
        return [item for item in self.items if self.decomposition.is_whole(item.parts[0])]

    @cached_property
    def chart(self) -> Chart:
        goals = [item for item in self.wholes if item.state in self.grammar.starts]
        edges: dict[Item, list[Edge[Rule]]] = {}
        stack: list[Any] = list(goals)
        while stack:
            if (item := stack.pop()) not in edges:
                edges[item] = list(self._edges(item))
                stack += [tail for edge in edges[item] for tail in edge.tails if tail not in edges]
        return Chart(goals, edges)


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
