"""A derivation as a sequence of steps, bottom-up.

A rule is one step. Where its term in a graph interpretation has several operations, each of them is a step, so that
the sources can be followed through rename, merge and forget.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from engine.irtg.algebras.base import Algebra, EvaluationError
from engine.irtg.grammar import Rule, tree_of
from engine.irtg.parsing import Analysis
from engine.irtg.term import Term, bottom_up
from engine.irtg.tokens import listed


class Step(NamedTuple):
    node: int
    """A node of the derivation, counted bottom-up."""
    operation: int | None = None
    """A node of that rule's term in the stepwise interpretation, counted bottom-up; None for the whole rule."""


class Move(NamedTuple):
    """What a step does in one interpretation."""

    name: str
    algebra: Algebra[Any]
    operands: Sequence[tuple[str, Any]] = ()
    """Each value that goes in, with where it comes from: `?1`, `constant` or `so far`."""
    operation: str = ""
    """The one operation that is carried out, if the step is not a whole rule."""
    value: Any = None
    problem: str = ""
    """Why there is no value."""


class Walk:
    """The steps of one derivation."""

    def __init__(self, analysis: Analysis) -> None:
        self.grammar = analysis.grammar
        self.nodes = bottom_up(analysis.derivation)
        interpretations = self.grammar.interpretations
        self.stepwise = next((name for name, each in interpretations.items() if each.algebra.stepwise), None)

    @cached_property
    def steps(self) -> list[Step]:
        terms = {} if self.stepwise is None else self.grammar.interpretations[self.stepwise].terms
        steps = []
        for number, node in enumerate(self.nodes):
            parts = bottom_up(terms[node.rule.label]) if node.rule.label in terms else []
            steps += [Step(number, place) for place, part in enumerate(parts) if part.children] or [Step(number)]
        return steps

    def rule(self, step: Step) -> Rule:
        return self.nodes[step.node].rule

    def moves(self, step: Step) -> list[Move]:
        return [self._move(step, name) for name in self.grammar.interpretations]

    def _move(self, step: Step, name: str) -> Move:
        interpretation, tree = self.grammar.interpretations[name], tree_of(self.nodes[step.node])
        algebra = interpretation.algebra
        operands: list[tuple[str, Any]] = []
        symbol = ""
        try:
            if name != self.stepwise or step.operation is None:
                with suppress(EvaluationError):  # the whole may have a value, if its term leaves that child out
                    operands = [(f"?{at}", interpretation.value(child)) for at, child in enumerate(tree.children, 1)]
                return Move(name, algebra, operands, value=interpretation.value(tree))
            operation = bottom_up(interpretation.terms[tree.symbol])[step.operation]
            symbol, below = operation.symbol, [interpretation.term(child) for child in tree.children]
            operands = [(_origin(each), algebra.evaluate(each.substitute(below))) for each in operation.children]
            return Move(name, algebra, operands, symbol, algebra.apply(symbol, [value for _, value in operands]))
        except EvaluationError as error:
            return Move(name, algebra, operands, symbol, problem=str(error))

    def explain(self, step: Step, moves: Sequence[Move]) -> str:
        """The step in a sentence."""
        for move in moves:
            if move.operation and move.operands:
                return move.algebra.explain(move.operation, [value for _, value in move.operands])
        rule = self.rule(step)
        if rule.children:
            return f"The rule {rule.label} makes {rule.state} out of {listed(rule.children)}."
        return f"The rule {rule.label} has no children, so its terms give the values of this {rule.state} directly."


def _origin(argument: Term) -> str:
    if argument.variable is not None:
        return argument.symbol
    return "so far" if argument.children else "constant"
