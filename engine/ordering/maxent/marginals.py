"""What training expects of a domain's cells, by the forward-backward algorithm over subsets.

The result is that of `lattice.expectations`. That works with logarithms, and spends most of its time on `exp`. Here the
cells are exponentiated once and then multiplied, and only a domain whose products could leave the range of floats is
handed to `lattice`.
"""

import numpy as np

from engine.ordering.search import lattice
from engine.ordering.search.arrays import ADJACENT, ANYWHERE, LEFT, RIGHT, Floats, Ints, Precedence
from engine.ordering.search.compiled import compiled

_RANGE = 300.0
"""No part of an order may score more than this, nor all orders together less than minus this."""


@compiled
def _factors(cells: Floats, required: Precedence) -> tuple[Floats, float, float]:
    """The exponentials of the cells, the score that every order loses by their scaling, and a bound on the rest.

    Two planes are transposed: `[ANYWHERE, j, i]` is for i before j, and `[RIGHT, j, i]` is for that right of the head,
    with both factors.
    """
    size = len(required)
    factors, shift, bound = np.ones(cells.shape), 0.0, 0.0
    for first in range(size + 1):
        most = 0.0
        for second in range(size + 1):
            if first == second:
                continue
            factors[ADJACENT, first, second] = np.exp(cells[ADJACENT, first, second])
            most = max(most, cells[ADJACENT, first, second])
            if first == size or second == size:
                continue
            larger = max(cells[ANYWHERE, first, second], cells[ANYWHERE, second, first])
            shift += larger / 2
            factor = 0.0 if required[second, first] else np.exp(cells[ANYWHERE, first, second] - larger)
            factors[ANYWHERE, second, first] = factors[RIGHT, second, first] = factor
            if first and second:
                left, right = cells[LEFT, first, second], cells[RIGHT, first, second]
                factors[LEFT, first, second] = np.exp(left)
                factors[RIGHT, second, first] *= np.exp(right)
                bound += max(left, right, cells[LEFT, second, first], cells[RIGHT, second, first], 0.0) / 2
        bound += most
    return factors, shift, bound


@compiled
def _gains(factors: Floats) -> Floats:
    """`[set, i]`: the product of the pair factors that are settled by placing i next."""
    size = factors.shape[1] - 1
    half = 1 << size - 1
    # Rows run over the sets of dependents. Each is that of a set with one member fewer, times that member's factors.
    before, before_on_right, after_on_left = np.empty((half, size)), np.empty((half, size)), np.empty((half, size))
    before[0], before_on_right[0], after_on_left[0] = factors[ANYWHERE, 0, :size], 1.0, 1.0
    for member in range(1, size):
        bit = 1 << member - 1
        for smaller in range(bit):
            for new in range(size):
                before[smaller + bit, new] = before[smaller, new] * factors[ANYWHERE, member, new]
                before_on_right[smaller + bit, new] = before_on_right[smaller, new] * factors[RIGHT, member, new]
                after_on_left[smaller + bit, new] = after_on_left[smaller, new] * factors[LEFT, member, new]
    gains = np.empty((2 * half, size))
    for placed in range(half):
        for new in range(size):
            gains[2 * placed, new] = before[half - 1 - placed, new] * after_on_left[placed, new]
            gains[2 * placed + 1, new] = before_on_right[half - 1 - placed, new]
    return gains


@compiled
def _divide(placed: int, size: int, lasts: Ints, news: Ints) -> tuple[int, int]:
    """List who may have come last, which at first is the edge, and who may come next. Say how many there are."""
    inside = outside = 0
    for member in range(size):
        lasts[inside] = news[outside] = member
        inside += placed >> member & 1
        outside = member + 1 - inside
    if not placed:
        lasts[0], inside = size, 1
    return inside, outside


@compiled
def _backward(gains: Floats, steps: Floats) -> Floats:
    """`[set, last]`: the sum over all ways to place the rest."""
    size, full = gains.shape[1], len(gains) - 1
    table, onward = np.empty((full + 1, size + 1)), np.empty(size)
    lasts, news = np.empty(size, np.int64), np.empty(size, np.int64)
    table[full] = steps[:, size]
    for placed in range(full - 1, -1, -1):
        inside, outside = _divide(placed, size, lasts, news)
        for at in range(outside):
            onward[at] = gains[placed, news[at]] * table[placed | 1 << news[at], news[at]]
        for place in range(inside):
            last, total = lasts[place], 0.0
            for at in range(outside):
                total += steps[last, news[at]] * onward[at]
            table[placed, last] = total
    return table


@compiled
def _forward(gains: Floats, steps: Floats, backward: Floats) -> Floats:
    """How often each cell is expected to count."""
    size, full = gains.shape[1], len(gains) - 1
    table, expected = np.empty((full + 1, size + 1)), np.zeros((4, size + 1, size + 1))
    lasts, news = np.empty(size, np.int64), np.empty(size, np.int64)
    table[0, size] = 1 / backward[0, size]
    for placed in range(full):
        inside, outside = _divide(placed, size, lasts, news)
        for at in range(outside):
            new = news[at]
            larger, arriving = placed | 1 << new, 0.0
            onward = gains[placed, new] * backward[larger, new]
            for place in range(inside):
                last = lasts[place]
                step = table[placed, last] * steps[last, new]
                arriving += step
                expected[ADJACENT, last, new] += step * onward
            table[larger, new], flow = arriving * gains[placed, new], arriving * onward
            plane = RIGHT if placed & 1 else ANYWHERE
            for place in range(outside):
                expected[plane, new, news[place]] += flow
            for place in range(inside if placed and not larger & 1 else 0):
                expected[LEFT, lasts[place], new] += flow
    for member in range(size):
        expected[ANYWHERE, member, member] = expected[RIGHT, member, member] = 0.0
        expected[ADJACENT, member, size] = table[full, member] * steps[member, size]
        for other in range(size):
            expected[ANYWHERE, member, other] += expected[RIGHT, member, other]
    return expected


@compiled
def marginals(cells: Floats, required: Precedence) -> tuple[float, Floats]:
    """log Z, and how often each cell is expected to count."""
    factors, shift, bound = _factors(cells, required)
    if bound < _RANGE:
        gains = _gains(factors)
        backward = _backward(gains, factors[ADJACENT])
        if backward[0, -1] > np.exp(-_RANGE):
            return np.log(backward[0, -1]) + shift, _forward(gains, factors[ADJACENT], backward)
    log_z, in_pairs, in_steps = lattice.expectations(cells[:ADJACENT], cells[ADJACENT:], required)
    return log_z, np.concatenate((in_pairs, in_steps))
