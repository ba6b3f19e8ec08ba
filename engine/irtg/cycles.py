"""Edges in any order, perhaps with cycles. A cycle, such as that of `S -> again(S)`, gives endless derivations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import heappop, heappush

from engine.irtg.forest import Edge, Item, R
from engine.irtg.kbest import Derivation, Key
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
    """Group the items that lie on cycles through each other (Tarjan 1972). A group comes after those that it needs."""
    groups: list[list[Item]] = []
    lowest: dict[Item, int] = {}
    """For each item met, the earliest place in `unfinished` that it reaches; once in a group, a place beyond all."""
    unfinished: list[Item] = []
    path: list[tuple[Item, int, Iterator[Item]]] = [(None, -1, iter(edges))]
    while path:
        item, place, tails = path[-1]
        for tail in tails:
            if tail not in lowest:
                lowest[tail] = len(unfinished)
                path.append((tail, len(unfinished), iter([each for edge in edges[tail] for each in edge.tails])))
                unfinished.append(tail)
                break
            if place >= 0 and lowest[tail] < lowest[item]:
                lowest[item] = lowest[tail]
        else:
            path.pop()
            if place < 0:
                break
            if lowest[item] < place:
                lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[item])
                continue
            groups.append(unfinished[place:][::-1])
            del unfinished[place:]
            for member in groups[-1]:
                lowest[member] = len(edges)
    return groups


def is_cycle(component: Sequence[Item], edges: Edges[R]) -> bool:
    return len(component) > 1 or any(component[0] in edge.tails for edge in edges[component[0]])


def best_costs(edges: Edges[R], groups: Sequence[Sequence[Item]], budget: Budget) -> tuple[dict[Item, int], list[R]]:
    """The cost of each item's best derivation (Bellman and Ford); or the rules of a cycle that lowers it endlessly."""
    best: dict[Item, int] = {}
    for group in groups:
        members = set(group)
        chosen: dict[Item, list[Edge[R]]] = {item: [] for item in group}
        improved = True
        while improved:
            improved = False
            for item in group:
                budget.spend(len(edges[item]))
                for rule, tails, cost in edges[item]:
                    if all(tail in best for tail in tails):
                        total = cost + sum(best[tail] for tail in tails)
                        if item not in best or total < best[item]:
                            best[item], improved = total, True
                            chosen[item] = [Edge(rule, tuple(tail for tail in tails if tail in members), cost)]
            if cycle := next((each for each in components(chosen) if is_cycle(each, chosen)), None):
                return {}, [chosen[item][0].rule for item in cycle]
    return best, []


def kbest_with_cycles(
    goal: Item, edges: Edges[R], best: Mapping[Item, int], combine: Callable[[R, Sequence[Key]], Key], k: int
) -> list[Derivation[R]]:
    """The goal's k best derivations with different keys, by cost and then key. A key must exceed its children's.

    Derivations of all items leave one agenda (Knuth 1977), in the order of what they cost beyond their item's best.
    No derivation then comes before its children, whatever the signs of the costs.
    """
    listed = [(item, edge) for item, incoming in edges.items() for edge in incoming]
    found: dict[Item, list[Derivation[R]]] = {item: [] for item in edges}
    seen: set[tuple[Item, Key]] = set()
    agenda: list[tuple[int, Key, int, tuple[int, ...], tuple[Derivation[R], ...]]] = []
    waiting: dict[tuple[Item, int], list[tuple[int, tuple[int, ...]]]] = {}

    def offer(number: int, ranks: tuple[int, ...]) -> None:
        item, (rule, tails, cost) = listed[number]
        for tail, rank in zip(tails, ranks, strict=True):
            if len(found[tail]) <= rank:
                waiting.setdefault((tail, rank), []).append((number, ranks))
                return
        children = tuple(found[tail][rank] for tail, rank in zip(tails, ranks, strict=True))
        excess = cost + sum(child.cost for child in children) - best[item]
        heappush(agenda, (excess, combine(rule, [child.key for child in children]), number, ranks, children))

    for number, (_, edge) in enumerate(listed):
        offer(number, (0,) * len(edge.tails))
    while agenda and len(found[goal]) < k:
        excess, key, number, ranks, children = heappop(agenda)
        item, edge = listed[number]
        if len(found[item]) == k:
            continue
        if (item, key) not in seen:
            seen.add((item, key))
            found[item].append(Derivation(edge.rule, children, excess + best[item], key))
            for candidate in waiting.pop((item, len(found[item]) - 1), ()):
                offer(*candidate)
        # Raising ranks only up to the first raised one reaches each combination exactly once.
        for place, rank in enumerate(ranks):
            offer(number, (*ranks[:place], rank + 1, *ranks[place + 1 :]))
            if rank:
                break
    return found[goal]
