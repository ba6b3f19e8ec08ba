"""Building the chart of one input.

Neither the decomposition automaton nor its inverse homomorphic image is built whole. As in Groschwitz et al. (2016),
the terms of the rules are matched bottom-up, one operation at a time, and an index finds the parts that can be joined.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from engine.irtg.algebras.base import Decomposition
from engine.irtg.chart import ANYTHING, Chart, Constituent, automaton
from engine.irtg.cycles import Edges
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import Grammar, Interpretation, Postfix, Rule
from engine.irtg.limits import Budget

_Shape = tuple[str | None, str, tuple["_Pattern", ...], tuple[str, ...]]
"""A term with states for variables: a state, a constant or a join, and then the operations that finish it."""
_Binding = tuple[Constituent, ...]
"""The items under the variables of a pattern, from left to right."""
_Index = dict[Hashable, list[Hashable]]
"""The parts that a pattern has matched, by their meeting points."""
_User = tuple["_Pattern", Callable[[Any, Any], Hashable], _Index]
"""A join, the function that carries it out, and the index of its other argument."""
_Role = tuple[str, int, _Index, list[_User]]
"""An operation and a side, with the joins that have a pattern there. They share one index."""

_MAX_BOUND = 16
"""Longer bindings are only made when they are needed, since they could fill the memory."""
_new = tuple.__new__
"""Makes a named tuple in half the time that its class takes."""


class _Pattern:
    """The matches of one shape, which all the rules that contain it share."""

    __slots__ = ("arguments", "bindings", "finishers", "is_ambiguous", "roles", "rules", "states", "variables", "ways")

    def __init__(self, shape: _Shape) -> None:
        state, _, self.arguments, self.finishers = shape
        self.variables = int(state is not None)
        self.ways: dict[Hashable, list[Any]] = {}
        """For each part matched, the items or the pairs of parts that it was made from."""
        self.is_ambiguous = False
        """Whether some part was made in several ways."""
        self.roles: dict[tuple[str, int], _Role] = {}
        self.rules: dict[str, list[tuple[Rule, int, list[int] | None]]] = {}
        """By state, the rules with this term, their costs, and their variables unless all are there in order."""
        self.states: list[tuple[str, dict[Hashable, list[_Pattern]]]] = []
        """The states of those rules, each with the patterns that have built it, by part."""
        self.bindings: dict[Hashable, _Binding] | None = None
        """Once matching is over, each part's binding, if no part has more than one."""

    def role(self, symbol: str, side: int) -> _Role:
        if (role := self.roles.get((symbol, side))) is None:
            role = self.roles[symbol, side] = symbol, side, defaultdict(list), []
        return role

    def settle(self) -> None:
        """Work out `bindings`, after those of the arguments."""
        ways = self.ways
        if not self.variables:
            self.bindings = dict.fromkeys(ways, ())
        elif self.is_ambiguous or self.variables > _MAX_BOUND:
            return
        elif not self.arguments:
            self.bindings = {part: (item,) for part, (item,) in ways.items()}
        elif (left := self.arguments[0].bindings) is not None and (right := self.arguments[1].bindings) is not None:
            self.bindings = {part: left[first] + right[second] for part, ((first, second),) in ways.items()}

    def bind(self, part: Hashable, budget: Budget, steps: int) -> Iterable[_Binding]:
        """The bindings with which it matches a part. They may be exponentially many, so each way costs some steps."""
        found: dict[_Binding, None] = {}
        # Each entry is a linked list of the patterns that are still to be followed, and the items found so far.
        stack: list[tuple[Any, _Binding]] = [((self, part, None), ())]
        while stack:
            todo, bound = stack.pop()
            if todo is None:
                budget.spend(steps)
                found[bound] = None
                continue
            pattern, part, rest = todo
            if pattern.bindings is not None:
                stack.append((rest, bound + pattern.bindings[part]))
            elif pattern.arguments:
                left, right = pattern.arguments
                stack += [((left, first, (right, second, rest)), bound) for first, second in pattern.ways[part]]
            else:
                stack += [(rest, (*bound, item)) for item in pattern.ways[part]]
        return found


