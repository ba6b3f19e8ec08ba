"""How likely each word's label is, given what other sentences do in the same contexts.

A label is a relation, a side of the head, or the value of a feature. A context is the values of a few properties.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from engine.study.audit.choice import SAMPLE, Floats, elsewhere, fit_weights, log_probabilities, spread
from engine.study.properties import Properties
from engine.study.words import Column, Ints, combine

Template = tuple[str, ...]
"""The names of the properties that make a context."""

MAX_LABELS = 100
"""A property with more values than this is no grammatical choice, and its rarest values are not judged."""
_MOST_DENSE = 1 << 20
"""Tables of more cells than this stay sparse, which is slower."""
_ALLOWANCE = 0.75
"""Some labels surprise wherever they stand, such as `reparandum`. So much of a label's usual surprise is forgiven."""


class Counts:
    """How often each label occurs in each word's context, outside that word's own sentence."""

    def __init__(self, contexts: Ints, sentences: Ints, labels: Ints, size: int) -> None:
        self._contexts, self._within = contexts, combine(contexts, sentences)
        ones = np.ones(len(labels), np.float32)
        tables = (csr_array((ones, (keys, labels)), shape=(keys.max() + 1, size)) for keys in (contexts, self._within))
        self._dense = len(labels) * size <= _MOST_DENSE
        self._all, self._own = (each.toarray() if self._dense else each for each in tables)

    def __getitem__(self, rows: Ints) -> Floats:
        counts = self._all[self._contexts[rows]] - self._own[self._within[rows]]
        return np.asarray(counts if self._dense else counts.toarray(), np.float32)


class Judged(NamedTuple):
    """For each of `rows`, the best other label, and the log odds that it is right and the annotated one wrong."""

    rows: Ints
    better: Ints
    log_odds: Floats


def _smoothed(counts: Floats, prior: Floats, strength: float) -> Floats:
    return np.asarray((counts + strength * prior) / (counts.sum(axis=1, keepdims=True) + strength), np.float32)


def judge(properties: Properties, label: Column, rows: Ints, templates: Sequence[Template]) -> Judged:
    """Judge the labels of these rows. The first template is the most general, and the others refine it."""
    frequency = np.bincount(label.codes[rows])
    codes = np.argsort(-frequency, kind="stable")[: min(MAX_LABELS, np.count_nonzero(frequency))]
    rows = rows[np.isin(label.codes[rows], codes)]
    if len(codes) < 2:
        return Judged(rows[:0], rows[:0], np.zeros(0, np.float32))
    size, sentences = len(codes), properties.words.sentence[rows]
    labels = np.argsort(codes)[np.searchsorted(np.sort(codes), label.codes[rows])]
    contexts = [combine(*(properties[name].codes[rows] for name in template)) for template in templates]
    overall, general, *others = (Counts(each, sentences, labels, size) for each in (0 * labels, *contexts))

    def cues(chosen: Ints) -> tuple[Floats, Floats]:
        usual = _smoothed(overall[chosen], np.full(size, 1 / size, np.float32), size)
        prior = _smoothed(general[chosen], usual, 2)
        refined = [np.log(_smoothed(each[chosen], prior, 1) / prior) for each in others]
        return np.stack([np.log(prior), *refined]).reshape(-1, len(chosen) * size), usual

    sample = spread(len(rows))
    annotated = np.eye(size, dtype=np.bool_)
    weights = fit_weights(cues(sample)[0], np.arange(len(sample)) * size, annotated[labels[sample]].ravel())
    better, (surprise, rarity) = np.zeros_like(rows), np.zeros((2, len(rows)), np.float32)
    for chosen in np.array_split(np.arange(len(rows)), -(-len(rows) // SAMPLE)):
        found, usual = cues(chosen)
        logs = log_probabilities(weights @ found, np.arange(len(chosen)) * size).reshape(-1, size)
        own = annotated[labels[chosen]]
        rivals = np.where(own, -np.inf, logs)
        better[chosen], surprise[chosen] = codes[rivals.argmax(axis=1)], rivals.max(axis=1) - logs[own]
        rarity[chosen] = -np.log(usual[own])
    total, cases = elsewhere(labels, sentences, surprise.clip(0), np.ones_like(surprise))
    # A mistake is more often a common label than a rare one.
    return Judged(rows, better, (surprise - rarity / 2 - _ALLOWANCE * total / (cases + 1)).astype(np.float32))
