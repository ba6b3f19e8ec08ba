"""The k best derivation trees of a chart, whatever its weights and cycles.

Each tree is listed once, with its best weight. Among equal weights smaller trees come first, then those whose rules are
written earlier. The search needs costs that add up, so positive, zero and negative derivations are ranked apart.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import NamedTuple

from engine.irtg.chart import Chart, trim
from engine.irtg.cycles import best_costs, kbest_with_cycles
from engine.irtg.forest import Edge, Forest, Item
from engine.irtg.grammar import Grammar, Rule
from engine.irtg.kbest import Derivation, Key, kbest
from engine.irtg.limits import MAX_VALUE, Budget, LimitError

_TOP, _GOAL = object(), Rule("", "")
"""An item and its rule that stand above the chart's goals, since a forest has only one."""


class Ranking(NamedTuple):
    derivations: list[Derivation[Rule]]
    gaining: Rule | None
    """The heaviest rule of a cycle that makes every derivation beatable. The smallest are then listed."""


def _sign(rule: Rule) -> int:
    return (rule.weight > 0) - (rule.weight < 0)


def _by_sign(grammar: Grammar, chart: Chart, budget: Budget) -> Iterator[Chart]:
    """The charts of the positive, the zero and the negative derivations. In the last, small magnitudes cost least."""
    if all(rule.weight > 0 for rule in grammar.rules):
        yield chart
        return
    signs = set(map(_sign, grammar.rules))
    split: dict[Item, list[Edge[Rule]]] = {}
    for item, edges in chart.edges.items():
        for edge in edges:
            for below in product(sorted(signs | {1}), repeat=len(edge.tails)):
                budget.spend()
                signed = edge._replace(tails=tuple(zip(edge.tails, below, strict=True)))
                split.setdefault((item, _sign(edge.rule) * prod(below)), []).append(signed)
    for sign in (1, 0, -1):
        costs = {item: [edge._replace(cost=sign * edge.cost) for edge in edges] for item, edges in split.items()}
        yield trim([(goal, sign) for goal in chart.goals], costs)


def _rank_magnitudes(chart: Chart, places: Mapping[str, int], k: int, budget: Budget) -> Ranking:
    if not chart.goals:
        return Ranking([], None)

    def combine(rule: Rule, below: Sequence[Key]) -> Key:
        """The size of the tree, and the places of its labels in the grammar, parents first."""
        labels = [places.get(rule.label, -1)]
        for _, lower in below:
            labels += lower
        if len(labels) > MAX_VALUE:
            raise LimitError(f"a derivation has more than {MAX_VALUE:,} rules, which is the limit")
        budget.spend(1 + len(labels) // 100)
        return len(labels), tuple(labels)

    edges = {item: chart.edges[item] for group in chart.groups for item in group}
    edges[_TOP] = [Edge(_GOAL, (goal,), 0) for goal in chart.goals]
    cycle: list[Rule] = []
    if chart.has_cycle:
        # One unit on each edge outweighs rounding, so that a cycle that weighs 1 is never a gain.
        edges = {item: [edge._replace(cost=edge.cost + 1) for edge in edges[item]] for item in edges}
        best, cycle = best_costs(edges, [*chart.groups, [_TOP]], budget)
        if cycle:
            edges = {item: [edge._replace(cost=1) for edge in edges[item]] for item in edges}
            best = dict.fromkeys(edges, 0)
        found = kbest_with_cycles(_TOP, edges, best, combine, k)
    else:
        found = list(islice(kbest(Forest(_TOP, edges), combine, lambda key: key), k))
    return Ranking([top.children[0] for top in found], max(cycle, key=lambda rule: abs(rule.weight), default=None))


def rank(grammar: Grammar, chart: Chart, k: int, budget: Budget) -> Ranking:
    """The k best distinct trees, best first."""
    found: dict[Key, Derivation[Rule]] = {}
    places = {label: place for place, label in enumerate(grammar.by_label)}
    gaining = None
    for signed in _by_sign(grammar, chart, budget):
        ranking = _rank_magnitudes(signed, places, k, budget)
        gaining = gaining or ranking.gaining
        for derivation in ranking.derivations:
            found.setdefault(derivation.key, derivation)
        if len(found) >= k:
            break
    return Ranking(list(found.values())[:k], gaining)
