r"""Text as people type it: paragraphs, and the labels and marks that linguists put before their examples.

>>> [(each.label, each.mark, each.text) for each in passages(["(1) a. Dogs bark", "  b. *Dogs barks", "", "So", "on."])]
[('(1) a.', '', 'Dogs bark'), ('b.', '*', 'Dogs barks'), ('', '', 'So on.')]
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from engine import files
from engine.errors import InputError

_ENOUGH = 20_000
"""A paragraph of this many characters ends at the next line that ends in punctuation, and at the latest at twice it."""

_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_NUMBER = r"\(\d{1,3}[a-z]?['′’]*\)(?: ?[a-z]['′’]*[.)](?=[ *?#%]))?"
# In running text a star or a number may well be a bullet, a list or emphasis, which belong to the text.
_CERTAIN = re.compile(rf"(?P<label>{_NUMBER}(?! ?\d))? ?(?P<mark>(?:\*\??|\?[*?]?)(?=[^\W\d_][^*]*$))?")
_LIKELY = re.compile(
    rf"(?P<label>{_NUMBER}|\((?:[a-z]|[ivx]+)\)|(?:\d{{1,3}}[a-z]?|[a-h])['′’]*[.)](?=[ *?#%]))? ?"
    r"(?P<mark>\([*?]{1,2}\)|[*∗＊?？#%✓✔√]{1,3})?"
)


class Passage(NamedTuple):
    """Text that no sentence runs out of, with single spaces."""

    text: str
    line: int
    line_ends: tuple[int, ...] = ()
    """The places of the spaces that stand for the ends of lines."""
    label: str = ""
    mark: str = ""


def clean(line: str) -> str:
    r"""Drop what cannot be seen, compose accents, and leave single spaces.

    >>> clean("\x1b[32mDogs  bark\x1b[0m")
    'Dogs bark'
    """
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", line)).split())


def example(line: str, number: int = 1, expected: bool = True) -> Passage:
    """Take the label and the mark off a line. Unless an example is `expected`, only those that can be nothing else."""
    text = clean(line)
    found = _CERTAIN.match(text)
    if expected or (found and found["label"]):
        found = _LIKELY.match(text)
    if not found or not (rest := text[found.end() :].lstrip()):
        return Passage(text, number)
    return Passage(rest, number, (), found["label"] or "", found["mark"] or "")


def passages(lines: Iterable[str], by_line: bool = False, examples: bool = False) -> Iterator[Passage | InputError]:
    """The paragraphs of a text, or its lines. An example begins a new one, and a line that is unusable is reported."""
    pending: list[Passage] = []
    size, listing = 0, False
    for number, line in enumerate(lines, 1):
        fault = files.fault_of(line)
        own = example("" if fault else line, number, examples or listing)
        listing = bool(own.label or own.mark)
        if pending and (listing or by_line or not own.text or _is_full(size, pending[-1].text)):
            yield _joined(pending)
            pending, size = [], 0
        if fault:
            yield InputError(fault, number)
        elif own.text:
            pending.append(own)
            size += len(own.text)
    if pending:
        yield _joined(pending)


def _is_full(size: int, last_line: str) -> bool:
    return size > 2 * _ENOUGH or (size > _ENOUGH and unicodedata.category(last_line[-1]) == "Po")


def _joined(lines: list[Passage]) -> Passage:
    ends = tuple(end - 1 for end in accumulate(len(line.text) + 1 for line in lines[:-1]))
    return lines[0]._replace(text=" ".join(line.text for line in lines), line_ends=ends)
