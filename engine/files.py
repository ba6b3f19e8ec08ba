r"""The one way in and out for every file: unpacking, decoding, replacing and downloading.

>>> list(read_lines(io.BytesIO("café\r\ntea".encode("utf-16"))))
['café', 'tea']
"""

import io
import os
import re
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TextIO

from webencodings import iter_decode
from xopen import xopen

from engine.errors import InputError, OrdinoError
from engine.progress import Progress, silent

MAX_LINE_LENGTH = 100_000
MAX_DOWNLOAD_BYTES = 500 << 20
TIMEOUT = 30
"""Seconds of silence after which a download is given up."""

FilePath = str | os.PathLike[str]
Source = FilePath | IO[bytes]
"""A path, `-` for standard input, or a binary stream, which is left open."""

_CHUNK = 1 << 16
_UNDECODED = re.compile("[\ud800-\udfff]")


def name_of(source: Source) -> str:
    """What messages call a file. A stream may have no name."""
    if source == "-":
        return "standard input"
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return os.fspath(name) if isinstance(name, str | os.PathLike) else ""


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Put the file's name before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from error


def read_bytes(source: Source, limit: int) -> bytes:
    """A whole file, unpacked. One of more than `limit` bytes is refused."""
    return b"".join(_chunks(source, limit))


def read_text(source: Source, limit: int) -> str:
    r"""A whole file, unpacked and decoded, with `\n` for each line end. One of more than `limit` bytes is refused."""
    text = "".join(_decoded(source, limit))
    if bad := _UNDECODED.search(text):
        raise InputError.at(_not_utf8(bad[0]), text, bad.start())
    return text


def read_lines(source: Source, limit: int | None = None) -> Iterator[str]:
    """Stream a file's lines, without their ends. A line that cannot be used spoils no other: ask `fault_of`."""
    rest = ""
    for text in _decoded(source, limit):
        lines = text.split("\n")
        lines[0] = rest + lines[0]
        rest = lines.pop()[: MAX_LINE_LENGTH + 1]
        yield from lines
    if rest:
        yield rest


def fault_of(line: str) -> str | None:
    """Why a line from `read_lines` cannot be used, if it is too long or not UTF-8."""
    if len(line) > MAX_LINE_LENGTH:
        return f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters"
    return _not_utf8(bad[0]) if not line.isascii() and (bad := _UNDECODED.search(line)) else None


def _not_utf8(escaped: str) -> str:
    return f"byte 0x{ord(escaped) & 0xFF:02X} is not UTF-8; save the file as UTF-8"


class _Borrowed(io.RawIOBase):
    """A stream that `xopen` cannot close, and whose name it cannot see: browsers unpack a file and leave the `.gz`."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)


def _chunks(source: Source, limit: int | None) -> Iterator[bytes]:
    if isinstance(source, io.TextIOBase) or not (isinstance(source, str | os.PathLike) or hasattr(source, "read")):
        raise InputError(f'pass a path, or a file opened with "rb", not {type(source).__name__}')
    size = 0
    try:
        with ExitStack() as stack:
            if isinstance(source, str | os.PathLike):
                source = sys.stdin.buffer if source == "-" else stack.enter_context(Path(source).open("rb"))
            file: Any = stack.enter_context(xopen(io.BufferedReader(_Borrowed(source)), "rb", threads=0))
            while chunk := file.read1(_CHUNK):
                size += len(chunk)
                if limit is not None and size > limit:
                    raise InputError(f"the file is larger than the limit of {_megabytes(limit)}")
                yield chunk
    except InputError:
        raise
    except Exception as error:  # each kind of compression, and each library for it, has errors of its own
        cause = getattr(error, "strerror", None)
        message = f"cannot be read: {cause}" if cause else "the compressed file is damaged or cut short"
        raise InputError(message) from error


def _megabytes(size: int) -> str:
    return f"{size / (1 << 20):.3g} MB"


def _decoded(source: Source, limit: int | None) -> Iterator[str]:
    """UTF-8, or what a byte order mark names. A byte that is not UTF-8 comes as a lone surrogate."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        texts, _ = iter_decode(_chunks(source, limit), "utf-8", errors="surrogateescape")
        for place, text in enumerate(texts):
            if place == 0 and "\0" in text[:16]:
                raise InputError("not UTF-8 text; unpack an archive, or save a workbook or document as UTF-8 text", 1)
            yield newlines.decode(text)
    except UnicodeDecodeError as error:
        raise InputError("the UTF-16 file is damaged or cut short") from error
    yield newlines.decode("", final=True)


