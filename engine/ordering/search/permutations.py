"""Small domains need no lattice: one product of matrices scores all their orders, for many domains at once."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations

import numpy as np

from engine.ordering.search.arrays import ADJACENT, ANYWHERE, LEFT, NEGLIGIBLE, NEVER, RIGHT, Floats, Precedence

MOST_MEMBERS = 6
Order = tuple[int, ...]


@cache
def _incidence(size: int) -> tuple[list[Order], Floats]:
    """All orders in canonical order, and for each cell a row that says in which of them it counts."""
    orders = list(permutations(range(size)))
    places = np.argsort(orders, axis=1).T
    before = places[:, None] < places
    counted = np.zeros((ADJACENT + 1, size + 1, size + 1, len(orders)))
    counted[ANYWHERE, :size, :size] = before
    counted[LEFT, :size, :size] = before & (places < places[0])
    counted[RIGHT, :size, :size] = before & (places > places[0])[:, None]
    counted[ADJACENT, :size, :size] = places[:, None] + 1 == places
    counted[ADJACENT, size, :size], counted[ADJACENT, :size, size] = places == 0, places == size - 1
    return orders, counted.reshape(-1, len(orders))


def ranked(cells: Floats, required: Precedence, k: int) -> Iterator[tuple[list[tuple[Order, float]], float]]:
    """For each of some domains of one size, its `k` best allowed orders with their scores, and log Z."""
    size = required.shape[1]
    orders, incidence = _incidence(size)
    cells = cells.copy()
    cells[:, ANYWHERE, :size, :size] += NEVER * required.transpose(0, 2, 1)
    scores = cells.reshape(len(cells), -1) @ incidence
    best = scores.max(axis=1, keepdims=True)
    allowed = scores > NEVER / 2
    log_z = best[:, 0] + np.log(np.exp(np.maximum(scores - best, NEGLIGIBLE)).sum(axis=1))
    last = max(len(orders) - k, 0)
    domains, numbers = np.nonzero(allowed & (scores >= np.partition(scores, last, axis=1)[:, [last]]))
    values = scores[domains, numbers]
    ranking = np.lexsort((-values, domains))
    found = list(zip(map(orders.__getitem__, numbers[ranking].tolist()), values[ranking].tolist(), strict=True))
    starts = np.searchsorted(domains, np.arange(len(cells) + 1)).tolist()
    for start, stop, total in zip(starts, starts[1:], log_z.tolist(), strict=False):
        yield found[start : min(stop, start + k)], total
