"""The best orders of one domain and its Z: exactly where the domain is small enough, and by a beam otherwise."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from engine.ordering.domain import Members
from engine.ordering.hints import twin_groups
from engine.ordering.search import layered, permutations
from engine.ordering.search.arrays import ADJACENT, ANYWHERE, LEFT, NEVER, RIGHT, Floats, Precedence
from engine.ud.tree import Tree

EXACT_WITH_BIGRAMS = 14
EXACT_WITH_TRIGRAMS = 12
"""The most members, head included, for which search is exact."""
_AVOIDED = 64.0


class DomainScores(NamedTuple):
    """A domain's scores as `lattice` takes them. They lie on a binary grid, so that sums are exact and ties are too."""

    pairs: Floats
    steps: Floats

    def of(self, order: tuple[int, ...]) -> float:
        """The score of one order."""
        return self.of_each([order])[0]

    def of_each(self, orders: Sequence[tuple[int, ...]]) -> list[float]:
        """The scores of several."""
        size, places = len(orders[0]), np.argsort(orders, axis=1)
        before, head = places[:, :, None] < places[:, None], places[:, :1]
        sides = {ANYWHERE: before, LEFT: before & (places < head)[:, None], RIGHT: before & (places > head)[:, :, None]}
        total = sum((own * self.pairs[side, :size, :size]).sum(axis=(1, 2)) for side, own in sides.items())
        padded = np.array([(size, size, *order, size) for order in orders])
        steps = self.steps[padded[:, :-2] * (len(self.steps) > 1), padded[:, 1:-1], padded[:, 2:]]
        scores: list[float] = (total + steps.sum(axis=1)).tolist()
        return scores

    def apart(self, pairs: Sequence[tuple[int, int]]) -> "DomainScores":
        """The same scores, except that the two members of each pair may not be neighbours."""
        if not pairs:
            return self
        steps, (firsts, seconds) = self.steps.copy(), zip(*pairs, strict=True)
        steps[:, firsts, seconds] = steps[:, seconds, firsts] = NEVER
        return DomainScores(self.pairs, steps)

    def avoiding(self, pairs: Sequence[tuple[int, int]]) -> "DomainScores":
        """The same scores, except that the first of a pair stands directly before the second only if it must."""
        steps, (firsts, seconds) = self.steps.copy(), zip(*pairs, strict=True)
        steps[:, firsts, seconds] -= _AVOIDED
        return DomainScores(self.pairs, steps)


class DomainRanking(NamedTuple):
    """Orders of member numbers with their scores: best first, then in canonical order."""

    orders: list[tuple[tuple[int, ...], float]]
    log_z: float
    exact: bool


Request = tuple[DomainScores, Precedence, int]
"""The arguments of `best_orders`."""


def required_precedence(tree: Tree, members: Members) -> Precedence:
    """What the hints demand. Identical sisters are held in canonical order too, so their swaps count as one order."""
    head, words = members[0], tree.words
    hints = (0, *[words[word].hint or None if words[word].head == head else None for word in members[1:]])
    required = _by_hints(hints) if len(hints) <= permutations.MOST_MEMBERS else _by_hints.__wrapped__(hints)
    if groups := twin_groups(tree, members):
        required = required.copy()
        for first, second in (pair for group in groups for pair in pairwise(map(members.index, group))):
            required[first, second] = True
    return required


@lru_cache(maxsize=4096)
def _by_hints(hints: tuple[int | None, ...]) -> Precedence:
    levels = np.array(hints, np.float64)
    return levels[:, None] < levels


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
    return rankings([(scores, required, k)])[0]


def rankings(requests: Sequence[Request]) -> list[DomainRanking]:
    """`best_orders` for many domains at once, which is much faster."""
    found: dict[int, DomainRanking] = {}
    alike = defaultdict(list)
    for number, (scores, required, k) in enumerate(requests):
        if len(required) <= EXACT_WITH_BIGRAMS and len(scores.steps) == 1:
            alike[len(required), k].append(number)
        else:
            found[number] = _searched(scores, required, k)
    for (size, k), numbers in alike.items():
        several, demands, _ = zip(*map(requests.__getitem__, numbers), strict=True)
        cells = np.concatenate([np.array(part) for part in zip(*several, strict=True)], axis=1)
        ranked = permutations.ranked if size <= permutations.MOST_MEMBERS else _ranked_in_layers
        for number, (orders, log_z) in zip(numbers, ranked(cells, np.array(demands), k), strict=True):
            found[number] = DomainRanking(orders, log_z, exact=True)
    return [found[number] for number in range(len(requests))]


def _searched(scores: DomainScores, required: Precedence, k: int) -> DomainRanking:
    trigram = len(scores.steps) > 1
    if len(required) > (EXACT_WITH_TRIGRAMS if trigram else EXACT_WITH_BIGRAMS):
        found = _beam(scores, required)
        orders = sorted(zip(found, scores.of_each(found), strict=True), key=lambda each: (-each[1], each[0]))
        return DomainRanking(orders[:k], float(np.logaddexp.reduce([score for _, score in orders])), exact=False)
    from engine.ordering.search import lattice

    gain = lattice.gains(scores.pairs, required)
    ahead, log_z = (lattice.completions(gain, scores.steps, summed) for summed in (False, True))
    return DomainRanking(list(islice(_enumerate(gain, scores.steps, ahead), k)), log_z.item(0, -1, -1), exact=True)


def _ranked_in_layers(
    cells: Floats, required: Precedence, k: int
) -> Iterator[tuple[list[tuple[tuple[int, ...], float]], float]]:
    for own, (gain, ahead, log_z) in zip(cells, layered.tables(cells, required), strict=True):
        yield list(islice(_enumerate(gain, own[ADJACENT:], ahead), k)), log_z


def _enumerate(gain: Floats, steps: Floats, ahead: Floats) -> Iterator[tuple[tuple[int, ...], float]]:
    """A* over prefixes. Its estimate is exact, so it goes straight to each next order."""
    size, trigram = gain.shape[1], len(steps) > 1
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
