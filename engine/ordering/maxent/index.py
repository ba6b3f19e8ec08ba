"""Finding the patterns that domains match, and summing their weights, for many domains at once.

A pattern's key is a random number for its template, plus a random multiple of each value. So the key of a pair of
sisters is the sum of two halves, each of which is computed once for a word. No pattern has the unknown value, nor both
ways round of a symmetric template, so such keys find nothing.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from engine.ordering.maxent.constraints import Demand
from engine.ordering.maxent.layout import (
    DEMANDS,
    DEPENDENT,
    HEAD,
    SISTER,
    SLOTS,
    Templates,
    Values,
    Weights,
    cell,
    verdict,
)
from engine.ordering.properties import NAMES
from engine.ordering.search.arrays import ADJACENT, ANYWHERE, Floats, Ints

Hashes = NDArray[np.uint64]

_FOLLOWING = SLOTS - 1
"""No demand has this slot. It holds what a negative weight for preceding gives to following."""
_KEYS_AT_ONCE = 40_000
"""So many keys, and their weights, stay in the processor's cache."""
_WORDS_AT_ONCE = 200
_REMEMBERED_SIZE = 16


def _random(count: int) -> Hashes:
    """The same on every machine."""
    return np.asarray(np.frombuffer(shake_128().digest(8 * count), "<u8") | 1, np.uint64)


