"""A log-linear choice among a few options: the one learner behind forms, tags, contraction, casing and spacing.

An option has *aspects* (`ends in -n`), its context has *cues* (`next word begins with “a”`), and each pair of an
aspect and a cue may have a weight. Cues are stored in words, so a choice explains itself.

>>> options = [Option(("a",)), Option(("an",))]
>>> examples = [Example(options, ["before a vowel"], 1), Example(options, ["before a consonant"], 0)]
>>> chooser = train_chooser(examples * 20)
>>> chooser.best(options, ["before a vowel"]), chooser.reason(options[1], options[0], ["before a vowel"])
(1, 'before a vowel')
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.progress import Progress, silent
from engine.sections import stored
from engine.sections.section import Section

ALWAYS = "always"
"""A cue for every context, which gives each aspect a weight of its own."""
_MEASURE = ""
"""The aspect under which the weights of measures are kept."""
_TELLING = 0.25
"""The least weight that is worth giving as a reason."""

EPOCHS = 5
RATE = 0.12
BRISK = 0.5
"""The rate for examples that each stand for many, and so make fewer steps."""
SPARSITY = 0.8
SHRINKAGE = 1.0


class Option(NamedTuple):
    """One thing that may be chosen."""

    aspects: tuple[str, ...]
    prior: float = 0.0
    """Its log weight before anything is learnt."""
    measures: tuple[tuple[str, float], ...] = ()
    """Named numbers whose weights do not depend on the context."""


class Example(NamedTuple):
    """A choice that the treebank made."""

    options: Sequence[Option]
    cues: Sequence[str]
    chosen: int
    weight: float = 1.0


@dataclass(frozen=True)
class Chooser:
    """Weights by aspect, then by cue."""

    weights: Mapping[str, Mapping[str, float]]

    def scores(self, options: Sequence[Option], cues: Sequence[str]) -> list[float]:
        """Give each option its log weight in this context."""
        measured = self.weights.get(_MEASURE, {})
        totals: dict[str, float] = {}
        scores = []
        for aspects, score, measures in options:
            for name, value in measures:
                score += measured.get(name, 0.0) * value
            for aspect in aspects:
                if aspect not in totals:
                    row = self.weights.get(aspect)
                    totals[aspect] = sum(filter(None, map(row.get, cues))) if row else 0.0
                score += totals[aspect]
            scores.append(score)
        return scores

    def best(self, options: Sequence[Option], cues: Sequence[str]) -> int:
        """Choose an option; the first of those that tie."""
        scores = self.scores(options, cues)
        return scores.index(max(scores))

    def reason(self, winner: Option, loser: Option, cues: Sequence[str]) -> str:
        """Name the cue that favours the winner most, if any does so clearly."""
        margins = dict.fromkeys(cues, 0.0)
        for sign, option in ((1, winner), (-1, loser)):
            for aspect in option.aspects:
                row = self.weights.get(aspect, {})
                for cue in filter(row.__contains__, margins):
                    margins[cue] += sign * row[cue]
        margins.pop(ALWAYS, None)
        strongest = max(margins, key=margins.__getitem__, default="")
        return strongest if margins.get(strongest, 0.0) >= _TELLING else ""

    def section(self, version: int, **more: Any) -> Section:
        """Store the weights, and any further JSON values of the part that owns them."""
        cues = sorted({cue for row in self.weights.values() for cue in row})
        number = {cue: index for index, cue in enumerate(cues)}
        rows = [sorted(row.items()) for row in self.weights.values()]
        arrays: dict[str, NDArray[Any]] = {
            "sizes": np.array([len(row) for row in rows], np.uint32),
            "cues": np.array([number[cue] for row in rows for cue, _ in row], np.uint32),
            "weights": np.array([weight for row in rows for _, weight in row], np.float16),
        }
        return Section(version, {"aspects": list(self.weights), "cues": cues, **more}, arrays)

    @classmethod
    def from_section(cls, section: Section) -> "Chooser":
        """Read what `section` stored."""
        aspects, cues = stored.list_of(str, section, "aspects"), stored.list_of(str, section, "cues")
        sizes = stored.indices(section, "sizes", len(aspects), len(cues) + 1)
        names = [cues[index] for index in stored.indices(section, "cues", sum(sizes), len(cues))]
        weights = stored.weights(section, "weights", (len(names),)).tolist()
        rows, start = {}, 0
        for aspect, size in zip(aspects, sizes, strict=True):
            rows[aspect] = dict(zip(names[start : start + size], weights[start : start + size], strict=True))
            start += size
        return cls(rows)


def probabilities(scores: Sequence[float]) -> list[float]:
    """Turn log weights into shares of 1."""
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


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
                keys.append((number[_MEASURE] << 32) + number[name])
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
    examples: Iterable[Example], *, rate: float = RATE, seed: int = 0, progress: Progress = silent
) -> Chooser:
    """Fit the weights by FTRL-Proximal (McMahan et al. 2013), whose L1 penalty leaves most of them at zero."""
    given = [example for example in examples if len(example.options) > 1]
    if not given:
        return Chooser({})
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
    kept = np.abs(final) > 1 / 64
    names = list(number)
    rows: dict[str, dict[str, float]] = defaultdict(dict)
    for key, weight in zip(keys[kept].tolist(), final[kept].tolist(), strict=True):
        rows[names[key >> 32]][names[key & 0xFFFFFFFF]] = weight
    return Chooser(dict(rows))
