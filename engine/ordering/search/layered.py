"""The tables of `lattice` for a domain with bigram steps, filled in NumPy, for all sets of one size at once.

Realizing with `maxent` thus needs no compiled code, which takes longer to load than a thousand sentences take to order.
"""

from functools import cache

import numpy as np

from engine.ordering.search.arrays import ANYWHERE, LEFT, NEGLIGIBLE, RIGHT, Floats, Ints, Precedence


@cache
def _sets(size: int) -> tuple[Ints, Floats]:
    """All sets of members from the smallest to the largest, and a row of 0 and 1 for each member."""
    bits = np.arange(1 << size) >> np.arange(size)[:, None] & 1
    sets = np.argsort(bits.sum(axis=0), kind="stable")
    return sets, bits[:, sets].astype(np.float64)


def tables(pairs: Floats, steps: Floats, required: Precedence) -> tuple[Floats, Floats, float]:
    """What `lattice` calls the gains and the best completions, and log Z."""
    size = len(required)
    sets, placed = _sets(size)
    waits = required.T @ (1 - placed) > 0
    reached = ~(waits & (placed > 0)).any(axis=0)
    sets, placed, waits = sets[reached], placed[:, reached], waits[:, reached]
    anywhere, left, right = (pairs[side, :size, :size] * (1 - np.eye(size)) for side in (ANYWHERE, LEFT, RIGHT))
    on_side = np.where(placed[0], right @ (1 - placed), (left.T @ placed) * (np.arange(size) > 0)[:, None])
    gain = np.where(waits | (placed > 0), -np.inf, anywhere @ (1 - placed) + on_side)

    # The best completion, and the log of the sum of all.
    best, total = np.zeros((2, size + 1, 1 << size))
    best[:, -1] = total[:, -1] = steps[0, :, size]
    members, step = np.arange(size)[:, None], steps[0, :, :size]
    factors, larger = np.exp(np.maximum(step, NEGLIGIBLE)), sets | 1 << members
    starts = np.searchsorted(placed.sum(axis=0), np.arange(size + 1)).tolist()
    for layer in map(slice, starts[-2::-1], starts[:0:-1]):
        own, following, smaller = gain[:, layer], larger[:, layer], sets[layer]
        best[:, smaller] = ((own + best[members, following])[:, None] + step.T[:, :, None]).max(axis=0)
        values = own + total[members, following]
        top = values.max(axis=0)
        total[:, smaller] = top + np.log(factors @ np.exp(np.maximum(values - top, NEGLIGIBLE)))
    gains = np.empty((1 << size, size))
    gains[sets] = gain.T
    return gains, best.T[:, None], total.item(size, 0)
