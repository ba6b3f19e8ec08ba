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
_KEYS_AT_ONCE = 80_000
"""So many keys, and their weights, stay in the processor's cache."""
_REMEMBERED_SIZE = 16
_STIR = np.uint64(0x9E3779B97F4A7C15)
"""Multiplying by this odd number gives keys new high bits."""


def _random(count: int) -> Hashes:
    """The same on every machine."""
    return np.asarray(np.frombuffer(shake_128().digest(8 * count), "<u8") | 1, np.uint64)


class _Table:
    """A hash table. A key's high bits give its place, and its entry has the rest and its number.

    Of keys that want the same place, one gets it. The others go into a smaller table, which few searches reach.
    """

    def __init__(self, keys: Hashes) -> None:
        size = (5 * len(keys) // 2 + 1).bit_length()
        self._shift, self._bits, self._none = np.uint64(64 - size), np.uint64(size), np.uint64(len(keys))
        places, rest = (keys >> self._shift).view(np.int64), keys << self._bits
        self._entries = np.full(1 << size, self._none)
        self._entries[places] = rest | np.arange(len(keys), dtype=np.uint64)
        lost = np.flatnonzero(self._entries.take(places) ^ rest > self._none)
        self._crowded = np.zeros(1 << size, np.bool_)
        self._crowded[places[lost]] = True
        self._lost, self._further = np.append(lost, len(keys)), _Table(keys[lost] * _STIR) if len(lost) else None

    def find(self, keys: Hashes) -> Ints:
        """The number of each key, or else the count of all."""
        flat = keys.ravel()
        places = (flat >> self._shift).view(np.int64)
        found = self._entries.take(places)
        found ^= flat << self._bits
        if self._further:
            again = np.flatnonzero(self._crowded.take(places) & (found > self._none))
            found[again] = self._lost.take(self._further.find(flat.take(again) * _STIR))
        return np.minimum(found, self._none, out=found).view(np.int64).reshape(keys.shape)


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
        self._factors, self._starts = np.append(random[: 3 * width], np.uint64(0)), random[3 * width :]
        terms = np.where(roles < 0, 3 * width, roles * width + templates.columns)
        self._terms = [
            np.sort(np.where(own, terms, 3 * width), axis=1).T[: own.sum(axis=1).max()]
            for own in (np.isin(roles, (DEPENDENT, HEAD)), roles == SISTER)
        ]
        keys, factors = self._starts.take(kinds), self._factors[terms.T]
        for own, column in zip(factors[: (roles >= 0).sum(axis=1).max()], values.T, strict=False):
            keys += own.take(kinds) * column.astype(np.uint64)
        self._table = _Table(keys)
        self._weights = np.zeros((len(kinds) + 1, SLOTS), np.float32)
        self._weights.reshape(-1)[slots] = weights
        self._weights[:, _FOLLOWING] = np.maximum(-self._weights[:, 0], 0)

    def _products(self, words: Values, dependents: Ints, heads: Ints) -> Hashes:
        """A column for each dependent: what each value adds to a key in the roles A, H and B, and lastly 0."""
        own, above = (words.take(each, axis=1) for each in (dependents, heads))
        products = np.concatenate([own, above, own, own[:1]], dtype=np.uint64, casting="unsafe")
        products *= self._factors[:, None]
        return products

    def _half(self, products: Hashes, kinds: slice, second: bool = False) -> Hashes:
        """A row for each of some templates: each dependent's half of the key. One with the head has only a first."""
        half: Hashes = products.take(self._terms[second][:, kinds], axis=0).sum(axis=0)
        return half if second else half + self._starts[kinds, None]

    def _summed(self, products: Hashes, pairs: Sequence[Ints] = ()) -> Weights:
        """The summed weights of each dependent with its head, or of each pair of sisters.

        A few templates are taken at a time, so that their common patterns stay in the processor's cache.
        """
        count = len(pairs[0]) if pairs else products.shape[1]
        start, stop = (self._with_head, len(self._starts)) if pairs else (0, self._with_head)
        sums, step = np.zeros((count, SLOTS), np.float32), _KEYS_AT_ONCE // (count + 1) + 1
        for kinds in (slice(first, min(first + step, stop)) for first in range(start, stop, step)):
            keys = self._half(products, kinds)
            if pairs:
                keys = keys.take(pairs[0], axis=1) + self._half(products, kinds, second=True).take(pairs[1], axis=1)
            sums += self._weights.take(self._table.find(keys), axis=0).sum(axis=0)
        return np.column_stack([sums, sums[:, _FOLLOWING]])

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
        products = self._products(words, dependents, heads)
        flat = np.bincount(head_cells, self._summed(products).ravel(), place).astype(np.float64, copy=False)
        flat += np.bincount(sister_cells, self._summed(products, pairs).ravel(), place)
        found: dict[int, Floats] = {}
        for (size, numbers), span in zip(by_size.items(), spans, strict=True):
            found.update(zip(numbers, flat[span].reshape(len(numbers), -1, size + 1, size + 1), strict=True))
        return [found[number] for number in range(len(domains))]

    def met(self, words: Values, members: Sequence[int], places: Sequence[int]) -> Ints:
        """A row for each time that an order meets a constraint: pattern × SLOTS + slot, the member A, and the other."""
        size = len(members)
        products = self._products(words, np.array(members[1:], int), np.full(size - 1, members[0]))
        with_head = self._half(products, slice(self._with_head)).T
        first, second = (self._half(products, slice(self._with_head, None), each).T for each in (False, True))
        dependents, (firsts, seconds) = np.arange(1, size), np.nonzero(~np.eye(size - 1, dtype=np.bool_))
        met = [self._met(with_head, dependents, 0 * dependents, DEMANDS[0], places)]
        step = _KEYS_AT_ONCE // len(self._starts) + 1
        for start in range(0, len(firsts), step):
            own, others = firsts[start : start + step], seconds[start : start + step]
            met.append(self._met(first[own] + second[others], own + 1, others + 1, DEMANDS[1], places))
        return np.concatenate(met)

    def _met(self, keys: Hashes, members: Ints, others: Ints, demands: Ints, places: Sequence[int]) -> Ints:
        """The same for some pairs of members, each with a row of keys."""
        asked = [*demands[:-1].tolist(), Demand.FOLLOWS.value]
        verdicts = [
            each >= 0 and verdict(each, places[member], places[other], places[0], len(places)) > 0
            for member, other in zip(members.tolist(), others.tolist(), strict=True)
            for each in asked
        ]
        found = self._table.find(keys)
        weights = self._weights.take(found, axis=0)
        weights[..., 0] += weights[..., _FOLLOWING]
        pair, kind, slot = np.nonzero((weights != 0) & np.array(verdicts, np.bool_).reshape(-1, 1, SLOTS))
        return np.column_stack([found[pair, kind] * SLOTS + slot % _FOLLOWING, members[pair], others[pair]])
