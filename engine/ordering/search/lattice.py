"""Exact inference over all orders of a domain, by dynamic programming over subsets (Held and Karp 1962).

Members are numbered from 0, the head; the number m stands for the domain's edge. An order's score is the sum of

- `pairs[ANYWHERE, i, j]` for each i that precedes j,
- `pairs[LEFT, i, j]` and `pairs[RIGHT, i, j]` likewise, where both stand on that side of the head,
- `steps[a, b, c]` for each three in a row, edges included. If the first axis has length 1, only b and c count.

A state is the set placed so far, as a bit mask, with the last one or two members. Time is O(2^m m²), or m³.
"""

import numpy as np

from engine.ordering.search.arrays import ANYWHERE, LEFT, RIGHT, Floats, Ints, Precedence
from engine.ordering.search.compiled import compiled


@compiled
def gains(pairs: Floats, required: Precedence) -> Floats:
    """`[set, i]`: the pair scores settled by placing i next, or -inf if that is not allowed."""
    size = len(required)
    table = np.full((1 << size, size), -np.inf)
    reached = np.zeros(1 << size, np.bool_)
    reached[0] = True
    for placed in range(1 << size):
        if not reached[placed]:
            continue
        for new in range(size):
            if placed >> new & 1:
                continue
            gain = 0.0
            for other in range(size):
                if placed >> other & 1:
                    if new and not placed & 1:
                        gain += pairs[LEFT, other, new]
                elif required[other, new]:
                    gain = -np.inf
                    break
                elif other != new:
                    gain += pairs[ANYWHERE, new, other] + (pairs[RIGHT, new, other] if placed & 1 else 0.0)
            table[placed, new] = gain
            reached[placed | 1 << new] |= gain > -np.inf
    return table


@compiled
def _is_state(placed: int, earlier: int, last: int, size: int, trigram: bool) -> bool:
    if last == size:
        return placed == 0 and (not trigram or earlier == size)
    if not placed >> last & 1:
        return False
    rest = placed ^ (1 << last)
    return not trigram or (rest == 0 if earlier == size else rest >> earlier & 1 == 1)


@compiled
def completions(gain: Floats, steps: Floats, summed: bool) -> Floats:
    """`[set, earlier, last]`: the best score of what remains or, if `summed`, the log of the sum over all ways."""
    size, trigram = gain.shape[1], len(steps) > 1
    full = (1 << size) - 1
    table = np.empty((full + 1, len(steps), size + 1))
    table[full] = steps[:, :, size]
    choices, values = np.empty(size, np.int64), np.empty(size)
    for placed in range(full - 1, -1, -1):
        count = 0
        for new in range(size):
            if gain[placed, new] > -np.inf:
                choices[count] = new
                count += 1
        for last in range(size + 1 if count else 0):
            for earlier in range(len(steps)):
                if not _is_state(placed, earlier, last, size, trigram):
                    continue
                best = -np.inf
                for choice in range(count):
                    new = choices[choice]
                    ahead = table[placed | 1 << new, last if trigram else 0, new]
                    values[choice] = gain[placed, new] + steps[earlier, last, new] + ahead
                    best = max(best, values[choice])
                if summed and count > 1:
                    total = 0.0
                    for choice in range(count):
                        total += np.exp(values[choice] - best)
                    best += np.log(total)
                table[placed, earlier, last] = best
    return table


@compiled
def expectations(pairs: Floats, steps: Floats, required: Precedence) -> tuple[float, Floats, Floats]:
    """log Z, and how often each entry of `pairs` and of `steps` is expected to count: the gradient of log Z."""
    size, trigram = len(required), len(steps) > 1
    full = (1 << size) - 1
    gain = gains(pairs, required)
    ahead = completions(gain, steps, True)
    in_pairs, in_steps = np.zeros(pairs.shape), np.zeros(steps.shape)
    mass = np.zeros(ahead.shape)
    mass[0, -1, size] = 1.0
    for placed in range(full):
        for new in range(size):
            if gain[placed, new] == -np.inf:
                continue
            larger, flow = placed | 1 << new, 0.0
            for earlier in range(len(steps)):
                for last in range(size + 1):
                    if mass[placed, earlier, last] > 1e-14:
                        kept = last if trigram else 0
                        value = gain[placed, new] + steps[earlier, last, new] + ahead[larger, kept, new]
                        share = mass[placed, earlier, last] * np.exp(value - ahead[placed, earlier, last])
                        mass[larger, kept, new] += share
                        in_steps[earlier, last, new] += share
                        flow += share
            for other in range(size):
                if not larger >> other & 1:
                    in_pairs[ANYWHERE, new, other] += flow
                    if placed & 1:
                        in_pairs[RIGHT, new, other] += flow
                elif other != new and not larger & 1:
                    in_pairs[LEFT, other, new] += flow
    in_steps[:, :, size] = mass[full]
    return ahead[0, -1, size], in_pairs, in_steps


@compiled
def score(pairs: Floats, steps: Floats, order: Ints) -> float:
    """The score of one order."""
    size, total = len(order), 0.0
    middle = np.argmin(order)
    for first in range(size):
        for second in range(first + 1, size):
            total += pairs[ANYWHERE, order[first], order[second]]
            if second < middle or first > middle:
                total += pairs[LEFT if second < middle else RIGHT, order[first], order[second]]
    earlier = last = size
    for place in range(size + 1):
        new = order[place] if place < size else size
        total += steps[earlier if len(steps) > 1 else 0, last, new]
        earlier, last = last, new
    return total