class _Table:
    """A hash table with linear probing. A key's high bits give its place, and its entry has the rest and its number."""

    def __init__(self, keys: Hashes) -> None:
        size = (5 * len(keys) // 2 + 1).bit_length()
        self._shift, self._bits = np.uint64(64 - size), np.uint64(len(keys).bit_length())
        ranks = np.arange(1, len(keys) + 1, dtype=np.uint64)
        ordered = np.sort(keys >> self._shift << self._bits | ranks)
        numbers = ordered & ((np.uint64(1) << self._bits) - np.uint64(1))
        # In the order of their places, each key goes to its own or else directly after the one before.
        steps = ranks.view(np.int64)
        places = np.maximum.accumulate((ordered >> self._bits).view(np.int64) - steps) + steps
        self._entries = np.zeros(max(1 << size, places.max(initial=0) + 1) + 1, np.uint64)
        self._entries[places] = keys.take(numbers.view(np.int64) - 1) << self._bits | numbers

    def find(self, keys: Hashes) -> Ints:
        """The number of each key, counted from 1, or else 0."""
        places, rest = (keys.ravel() >> self._shift).view(np.int64), keys.ravel() << self._bits
        found, again = self._probe(places, rest)
        while len(again):
            places[again] += 1
            found[again], further = self._probe(places[again], rest[again])
            again = again[further]
        return found.reshape(keys.shape)

    def _probe(self, places: Ints, rest: Hashes) -> tuple[Ints, Ints]:
        entries = self._entries.take(places)
        numbers = entries ^ rest
        hit = numbers < np.uint64(1) << self._bits
        numbers *= hit
        return numbers.view(np.int64), np.flatnonzero((entries != 0) > hit)


def _layout(size: int) -> tuple[Ints, Ints, Ints, Ints]:
    """A domain's pairs of sisters, each counted from 0, and the cells of its dependents' and its pairs' slots.

    `_FOLLOWING` counts in two cells, and so has two columns.
    """
    first, second = np.nonzero(~np.eye(size - 1, dtype=np.bool_))

    def cells(members: Ints, others: Ints, demands: Ints) -> Ints:
        targets = [cell(demand, 0, 1, 2) if demand >= 0 else (ANYWHERE, 2, 2) for demand in demands[:-1].tolist()]
        places = members, others, np.full_like(members, size)
        both = [*targets, (ANYWHERE, 0, 1), (ANYWHERE, 1, 0)]
        return np.stack([(plane * (size + 1) + places[a]) * (size + 1) + places[b] for plane, a, b in both], axis=1)

    dependents = np.arange(1, size)
    return first, second, cells(dependents, 0 * dependents, DEMANDS[0]), cells(first + 1, second + 1, DEMANDS[1])


_small_layout = lru_cache(maxsize=_REMEMBERED_SIZE)(_layout)


class PatternIndex:
    """A model's patterns with their weights. `words` has a column of value numbers for each word."""

    def __init__(self, templates: Templates, kinds: Values, values: Values, slots: Ints, weights: Weights) -> None:
        roles, width = templates.roles, len(NAMES)
        self._with_head, random = templates.with_head, _random(3 * width + len(roles))
        self._factors, self._starts = random[: 3 * width].reshape(3, width, 1), random[3 * width :]
        terms = np.where(roles < 0, 3 * width, roles * width + templates.columns)
        self._terms = [
            np.sort(np.where(own, terms, 3 * width), axis=1).T[: own.sum(axis=1).max()]
            for own in (np.isin(roles, (DEPENDENT, HEAD)), roles == SISTER)
        ]
        keys, factors = self._starts.take(kinds), np.append(self._factors, np.uint64(0))[terms.T]
        for own, column in zip(factors[: (roles >= 0).sum(axis=1).max()], values.T, strict=False):
            keys += own.take(kinds) * column.astype(np.uint64)
        self._table = _Table(keys)
        self._weights = np.zeros((len(kinds) + 1, SLOTS), np.float32)
        self._weights.reshape(-1)[SLOTS:][slots] = weights
        self._weights[:, _FOLLOWING] = np.maximum(-self._weights[:, 0], 0)

    def _halves(self, words: Values, dependents: Ints, heads: Ints) -> tuple[Hashes, Hashes, Hashes]:
        """A row for each dependent: its keys with the head, and its halves as the first and as the second sister."""
        first = np.empty((len(heads), len(self._starts)), np.uint64)
        second = np.empty((len(heads), len(self._starts) - self._with_head), np.uint64)
        for part in (slice(start, start + _WORDS_AT_ONCE) for start in range(0, len(heads), _WORDS_AT_ONCE)):
            own, above = (words.take(each[part], axis=1).astype(np.uint64) for each in (dependents, heads))
            products = [factors * each for factors, each in zip(self._factors, (own, above, own), strict=True)]
            terms = np.concatenate([*products, np.zeros_like(own[:1])])
            for half, start, conditions in zip((first, second), (self._starts[:, None], 0), self._terms, strict=True):
                skipped = len(self._starts) - half.shape[1]
                total = np.full(half[part].T.shape, start, np.uint64)
                for rows in conditions:
                    total += terms.take(rows[skipped:], axis=0)
                half[part] = total.T
        return first[:, : self._with_head], first[:, self._with_head :], second

    def _summed(self, first: Hashes, second: Hashes | None = None, pairs: Sequence[Ints] = ()) -> Weights:
        """The summed weights for each row of `first`, or for each pair of a row of it and one of `second`."""
        count, step = len(pairs[0] if pairs else first), _KEYS_AT_ONCE // (first.shape[1] + 1) + 1
        sums = np.empty((count, SLOTS + 1), np.float32)
        for part in (slice(start, start + step) for start in range(0, count, step)):
            keys = first[part] if second is None else first[pairs[0][part]] + second[pairs[1][part]]
            sums[part, :SLOTS] = self._weights.take(self._table.find(keys).T, axis=0).sum(axis=0)
        sums[:, SLOTS] = sums[:, _FOLLOWING]
        return sums

    def cells(self, words: Values, domains: Sequence[Sequence[int]]) -> list[Floats]:
        """The cells of each domain, whose members are given as columns of `words`."""
        by_size = defaultdict(list)
        for number, members in enumerate(domains):
            by_size[len(members)].append(number)
        parts, spans, row, place = [], [], 0, 0
        for size, numbers in by_size.items():
            first, second, *targets = (_small_layout if size <= _REMEMBERED_SIZE else _layout)(size)
            alike, extent = np.array([domains[number] for number in numbers]), (ADJACENT + 1) * (size + 1) ** 2
            counted = np.arange(len(numbers))[:, None]
            rows, places = row + (size - 1) * counted, place + extent * counted
            own = alike[:, 1:], alike[:, :1].repeat(size - 1, axis=1), rows + first, rows + second
            parts.append([each.ravel() for each in (*own, *(places + each.ravel() for each in targets))])
            spans.append(slice(place, place + extent * len(numbers)))
            row, place = row + (size - 1) * len(numbers), spans[-1].stop
        if not parts:
            return []
        dependents, heads, *pairs, head_cells, sister_cells = map(np.concatenate, zip(*parts, strict=True))
        with_head, *halves = self._halves(words, dependents, heads)
        flat = np.bincount(head_cells, self._summed(with_head).ravel(), place).astype(np.float64, copy=False)
        flat += np.bincount(sister_cells, self._summed(halves[0], halves[1], pairs).ravel(), place)
        found: dict[int, Floats] = {}
        for (size, numbers), span in zip(by_size.items(), spans, strict=True):
            found.update(zip(numbers, flat[span].reshape(len(numbers), -1, size + 1, size + 1), strict=True))
        return [found[number] for number in range(len(domains))]

    def met(self, words: Values, members: Sequence[int], places: Sequence[int]) -> Ints:
        """A row for each time that an order meets a constraint: pattern × SLOTS + slot, the member A, and the other."""
        size = len(members)
        with_head, first, second = self._halves(words, np.array(members[1:], int), np.full(size - 1, members[0]))
        met = [np.empty((0, 3), np.int64)]
        for member in range(1, size):
            sisters = np.delete(np.arange(1, size), member - 1)
            for others, keys, demands in (
                (np.zeros(1, int), with_head[member - 1 : member], DEMANDS[0]),
                (sisters, first[member - 1] + second[sisters - 1], DEMANDS[1]),
            ):
                asked = [*demands[:-1].tolist(), Demand.FOLLOWS.value]
                verdicts = [
                    each >= 0 and verdict(each, places[member], places[other], places[0], size) > 0
                    for other in others.tolist()
                    for each in asked
                ]
                found = self._table.find(keys)
                weights = self._weights[found]
                weights[..., 0] += weights[..., _FOLLOWING]
                pair, kind, slot = np.nonzero((weights != 0) & np.array(verdicts, np.bool_).reshape(-1, 1, SLOTS))
                numbers = (found[pair, kind] - 1) * SLOTS + slot % _FOLLOWING
                met.append(np.column_stack([numbers, np.full_like(pair, member), others[pair]]))
        return np.concatenate(met)
