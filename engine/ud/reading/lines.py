"""A file's lines, rid of what editors and terminals leave in them."""

import re
import unicodedata
from collections.abc import Iterator

from engine import files

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\ufffe\uffff]")
"""A terminal's colour codes, control characters, and the byte order marks of joined files."""
_RARE_BREAK = "[\v\f\x85\u2028\u2029]"
# Word processors end lines with these, but they also stray into comments and forms, where they end nothing.
_RARE_LINE_END = re.compile(rf"{_RARE_BREAK}(?={_RARE_BREAK}|#|\d[\d.-]*\t|$)")


def read_lines(source: files.Source, limit: int | None = None) -> Iterator[str]:
    """The lines of `files.read_lines`, in NFC and without unseen characters."""
    for line in files.read_lines(source, limit):
        if len(line) > files.MAX_LINE_LENGTH:
            yield line
        elif line.replace("\t", "").isprintable():
            yield unicodedata.normalize("NFC", line)
        else:
            visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", line))
            yield from (re.sub(_RARE_BREAK, " ", part) for part in _RARE_LINE_END.split(visible))
