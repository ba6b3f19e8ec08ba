"""The hash table of maxent's patterns, against a dictionary."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.ordering.maxent.index import _Table

# Few high bits, so that many keys want the same place.
keys = st.builds(lambda high, low: high << 62 | low, st.integers(0, 3), st.integers(0, 40) | st.integers(0, 2**62 - 1))


@given(st.lists(keys, unique=True, max_size=60), st.lists(keys, max_size=20))
def test_each_key_finds_its_number_and_no_other_key_finds_one(stored, others):
    numbers, asked = {key: number for number, key in enumerate(stored)}, stored + others
    found = _Table(np.array(stored, np.uint64)).find(np.array(asked, np.uint64))
    assert found.tolist() == [numbers.get(key, len(stored)) for key in asked]


def test_a_key_that_a_file_repeats_finds_one_of_its_numbers():
    assert _Table(np.array([7] * 5000 + [9], np.uint64)).find(np.array([7, 9, 8], np.uint64)).tolist()[1:] == [
        5000,
        5001,
    ]
