r"""Read CoNLL-U as people bring it, one sentence at a time.

What has only one reading is repaired, with a notice. Any other fault refuses its own sentence and no other.

>>> reading = read_text("1 _ John PROPN _ _ 2 nsubj _ _\n2 _ sleep VERB _ _ 0 root _ _\n\n1 _ go VERB _ _ 7 root _ _")
>>> first, second = reading
>>> reading.layout, [word.lemma for word in first.tree.words]
('typed', ['sleep', 'John'])
>>> print(second.error)
line 4: HEAD 7, but the sentence has 1 word
"""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import PurePath
from typing import NamedTuple, get_args

from engine.errors import InputError
from engine.files import Source, name_of, read_bytes
from engine.ud.reading.blocks import read_blocks
from engine.ud.reading.cells import Splitter
from engine.ud.reading.layout import Conventions, Origin, build_sentence
from engine.ud.reading.lines import read_lines
from engine.ud.reading.rows import Table, read_table
from engine.ud.sentence import Layout, Notice, Refusal, Sentence

LAYOUT_SAMPLE = 200
"""How many sentences decide a file's layout."""
MAX_UPLOAD_BYTES = 50 << 20
MAX_UPLOAD_LINES = 2_000_000


class _Entry(NamedTuple):
    number: int
    sent_id: str
    line: int | None
    content: Table | Refusal


class Reading:
    """A file's sentences and refusals, in order. Like an open file, it can be gone through once.

    A file that gives nothing at all raises `InputError` here. If reading breaks off later, in a gzip file that is cut
    short for instance, a last `Refusal` says so.
    """

    layout: Layout
    columns: tuple[str, ...]
    """The names of any columns beyond the usual ten."""
    enhanced: bool
    """Whether it has enhanced dependencies, in DEPS."""
    notices: tuple[Notice, ...]
    """About the file as a whole. A repair first needed after the opening sentences comes with its sentence."""

    def __init__(self, lines: Iterable[str], layout: Layout | None = None, name: str = "") -> None:
        if layout not in (None, *get_args(Layout)):
            raise InputError(f"the layout is one of {', '.join(get_args(Layout))}, not {layout!r}")
        self.name = name
        self._splitter = Splitter()
        self._reported = 0
        entries = self._read_entries(lines)
        sample = list(islice(entries, LAYOUT_SAMPLE))
        if not sample:
            raise InputError("the file holds no sentence")
        tables = [entry.content for entry in sample if isinstance(entry.content, Table)]
        self._conventions = Conventions.of(tables, layout)
        opening = [self._build(entry) for entry in sample]
        self.layout = self._conventions.layout
        self.columns = tuple({name: None for table in tables for name, _ in table.words[0].extra})
        self.enhanced = any(row.deps != "_" for table in tables for row in table.words)
        self.notices = self._new_repairs()
        self._items = chain(opening, map(self._build_later, entries))

    def __iter__(self) -> Iterator[Sentence | Refusal]:
        return self

    def __next__(self) -> Sentence | Refusal:
        return next(self._items)

    def _read_entries(self, lines: Iterable[str]) -> Iterator[_Entry]:
        number = 0
        try:
            for number, block in enumerate(read_blocks(lines, self._splitter), start=1):
                sent_id = block.sent_id or str(number)
                content: Table | Refusal
                try:
                    content = read_table(block, self._splitter.repairs)
                except InputError as error:
                    content = Refusal(number, sent_id, error.with_traceback(None), block.comments)
                yield _Entry(number, sent_id, block.start, content)
        except InputError as error:
            if not number:
                raise
            stop = InputError(f"{error.message}; reading stops here", error.line)
            yield _Entry(number + 1, "", None, Refusal(number + 1, str(number + 1), stop, breaks_off=True))

    def _build(self, entry: _Entry) -> Sentence | Refusal:
        if isinstance(entry.content, Refusal):
            return entry.content
        try:
            return build_sentence(
                entry.content, self._conventions, self._splitter.repairs, Origin(*entry[:3], self.name)
            )
        except InputError as error:
            return Refusal(entry.number, entry.sent_id, error.with_traceback(None), tuple(entry.content.comments))

    def _build_later(self, entry: _Entry) -> Sentence | Refusal:
        item = self._build(entry)
        if isinstance(item, Sentence) and (repairs := self._new_repairs()):
            return replace(item, notices=repairs + item.notices)
        return item

    def _new_repairs(self) -> tuple[Notice, ...]:
        repairs = list(self._splitter.repairs.items())[self._reported :]
        self._reported += len(repairs)
        repairs.sort(key=lambda repair: repair[1])
        return tuple(Notice(f"{message} (reported once)", line) for message, line in repairs)


def read(source: Source, layout: Layout | None = None) -> Reading:
    """Stream a file of any size from a path or a binary stream, compressed or not."""
    return Reading(read_lines(source), layout, PurePath(name_of(source)).name)


def read_text(text: str, layout: Layout | None = None) -> Reading:
    """Read CoNLL-U from a string."""
    if not isinstance(text, str):
        raise InputError(f"pass CoNLL-U as a string, not {type(text).__name__}; read(path) opens a file")
    return read(io.BytesIO(text.encode(errors="surrogatepass")), layout)


def read_upload(upload: bytes, layout: Layout | None = None, name: str = "") -> Reading:
    """Read a visitor's file, compressed or not; one past the limits is refused at once."""
    unpack(upload)
    return Reading(read_lines(io.BytesIO(upload)), layout, name)


def unpack(upload: bytes) -> bytes:
    """The content of an upload, if it is within the limits."""
    return read_whole(io.BytesIO(upload))


def read_whole(source: Source) -> bytes:
    """The unpacked content of a file that has to stay in memory, which therefore has the limits of an upload."""
    content = read_bytes(source, MAX_UPLOAD_BYTES)
    if count_lines(content) > MAX_UPLOAD_LINES:
        raise InputError(f"the file has more lines than the limit of {MAX_UPLOAD_LINES:,}")
    return content


def count_lines(content: bytes) -> int:
    """How many lines an unpacked file has, whichever line ends it uses."""
    return max(content.count(b"\n"), content.count(b"\r")) + 1
