"""What a grammar may have, but its writer probably did not mean. Each notice names a rule, and has its place."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, product
from math import prod
from typing import Any

from engine.errors import InputError
from engine.irtg.algebras.base import Algebra, EvaluationError, composed
from engine.irtg.algebras.sets import EVERYTHING, SetAlgebra
from engine.irtg.cycles import components, is_cycle, productive
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import Grammar, Rule
from engine.irtg.limits import Budget, LimitError
from engine.irtg.term import Term, bottom_up, fold
from engine.irtg.tokens import Place

Places = dict[tuple[str, str], list[Place]]
"""By interpretation and label, where each symbol of the term is written, bottom-up."""
Outlines = frozenset[str] | None
"""The texts of the outlines of the values that something can have; None if it could be anything."""

_STEPS = 10_000


def _states(grammar: Grammar) -> Iterator[InputError]:
    if not grammar.starts:
        first = grammar.rules[0]
        yield InputError("the grammar has no start state. Mark one with “!”, as in S! -> …", first.line, first.column)
    edges: dict[Item, list[Edge[Rule]]] = {}
    for rule in grammar.rules:
        edges.setdefault(rule.state, []).append(Edge(rule, rule.children, 0))
    for rule in grammar.rules:
        for child in dict.fromkeys(rule.children):
            if child not in edges:
                yield rule.remark(f"asks for {child}, but no rule builds that state")
    # A state without rules has its own notice, and so is taken as finished. Of the others, only cycles are to blame.
    defined = {
        state: [edge._replace(tails=tuple(tail for tail in edge.tails if tail in edges)) for edge in incoming]
        for state, incoming in edges.items()
    }
    finished = productive(defined)
    stuck = {
        state: [edge._replace(tails=tuple(tail for tail in edge.tails if tail not in finished)) for edge in incoming]
        for state, incoming in defined.items()
        if state not in finished
    }
    for group in components(stuck):
        if is_cycle(group, stuck):
            members = set(group)
            cycle = [edge.rule for state in group for edge in stuck[state] if members.intersection(edge.tails)]
            rule = min(cycle, key=lambda rule: (rule.line, rule.column))
            yield rule.remark(f"leads back to {rule.state}, which never finishes. Add a rule that ends the recursion.")


class _Failure(Exception):
    """The number of a symbol in its term, counted bottom-up, and why it has no value."""


class _Outliner:
    """Evaluates terms in outline. Most operations meet the same outlines again and again."""

    def __init__(self, algebra: Algebra[Any]) -> None:
        self.algebra, self.budget = algebra, Budget(_STEPS)
        self.values: dict[str, Any] = {}
        """Each outline by its text."""
        self.exact: set[str] = set()
        """The texts of values that have no outline. They are only followed within a term."""
        self.results: dict[tuple[str, tuple[Outlines, ...]], tuple[Outlines, EvaluationError | None]] = {}

    def _apply(self, symbol: str, below: Sequence[frozenset[str]]) -> tuple[Outlines, EvaluationError | None]:
        self.budget.spend(prod(map(len, below)) if below else 0)
        found, cause = set(), None
        for texts in product(*below):
            try:
                value = self.algebra.apply(symbol, [self.values[text] for text in texts])
            except EvaluationError as error:
                cause = error
                continue
            outline = self.algebra.outline(value)
            found.add(text := self.algebra.write(outline or value))
            self.values[text] = outline or value
            if outline is None:
                self.exact.add(text)
        return frozenset(found), cause

    def evaluate(self, term: Term, children: Sequence[Outlines]) -> Outlines:
        """What a term can give. It is a failure if one of its operations has no value for any of its arguments."""
        numbers = count()

        def evaluate(node: Term, below: list[Any]) -> Outlines:
            number = next(numbers)
            if node.variable is not None:
                return children[node.variable]
            if None in below:
                return None
            if (key := (node.symbol, tuple(below))) not in self.results:
                self.results[key] = self._apply(node.symbol, below)
            found, cause = self.results[key]
            if not found:
                raise _Failure(number, cause)
            return found

        found = fold(term, evaluate)
        return found if found and self.exact.isdisjoint(found) else None


def _valueless(grammar: Grammar, name: str, places: Places) -> Iterator[InputError]:
    """The operations that fail whatever the rule's children are."""
    interpretation = grammar.interpretations[name]
    outliner = _Outliner(interpretation.algebra)
    by_state: dict[str, Outlines] = {}
    users: dict[str, list[Rule]] = {}
    agenda = dict.fromkeys(rule for rule in grammar.rules if rule.label in interpretation.terms)
    for rule in agenda:
        for child in rule.children:
            users.setdefault(child, []).append(rule)
    failures: dict[Rule, _Failure] = {}
    while agenda:
        rule, _ = agenda.popitem()
        failures.pop(rule, None)
        if all(child in by_state for child in rule.children):
            try:
                found = outliner.evaluate(interpretation.terms[rule.label], [by_state[each] for each in rule.children])
            except _Failure as failure:
                failures[rule] = failure
                continue
            known = by_state.get(rule.state, frozenset())
            if known is not None and not (found and found <= known):
                by_state[rule.state] = found and found | known
                agenda |= dict.fromkeys(users.get(rule.state, ()))
    for rule, failed in failures.items():
        number, cause = failed.args
        yield InputError(
            f"the rule {rule.label} never has a value in [{name}]: {cause}", *places[name, rule.label][number]
        )


def _unknown_predicates(grammar: Grammar, name: str, places: Places) -> Iterator[InputError]:
    known = {EVERYTHING, *grammar.model}
    for label, term in grammar.interpretations[name].terms.items():
        for node, place in zip(bottom_up(term), places[name, label], strict=True):
            if not node.children and node.variable is None and composed(node.symbol) not in known:
                yield InputError(f"the rule {label} uses the predicate {node.head}, which the model lacks", *place)


def find_notices(grammar: Grammar, places: Places) -> Iterator[InputError]:
    yield from _states(grammar)
    for name, interpretation in grammar.interpretations.items():
        for rule in grammar.rules:
            obstacle = interpretation.obstacles.get(rule.label) if rule.label in interpretation.terms else "has no term"
            if obstacle:
                yield rule.remark(f"{obstacle} in [{name}], so it cannot parse that interpretation")
        if isinstance(interpretation.algebra, SetAlgebra):
            yield from _unknown_predicates(grammar, name, places) if grammar.model else ()
        elif interpretation.algebra.is_partial:
            with suppress(LimitError):  # so large a grammar is seldom written by hand
                yield from _valueless(grammar, name, places)
