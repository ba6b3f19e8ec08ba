"""The best orders of one domain and its Z: exactly where the domain is small enough, and by a beam otherwise."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from engine.ordering.domain import Members
from engine.ordering.hints import ranks, twin_groups
from engine.ordering.search import lattice
from engine.ordering.search.compiled import Floats
from engine.ordering.search.lattice import ANYWHERE, LEFT, RIGHT, Precedence
from engine.ud.tree import Tree

EXACT_WITH_BIGRAMS = 14
EXACT_WITH_TRIGRAMS = 12
"""The most members, head included, for which search is exact."""
NEVER = -float(1 << 20)
"""The score of a step that no order may take. It is finite, so that sums need no special case."""


class DomainScores(NamedTuple):
    """A domain's scores as `lattice` takes them. They lie on a binary grid, so that sums are exact and ties are too."""

    pairs: Floats
    steps: Floats

    def of(self, order: tuple[int, ...]) -> float:
        return lattice.score(self.pairs, self.steps, np.array(order, np.int64))

    def apart(self, pairs: Sequence[tuple[int, int]]) -> "DomainScores":
        """The same scores, except that the two members of each pair may not be neighbours."""
        if not pairs:
            return self
        steps, (firsts, seconds) = self.steps.copy(), zip(*pairs, strict=True)
        steps[:, firsts, seconds] = steps[:, seconds, firsts] = NEVER
        return DomainScores(self.pairs, steps)


class DomainRanking(NamedTuple):
    """Orders of member numbers with their scores: best first, then in canonical order."""

    orders: list[tuple[tuple[int, ...], float]]
    log_z: float
    exact: bool


def required_precedence(tree: Tree, members: Members) -> Precedence:
    """What the hints demand. Identical sisters are held in canonical order too, so their swaps count as one order."""
    required = np.zeros((len(members), len(members)), np.bool_)
    if len(hinted := dict(ranks(tree, members))) > 1:
        levels = np.array([hinted.get(word, np.nan) for word in members], np.float64)
        required = levels[:, None] < levels
    for group in twin_groups(tree, members):
        for first, second in pairwise(map(members.index, group)):
            required[first, second] = True
    return required


def with_pairs(required: Precedence, pairs: Iterable[tuple[int, int]]) -> Precedence | None:
    """Require more pairs to be in order. None if no order can then meet all."""
    closed = required.copy()
    for pair in pairs:
        closed[pair] = True
    for between in range(len(closed)):
        closed |= closed[:, [between]] & closed[between]
    return None if closed.diagonal().any() else closed


def best_orders(scores: DomainScores, required: Precedence, k: int) -> DomainRanking:
    """The `k` best of the orders that `required` allows."""
    if len(required) > (EXACT_WITH_TRIGRAMS if len(scores.steps) > 1 else EXACT_WITH_BIGRAMS):
        orders = sorted(((order, scores.of(order)) for order in _beam(scores, required)), key=lambda o: (-o[1], o[0]))
        return DomainRanking(orders[:k], float(np.logaddexp.reduce([score for _, score in orders])), exact=False)
    gain = lattice.gains(scores.pairs, required)
    log_z = lattice.completions(gain, scores.steps, True)[0, -1, -1]
    return DomainRanking(list(islice(_enumerate(gain, scores.steps), k)), float(log_z), exact=True)


def _enumerate(gain: Floats, steps: Floats) -> Iterator[tuple[tuple[int, ...], float]]:
    """A* over prefixes. Its estimate is exact, so it goes straight to each next order."""
    size, trigram = gain.shape[1], len(steps) > 1
    ahead = lattice.completions(gain, steps, False)
    agenda: list[tuple[float, tuple[int, ...], int, float]] = [(0.0, (), 0, 0.0)]
    while agenda:
        cost, prefix, placed, so_far = heappop(agenda)
        if cost > -NEVER / 2:
            return
        if len(prefix) == size:
            yield prefix, -cost
            continue
        earlier, last = (size, size, *prefix)[-2:]
        following = steps[earlier if trigram else 0, last].tolist()
        for new, value in enumerate(gain[placed].tolist()):
            if value > -np.inf:
                larger, score = placed | 1 << new, so_far + value + following[new]
                heappush(
                    agenda, (-score - ahead.item(larger, last if trigram else 0, new), (*prefix, new), larger, score)
                )


def _beam(scores: DomainScores, required: Precedence) -> list[tuple[int, ...]]:
    """Build orders from left to right, keeping a number of prefixes that depends on the domain's size alone."""
    size = len(required)
    width = max(8, 12_000 // size)
    anywhere, left, right = (scores.pairs[side, :size, :size] for side in (ANYWHERE, LEFT, RIGHT))
    # Charging a pair only what it loses against its better order makes prefixes with different members comparable.
    regret = np.where(required, 0.0, np.minimum(anywhere - anywhere.T, 0.0))

    prefixes = np.full((1, 2), size)
    totals = np.zeros(1)
    waiting = required.sum(axis=0)[None]
    owed, on_left, on_right = regret.sum(axis=1)[None], np.zeros((1, size)), right.sum(axis=1)[None]
    for _ in range(size):
        past_head = (waiting[:, 0] < 0)[:, None]
        steps = scores.steps[prefixes[:, -2] if len(scores.steps) > 1 else 0, prefixes[:, -1], :size]
        values = np.where(
            waiting == 0, totals[:, None] + owed + steps + np.where(past_head, on_right, on_left), -np.inf
        )
        chosen = np.argsort(-values, axis=None, kind="stable")[: min(width, int((waiting == 0).sum()))]
        parents, new = np.divmod(chosen, size)
        prefixes, totals = np.column_stack([prefixes[parents], new]), values[parents, new]
        waiting = waiting[parents] - required[new]
        waiting[np.arange(len(new)), new] = -1
        owed = owed[parents] - regret.T[new]
        on_left, on_right = on_left[parents] + left[new], on_right[parents] - right.T[new]
    return [tuple(prefix) for prefix in prefixes[:, 2:].tolist()]