def check_output(path: FilePath, inputs: Iterable[FilePath | None] = ()) -> None:
    """Refuse an output that cannot be written, or that is one of the `inputs`. `-` is standard output or input."""
    if (written := _status(path, sys.stdout)) and stat.S_ISREG(written.st_mode):
        for read in (_status(each, sys.stdin) for each in inputs if each):
            if read and os.path.samestat(written, read):
                raise OrdinoError(f"{'the output' if path == '-' else path} is an input too; write to another file")
    if path == "-":
        return
    target = Path(os.path.realpath(path))
    if target.is_dir() or not (written or (target.parent.is_dir() and os.access(target.parent, os.W_OK))):
        raise OrdinoError(f"cannot write {path}: name a file in a folder that exists and can be written to")
    if written and not os.access(path, os.W_OK):
        raise OrdinoError(f"cannot write {path}: the file is read-only")


def _status(path: FilePath, standard: TextIO) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):  # no such file, or a stream that is none
        return os.fstat(standard.fileno()) if path == "-" else Path(path).stat()
    return None


@contextmanager
def writing(path: FilePath | None, inputs: Iterable[FilePath | None] = ()) -> Iterator[TextIO]:
    """Write UTF-8 text, to standard output if `path` is None or `-`. A file is replaced only if the block ends well."""
    check_output(path or "-", inputs)
    if path is None or path == "-":
        yield sys.stdout
        return
    with _replacing(path) as file, io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="\n") as text:
        yield text


def write_bytes(path: FilePath, content: bytes) -> None:
    """Write a file. Whatever was at `path` stays until the new one is whole."""
    check_output(path)
    with _replacing(path) as file:
        file.write(content)


@contextmanager
def _replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A regular file is written beside its place and renamed. The name's ending, such as `.gz`, sets the packing."""
    old, standard = _status(path, sys.stdout), _status("-", sys.stdout)
    if path == "-" or (old and (not stat.S_ISREG(old.st_mode) or (standard and os.path.samestat(old, standard)))):
        with xopen(path, "ab", threads=0) as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".ordino-{os.urandom(4).hex()}.part{Path(path).suffix[:8]}")
    try:
        with partial.open("xb") as reserved:
            if old:
                shutil.copymode(target, partial)
            with xopen(partial, "wb", threads=0) as file:
                yield file
            os.fsync(reserved.fileno())
        partial.replace(target)
    except OSError as error:
        raise OrdinoError(f"cannot write {path}: {error.strerror}") from error
    finally:
        partial.unlink(missing_ok=True)


def cache_folder() -> Path:
    """The user's folder for what Ordino can fetch or build again."""
    import pooch

    return Path(pooch.os_cache("ordino"))


def cached(address: str) -> Path:
    """Where `download` keeps the file from this address, whether or not it is there yet."""
    import pooch

    return Path(cache_folder(), "downloads", pooch.utils.unique_file_name(address))


def download(
    address: str,
    progress: Progress = silent,
    check: Callable[[Path], object] | None = None,
    limit: int = MAX_DOWNLOAD_BYTES,
) -> Path:
    """The file from this address, fetched unless it is in the cache. It is kept only if it is whole and passes `check`.

    `check` raises `InputError` to reject a file. Any failure is an `OrdinoError`, with the reason as its `__cause__`.
    """
    import pooch

    def fetch(url: str, partial: str, owner: object) -> None:
        meter = _Meter(Path(partial), progress, limit)
        pooch.HTTPDownloader(progressbar=meter, chunk_size=_CHUNK, timeout=TIMEOUT)(url, partial, owner)
        if check:
            check(Path(partial))

    pooch.get_logger().setLevel("WARNING")
    target = cached(address)
    try:
        return Path(pooch.retrieve(address, None, target.name, target.parent, downloader=fetch))
    except (OSError, InputError) as error:
        raise OrdinoError(f"cannot download {address}: {_reason(error)}") from error


def _reason(error: Exception) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answers {response.status_code} {response.reason}"
    if isinstance(error, InputError):
        return str(error)
    return getattr(error, "strerror", None) or "the connection failed or broke off"


@dataclass
class _Meter:
    """The progress bar that pooch asks for."""

    file: Path
    progress: Progress
    limit: int
    total: int = 0

    def update(self, step: int) -> None:
        if (size := self.file.stat().st_size) > self.limit:
            raise InputError(f"it is larger than {_megabytes(self.limit)}")
        self.progress(f"Downloading: {size / 1e6:.1f} MB", min(1, size / self.total) if self.total else 0)

    def reset(self) -> None:
        """Nothing is drawn, so there is nothing to reset or close."""

    close = reset
