"""The fast path gives what the full reader gives, or gives up."""

import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.ud.reading import read
from engine.ud.reading.valid import read_valid
from tests.ud.samples import CLEAN, FAULTS, INPUTS, RICH

CELLS = [
    *["_", "", " ", "a ", "-", "NA", "0", "1", "2", "3-4", "2-9", "2.1", "root", "DOBJ", "noun", "SPACE", '"a,b"'],
    *['="1"', "#NAME?", "@card@", "-PRON-", "lin=+1", "number=sing", "Number=Sing", "SpaceAfter=No", "e\u0301", "a\tb"],
    *["\u200fobj", "a\n", "\n#", "# sent_id = x", "# lemmatized = no", "original_id=1", "\ufeff1", "\u200f"],
    *["nan", "svc", ":svc"],
]


def agree(content):
    """Whether the fast path took the file."""
    if fast := read_valid(io.BytesIO(content)):
        full = [replace(each, comments=(), notices=(), glosses=(), translits=()) for each in read(io.BytesIO(content))]
        assert fast == full
    return bool(fast)


@pytest.mark.parametrize("text", [CLEAN, RICH, CLEAN.replace("\n", "\r\n") * 150], ids=["clean", "rich", "long"])
def test_a_valid_file_takes_the_fast_path(text):
    assert agree(text.encode())


def test_a_stray_note_in_misc_takes_the_fast_path():
    assert agree(b"1\tgo\tgo\tVERB\tVB\t_\t0\troot\t_\t:svc\n")


def test_no_sample_file_is_read_differently():
    taken = [agree(path.read_bytes()) for folder in (INPUTS, FAULTS) for path in folder.rglob("*.conllu")]
    assert 0 < sum(taken) < len(taken)


@settings(max_examples=600)
@given(st.data())
def test_no_spoilt_cell_is_read_differently(data):
    lines = [line.split("\t") for line in (RICH + "\n" + CLEAN).split("\n")]
    line = data.draw(st.sampled_from(lines))
    line[data.draw(st.integers(0, len(line) - 1))] = data.draw(st.sampled_from(CELLS))
    agree("\n".join(map("\t".join, lines)).encode())
