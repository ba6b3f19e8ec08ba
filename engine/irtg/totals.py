"""Sums over a whole chart: the exact number of derivation trees, inside weights, and the expected use of each rule.

One tree may match an input in several ways, as when a graph has two equal sisters. The subset construction leaves one
way for each tree, and the totals are taken after it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from decimal import Decimal, localcontext
from itertools import product
from math import prod

from engine.irtg.chart import Chart, trim
from engine.irtg.cycles import Edges, is_cycle
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import ARITHMETIC, Rule
from engine.irtg.limits import MAX_COUNT, Budget, LimitError

Weights = Callable[[Rule], Decimal]

INFINITY = Decimal("Infinity")
_TOLERANCE = Decimal("1e-12")
_NEWTON_ROUNDS = 100
_DIVERGES = "a cycle of rules that add nothing to the input is used infinitely often. Lower its weights."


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


def _slopes(edge: Edge[Rule], weight: Weights, inside: Mapping[Item, Decimal]) -> Iterator[tuple[Item, Decimal]]:
    """For each tail of an edge, the weight of the rule and of the other tails."""
    values = [inside[tail] for tail in edge.tails]
    for place, tail in enumerate(edge.tails):
        yield tail, weight(edge.rule) * prod(values[:place] + values[place + 1 :])


def _cycle_matrix(
    group: Sequence[Item], edges: Edges[Rule], weight: Weights, inside: Mapping[Item, Decimal], budget: Budget
) -> list[list[Decimal]]:
    """I - J, where J says how each inside weight on a cycle grows with each other one."""
    budget.spend(len(group) ** 2 + sum(len(edges[item]) for item in group))
    column = {item: number for number, item in enumerate(group)}
    rows = [[Decimal(item == other) for other in group] for item in group]
    for item, row in zip(group, rows, strict=True):
        for edge in edges[item]:
            for tail, slope in _slopes(edge, weight, inside):
                if tail in column:
                    row[column[tail]] -= slope
    return rows


def _sum(edges: Sequence[Edge[Rule]], weight: Weights, inside: Mapping[Item, Decimal]) -> Decimal:
    return sum((weight(rule) * prod([inside[tail] for tail in tails]) for rule, tails, _ in edges), Decimal(0))


def _sum_cycle(
    group: Sequence[Item], edges: Edges[Rule], weight: Weights, inside: dict[Item, Decimal], budget: Budget
) -> bool:
    """Enter the least solution of a cycle's equations, by Newton's method (Etessami and Yannakakis 2009), if any."""
    inside.update(dict.fromkeys(group, Decimal(0)))
    for _ in range(_NEWTON_ROUNDS):
        rows = _cycle_matrix(group, edges, weight, inside, budget)
        for item, row in zip(group, rows, strict=True):
            row.append(_sum(edges[item], weight, inside) - inside[item])
        if (steps := _solve(rows, budget)) is None:
            return False
        for item, step in zip(group, steps, strict=True):
            inside[item] += step
        if all(abs(step) <= _TOLERANCE * abs(inside[item]) for item, step in zip(group, steps, strict=True)):
            return True
    return False


def _inside(chart: Chart, weight: Weights, budget: Budget) -> tuple[Decimal, dict[Item, Decimal]]:
    """The inside weight of the whole chart, and unless that is infinite, of each item."""
    inside: dict[Item, Decimal] = {}
    for group in chart.groups:
        if not is_cycle(group, chart.edges):
            inside[group[0]] = _sum(chart.edges[group[0]], weight, inside)
        elif not _sum_cycle(group, chart.edges, weight, inside, budget):
            return INFINITY, {}
    return sum((inside[goal] for goal in chart.goals), Decimal(0)), inside


def _without_zeros(chart: Chart, weight: Weights) -> Chart:
    """A cycle that only leads to rules of weight 0 adds nothing, however much it weighs."""
    if not chart.has_cycle or all(weight(edge.rule) for edges in chart.edges.values() for edge in edges):
        return chart
    return trim(
        chart.goals, {item: [edge for edge in edges if weight(edge.rule)] for item, edges in chart.edges.items()}
    )


def inside_weight(chart: Chart, budget: Budget) -> Decimal:
    """The sum of the weights of all derivations; infinity if it does not converge."""
    chart = _without_zeros(chart, lambda rule: rule.weight)
    with localcontext(ARITHMETIC):
        magnitude, _ = _inside(chart, lambda rule: abs(rule.weight), budget)
        signed = any(edge.rule.weight < 0 for edges in chart.edges.values() for edge in edges)
        return _inside(chart, lambda rule: rule.weight, budget)[0] if signed and magnitude.is_finite() else magnitude


def expected_counts(chart: Chart, weight: Weights, budget: Budget) -> tuple[Decimal, dict[Rule, Decimal]]:
    """The inside weight, and how often a derivation uses each rule if derivations are drawn by their weights.

    An item's outside weight is that of all the ways to complete it to a goal (Baker 1979). On a cycle these solve
    the transposed equations of the inside weights.
    """
    chart = _without_zeros(chart, weight)
    counts: dict[Rule, Decimal] = defaultdict(Decimal)
    with localcontext(ARITHMETIC):
        total, inside = _inside(chart, weight, budget)
        if not total:
            return total, {}
        if not total.is_finite():
            raise LimitError(_DIVERGES)
        outside: dict[Item, Decimal] = defaultdict(Decimal, dict.fromkeys(chart.goals, 1 / total))
        for group in reversed(chart.groups):
            solved: list[Decimal] | None = [outside[item] for item in group]
            if is_cycle(group, chart.edges):
                columns = zip(*_cycle_matrix(group, chart.edges, weight, inside, budget), strict=True)
                solved = _solve([[*row, outside[item]] for item, row in zip(group, columns, strict=True)], budget)
            if solved is None:
                raise LimitError(_DIVERGES)
            for item, above in zip(group, solved, strict=True):
                for edge in chart.edges[item]:
                    counts[edge.rule] += above * weight(edge.rule) * prod([inside[tail] for tail in edge.tails])
                    for tail, slope in _slopes(edge, weight, inside):
                        outside[tail] += above * slope
    return total, counts
