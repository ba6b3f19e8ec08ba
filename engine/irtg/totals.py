"""Sums over a whole chart: the exact number of derivation trees, and inside weights.

One tree may match an input in several ways, as when a graph has two equal sisters. The subset construction leaves one
way for each tree, and the totals are taken after it.
"""

from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal, localcontext
from itertools import product
from math import prod

from engine.irtg.chart import Chart, trim
from engine.irtg.cycles import Edges, is_cycle
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import ARITHMETIC, Rule
from engine.irtg.limits import MAX_COUNT, Budget, LimitError

INFINITY = Decimal("Infinity")
_TOLERANCE = Decimal("1e-12")
_NEWTON_ROUNDS = 100


def determinize(chart: Chart, symbol: Callable[[Rule], Hashable], budget: Budget) -> Chart:
    """A chart in which each tree of symbols has one derivation. Its items number sets of the old ones."""
    users: dict[Item, list[tuple[Item, Edge[Rule], int]]] = {}
    moves: dict[tuple[Hashable, tuple[int, ...]], tuple[Rule, set[Item]]] = {}
    for item, incoming in chart.edges.items():
        for edge in incoming:
            if not edge.tails:
                moves.setdefault((symbol(edge.rule), ()), (edge.rule, set()))[1].add(item)
            for place, tail in enumerate(edge.tails):
                users.setdefault(tail, []).append((item, edge, place))

    numbers: dict[frozenset[Item], int] = {}
    waiting: list[frozenset[Item]] = []
    containing: dict[Item, list[int]] = {}
    edges: dict[Item, list[Edge[Rule]]] = {}
    while moves or waiting:
        for (_, tails), (rule, heads) in moves.items():
            if (subset := frozenset(heads)) not in numbers:
                numbers[subset] = len(numbers)
                waiting.append(subset)
            edges.setdefault(numbers[subset], []).append(Edge(rule, tails, rule.cost))
        moves = {}
        subset = waiting.pop() if waiting else frozenset()
        for member in subset:
            containing.setdefault(member, []).append(numbers[subset])
        for member in subset:
            for item, edge, place in users.get(member, ()):
                choices = [containing.get(tail, []) for tail in edge.tails]
                choices[place] = [numbers[subset]]
                budget.spend(prod(map(len, choices)))
                for tails in product(*choices):
                    moves.setdefault((symbol(edge.rule), tails), (edge.rule, set()))[1].add(item)
    return Chart([number for subset, number in numbers.items() if not subset.isdisjoint(chart.goals)], edges)


def count_derivations(chart: Chart) -> int:
    """The number of derivations in a chart without cycles."""
    counts: dict[Item, int] = {}
    for (item,) in chart.groups:
        counts[item] = sum(prod(counts[tail] for tail in edge.tails) for edge in chart.edges[item])
        if counts[item] > MAX_COUNT:
            raise LimitError("there are too many derivations to count")
    return sum(counts[goal] for goal in chart.goals)


def _solve(rows: list[list[Decimal]], budget: Budget) -> list[Decimal] | None:
    """Solve (I - J) x = b from its augmented rows. A pivot that is not positive means that the powers of J diverge."""
    for place, pivot_row in enumerate(rows):
        pivot = pivot_row[place]
        if pivot <= 0:
            return None
        pivot_row[:] = [entry / pivot for entry in pivot_row]
        for row in rows:
            if row is not pivot_row and (factor := row[place]):
                budget.spend(len(row))
                row[:] = [entry - factor * above for entry, above in zip(row, pivot_row, strict=True)]
    return [row[-1] for row in rows]


def _sum_cycle(
    group: Sequence[Item],
    edges: Edges[Rule],
    weight: Callable[[Rule], Decimal],
    inside: dict[Item, Decimal],
    budget: Budget,
) -> bool:
    """Enter the least solution of a cycle's equations, by Newton's method (Etessami and Yannakakis 2009), if any."""
    column = {item: number for number, item in enumerate(group)}
    inside.update(dict.fromkeys(group, Decimal(0)))
    for _ in range(_NEWTON_ROUNDS):
        budget.spend(len(group) ** 2 + sum(len(edges[item]) for item in group))
        rows = [[Decimal(item == other) for other in group] + [-inside[item]] for item in group]
        for item, row in zip(group, rows, strict=True):
            for rule, tails, _ in edges[item]:
                values = [inside[tail] for tail in tails]
                row[-1] += weight(rule) * prod(values)
                for place, tail in enumerate(tails):
                    if tail in column:
                        row[column[tail]] -= weight(rule) * prod(values[:place] + values[place + 1 :])
        if (steps := _solve(rows, budget)) is None:
            return False
        for item, step in zip(group, steps, strict=True):
            inside[item] += step
        if all(abs(step) <= _TOLERANCE * abs(inside[item]) for item, step in zip(group, steps, strict=True)):
            return True
    return False


def _inside(chart: Chart, weight: Callable[[Rule], Decimal], budget: Budget) -> Decimal:
    inside: dict[Item, Decimal] = {}
    for group in chart.groups:
        if not is_cycle(group, chart.edges):
            products = (weight(rule) * prod(inside[tail] for tail in tails) for rule, tails, _ in chart.edges[group[0]])
            inside[group[0]] = sum(products, Decimal(0))
        elif not _sum_cycle(group, chart.edges, weight, inside, budget):
            return INFINITY
    return sum((inside[goal] for goal in chart.goals), Decimal(0))


def inside_weight(chart: Chart, budget: Budget) -> Decimal:
    """The sum of the weights of all derivations; infinity if it does not converge."""
    weights = {edge.rule.weight for edges in chart.edges.values() for edge in edges}
    if 0 in weights:
        weighty = {item: [edge for edge in edges if edge.rule.weight] for item, edges in chart.edges.items()}
        chart = trim(chart.goals, weighty)
    with localcontext(ARITHMETIC):
        magnitude = _inside(chart, lambda rule: abs(rule.weight), budget)
        signed = any(weight < 0 for weight in weights)
        return _inside(chart, lambda rule: rule.weight, budget) if signed and magnitude.is_finite() else magnitude
