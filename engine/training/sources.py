"""Where a model's training sentences come from: the model itself, `ORDINO_TREEBANKS`, a download, or someone's files.

Only a bundled model's name and addresses are trusted. Another model's card can make the server open nothing.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock
from weakref import WeakKeyDictionary
from zlib import crc32

from engine import files
from engine.errors import InputError, OrdinoError
from engine.learning.corpus import borrow_features
from engine.models import Model, bundled_model, bundled_names
from engine.models.memory import fingerprint
from engine.ordering.treebank import Treebank
from engine.progress import Progress, portion, silent
from engine.training import cache
from engine.training.bundled import SOURCES, data_file
from engine.training.model import ordered
from engine.ud.reading import read
from engine.ud.reading.valid import read_valid
from engine.ud.sentence import Refusal, Sentence

MAX_DOWNLOAD_BYTES = 100 << 20
_KEPT = 3
"""How many bundled models' sentences stay in memory."""

_OWN: WeakKeyDictionary[Model, Treebank] = WeakKeyDictionary()
_READING = Lock()


def is_bundled(model: Model) -> bool:
    return model.name in bundled_names() and bundled_model(model.name) is model


def _sources(model: Model) -> Iterator[tuple[Path | None, Sequence[str]]]:
    """For each source of a bundled model, its file on this machine if there is one, and its addresses."""
    for source in SOURCES[model.name]["files"] if is_bundled(model) else ():
        path = data_file(source["path"]) if os.environ.get("ORDINO_TREEBANKS") else None
        yield path if path and path.is_file() else None, source.get("downloads", ())


def _at_hand(model: Model) -> tuple[Path, ...]:
    """The files that may hold a bundled model's sentences, the likeliest first."""
    paths = [each for path, addresses in _sources(model) for each in ([path] if path else map(files.cached, addresses))]
    if is_bundled(model) and (folder := os.environ.get("ORDINO_TREEBANKS")):
        paths += (Path(folder, model.name, name) for name in ("train.conllu.gz", "train.conllu"))
    return tuple(path for path in dict.fromkeys(paths) if path.is_file())


def downloadable(model: Model) -> list[str]:
    """The addresses of a bundled model's files that are not at hand."""
    wanted = (address for path, addresses in _sources(model) if not path for address in addresses)
    return [address for address in wanted if not files.cached(address).is_file()]


def training_sentences(model: Model) -> Treebank | None:
    """Those of the sentences that can be had without asking anyone. Raises `InputError` if the files have none."""
    if "sentences" in model.parts:
        return _OWN.get(model) or _OWN.setdefault(model, Treebank(model.sentences))
    if not (paths := _at_hand(model)):
        return None
    with _READING:  # a class that clicks at once waits for one reading
        return _opened(model, tuple((path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=_KEPT)
def _opened(model: Model, stamps: tuple[tuple[Path, int, int], ...]) -> Treebank:
    entry = cache.entry(crc32(model.to_bytes()), stamps)
    if (sentences := cache.kept(entry)) is None:
        sentences = _prepared(model, (_read(path) for path, _, _ in stamps))
        cache.keep(entry, sentences)
    return Treebank(sentences)


def _read(path: Path) -> tuple[Sentence, ...]:
    with files.naming(path):
        return ordered(read_valid(path) or read(path))


def select(model: Model, uploads: Iterable[Iterable[Sentence | Refusal]]) -> Treebank:
    """The training sentences in someone's files, with those that are at hand. Nothing of this is kept."""
    given = [ordered(upload) for upload in uploads]
    if not any(_trained_on(model, each) for each in given):
        raise _foreign(model)
    return Treebank(_prepared(model, [*map(_read, _at_hand(model)), *given]))


def _foreign(model: Model) -> InputError:
    return InputError(f"it is not a file that the model {model.name} was trained on")


def _trained_on(model: Model, sentences: Sequence[Sentence]) -> list[tuple[int, Sentence]]:
    """A file's training sentences. Each has a doubt: how many of its neighbours are none, plus 1 in a mixed file.

    A short tree may recur outside the training data, so a file with only a few known trees has none. Where the model
    knows its sentences' IDs, and the file has kept them, they decide.
    """
    known = [model.trained_on(each.tree) for each in sentences]
    if 2 * sum(known) < min(len(known), model.card.sentences):
        return []
    if not all(known):
        ids = set(model.card.sentence_ids)
        named = [tree and each.sent_id in ids for tree, each in zip(known, sentences, strict=True)]
        known = named if 2 * sum(named) >= sum(known) else known
    mixed = not all(known)
    return [
        (mixed + known[max(0, at - 2) : at + 3].count(False), each) for at, each in enumerate(sentences) if known[at]
    ]


def _prepared(model: Model, candidates: Iterable[Sequence[Sentence]]) -> Sequence[Sentence]:
    """The training sentences in these files, each once, as training saw them."""
    found: list[tuple[int, Sentence]] = []
    earlier: set[tuple[str, int]] = set()
    for number, sentences in enumerate(candidates):
        named = {sent_id for sent_id, _ in earlier}
        new = [
            (doubt, replace(each, source=str(number), rows=(), comments=()))
            for doubt, each in _trained_on(model, sentences)
            if each.sent_id not in named or (each.sent_id, fingerprint(each.tree)) not in earlier
        ]
        found += new
        if sum(not doubt for doubt, _ in found) >= model.card.sentences:
            break
        earlier.update((each.sent_id, fingerprint(each.tree)) for _, each in new)
    if not found:
        raise _foreign(model)
    return borrow_features(_without_surplus(found, len(found) - model.card.sentences))


def _without_surplus(found: Sequence[tuple[int, Sentence]], surplus: int) -> list[Sentence]:
    """Where there are more sentences than were trained on, drop the most doubtful of those whose trees recur."""
    prints = [fingerprint(each.tree) for _, each in found] if surplus > 0 else []
    copies, dropped = Counter(prints), set[int]()
    for at in sorted(range(len(prints)), key=lambda at: (found[at][0], at), reverse=True):
        if copies[prints[at]] > 1 and len(dropped) < surplus:
            copies[prints[at]] -= 1
            dropped.add(at)
    return [each for at, (_, each) in enumerate(found) if at not in dropped]


def download(model: Model, progress: Progress = silent) -> None:
    """Fetch a bundled model's missing files into the cache. A file is kept only if it is whole and the right one."""
    if not is_bundled(model):
        raise OrdinoError("only a bundled model's treebank can be downloaded")

    def check(path: Path) -> None:
        try:
            if any(isinstance(each, Sentence) and model.trained_on(each.tree) for each in read(path)):
                return
        except InputError:  # a network's log-in page, perhaps
            pass
        raise InputError("it is not this model's treebank")

    addresses = downloadable(model)
    for number, address in enumerate(addresses):
        share = portion(progress, number / len(addresses), (number + 1) / len(addresses))
        try:
            files.download(address, share, check, MAX_DOWNLOAD_BYTES)
        except OrdinoError as error:
            raise OrdinoError(f"{error}. Try again, or fetch the file yourself and upload it") from error
