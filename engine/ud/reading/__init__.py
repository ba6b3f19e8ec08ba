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
from typing import NamedTuple, get_args

from engine.errors import InputError
from engine.ud.reading.blocks import read_blocks
from engine.ud.reading.cells import Splitter
from engine.ud.reading.layout import Conventions, build_sentence
from engine.ud.reading.lines import Source, read_lines, unpack
from engine.ud.reading.rows import Table, read_table
from engine.ud.sentence import Layout, Notice, Refusal, Sentence

LAYOUT_SAMPLE = 200
"""How many sentences decide a file's layout."""


class _Entry(NamedTuple):
    number: int
    sent_id: str
    line: int | None
    content: Table | InputError


class Reading:
    """A file's sentences and refusals, in order. Like an open file, it can be gone through once.

    A file that gives nothing at all raises `InputError` here. If reading breaks off later, at a byte that is not
    UTF-8 for instance, a last `Refusal` says so.
    """

    layout: Layout
    columns: tuple[str, ...]
    """The names of any columns beyond the usual ten."""
    notices: tuple[Notice, ...]
    """About the file as a whole. A repair first needed after the opening sentences comes with its sentence."""

    def __init__(self, lines: Iterable[str], layout: Layout | None = None) -> None:
        if layout not in (None, *get_args(Layout)):
            raise InputError(f"the layout is one of {', '.join(get_args(Layout))}, not {layout!r}")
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
        self.notices = self._new_habits()
        if not self._conventions.lemmatized:
            message = (
                "the file has no lemmas, so its forms are ordered and not inflected; "
                "if column 2 holds lemmas, choose the layout sr19 (--layout sr19)"
            )
            self.notices += (Notice(message),)
        self._items = chain(opening, map(self._build_later, entries))

    def __iter__(self) -> Iterator[Sentence | Refusal]:
        return self

    def __next__(self) -> Sentence | Refusal:
        return next(self._items)

    def _read_entries(self, lines: Iterable[str]) -> Iterator[_Entry]:
        number = 0
        try:
            for number, block in enumerate(read_blocks(lines, self._splitter), start=1):
                content: Table | InputError
                try:
                    content = read_table(block, self._splitter.habits)
                except InputError as error:
                    content = error.with_traceback(None)
                yield _Entry(number, block.sent_id or str(number), block.start, content)
        except InputError as error:
            if not number:
                raise
            stop = InputError(f"{error.message}; reading stops here", error.line)
            yield _Entry(number + 1, str(number + 1), error.line, stop)

    def _build(self, entry: _Entry) -> Sentence | Refusal:
        if isinstance(entry.content, InputError):
            return Refusal(entry.number, entry.sent_id, entry.content)
        try:
            sentence = build_sentence(entry.content, self._conventions, self._splitter.habits)
        except InputError as error:
            return Refusal(entry.number, entry.sent_id, error.with_traceback(None))
        return replace(sentence, number=entry.number, sent_id=entry.sent_id, line=entry.line)

    def _build_later(self, entry: _Entry) -> Sentence | Refusal:
        item = self._build(entry)
        if isinstance(item, Sentence) and (habits := self._new_habits()):
            return replace(item, notices=habits + item.notices)
        return item

    def _new_habits(self) -> tuple[Notice, ...]:
        habits = list(self._splitter.habits.items())[self._reported :]
        self._reported += len(habits)
        habits.sort(key=lambda habit: habit[1])
        return tuple(Notice(f"{message} (reported once)", line) for message, line in habits)


def read(source: Source, layout: Layout | None = None) -> Reading:
    """Stream a file of any size from a path or a binary stream, gzipped or not."""
    return Reading(read_lines(source), layout)


def read_text(text: str, layout: Layout | None = None) -> Reading:
    """Read CoNLL-U from a string."""
    return read(io.BytesIO(text.encode(errors="surrogatepass")), layout)


def read_upload(upload: bytes, layout: Layout | None = None) -> Reading:
    """Read a visitor's file, gzipped or not; one over the size limit is refused at once."""
    return read(io.BytesIO(unpack(upload)), layout)
