"""The tables of `lattice` for a domain with bigram steps, filled in NumPy, for all sets of one size at once.

Realizing with `maxent` thus needs no compiled code, which takes longer to load than a thousand sentences take to order.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from engine.ordering.search.arrays import ADJACENT, ANYWHERE, LEFT, NEGLIGIBLE, RIGHT, Floats, Ints, Precedence

_SETS_AT_ONCE = 1 << 12
"""So many, over all the domains of a batch, stay in the processor's cache."""


@cache
def _sets(size: int) -> tuple[Ints, Floats]:
    """All sets of members from the smallest to the largest, and a row of 0 and 1 for each member."""
    bits = np.arange(1 << size) >> np.arange(size)[:, None] & 1
    sets = np.argsort(bits.sum(axis=0), kind="stable")
    return sets, bits[:, sets].astype(np.float64)


def tables(cells: Floats, required: Precedence) -> Iterator[tuple[Floats, Floats, float]]:
    """For each of some domains of one size: what `lattice` calls the gains and the best completions, and log Z."""
    step = max(1, _SETS_AT_ONCE >> required.shape[1])
    for start in range(0, len(cells), step):
        yield from _tables(cells[start : start + step], required[start : start + step])


def _gains(cells: Floats, required: Precedence) -> tuple[Ints, Floats]:
    """The sets that any of the domains can reach, and `[member, set, domain]`: what placing that member next gains."""
    size = required.shape[1]
    sets, placed = _sets(size)
    waits = required.transpose(0, 2, 1) @ (1 - placed) > 0
    reached = ~(waits & (placed > 0)).any(axis=1).all(axis=0)
    sets, placed, waits = sets[reached], placed[:, reached], waits[:, :, reached]
    anywhere, left, right = (cells[:, side, :size, :size] * (1 - np.eye(size)) for side in (ANYWHERE, LEFT, RIGHT))
    left[:, :, 0] = 0
    ahead = 1 - placed
    gain = anywhere @ ahead + right @ (ahead * placed[0]) + left.transpose(0, 2, 1) @ (placed * ahead[0])
    gain[waits | (placed > 0)] = -np.inf
    return sets, np.ascontiguousarray(gain.transpose(1, 2, 0))


def _tables(cells: Floats, required: Precedence) -> Iterator[tuple[Floats, Floats, float]]:
    count, size = required.shape[:2]
    sets, gain = _gains(cells, required)
    steps = np.ascontiguousarray(cells[:, ADJACENT].transpose(2, 1, 0))
    # `[last member, set, domain]`: the best completion, and the log of the sum of all.
    best, total = np.zeros((2, size + 1, 1 << size, count))
    best[:, -1] = total[:, -1] = steps[size]
    members, step = np.arange(size)[:, None], steps[:size, :, None]
    factors, larger = np.exp(np.maximum(step, NEGLIGIBLE)), sets | 1 << members
    starts = np.searchsorted((sets >> members & 1).sum(axis=0), np.arange(size + 1)).tolist()
    for layer in map(slice, starts[-2::-1], starts[:0:-1]):
        own, following, smaller = gain[:, layer], larger[:, layer], sets[layer]
        best[:, smaller] = ((own + best[members, following])[:, None] + step).max(axis=0)
        values = own + total[members, following]
        top = values.max(axis=0)
        shares = np.exp(np.maximum(values - top, NEGLIGIBLE))
        total[:, smaller] = top + np.log((shares[:, None] * factors).sum(axis=0))
    gains = np.empty((1 << size, size, count))
    gains[sets] = gain.transpose(1, 0, 2)
    for domain in range(count):
        yield gains[..., domain], best[..., domain].T[:, None], total.item(size, 0, domain)
