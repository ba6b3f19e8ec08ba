"""How an audit weighs counts: a word chooses among alternatives, and each cue is a count from other sentences.

A treebank's own choices say how far each kind of cue is to be trusted. That is a conditional logit with one weight
for each kind, so it cannot learn any single sentence.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from engine.study.words import Ints, Mask, combine

Floats = NDArray[np.float32]

SAMPLE = 4000
"""So many words are enough to fit a few dozen weights."""
_RIDGE = 5.0


def elsewhere(contexts: Ints, sentences: Ints, *amounts: NDArray[Any]) -> list[NDArray[np.float64]]:
    """For each entry, sum the amounts of those that have its context and another sentence.

    >>> elsewhere(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]), np.array([1, 2, 4, 8]))[0].tolist()
    [4.0, 4.0, 3.0, 0.0]
    """
    within = combine(contexts, sentences)
    return [np.subtract(np.bincount(contexts, each)[contexts], np.bincount(within, each)[within]) for each in amounts]


def log_probabilities(scores: Floats, starts: Ints) -> Floats:
    """Normalize the scores of each word's alternatives, which begin at `starts`."""
    sizes = np.diff(starts, append=len(scores))
    shifted = scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)
    return np.asarray(shifted - np.repeat(np.log(np.add.reduceat(np.exp(shifted), starts)), sizes), np.float32)


def fit_weights(cues: Floats, starts: Ints, chosen: Mask) -> Floats:
    """The weights under which the chosen alternatives are likeliest. `cues` has a line for each kind of cue.

    No weight is negative. With few words they stay near an average of the cues, the first counting in full.
    """
    usual = np.append(1, np.full(len(cues) - 1, 2 / len(cues)))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = log_probabilities(weights.astype(np.float32) @ cues, starts)
        penalty = _RIDGE * float(np.sum((weights - usual) ** 2))
        gradient = cues @ (np.exp(logs) - chosen) + 2 * _RIDGE * (weights - usual)
        return penalty - float(logs[chosen].sum(dtype=np.float64)), gradient

    bounds = [(0, None)] * len(cues)
    fitted = minimize(loss, usual, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 40, "ftol": 1e-5})
    return np.asarray(fitted.x, np.float32)


def spread(count: int) -> Ints:
    """At most `SAMPLE` of the numbers below `count`, evenly spaced."""
    return np.arange(0, count, -(-count // SAMPLE))
