"""Trigram probabilities with Witten-Bell smoothing (Witten and Bell 1991): the inner loops of `ngram`.

P(c | a b) = (count(a b c) + T · P(c | b)) / (count(a b) + T), where T symbols were seen after a b. The same step
leads from bigrams to unigrams, and from those to an even share of the level's symbols.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ordering.search.arrays import Floats, Ints, Keys
from engine.ordering.search.compiled import compiled, empty_table, mix, place_of

EDGE = 0
"""The symbol before the first member and after the last."""
UNKNOWN = -1
_HISTORY = -2


class Counts(NamedTuple):
    """A hash table of n-grams and of their histories. For a history, `followers` is T."""

    table: Keys
    totals: NDArray[np.int32]
    followers: NDArray[np.int32]

    @classmethod
    def of(cls, trigrams: NDArray[np.int32]) -> "Counts":
        """Index rows of level, condition, a, b, c and count."""
        table = empty_table(2 * len(trigrams))
        while not _enter(
            trigrams, counts := cls(table, np.zeros(len(table), np.int32), np.zeros(len(table), np.int32))
        ):
            table = empty_table(len(table))
        return counts


@compiled
def _enter(trigrams: NDArray[np.int32], counts: Counts) -> bool:
    """Count each trigram with its bigram and unigram. False if the table is too small."""
    room = len(counts.table) * 4 // 5
    for level, condition, earlier, last, new, count in trigrams:
        history = mix(mix(1, level), condition)
        for older in (last, earlier, last):
            if room < 2:
                return False
            seen = place_of(counts.table, mix(history, _HISTORY))
            room -= counts.table[seen] == 0
            counts.table[seen] = mix(history, _HISTORY)
            place = place_of(counts.table, mix(mix(history, _HISTORY), new))
            room -= counts.table[place] == 0
            counts.followers[seen] += counts.table[place] == 0
            counts.table[place] = mix(mix(history, _HISTORY), new)
            counts.totals[seen] += count
            counts.totals[place] += count
            history = mix(history, older)
    return True


@compiled
def count_of(counts: Counts, level: int, condition: int, gram: Ints) -> int:
    """How often a bigram or trigram was seen."""
    history = mix(mix(1, level), condition)
    for older in gram[-2::-1]:
        history = mix(history, older)
    return int(counts.totals[place_of(counts.table, mix(mix(history, _HISTORY), gram[-1]))])


@compiled
def _refine(counts: Counts, history: int, symbols: Ints, shorter: Floats, refined: Floats) -> bool:
    """Fill in each symbol's probability after a history, from those after a shorter one. False if it is unseen."""
    key = mix(history, _HISTORY)
    seen = place_of(counts.table, key)
    total, followers = counts.totals[seen], counts.followers[seen]
    for new in range(len(symbols)):
        refined[new] = shorter[new]
        if total:
            count = counts.totals[place_of(counts.table, mix(key, symbols[new]))]
            refined[new] = (count + followers * shorter[new]) / (total + followers)
    return bool(total)


@compiled
def log_probabilities(counts: Counts, conditions: Ints, symbols: Ints, sizes: Ints, trigram: bool) -> Floats:
    """`[level, a, b, c]`: log P(c | a b) for the members whose `symbols[level]` are given, the edge last."""
    width = symbols.shape[1]
    table = np.empty((len(symbols), width if trigram else 1, width, width))
    unigrams, bigrams, trigrams = np.empty(width), np.empty(width), np.empty(width)
    for level in range(len(symbols)):
        own, history = symbols[level], mix(mix(1, level), conditions[level])
        _refine(counts, history, own, np.full(width, 1 / sizes[level]), unigrams)
        for last in range(width):
            seen = _refine(counts, mix(history, own[last]), own, unigrams, bigrams)
            logs = np.log(bigrams)
            for earlier in range(table.shape[1]):
                longer = (
                    trigram
                    and seen
                    and _refine(counts, mix(mix(history, own[last]), own[earlier]), own, bigrams, trigrams)
                )
                for new in range(width):
                    table[level, earlier, last, new] = np.log(trigrams[new]) if longer else logs[new]
    return table


@compiled
def log_probabilities_of(counts: Counts, trigrams: NDArray[np.int32], sizes: Ints) -> Floats:
    """log P(c | a b) for each row of level, condition, a, b and c."""
    logs, symbol, probability = np.empty(len(trigrams)), np.empty(1, np.int64), np.empty(1)
    for row, (level, condition, earlier, last, new, _) in enumerate(trigrams):
        history = mix(mix(1, level), condition)
        symbol[0], probability[0] = new, 1 / sizes[level]
        for older in (last, earlier, last):
            _refine(counts, history, symbol, probability, probability)
            history = mix(history, older)
        logs[row] = np.log(probability[0])
    return logs
