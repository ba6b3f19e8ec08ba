"""Public treebanks that have been read once, kept on disk as plain arrays and JSON, which open many times faster.

Only what anyone can download is kept here. A file that cannot be written or read back is as good as none.
"""

import io
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import chain, count, pairwise, repeat
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine import files
from engine.errors import OrdinoError
from engine.ud.sentence import Reference, Sentence, Token
from engine.ud.tree import Tree, Word
from engine.version import __version__

T = TypeVar("T")

_FORMAT = 1
_KEPT = 24
"""When there are more treebanks than this, the oldest go."""


def entry(*parts: object) -> Path:
    """The place for a treebank that depends on nothing but these things."""
    digest = blake2b(repr((__version__, _FORMAT, parts)).encode(), digest_size=16).hexdigest()
    return files.cache_folder() / "treebanks" / f"{digest}.npz"


def _numbered(items: Iterable[T]) -> tuple[list[T], NDArray[np.int32]]:
    """The distinct items, and the number of each item among them."""
    seen: dict[T, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(seen.__getitem__, items), np.int32)
    return list(seen), numbers


def keep(path: Path, sentences: Sequence[Sentence]) -> None:
    """Store what studies and counts need of sentences that have a reference order."""
    references = [each.reference for each in sentences if each.reference]
    words, word_numbers = _numbered(chain.from_iterable(each.tree.words for each in sentences))
    cells, cell_numbers = _numbered(chain.from_iterable(words))
    forms, form_numbers = _numbered(chain.from_iterable(each.forms for each in references))
    tokens, token_numbers = _numbered(chain.from_iterable(each.tokens for each in references))
    details = [
        (s.number, s.sent_id, s.line, s.lemmatized, s.source, s.borrowed, r.spaced, r.contracted)
        for s, r in zip(sentences, references, strict=True)
    ]
    np.savez(
        stream := io.BytesIO(),
        texts=np.frombuffer(json.dumps([cells, forms, tokens, details]).encode(), np.uint8),
        sizes=np.array([(len(each.order), len(each.forms), len(each.tokens)) for each in references], np.int32),
        cells=cell_numbers,
        words=word_numbers,
        forms=form_numbers,
        tokens=token_numbers,
        ids=np.fromiter(chain.from_iterable(each.ids for each in sentences), np.int16),
        orders=np.fromiter(chain.from_iterable(each.order for each in references), np.int16),
    )
    with suppress(OSError, OrdinoError):
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write_bytes(path, stream.getvalue())
        for old in sorted(path.parent.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-_KEPT]:
            old.unlink()


def kept(path: Path) -> Sequence[Sentence] | None:
    """The sentences that `keep` stored, if they are there and whole."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return _sentences(arrays)
    except Exception:  # numpy, zipfile and json each have their own errors for a damaged file
        return None


def _sentences(arrays: Any) -> list[Sentence]:
    cells, forms, tokens, details = json.loads(arrays["texts"].tobytes())
    bounds = np.vstack([[0, 0, 0], arrays["sizes"].cumsum(axis=0)]).T.tolist()

    def looked_up(values: Iterable[object], name: str) -> list[Any]:
        return list(np.fromiter(values, object)[arrays[name]].tolist())

    def cut(values: Sequence[T], kind: int) -> list[tuple[T, ...]]:
        return [tuple(values[start:end]) for start, end in pairwise(bounds[kind])]

    fields = zip(*[iter(looked_up(cells, "cells"))] * len(Word._fields), strict=True)
    columns = zip(
        cut(looked_up(map(tuple.__new__, repeat(Word), fields), "words"), 0),
        cut(arrays["ids"].tolist(), 0),
        cut(arrays["orders"].tolist(), 0),
        cut(looked_up(forms, "forms"), 1),
        cut(looked_up(map(tuple.__new__, repeat(Token), tokens), "tokens"), 2),
        details,
        strict=True,
    )
    return [
        Sentence(
            Tree.canonical(words),
            ids,
            number,
            sent_id,
            line,
            Reference(order, written, spelt, *conventions),
            lemmatized,
            source=source,
            borrowed=borrowed,
        )
        for words, ids, order, written, spelt, (
            number,
            sent_id,
            line,
            lemmatized,
            source,
            borrowed,
            *conventions,
        ) in columns
    ]
