"""Charts whose items know their values.

Sets and feature structures cannot be taken apart as strings can. So derivations are evaluated bottom-up, and each item
is split into one for each value that it can have. A derivation without a value drops out.
"""

from collections.abc import Hashable
from itertools import product
from math import prod
from typing import Any

from engine.irtg.algebras.base import EvaluationError
from engine.irtg.chart import ANYTHING, Chart, Constituent
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import Interpretation, Rule
from engine.irtg.limits import EVALUATION_STEPS, Budget, LimitError


def _with(item: Any, value: Hashable) -> Constituent:
    return Constituent(item.state, (*item.parts, value))


def split_by_value(chart: Chart, interpretation: Interpretation, budget: Budget) -> Chart:
    """The derivations that have a value. It is the last part of each item. The chart is not trimmed."""
    used = {label: set(term.variables()) for label, term in interpretation.terms.items()}
    edges: dict[Item, list[Edge[Rule]]] = {}
    values: dict[Item, list[Hashable]] = {item: [] for item in chart.edges}
    users: dict[Item, list[tuple[Item, Edge[Rule], int]]] = {}
    agenda: list[tuple[Item, Hashable]] = []

    def apply(item: Item, edge: Edge[Rule], arguments: tuple[Hashable, ...]) -> None:
        try:
            value = interpretation.apply(edge.rule.label, arguments)
        except EvaluationError:
            return
        budget.spend(EVALUATION_STEPS * interpretation.algebra.size(value))
        if (head := _with(item, value)) not in edges:
            edges[head] = []
            agenda.append((item, value))
        edges[head].append(edge._replace(tails=tuple(map(_with, edge.tails, arguments))))

    for item, incoming in chart.edges.items():
        # A child that its parent's term leaves out is not evaluated.
        free = [edge._replace(tails=tuple(_with(tail, ANYTHING) for tail in edge.tails)) for edge in incoming]
        edges[_with(item, ANYTHING)] = free
        for edge in incoming:
            for place in used.get(edge.rule.label, ()):
                users.setdefault(edge.tails[place], []).append((item, edge, place))
            if not used.get(edge.rule.label):
                apply(item, edge, (ANYTHING,) * len(edge.tails))
    try:
        for tail, value in agenda:
            values[tail].append(value)
            for item, edge, place in users.get(tail, ()):
                choices = [
                    values[each] if at in used[edge.rule.label] else [ANYTHING] for at, each in enumerate(edge.tails)
                ]
                for before in range(place):  # a choice with the new value twice belongs to the first of its places
                    if choices[before] is values[tail]:
                        choices[before] = values[tail][:-1]
                choices[place] = [value]
                budget.spend(EVALUATION_STEPS * prod(map(len, choices)))
                for arguments in product(*choices):
                    apply(item, edge, arguments)
    except LimitError:
        noun = interpretation.algebra.noun
        raise LimitError(
            f"the derivations have too many different {noun}s to try. Give a string as an input too."
        ) from None
    return Chart([_with(goal, value) for goal in chart.goals for value in values[goal]], edges)
