"""The words that the seq2seq learns from, in arrays, and which of them an epoch visits.

Most words are learnt at first sight. So an epoch draws each word by its recent loss, and time goes to the hard ones.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.lexicon.tags import Tags
from engine.morphology.seq2seq.actions import COPY, DROP, END, Request, actions_between
from engine.morphology.seq2seq.model import Numbers

Pair = tuple[Request, str]
Shares = NDArray[np.float64]

PADDING = -100
ENOUGH = 50
THIN = 0.7
HARD = 0.6
"""A word with this much loss is drawn whenever it has a turn."""
LEAST_CHANCE = 0.05
MASKED = 0.02
"""The share of copied letters that training sees as unknown, so that it learns to copy those."""
_BLUR = 3
"""Words whose numbers of actions differ by less than this are mixed freely in batches."""


class Batch(NamedTuple):
    """Words whose inputs have one length, so that the encoder needs no padding."""

    symbols: Numbers
    previous: Numbers
    pointers: Numbers
    wanted: Numbers


class Examples:
    """The pairs that the actions can spell, numbered."""

    def __init__(self, pairs: Sequence[Pair], symbols: Sequence[str], actions: Sequence[str]) -> None:
        symbol_number = {symbol: index for index, symbol in enumerate(symbols)}
        action_number = {action: index for index, action in enumerate(actions)}
        inputs, outputs, tags = [], [], []
        for request, form in pairs:
            steps = [action_number.get(action, PADDING) for action in actions_between(request.lemma, form)]
            if PADDING not in steps:
                known = (one for one in request.symbols() if len(one) == 1 or one in symbol_number)
                inputs.append([symbol_number.get(one, 0) for one in known])
                outputs.append(steps)
                tags.append(request.tags)
        (self._symbols, self._read), (self._actions, self._written) = _padded(inputs), _padded(outputs)
        self.sizes = self._read + self._written
        """How many symbols each reads and writes."""
        changes = [tuple(action for action in steps if action != COPY) for steps in outputs]
        self.changes = len(set(changes))
        """In how many ways the forms differ from their lemmas."""
        self.turns = _turns(tags, changes)

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, rows: Numbers) -> Batch:
        wanted = self._actions[rows, : self._written[rows].max()]
        previous = np.full_like(wanted, END)
        previous[:, 1:] = np.where(wanted[:, :-1] == PADDING, END, wanted[:, :-1])
        pointers = 1 + ((previous == COPY) | (previous == DROP)).cumsum(axis=1)
        return Batch(self._symbols[rows, : self._read[rows[0]]], previous, pointers, wanted)

    def deal(self, rows: Numbers, size: int, random: np.random.Generator) -> list[Numbers]:
        """Part some rows into batches. Outputs of like length go together, since the decoder pays for padding."""
        rows = rows[np.lexsort((self._written[rows] + _BLUR * random.random(len(rows)), self._read[rows]))]
        by_length = np.split(rows, np.flatnonzero(np.diff(self._read[rows])) + 1) if len(rows) else []
        batches = [part for alike in by_length for part in np.array_split(alike, math.ceil(len(alike) / size))]
        return [batches[number] for number in random.permutation(len(batches))]


def chances(losses: Shares) -> Shares:
    """How likely each word is to be drawn when it has a turn."""
    return np.clip(losses / HARD, LEAST_CHANCE, 1)


def masked(batch: Batch, random: np.random.Generator) -> Batch:
    """The batch with a few of the letters that it copies made unknown."""
    words, steps = np.nonzero((batch.wanted == COPY) & (random.random(batch.wanted.shape) < MASKED))
    symbols = batch.symbols.copy()
    symbols[words, batch.pointers[words, steps]] = 0
    return batch._replace(symbols=symbols)


def _padded(rows: Sequence[Sequence[int]]) -> tuple[Numbers, Numbers]:
    """Rows as a matrix, and their lengths."""
    lengths = np.array([len(row) for row in rows], np.int64)
    matrix = np.full((len(rows), lengths.max(initial=0)), PADDING, np.int64)
    matrix[np.arange(matrix.shape[1]) < lengths[:, None]] = [number for row in rows for number in row]
    return matrix, lengths


def _turns(tags: Sequence[Tags], changes: Sequence[tuple[int, ...]]) -> Shares:
    """Say in what share of the epochs each word has a turn.

    Tags with thousands of lemmas that all inflect alike would take most of the time and teach little. Whole sets of
    tags are thinned, so the odds of a form for given tags stay as they are.
    """
    by_tags: dict[Tags, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for own, change in zip(tags, changes, strict=True):
        by_tags[own][change] += 1
    shares = {}
    for own, counts in by_tags.items():
        irregular = counts.total() - max(counts.values())
        shares[own] = min(1.0, (ENOUGH + 3 * irregular) / counts.total()) ** THIN
    return np.array([shares[own] for own in tags])
