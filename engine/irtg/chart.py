"""The chart of an input: the grammar's automaton, intersected with the inverse homomorphic image of the input's
decomposition automaton (Koller and Kuhlmann 2011).

Neither automaton is built whole. As in Groschwitz et al. (2016), the terms of the rules are matched bottom-up, one
operation at a time, and an index finds the parts that can be joined. An item is a state with a part of the input.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from engine.irtg.algebras.base import Decomposition
from engine.irtg.cycles import Edges, components, is_cycle, productive
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import Grammar, Interpretation, Rule
from engine.irtg.limits import Budget
from engine.irtg.term import Term, bottom_up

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

    @cached_property
    def groups(self) -> list[list[Item]]:
        """The items, grouped by the cycles that they lie on; a group comes after those that it needs."""
        return components(self.edges)

    @cached_property
    def has_cycle(self) -> bool:
        return any(is_cycle(group, self.edges) for group in self.groups)


def automaton(grammar: Grammar, rules: Iterable[Rule], parts: tuple[Hashable, ...] = ()) -> Chart:
    """All the derivations that some rules allow, from any state. Each item is a state with the given parts."""
    edges: dict[Item, list[Edge[Rule]]] = {}
    for rule in rules:
        tails = tuple(Constituent(child, parts) for child in rule.children)
        edges.setdefault(Constituent(rule.state, parts), []).append(Edge(rule, tails, rule.cost))
    return Chart([Constituent(state, parts) for state in sorted(grammar.starts)], productive(edges))


_Shape = tuple[str | None, str, tuple["_Pattern", ...], tuple[str, ...]]
"""A term with states for variables: a state, a constant or a join, and then the operations that finish it."""


class _Pattern:
    """The matches of one shape, which all the rules that contain it share."""

    __slots__ = ("arguments", "finishers", "has_variables", "index", "rules", "symbol", "users", "ways")

    def __init__(self, shape: _Shape) -> None:
        state, self.symbol, self.arguments, self.finishers = shape
        self.has_variables: bool = state is not None
        self.ways: dict[Hashable, list[Any]] = {}
        """For each part matched, the items or the pairs of parts that it was made from."""
        self.users: list[tuple[_Pattern, int]] = []
        self.rules: dict[str, list[tuple[Rule, list[int] | None]]] = {}
        """By state, the rules whose whole term this is, each with its variables unless they are all there in order."""
        self.index: tuple[dict[Hashable, list[Hashable]], ...] = (defaultdict(list), defaultdict(list))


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

        terms, obstacles = interpretation.terms, interpretation.obstacles
        self.usable = [rule for rule in grammar.rules if rule.label in terms and rule.label not in obstacles]
        for rule in self.usable:
            self._compile(rule, terms[rule.label])
        self._run()

    @cached_property
    def _free(self) -> Edges[Rule]:
        return automaton(self.grammar, self.usable, (ANYTHING,)).edges

    def _pattern(self, shape: _Shape) -> _Pattern:
        if (pattern := self._patterns.get(shape)) is None:
            pattern = self._patterns[shape] = _Pattern(shape)
            for side, argument in enumerate(pattern.arguments):
                argument.users.append((pattern, side))
                pattern.has_variables |= argument.has_variables
            if shape[0] is not None:
                self._leaves.setdefault(shape[0], []).append(pattern)
            elif not pattern.arguments:
                for part in self.decomposition.constant(pattern.symbol):
                    self.budget.spend()
                    self._add(pattern, part, ())
        return pattern

    def _compile(self, rule: Rule, term: Term) -> None:
        shapes: list[_Shape] = []
        variables = []
        for node in bottom_up(term):
            symbol, arity = node.symbol, len(node.children)
            if arity:
                joined = shapes[-arity]
                for argument in shapes[len(shapes) - arity + 1 :]:
                    joined = None, symbol, (self._pattern(joined), self._pattern(argument)), ()
                if self.decomposition.needs_finish(symbol):
                    joined = joined[0], joined[1], joined[2], (*joined[3], symbol)
                shapes[-arity:] = [joined]
            elif (variable := node.variable) is None:
                shapes.append((None, symbol, (), ()))
            else:
                shapes.append((rule.children[variable], "", (), ()))
                variables.append(variable)
        drops_a_child = len(variables) < len(rule.children)
        if not drops_a_child or all(Constituent(child, (ANYTHING,)) in self._free for child in rule.children):
            order = None if variables == list(range(len(rule.children))) else variables
            self._pattern(shapes[0]).rules.setdefault(rule.state, []).append((rule, order))

    def _add(self, pattern: _Pattern, part: Hashable, way: object) -> None:
        for symbol in pattern.finishers:
            if (part := self.decomposition.finish(symbol, part)) is None:
                return
        if part in pattern.ways:
            pattern.ways[part].append(way)
        else:
            pattern.ways[part] = [way]
            self._agenda.append((pattern, part))

    def _run(self) -> None:
        """Parsing spends its time here, so this calls no more functions than it must."""
        join, finish, meeting_points = (
            self.decomposition.join,
            self.decomposition.finish,
            self.decomposition.meeting_points,
        )
        agenda, budget = self._agenda, self.budget
        while agenda:
            pattern, part = agenda.pop()
            for user, side in pattern.users:
                symbol, finishers, ways, others = user.symbol, user.finishers, user.ways, user.index[1 - side]
                partners: Collection[Hashable] = ()
                for point in meeting_points(symbol, side, part):
                    user.index[side][point].append(part)
                    if point in others:
                        partners = dict.fromkeys([*partners, *others[point]]) if partners else others[point]
                budget.left -= 1 + len(partners)
                for partner in partners:
                    joined = join(symbol, partner, part) if side else join(symbol, part, partner)
                    for finisher in finishers:
                        joined = None if joined is None else finish(finisher, joined)
                    if joined is not None:
                        if joined not in ways:
                            ways[joined] = []
                            agenda.append((user, joined))
                        ways[joined].append((partner, part) if side else (part, partner))
                if budget.left < 0:
                    break
            for state in pattern.rules:
                item = Constituent(state, (part,))
                if item not in self.items:
                    self.items[item] = []
                    for leaf in self._leaves.get(state, ()):
                        budget.left -= 1
                        self._add(leaf, part, item)
                self.items[item].append(pattern)
            budget.spend(len(pattern.rules))

    def _bindings(self, top: _Pattern, part: Hashable) -> Iterator[tuple[Constituent, ...]]:
        """The items under the variables of a pattern, from left to right, for each way that it matches a part."""
        if not top.has_variables:
            yield ()
            return
        # Each entry is a linked list of the patterns that are still to be followed, and the items found so far.
        stack: list[tuple[Any, tuple[Constituent, ...]]] = [((top, part, None), ())]
        while stack:
            todo, bound = stack.pop()
            if todo is None:
                yield bound
                continue
            pattern, part, rest = todo
            if not pattern.arguments:
                for item in pattern.ways[part]:
                    stack.append((rest, (*bound, item)))
                continue
            left, right = pattern.arguments
            for first, second in pattern.ways[part]:
                todo = (right, second, rest) if right.has_variables else rest
                stack.append(((left, first, todo) if left.has_variables else todo, bound))

    def _edges(self, item: Constituent) -> Sequence[Edge[Rule]]:
        if item.parts[0] is ANYTHING:
            return self._free[item]
        edges = []
        for pattern in self.items[item]:
            rules = pattern.rules[item.state]
            seen = set()
            for binding in self._bindings(pattern, item.parts[0]):
                self.budget.spend(len(rules) + len(binding))
                if binding not in seen:
                    seen.add(binding)
                    for rule, variables in rules:
                        tails = binding if variables is None else _tails(rule, variables, binding)
                        edges.append(Edge(rule, tails, rule.cost))
        return edges

    @cached_property
    def wholes(self) -> list[Constituent]:
        """The items that cover all of the input, in any state."""
        return [item for item in self.items if self.decomposition.is_whole(item.parts[0])]

    @cached_property
    def chart(self) -> Chart:
        goals = [item for item in self.wholes if item.state in self.grammar.starts]
        edges: dict[Item, Sequence[Edge[Rule]]] = {}
        stack: list[Any] = list(goals)
        while stack:
            if (item := stack.pop()) not in edges:
                edges[item] = self._edges(item)
                stack += [tail for edge in edges[item] for tail in edge.tails if tail not in edges]
        return Chart(goals, edges)


def _tails(rule: Rule, variables: Sequence[int], binding: Sequence[Constituent]) -> tuple[Constituent, ...]:
    bound = dict(zip(variables, binding, strict=True))
    return tuple([bound.get(place) or Constituent(child, (ANYTHING,)) for place, child in enumerate(rule.children)])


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
