"""Files that a visitor brings, several at a time and within the size limit."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import NamedTuple

from engine import files
from engine.errors import InputError, OrdinoError
from engine.models import Model
from engine.models.fitting import SAMPLE
from engine.models.text import is_word_line, parse_lines
from engine.ud.reading import MAX_UPLOAD_BYTES, read_upload, unpack
from engine.ud.sentence import Layout, Notice, Refusal, Sentence
from engine.ud.tree import Tree

MAX_SENTENCES = 100_000
"""In all the files together. Each leaves a result or a message in the server's memory, however short it is."""
_FILES_SAMPLED = 10


class Upload(NamedTuple):
    """A file's name, and its content once unpacked."""

    name: str
    content: bytes

    def plain_text(self) -> str | None:
        """Its opening, if it is a `.txt` file of plain text. People save CoNLL-U under that name too."""
        if not self.name.lower().removesuffix(".gz").endswith(".txt") or _opening_trees(self.content):
            return None
        opening = list(islice(filter(str.strip, files.read_lines(io.BytesIO(self.content))), SAMPLE))
        return None if any(map(is_word_line, opening)) else " ".join(opening)


@dataclass(frozen=True)
class FileReport:
    """How a file was read, or why it could not be."""

    name: str
    layout: Layout | None = None
    columns: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    error: OrdinoError | None = None
    model: str = ""
    """The name on the card of the model that was chosen for it."""


@dataclass(frozen=True)
class Files:
    """What was uploaded or pasted."""

    uploads: Sequence[Upload]
    rejected: Sequence[FileReport]
    """Files past the size limit, or damaged."""
    samples: Mapping[str, Sequence[Tree]]
    """For each of the first few files, by name, enough trees to tell its language by."""

    @classmethod
    def of(cls, given: Sequence[tuple[str, bytes]]) -> "Files":
        """Unpack files as far as the size limit allows, which holds for all of them together."""
        uploads, rejected = [], []
        room = MAX_UPLOAD_BYTES
        for name, packed in given:
            try:
                content = unpack(packed)
                if len(content) > room:
                    raise InputError(f"together the files pass {MAX_UPLOAD_BYTES >> 20} MB; run this one on its own")
            except InputError as error:
                rejected.append(FileReport(name, error=error.with_traceback(None)))
                continue
            room -= len(content)
            uploads.append(Upload(name, content))
        return cls(uploads, rejected, {name: _opening_trees(content) for name, content in uploads[:_FILES_SAMPLED]})

    @property
    def sample(self) -> list[Tree]:
        return [tree for trees in self.samples.values() for tree in trees]

    @property
    def size(self) -> int:
        return sum(len(upload.content) for upload in self.uploads)


def _opening_trees(content: bytes) -> list[Tree]:
    try:
        opening = islice(read_upload(content), SAMPLE)
    except InputError:  # `open_all` reports it
        return []
    return [each.tree for each in opening if isinstance(each, Sentence)]


class Opened(NamedTuple):
    """A file that can be read."""

    upload: Upload
    columns: tuple[str, ...]
    enhanced: bool
    items: Iterator[Sentence | Refusal]
    model: Model | None


def open_all(
    uploads: Sequence[Upload],
    layout: Layout | None,
    report: Callable[[FileReport], None],
    choose: Callable[[Sequence[Tree]], Model] | None = None,
    choose_parser: Callable[[str], Model] | None = None,
) -> list[Opened]:
    """Report on every file, and return those that can be read. Reading past `MAX_SENTENCES` raises `InputError`.

    `choose` gives a file its model from its first trees, or refuses it. With `choose_parser`, which does the same from
    its first lines, a file may be plain text.
    """
    counter = count(1)

    def limited(items: Iterable[Sentence | Refusal]) -> Iterator[Sentence | Refusal]:
        for item in items:
            if next(counter) > MAX_SENTENCES:
                raise InputError(f"a page takes {MAX_SENTENCES:,} sentences at most; the command line takes any number")
            yield item

    opened = []
    for upload in uploads:
        try:
            if choose_parser and (text := upload.plain_text()):
                parsing = choose_parser(text)
                parsed = parse_lines(files.read_lines(io.BytesIO(upload.content)), parsing)
                opened.append(Opened(upload, (), False, limited(parsed), parsing))
                notice = Notice("plain text, so the trees are the parser's guesses")
                report(FileReport(upload.name, notices=(notice,), model=parsing.name))
                continue
            reading = read_upload(upload.content, layout, upload.name)
            opening = list(islice(reading, SAMPLE))
            model = choose([each.tree for each in opening if isinstance(each, Sentence)]) if choose else None
        except OrdinoError as error:
            report(FileReport(upload.name, error=error.with_traceback(None)))
        else:
            items = limited(chain(opening, reading))
            opened.append(Opened(upload, reading.columns, reading.enhanced, items, model))
            name = model.name if model else ""
            report(FileReport(upload.name, reading.layout, reading.columns, reading.notices, model=name))
    return opened