class Matcher:
    """Finds all the items of one input."""

    def __init__(
        self, grammar: Grammar, interpretation: Interpretation, decomposition: Decomposition[Any], budget: Budget
    ) -> None:
        self.grammar, self.decomposition, self.budget = grammar, decomposition, budget
        self.items: dict[Constituent, list[_Pattern]] = {}
        self._patterns: dict[_Shape, _Pattern] = {}
        self._leaves: dict[str, list[_Pattern]] = {}
        self._joiners: dict[tuple[str, tuple[str, ...]], Callable[[Any, Any], Hashable]] = {}
        self._needs_finish = cache(decomposition.needs_finish)
        self._agenda: list[tuple[_Pattern, Hashable]] = []

        terms, obstacles = interpretation.postfix, interpretation.obstacles
        self.usable = [rule for rule in grammar.rules if rule.label in terms and rule.label not in obstacles]
        built: dict[str, dict[Hashable, list[_Pattern]]] = defaultdict(dict)
        for rule in self.usable:
            shape, variables = self._compile(terms[rule.label], rule.children)
            drops_a_child = len(variables) < len(rule.children)
            if drops_a_child and not all(Constituent(child, (ANYTHING,)) in self._free for child in rule.children):
                continue
            pattern = self._patterns.get(shape) or self._pattern(shape)
            if rule.state not in pattern.rules:
                pattern.rules[rule.state] = []
                pattern.states.append((rule.state, built[rule.state]))
            is_plain = variables == [*range(len(rule.children))]
            pattern.rules[rule.state].append((rule, rule.cost, None if is_plain else variables))
        self._run()
        for pattern in self._patterns.values():
            pattern.settle()
            # Without cycles of references, a parse is freed as soon as it is dropped.
            pattern.roles.clear()
            pattern.states.clear()

    @cached_property
    def _free(self) -> Edges[Rule]:
        return automaton(self.grammar, self.usable, (ANYTHING,)).edges

    def _pattern(self, shape: _Shape) -> _Pattern:
        """Make the pattern of a new shape."""
        pattern = self._patterns[shape] = _Pattern(shape)
        state, symbol, arguments, finishers = shape
        if arguments:
            if (join := self._joiners.get((symbol, finishers))) is None:
                join = self._joiners[symbol, finishers] = self.decomposition.joiner(symbol, finishers)
            left, right = arguments
            _, _, left_index, left_users = left.role(symbol, 0)
            _, _, right_index, right_users = right.role(symbol, 1)
            left_users.append((pattern, join, right_index))
            right_users.append((pattern, join, left_index))
            pattern.variables = left.variables + right.variables
        elif state is not None:
            self._leaves.setdefault(state, []).append(pattern)
        else:
            for part in self.decomposition.constant(symbol):
                self.budget.spend()
                self._add(pattern, part, ())
        return pattern

    def _compile(self, term: Sequence[Postfix], children: Sequence[str]) -> tuple[_Shape, list[int]]:
        """A term's shape, and its variables from left to right."""
        known, make, needs_finish = self._patterns.get, self._pattern, self._needs_finish
        shapes: list[_Shape] = []
        variables = []
        for symbol, arity, variable in term:
            if arity:
                joined = shapes.pop()
                if arity == 2:
                    left = shapes.pop()
                    joined = None, symbol, (known(left) or make(left), known(joined) or make(joined)), ()
                elif arity > 2:
                    joined, *arguments = *shapes[1 - arity :], joined
                    del shapes[1 - arity :]
                    for argument in arguments:
                        joined = None, symbol, (known(joined) or make(joined), known(argument) or make(argument)), ()
                if needs_finish(symbol):
                    joined = joined[0], joined[1], joined[2], (*joined[3], symbol)
                shapes.append(joined)
            elif variable is None:
                shapes.append((None, symbol, (), ()))
            else:
                shapes.append((children[variable], "", (), ()))
                variables.append(variable)
        return shapes[0], variables

    def _add(self, pattern: _Pattern, part: Hashable, way: object) -> None:
        """Match a state or a constant. The caller pays for the step."""
        for symbol in pattern.finishers:
            if (part := self.decomposition.finish(symbol, part)) is None:
                return
        if part in pattern.ways:
            pattern.ways[part].append(way)
            pattern.is_ambiguous = True
        else:
            pattern.ways[part] = [way]
            self._agenda.append((pattern, part))

    def _run(self) -> None:
        """Parsing spends its time here, so this calls no more functions than it must."""
        agenda, budget, meeting_points = self._agenda, self.budget, self.decomposition.meeting_points
        while agenda:
            pattern, part = agenda.pop()
            steps = 0
            for symbol, side, index, users in pattern.roles.values():
                points = meeting_points(symbol, side, part)
                for point in points:
                    index[point].append(part)
                for user, join, others in users:
                    steps += 1
                    if not others:
                        continue
                    partners: Collection[Hashable] = ()
                    for point in points:
                        if point in others:
                            partners = dict.fromkeys([*partners, *others[point]]) if partners else others[point]
                    if (steps := steps + len(partners)) > budget.left:
                        break
                    ways = user.ways
                    for partner in partners:
                        if (joined := join(partner, part) if side else join(part, partner)) is not None:
                            way = (partner, part) if side else (part, partner)
                            if joined in ways:
                                ways[joined].append(way)
                                user.is_ambiguous = True
                            else:
                                ways[joined] = [way]
                                agenda.append((user, joined))
            for state, built in pattern.states:
                steps += 1
                if part in built:
                    built[part].append(pattern)
                else:
                    item = _new(Constituent, (state, (part,)))
                    self.items[item] = built[part] = [pattern]
                    for leaf in self._leaves.get(state, ()):
                        steps += 1
                        self._add(leaf, part, item)
            budget.left -= steps
            if budget.left < 0:
                budget.spend()

    def _edges(self, item: Constituent) -> Sequence[Edge[Rule]]:
        state, (part,) = item
        if part is ANYTHING:
            return self._free[item]
        edges = []
        for pattern in self.items[item]:
            rules = pattern.rules[state]
            steps, bindings = len(rules) + pattern.variables, pattern.bindings
            if bindings is not None:
                self.budget.spend(steps)
            for binding in pattern.bind(part, self.budget, steps) if bindings is None else (bindings[part],):
                for rule, cost, variables in rules:
                    tails = binding if variables is None else _tails(rule, variables, binding)
                    edges.append(_new(Edge, (rule, tails, cost)))
        return edges

    @cached_property
    def wholes(self) -> list[Constituent]:
        """The items that cover all of the input, in any state."""
        return [item for item in self.items if self.decomposition.is_whole(item.parts[0])]

    @cached_property
    def chart(self) -> Chart:
        starts, is_whole = self.grammar.starts, self.decomposition.is_whole
        goals = [item for item in self.items if item.state in starts and is_whole(item.parts[0])]
        met, is_in_order = set(), True
        edges: dict[Item, Sequence[Edge[Rule]]] = {}
        # An item waits on the stack, in a list with its edges, until its tails are done.
        stack: list[Any] = list(goals)
        while stack:
            if type(item := stack.pop()) is list:
                edges[item[0]] = item[1]
            elif item in edges:
                continue
            elif item in met:
                is_in_order = False
            else:
                met.add(item)
                stack.append([item, incoming := self._edges(item)])
                for _, tails, _ in incoming:
                    stack += tails
        return Chart(goals, edges, is_in_order)


def _tails(rule: Rule, variables: Sequence[int], binding: _Binding) -> _Binding:
    """The children's items. A child that the term leaves out may be anything."""
    tails = [*binding]
    if len(tails) < len(rule.children):
        tails = [Constituent(child, (ANYTHING,)) for child in rule.children]
    for variable, item in zip(variables, binding, strict=True):
        tails[variable] = item
    return tuple(tails)
