"""Opening a treebank's files quickly: from the cache, or by the reader's fast path, or else by the full reader.

Only public treebanks enter the cache: those that were downloaded, and those that a bundled model was trained on.
"""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import file_digest
from itertools import islice
from pathlib import Path

from engine.errors import InputError
from engine.files import Source
from engine.models import best_model
from engine.ordering.treebank import Treebank
from engine.training import cache
from engine.training.model import ordered
from engine.training.releases import Release
from engine.ud.reading import read, read_upload
from engine.ud.reading.valid import read_valid
from engine.ud.sentence import Layout, Refusal, Sentence

Reader = Callable[[Source, Layout | None], Iterable[Sentence | Refusal]]
"""The full reader, perhaps with a way to report what it refuses."""

_FIRST_WORD = re.compile(rb"[\r\n]\W?1[^\w-]")


def _is_bundled(sentences: Sequence[Sentence]) -> bool:
    model = best_model([each.tree for each in sentences[:50]])
    return all(model.trained_on(each.tree) for each in sentences)


def open_file(path: Path, layout: Layout | None = None, reader: Reader = read) -> Sequence[Sentence]:
    """The ordered sentences of a file."""
    if layout not in (None, "ud") or not path.is_file():
        return ordered(reader(path, layout))
    with path.open("rb") as file:
        entry = cache.entry(file_digest(file, "blake2b").hexdigest(), path.name)
    if sentences := cache.kept(entry):
        return sentences
    if (sentences := read_valid(path)) and _is_bundled(sentences):
        cache.keep(entry, sentences)
    return sentences or ordered(reader(path, layout))


def open_release(release: Release, reader: Reader = read) -> Sequence[Sentence]:
    """The sentences of all the files of a treebank that has been downloaded."""
    entry = cache.entry(release.address, release.size(release.all_files))
    if sentences := cache.kept(entry):
        return sentences
    items = [
        each
        for name in release.all_files
        for each in read_valid(release.open(name)) or reader(release.open(name), "ud")
    ]
    sentences = [replace(each, rows=()) for each in ordered(items)]
    if sentences and len(sentences) == len(items):  # a fault is to be reported each time
        cache.keep(entry, sentences)
    return sentences


@lru_cache(maxsize=2)
def release_in_memory(release: Release) -> Treebank:
    """For a server, whose visitors share it. It has the size limit of an upload."""
    release.check_size(release.all_files)
    return Treebank(open_release(release))


def open_upload(content: bytes, most: int) -> tuple[Treebank, list[str]]:
    """A visitor's file, of which nothing is kept, and a notice for each sentence that was refused."""
    if sum(1 for _ in islice(_FIRST_WORD.finditer(content), most + 1)) > most:
        raise InputError(f"a page takes {most:,} sentences at most; the command line takes any number")
    items: list[Sentence | Refusal] = [*(read_valid(io.BytesIO(content)) or read_upload(content))]
    if not (sentences := [replace(each, rows=()) for each in ordered(items)]):
        raise InputError("no sentence has its word order; give a UD file")
    refusals = [each for each in items if isinstance(each, Refusal)]
    return Treebank(sentences), [f"{each.error} (sentence {each.sent_id} is left out)" for each in refusals]
