"""Where a model's training sentences come from: the model itself, `ORDINO_TREEBANKS`, a download, or someone's files.

Only a bundled model's name and addresses are trusted. Another model's card can make the server open nothing.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from http.client import HTTPException
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from urllib.request import urlopen
from weakref import WeakKeyDictionary

from engine.errors import InputError, OrdinoError
from engine.models import Model, bundled_names, load_model
from engine.ordering.treebank import Treebank
from engine.progress import Progress, portion, silent
from engine.ud.reading import read
from engine.ud.sentence import Refusal, Sentence

MAX_DOWNLOAD_BYTES = 100 << 20
TIMEOUT = 30
"""Seconds of silence after which a download is given up."""
_CHUNK = 1 << 18
_KEPT = 3
"""How many bundled models' sentences stay in memory."""

_OWN: WeakKeyDictionary[Model, Treebank] = WeakKeyDictionary()
_READING = Lock()


def is_bundled(model: Model) -> bool:
    return model.name in bundled_names() and load_model(model.name) is model


def training_sentences(model: Model) -> Treebank | None:
    """The sentences, if they can be had without asking anyone. Raises `InputError` if a file there has none of them."""
    if model.sentences:
        return _OWN.get(model) or _OWN.setdefault(model, Treebank(model.sentences))
    if not is_bundled(model):
        return None
    folder = os.environ.get("ORDINO_TREEBANKS")
    local = [[Path(folder, model.name, name)] for name in ("train.conllu.gz", "train.conllu") if folder]
    for paths in [*local, [_cached(address) for address in model.card.downloads]]:
        if paths and all(path.is_file() for path in paths):
            with _READING:  # a class that clicks at once waits for one reading
                return _read_files(model, tuple(paths))
    return None


@lru_cache(maxsize=_KEPT)
def _read_files(model: Model, paths: tuple[Path, ...]) -> Treebank:
    return select(model, chain.from_iterable(map(read, paths)))


def select(model: Model, sentences: Iterable[Sentence | Refusal]) -> Treebank:
    """Keep those that the model was trained on: a source file may hold its dev and test sentences too."""
    known = [
        replace(each, rows=(), comments=())
        for each in sentences
        if isinstance(each, Sentence) and each.reference and model.trained_on(each.tree)
    ]
    if not known:
        raise InputError(f"it holds none of the sentences that the model {model.name} was trained on")
    # A short tree may recur outside the training data, so IDs decide, unless the file has lost them.
    named = list(_named(known, Counter(model.card.sentence_ids)))
    return Treebank(named if 2 * len(named) >= min(len(known), model.card.sentences) else known)


def _named(sentences: Iterable[Sentence], ids: Counter[str]) -> Iterator[Sentence]:
    for sentence in sentences:
        ids[sentence.sent_id] -= 1
        if ids[sentence.sent_id] >= 0:
            yield sentence


def _cached(address: str) -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "ordino", "treebanks")
    return folder / f"{blake2b(address.encode(), digest_size=8).hexdigest()}.conllu"


def download(model: Model, progress: Progress = silent) -> None:
    """Fetch a bundled model's source files into the cache. A file is kept only if it is whole and the right one."""
    if not (is_bundled(model) and (addresses := model.card.downloads)):
        raise OrdinoError("only a bundled model's treebank can be downloaded")
    for number, address in enumerate(addresses):
        if (target := _cached(address)).is_file():
            continue
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=target.parent) as folder:
                partial = Path(folder, target.name)
                _fetch(address, partial, portion(progress, number / len(addresses), (number + 1) / len(addresses)))
                if not _has_training_sentence(model, partial):
                    raise InputError("it is not this model's treebank")
                partial.replace(target)
        except (OSError, HTTPException, InputError) as error:
            raise OrdinoError(
                f"cannot download {address}: {getattr(error, 'reason', error)}. Try again, or fetch the file yourself "
                "and upload it"
            ) from error


def _has_training_sentence(model: Model, path: Path) -> bool:
    try:
        return any(isinstance(each, Sentence) and model.trained_on(each.tree) for each in read(path))
    except InputError:  # a network's log-in page, perhaps
        return False


def _fetch(address: str, path: Path, progress: Progress) -> None:
    with urlopen(address, timeout=TIMEOUT) as response, path.open("wb") as file:
        promised = response.length or 0
        while chunk := response.read(_CHUNK):
            file.write(chunk)
            if file.tell() > MAX_DOWNLOAD_BYTES:
                raise InputError(f"it is larger than {MAX_DOWNLOAD_BYTES >> 20} MB")
            progress(f"Downloading: {file.tell() / 1e6:.1f} MB", file.tell() / promised if promised else 0)
        if file.tell() < promised:
            raise InputError("the connection broke off")
