"""The processor's own steps in training `maxent`, against the same arithmetic in NumPy."""

import numba
import numpy as np

from engine.ordering.maxent.intrinsics import adagrad, prefetch
from engine.ordering.maxent.layout import SLOTS


def test_a_step_of_adagrad_changes_one_row_and_no_frozen_weight():
    random = np.random.default_rng(0)
    state, slopes = random.random((3, 2 * SLOTS), np.float32), random.normal(size=SLOTS).astype(np.float32)
    state[1, SLOTS + 2] = np.inf
    want, frozen = state.copy(), state[1, 2]
    want[1, SLOTS:] += slopes * slopes
    want[1, :SLOTS] += np.float32(0.1) * slopes / np.sqrt(want[1, SLOTS:])
    numba.njit(lambda state, slopes: adagrad(state, 1, slopes, np.float32(0.1)))(state, slopes)
    np.testing.assert_array_equal(state, want)
    assert state[1, 2] == frozen


def test_prefetching_changes_nothing_even_outside_the_array():
    table, fetch = np.arange(4), numba.njit(lambda table, place: prefetch(table, place))
    for place in (0, 3, -1, 1 << 40):
        fetch(table, place)
    assert table.tolist() == [0, 1, 2, 3]
