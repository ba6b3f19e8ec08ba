"""Compilation of the inner loops, and the hash table that they share."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numba
import numpy as np

from engine.ordering.search.arrays import Keys

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile on first use and cache on disk if possible. Other threads run meanwhile."""
    njit = partial(numba.njit, nogil=True, error_model="numpy")
    try:
        machine_code: F = njit(cache=True)(function)
    except RuntimeError:  # neither the installation nor the home folder can be written to
        machine_code = njit(cache=False)(function)
    return machine_code


@compiled
def mix(key: int, value: int) -> int:
    """Extend a 64-bit hash by one value. The result is never 0, which marks an empty place in a table."""
    key = (key ^ value) * 0x2545F4914F6CDD1D + 0x1B873593
    key = (key ^ ((key >> 32) & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    return (key ^ ((key >> 29) & 0x7FFFFFFFF)) | 1


@compiled
def place_of(table: Keys, key: int) -> int:
    """Where a key is in an open-addressing table, or the empty place where it belongs."""
    last = len(table) - 1
    place = (key >> 8) & last
    while table[place] != key and table[place] != 0:
        place = (place + 1) & last
    return place


def empty_table(keys: int) -> Keys:
    """A table with room for so many keys."""
    return np.zeros(1 << (keys * 3 // 2 + 1).bit_length(), np.int64)
