"""Edges in any order, perhaps with cycles, and how to make a forest of them.

A cycle, such as that of the rule `S -> again(S)`, gives infinitely many derivations. None of the k best passes through
one item more than k times on a path, since cutting out the repeats would give k better ones. So the k best are found
in a forest in which every cycle is unrolled that far.
"""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from engine.irtg.forest import Edge, Item, R
from engine.irtg.limits import Budget

Edges = Mapping[Item, Sequence[Edge[R]]]


def productive(edges: Edges[R]) -> dict[Item, list[Edge[R]]]:
    """Drop the items that have no derivation, and the edges that need them."""
    listed = [(item, edge) for item, incoming in edges.items() for edge in incoming]
    missing = [len(edge.tails) for _, edge in listed]
    users: dict[Item, list[int]] = {}
    for number, (_, edge) in enumerate(listed):
        for tail in edge.tails:
            users.setdefault(tail, []).append(number)
    ready = [number for number, count in enumerate(missing) if not count]
    kept: dict[Item, list[Edge[R]]] = {}
    for number in ready:
        item, edge = listed[number]
        kept.setdefault(item, []).append(edge)
        for user in users.pop(item, ()):
            missing[user] -= 1
            if not missing[user]:
                ready.append(user)
    return kept


def components(edges: Edges[R]) -> list[list[Item]]:
    """Group the items that lie on cycles through each other. A group comes after those that it needs."""
    needs = {item: dict.fromkeys(tail for edge in incoming for tail in edge.tails) for item, incoming in edges.items()}
    try:
        return [[item] for item in TopologicalSorter(needs).static_order()]
    except CycleError:
        import networkx

        place = {item: number for number, item in enumerate(edges)}
        groups = networkx.condensation(networkx.DiGraph({item: list(tails) for item, tails in needs.items()}))
        order = reversed(list(networkx.topological_sort(groups)))
        return [sorted(groups.nodes[group]["members"], key=place.__getitem__) for group in order]


def is_cycle(component: Sequence[Item], edges: Edges[R]) -> bool:
    return len(component) > 1 or any(component[0] in edge.tails for edge in edges[component[0]])


def gains_on_a_cycle(edges: Edges[R], groups: Sequence[Sequence[Item]], budget: Budget) -> bool:
    """Whether going round some cycle lowers the cost, so that no derivation is the best (Bellman and Ford)."""
    best: dict[Item, int] = {}
    for group in groups:
        for _ in range(len(group) + 1):
            improved = False
            for item in group:
                budget.spend(len(edges[item]))
                for _, tails, cost in edges[item]:
                    if all(tail in best for tail in tails):
                        total = cost + sum(best[tail] for tail in tails)
                        if item not in best or total < best[item]:
                            best[item], improved = total, True
            if not improved:
                break
        else:
            return True
    return False


def unroll(
    edges: Edges[R], groups: Sequence[Sequence[Item]], times: int, budget: Budget
) -> dict[Item, Sequence[Edge[R]]]:
    """Edges without cycles, tails first, for all derivations that meet no item more than `times` times on a path."""
    unrolled: dict[Item, Sequence[Edge[R]]] = {}
    for group in groups:
        if not is_cycle(group, edges):
            unrolled[group[0]] = edges[group[0]]
            continue
        members, levels = set(group), times * len(group)
        for level in range(1, levels + 1):
            for item in group:
                budget.spend(len(edges[item]))
                lowered = [
                    Edge(rule, tuple((level - 1, tail) if tail in members else tail for tail in tails), cost)
                    for rule, tails, cost in edges[item]
                ]
                if usable := [edge for edge in lowered if all(tail in unrolled for tail in edge.tails)]:
                    unrolled[item if level == levels else (level, item)] = usable
    return unrolled
