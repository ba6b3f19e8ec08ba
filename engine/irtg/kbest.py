"""Lazy k-best search in a forest (Huang and Chiang 2005, algorithm 3).

Derivations come cheapest first. Equal costs are ordered by a *key* that the caller builds bottom-up, such as the
yield; a smaller key in a child must never give a larger key in its parent.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Any, Generic

from engine.irtg.forest import Forest, Item, R

Key = tuple[Any, ...]


@dataclass(slots=True, eq=False)
class Derivation(Generic[R]):
    """A rule applied to derivations of its tails. Others share it, so it must not be changed."""

    rule: R
    children: tuple["Derivation[R]", ...]
    cost: int
    key: Key

    def rules(self) -> Iterator[R]:
        """Every rule used, parents first."""
        stack = [self]
        while stack:
            derivation = stack.pop()
            yield derivation.rule
            stack.extend(reversed(derivation.children))


def _best_derivations(forest: Forest[R], combine: Callable[[R, Sequence[Key]], Key]) -> dict[Item, list[Derivation[R]]]:
    """The best derivation of the goal, and of each item that could be part of it. These need no search."""
    needed, tied = {forest.goal}, []
    for item, costs in reversed(forest.edge_costs.items()):
        if item in needed:
            least, edges = min(costs), forest.edges[item]
            if len(edges) > 1:
                edges = [edge for edge, cost in zip(edges, costs, strict=True) if cost == least]
            tied.append((item, least, edges))
            for edge in edges:
                needed.update(edge.tails)
    found: dict[Item, list[Derivation[R]]] = {}
    for item, least, edges in reversed(tied):
        best = None
        for rule, tails, _ in edges:
            children = [found[tail][0] for tail in tails]
            key = combine(rule, [child.key for child in children])
            if best is None or key < best[0]:
                best = key, rule, children
        if best:
            found[item] = [Derivation(best[1], tuple(best[2]), least, best[0])]
    return found


def kbest(
    forest: Forest[R],
    combine: Callable[[R, Sequence[Key]], Key],
    identity: Callable[[Key], Hashable] | None = None,
) -> Iterator[Derivation[R]]:
    """Yield the goal's derivations by cost, then key.

    `combine` makes a derivation's key from its rule and its children's keys. With `identity`, each item keeps only
    the first of the derivations whose keys it maps to the same value.
    """
    if forest.goal not in forest.edges:
        return
    found = _best_derivations(forest, combine)
    yield found[forest.goal][0]
    searches: dict[Item, Iterator[tuple[Item, int] | None]] = {}

    def search(item: Item) -> Iterator[tuple[Item, int] | None]:
        """Extend `found[item]`, pausing after each find (None) and to ask for a tail's derivation of some rank."""
        edges = forest.edges[item]
        # Candidates wait under a lower bound on their cost, so that their tails are only searched when they matter.
        waiting = [
            (cost, number, (0,) * len(edges[number].tails)) for number, cost in enumerate(forest.edge_costs[item])
        ]
        heapify(waiting)
        ready: list[tuple[int, Key, int, tuple[int, ...], tuple[Derivation[R], ...]]] = []
        seen: set[Hashable] = set()
        is_new = not found[item]  # the best may be known already
        while waiting or ready:
            if waiting and (not ready or waiting[0][0] <= ready[0][0]):
                _, number, ranks = heappop(waiting)
                rule, tails, cost = edges[number]
                children = []
                for tail, rank in zip(tails, ranks, strict=True):
                    if len(found.get(tail, ())) <= rank:
                        yield tail, rank
                        if len(found[tail]) <= rank:
                            break
                    children.append(found[tail][rank])
                    cost += children[-1].cost
                else:
                    key = combine(rule, [child.key for child in children])
                    heappush(ready, (cost, key, number, ranks, tuple(children)))
                continue
            cost, key, number, ranks, parts = heappop(ready)
            if identity is None or (value := identity(key)) not in seen:
                if identity is not None:
                    seen.add(value)
                if is_new:
                    found[item].append(Derivation(edges[number].rule, parts, cost, key))
                    yield None
                is_new = True
            # Raising ranks only up to the first raised one reaches each combination exactly once.
            for place, rank in enumerate(ranks):
                heappush(waiting, (cost, number, (*ranks[:place], rank + 1, *ranks[place + 1 :])))
                if rank:
                    break

    for rank in count(1):
        wanted = [(forest.goal, rank)]  # an explicit stack: a forest may be deeper than Python's
        while wanted:
            item, needed = wanted[-1]
            if item not in searches:
                found.setdefault(item, [])
                searches[item] = search(item)
            if len(found[item]) > needed or (request := next(searches[item], False)) is False:
                wanted.pop()
            elif isinstance(request, tuple):
                wanted.append(request)
        if len(found[forest.goal]) <= rank:
            return
        yield found[forest.goal][rank]
