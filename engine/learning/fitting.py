"""Fitting the weights of a log-linear choice to the choices that a treebank made."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.learning.choice import MEASURE, Chooser, Option
from engine.progress import Progress, silent

EPOCHS = 5
RATE = 0.12
BRISK = 0.5
"""The rate for examples that each stand for many, and so make fewer steps."""
SPARSITY = 0.8
SHRINKAGE = 1.0


class Example(NamedTuple):
    """A choice that the treebank made."""

    options: Sequence[Option]
    cues: Sequence[str]
    chosen: int
    weight: float = 1.0


class _Batch(NamedTuple):
    """Examples as arrays. The first three run over features met, the next three over options."""

    features: NDArray[np.int64]
    values: NDArray[np.float32]
    option: NDArray[np.int32]
    priors: NDArray[np.float64]
    chosen: NDArray[np.float64]
    example: NDArray[np.int32]
    weights: NDArray[np.float64]


def _pack(examples: Sequence[Example], number: Mapping[str, int]) -> _Batch:
    """Lay out examples. A feature's key holds the number of its aspect in the high half, and of its cue in the low."""
    keys, values, sizes = array("q"), array("f"), []
    for options, cues, _, _ in examples:
        cue_numbers = [number[cue] for cue in dict.fromkeys(cues)]
        common = set(options[0].aspects).intersection(*(option.aspects for option in options))
        for option in options:
            start = len(keys)
            for aspect in option.aspects:
                if aspect not in common:
                    keys.extend(map((number[aspect] << 32).__add__, cue_numbers))
            values.extend(array("f", [1.0]) * (len(keys) - start))
            for name, value in option.measures:
                keys.append((number[MEASURE] << 32) + number[name])
                values.append(value)
            sizes.append(len(keys) - start)
    return _Batch(
        np.array(keys, np.int64),
        np.array(values, np.float32),
        np.repeat(np.arange(len(sizes), dtype=np.int32), sizes),
        np.array([option.prior for example in examples for option in example.options]),
        np.array([float(index == example.chosen) for example in examples for index in range(len(example.options))]),
        np.repeat(np.arange(len(examples), dtype=np.int32), [len(example.options) for example in examples]),
        np.array([example.weight for example in examples]),
    )


def _gradient(batch: _Batch, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """The gradient of the negative log likelihood; `batch.features` index `weights`."""
    scores = batch.priors + np.bincount(batch.option, weights[batch.features] * batch.values, len(batch.priors))
    shares = np.exp(scores.clip(-200, 200))
    shares /= np.bincount(batch.example, shares)[batch.example]
    errors = (shares - batch.chosen) * batch.weights[batch.example]
    return np.asarray(np.bincount(batch.features, errors[batch.option] * batch.values, len(weights)), np.float64)


def train_chooser(
    examples: Iterable[Example],
    *,
    rate: float = RATE,
    counted: bool = False,
    keep: Collection[str] = (),
    seed: int = 0,
    progress: Progress = silent,
) -> Chooser:
    """Fit the weights by FTRL-Proximal (McMahan et al. 2013), whose L1 penalty leaves most of them at zero.

    With `counted`, each weight keeps the counts of the examples behind it. The aspects in `keep` stay even at zero.
    """
    given = [example for example in examples if len(example.options) > 1]
    if not given:
        return Chooser()
    random = np.random.default_rng(seed)
    number: dict[str, int] = defaultdict(count().__next__)
    batches: list[_Batch] = []
    met = []
    parts = np.array_split(random.permutation(len(given)), min(len(given), 300))
    for part in parts:
        progress("Weighing contexts", 0.6 * len(batches) / len(parts))
        batch = _pack([given[index] for index in part], number)
        batch_keys, local = np.unique(batch.features, return_inverse=True)
        batches.append(batch._replace(features=local.astype(np.int32)))
        met.append(batch_keys)
    keys, places = np.unique(np.concatenate(met), return_inverse=True)
    slots = np.split(places, np.cumsum([len(batch_keys) for batch_keys in met])[:-1])

    pull, squares = np.zeros(len(keys)), np.zeros(len(keys))

    def current(where: NDArray[np.int64] | slice) -> NDArray[np.float64]:
        excess = np.sign(pull[where]) * np.maximum(np.abs(pull[where]) - SPARSITY, 0)
        return np.asarray(-excess / ((0.5 + np.sqrt(squares[where])) / rate + SHRINKAGE))

    for epoch in range(EPOCHS):
        progress("Weighing contexts", 0.6 + 0.4 * epoch / EPOCHS)
        for index in random.permutation(len(batches)):
            slot = slots[index]
            weights = current(slot)
            gradient = _gradient(batches[index], weights)
            before = squares[slot]
            squares[slot] = after = before + gradient**2
            pull[slot] += gradient - (np.sqrt(after) - np.sqrt(before)) / rate * weights

    # Steps of 1/64 are exact in float16, so sums do not depend on their order, and they pack well.
    final = (np.round(current(slice(None)) * 64) / 64).astype(np.float16)
    kept = (np.abs(final) > 1 / 64) | np.isin(keys >> 32, [number[aspect] for aspect in keep if aspect in number])
    counts = _counts(batches, slots, len(keys))[:, kept] if counted else None
    names = list(number)
    aspects, high = _renumbered(keys[kept] >> 32, names)
    cues, low = _renumbered(keys[kept] & 0xFFFFFFFF, names)
    return Chooser(aspects, cues, (high << 32) + low, final[kept], counts)


def _counts(batches: Sequence[_Batch], slots: Sequence[NDArray[np.int64]], size: int) -> NDArray[np.uint32]:
    """For each feature, the weight of the examples whose chosen option has it, and of those that offer it."""
    counts = np.zeros((2, size))
    for batch, slot in zip(batches, slots, strict=True):
        example = batch.example[batch.option]
        counts[0, slot] += np.bincount(batch.features, batch.chosen[batch.option] * batch.weights[example], len(slot))
        offers = np.unique(example.astype(np.int64) * len(slot) + batch.features)
        counts[1, slot] += np.bincount(
            offers % max(len(slot), 1), batch.weights[offers // max(len(slot), 1)], len(slot)
        )
    return counts.round().astype(np.uint32)


def _renumbered(numbers: NDArray[np.int64], names: Sequence[str]) -> tuple[list[str], NDArray[np.int64]]:
    """List the names in use, sorted so that they pack well, and give their new numbers."""
    used = sorted(np.unique(numbers).tolist(), key=names.__getitem__)
    new = np.zeros(len(names), np.int64)
    new[used] = np.arange(len(used))
    return [names[old] for old in used], new[numbers]
