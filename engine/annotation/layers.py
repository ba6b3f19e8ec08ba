"""The layers of `networks` once more in NumPy, because importing torch takes longer than parsing a thousand sentences.

A matrix is stored as small whole numbers with one scale for each row, which packs into about five bits a weight.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.sections import stored

Matrix = NDArray[np.float32]
Numbers = NDArray[np.int64]

LEAK = 0.1
_LEVELS = 31
_SCALES = ".scales"


def quantize(weights: Mapping[str, Matrix]) -> dict[str, NDArray[Any]]:
    """The arrays to store for a network's weights."""
    arrays: dict[str, NDArray[Any]] = {}
    for name, weight in weights.items():
        if weight.ndim == 1:
            arrays[name] = weight.astype(np.float16)
        else:
            scales = (np.abs(weight).max(axis=1) / _LEVELS).clip(1e-4).astype(np.float16)
            arrays[name], arrays[name + _SCALES] = np.rint(weight / scales[:, None]).astype(np.int8), scales
    return arrays


def log_softmax(scores: Matrix) -> Matrix:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def leaky(values: Matrix) -> Matrix:
    return np.asarray(np.maximum(values, LEAK * values))


class Layers:
    """One network's weights, under torch's names."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self.weights: dict[str, Matrix] = {}
        for name, array in arrays.items():
            stored.require(array.dtype in (np.int8, np.float16) and np.isfinite(array).all(), f"bad {name}")
            if not name.endswith(_SCALES):
                weight = array.astype(np.float32)
                self.weights[name] = weight if array.ndim == 1 else weight * arrays[name + _SCALES][:, None]
        self.depth = sum(name.endswith("weight_hh_l0") for name in self.weights)
        self._lstms = [self._arranged(f"encoder.layers.{layer}") for layer in range(self.depth)]

    def rows(self, name: str) -> int:
        """The number of symbols that an embedding has, or of scores that a linear layer gives."""
        return len(self.weights[f"{name}.weight"])

    def embed(self, name: str, numbers: Numbers) -> Matrix:
        return self.weights[f"{name}.weight"][numbers]

    def linear(self, name: str, values: Matrix) -> Matrix:
        return np.asarray(values @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"])

    def encode(self, values: Matrix, lengths: Sequence[int]) -> Matrix:
        """Run the biLSTM over several sequences, whose rows follow one another in `values`."""
        sizes = np.array(lengths)
        longest_first = np.argsort(-sizes, kind="stable")
        ends = sizes.cumsum()[longest_first]
        starts = ends - sizes[longest_first]
        running = (sizes[:, None] > np.arange(sizes.max())).sum(axis=0)
        steps = [np.array([starts[:count] + step, ends[:count] - 1 - step]) for step, count in enumerate(running)]
        directions = np.array([[0], [1]])
        for layer, (from_input, bias, from_state) in enumerate(self._lstms):
            size = from_state.shape[1]
            given = (values @ from_input + bias).reshape(len(values), 2, -1)
            output = np.empty((len(values), 2, size), np.float32)
            state = cell = np.zeros((2, len(sizes), size), np.float32)
            for rows in steps:
                count = rows.shape[1]
                gates = np.tanh(given[rows, directions] + state[:, :count] @ from_state)
                admit, keep, new, emit = gates.reshape(2, count, 4, size).transpose(2, 0, 1, 3)
                cell = ((1 + keep) * cell[:, :count] + (1 + admit) * new) / 2
                output[rows, directions] = state = (1 + emit) * np.tanh(cell) / 2
            joined = output.reshape(len(values), -1)
            values = joined + values if layer else joined
        return values

    def _arranged(self, name: str) -> tuple[Matrix, Matrix, Matrix]:
        """Both directions side by side. Three gates are sigmoids, which are (1 + tanh(x / 2)) / 2."""
        from_input, from_state, bias, more_bias = (
            np.array([self.weights[f"{name}.{part}_l0{direction}"] for direction in ("", "_reverse")])
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        halved = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), from_state.shape[2])
        return (
            np.concatenate(from_input * halved[:, None]).T,
            ((bias + more_bias) * halved).ravel(),
            np.ascontiguousarray((from_state * halved[:, None]).transpose(0, 2, 1)),
        )
