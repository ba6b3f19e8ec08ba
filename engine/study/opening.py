"""Opening a treebank's files. One that a bundled model was trained on is public, and opens from the cache next time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from hashlib import file_digest
from pathlib import Path

from engine.models import best_model
from engine.training import cache
from engine.training.releases import Release
from engine.ud.sentence import Refusal, Sentence

Read = Callable[[], Iterable[Sentence | Refusal]]


def _through_cache(entry: Path, read: Read, is_public: Callable[[Sequence[Sentence]], bool]) -> list[Sentence]:
    """A file with a fault is read anew each time, so that the fault is reported each time."""
    if (sentences := cache.kept(entry)) is None:
        items = list(read())
        sentences = [replace(each, rows=()) for each in items if isinstance(each, Sentence) and each.reference]
        if len(sentences) == len(items) and is_public(sentences):
            cache.keep(entry, sentences)
    return sentences


def _is_bundled(sentences: Sequence[Sentence]) -> bool:
    model = best_model([each.tree for each in sentences[:50]])
    return all(model.trained_on(each.tree) for each in sentences)


def open_file(path: Path, layout: str | None, read: Read) -> list[Sentence]:
    """The ordered sentences of a regular file, which `read` reads unless they are in the cache."""
    with path.open("rb") as file:
        digest = file_digest(file, "blake2b").hexdigest()
    return _through_cache(cache.entry(digest, str(path), layout), read, _is_bundled)


def open_release(release: Release, read: Read) -> list[Sentence]:
    """The same for all the files of a treebank that has been downloaded."""
    return _through_cache(cache.entry(release.address), read, lambda _: True)
