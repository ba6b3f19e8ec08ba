"""The tables of `lattice` for domains with bigram steps, filled in NumPy, for all sets of one size at once.

Realizing with `maxent` thus needs no compiled code, which takes longer to load than a thousand sentences take to order.
A *node* is a domain and the set of its members placed so far. A *move* places one more, and leads to another node.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.ordering.search.arrays import ADJACENT, ANYWHERE, LEFT, NEGLIGIBLE, RIGHT, Floats, Ints, Precedence

_SETS_AT_ONCE = 1 << 15
"""So many, over all the domains of a batch, stay in the processor's cache."""


@cache
def _sets(size: int) -> tuple[Ints, NDArray[np.bool_], Floats]:
    """All sets of members from the smallest to the largest, who is in each, and whose pairs count after each.

    The last has a row for each set. Its columns are the members to come, those of them that are right of the head, and
    the members that are placed while the head is still to come.
    """
    placed = (np.arange(1 << size)[:, None] >> np.arange(size) & 1).astype(np.bool_)
    others = np.hstack([~placed, ~placed & placed[:, :1], placed & ~placed[:, :1]])
    return np.argsort(placed.sum(axis=1), kind="stable"), placed, others.astype(np.float64)


def tables(cells: Floats, required: Precedence) -> Iterator[tuple[Floats, Floats, float]]:
    """For each of some domains of one size: what `lattice` calls the gains and the best completions, and log Z."""
    step = max(1, _SETS_AT_ONCE >> required.shape[1])
    for start in range(0, len(cells), step):
        yield from _tables(cells[start : start + step], required[start : start + step])


def _moves(required: Precedence) -> tuple[Ints, NDArray[np.bool_]]:
    """The nodes that the hints let an order pass, smaller sets first, and for each the members that may come next."""
    count, size = required.shape[:2]
    by_size, placed, _ = _sets(size)
    earlier = (required << np.arange(size)[:, None]).sum(axis=1)
    needed = np.zeros((count, 1 << size), np.int64)
    for member in range(size):
        needed[:, 1 << member : 2 << member] = needed[:, : 1 << member] | earlier[:, member, None]
    ranks, domains = np.nonzero((needed & ~np.arange(1 << size) == 0).T[by_size[:-1]])
    sets = by_size[ranks]
    return domains << size | sets, ~placed[sets] & (earlier[domains] & ~sets[:, None] == 0)


def _gains(cells: Floats) -> Floats:
    """`[node, member]`: what placing that member next gains from the pairs that this decides."""
    size = cells.shape[-1] - 1
    anywhere, left, right = (cells[:, side, :size, :size] * (1 - np.eye(size)) for side in (ANYWHERE, LEFT, RIGHT))
    left[:, :, 0] = 0
    return (_sets(size)[2] @ np.hstack([anywhere.transpose(0, 2, 1), right.transpose(0, 2, 1), left])).reshape(-1, size)


def _tables(cells: Floats, required: Precedence) -> Iterator[tuple[Floats, Floats, float]]:
    count, size = required.shape[:2]
    nodes, free = _moves(required)
    origins, members = np.nonzero(free)
    sources, firsts = nodes[origins], np.searchsorted(origins, np.arange(len(nodes) + 1))
    gains = _gains(cells)[sources, members]
    # `[new member of a domain, last member]`
    steps = cells[:, ADJACENT].transpose(0, 2, 1).reshape(-1, size + 1)
    factors, rows = np.exp(np.maximum(steps, NEGLIGIBLE)), (sources >> size) * (size + 1) + members
    # `[node, last member]`: the best completion, and the log of the sum of all.
    best, total = np.empty((2, count << size, size + 1))
    best[(1 << size) - 1 :: 1 << size] = total[(1 << size) - 1 :: 1 << size] = steps[size :: size + 1]
    targets = (sources | 1 << members) * (size + 1) + members
    layers = np.searchsorted(np.bitwise_count(nodes & (1 << size) - 1), np.arange(size + 1)).tolist()
    for start, stop in zip(layers[-2::-1], layers[:0:-1], strict=True):
        moves, groups = slice(firsts[start], firsts[stop]), firsts[start:stop] - firsts[start]
        values = gains[moves] + best.take(targets[moves])
        best[nodes[start:stop]] = np.maximum.reduceat(values[:, None] + steps.take(rows[moves], axis=0), groups)
        values = gains[moves] + total.take(targets[moves])
        top = np.maximum.reduceat(values, groups)
        shares = np.exp(np.maximum(values - top[origins[moves] - start], NEGLIGIBLE))
        sums = np.add.reduceat(shares[:, None] * factors.take(rows[moves], axis=0), groups)
        total[nodes[start:stop]] = top[:, None] + np.log(sums)
    allowed = np.full((count << size, size), -np.inf)
    allowed[sources, members] = gains
    for start in range(0, count << size, 1 << size):
        own = slice(start, start + (1 << size))
        yield allowed[own], best[own, None], total.item(start, size)
