"""Bytes to lines of text: UTF-8, perhaps gzipped, with any line ends, in bounded memory."""

import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import IO, Any, cast

from engine.errors import InputError

MAX_LINE_LENGTH = 100_000
MAX_UPLOAD_BYTES = 50 * 1024 * 1024

Source = str | PathLike[str] | IO[bytes]

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)
_DAMAGED = "the gzip file is damaged or cut short"
_NOT_UTF8 = re.compile("[\ud800-\udfff]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\ufffe\uffff]")
"""A terminal's colour codes, control characters, and the byte order marks of joined files."""
_RARE_BREAK = "[\v\f\x85\u2028\u2029]"
# Word processors end lines with these, but they also stray into comments and forms, where they end nothing.
_RARE_LINE_END = re.compile(rf"{_RARE_BREAK}(?={_RARE_BREAK}|#|\d[\d.-]*\t|$)")


def read_lines(source: Source) -> Iterator[str]:
    """Yield each line in NFC, without its end. One over the limit is cut to `MAX_LINE_LENGTH + 1` characters."""
    number = 0
    try:
        with ExitStack() as stack:
            text = io.TextIOWrapper(_open(source, stack), encoding="utf-8", errors="surrogateescape")
            stack.callback(_release, text)
            while line := text.readline(MAX_LINE_LENGTH + 1):
                rest = line
                while len(rest) > MAX_LINE_LENGTH and not rest.endswith("\n"):
                    rest = text.readline(MAX_LINE_LENGTH + 1)
                for part in _clean(line.removesuffix("\n"), number + 1):
                    number += 1
                    yield part
    except _GZIP_ERRORS as error:
        raise InputError(_DAMAGED, number + 1 if number else None) from error
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from error


def unpack(upload: bytes) -> bytes:
    """The content of an upload, gzipped or not, if it is within the limit."""
    packed = upload.startswith(_GZIP_MAGIC)
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(upload)).read(MAX_UPLOAD_BYTES + 1) if packed else upload
    except _GZIP_ERRORS as error:
        raise InputError(_DAMAGED) from error
    if len(content) > MAX_UPLOAD_BYTES:
        raise InputError(
            f"the file is larger than {MAX_UPLOAD_BYTES >> 20} MB{' once unpacked' * packed}; "
            "split it, or use the command line, which takes any size"
        )
    if packed and content.startswith(_GZIP_MAGIC):
        raise InputError("the file is gzipped twice; unpack it first")
    return content


def _open(source: Source, stack: ExitStack) -> IO[bytes]:
    stream = stack.enter_context(Path(source).open("rb")) if isinstance(source, str | PathLike) else source  # noqa: SIM115
    buffered = io.BufferedReader(cast(Any, stream))
    stack.callback(_release, buffered)
    if buffered.peek(2).startswith(_GZIP_MAGIC):
        return cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=buffered)))
    return buffered


def _release(wrapper: io.TextIOWrapper | io.BufferedReader) -> None:
    """Let go of the stream underneath, which a wrapper would close though it may be the caller's."""
    if not wrapper.closed:
        wrapper.detach()


def _clean(line: str, number: int) -> list[str]:
    if line.replace("\t", "").isprintable():
        return [unicodedata.normalize("NFC", line)] if len(line) <= MAX_LINE_LENGTH else [line]
    if number == 1 and line.startswith("PK\3\4"):
        raise InputError("a zip archive, workbook or Word document; unpack it, or save it as UTF-8 text", number)
    if number == 1 and "\0" in line.rstrip("\0"):
        raise InputError("not UTF-8; save the file as UTF-8", number)
    if bad := _NOT_UTF8.search(line):
        raise InputError(f"byte 0x{ord(bad[0]) & 0xFF:02X} is not UTF-8; save the file as UTF-8", number)
    if len(line) > MAX_LINE_LENGTH:
        return [line]
    line = unicodedata.normalize("NFC", _INVISIBLE.sub("", line))
    return [re.sub(_RARE_BREAK, " ", part) for part in _RARE_LINE_END.split(line)]
