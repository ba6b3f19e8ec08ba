"""The model file: a zip of JSON and plain arrays, never pickle. `docs/model-file.md` describes it."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from math import prod
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import ModelError
from engine.models.card import FORMAT_VERSION, Card
from engine.sections.parts import reading
from engine.sections.section import Section

MAX_UNPACKED = 500 << 20
QUICK, SMALLEST = 6, 9
"""Levels of compression. The second saves 4% of the size, and takes nine times as long."""
_FORMAT = "ordino-model"
_HEADER = Lock()
"""NumPy reads a header with `ast`, which in Python 3.11 can fail when two threads use it at once."""


def pack(card: Card, sections: Mapping[str, Section], compress: bool = True, level: int = QUICK) -> bytes:
    """Write a model file. The same model always gives the same bytes."""
    listing = {name: {"version": each.version, "arrays": list(each.arrays)} for name, each in sections.items()}
    members = {
        "manifest.json": _json({"format": _FORMAT, "format_version": FORMAT_VERSION, "sections": listing}),
        "card.json": _json(card.to_json()),
    }
    for name, section in sections.items():
        members[f"{name}/data.json"] = _json(section.data)
        for key, array in section.arrays.items():
            np.save(stream := io.BytesIO(), np.ascontiguousarray(array), allow_pickle=False)
            members[f"{name}/{key}.npy"] = stream.getvalue()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(
                zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED, level
            )
    return packed.getvalue()


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


class Archive(Mapping[str, Section]):
    """An opened model file. Its sections are unpacked when asked for."""

    def __init__(self, content: bytes, path: str = "") -> None:
        self.content, self.path = content, path
        with self._naming():
            self._open(content)

    @contextmanager
    def _naming(self) -> Iterator[None]:
        try:
            yield
        except ModelError as error:
            raise ModelError(f"{self.path}: {error}" if self.path else str(error)) from error

    def _open(self, content: bytes) -> None:
        if not content.startswith(b"PK\x03\x04"):
            raise ModelError("this is not an Ordino model file; `ordino train` makes one")
        with reading("table of contents"):
            if not zipfile.is_zipfile(io.BytesIO(content)):
                raise ModelError("the model file is cut short or damaged; copy or download it again")
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        if (size := sum(member.file_size for member in self._zip.infolist())) > MAX_UNPACKED:
            raise ModelError(f"the model file is too large: {size >> 20:,} MB unpacked, and the limit is 500 MB")
        with reading("manifest"):
            manifest = json.loads(self._read("manifest.json")) if "manifest.json" in self._zip.namelist() else None
            if not isinstance(manifest, dict) or manifest.get("format") != _FORMAT:
                raise ModelError("this zip file is not an Ordino model; `ordino train` makes one")
            if manifest["format_version"] > FORMAT_VERSION:
                raise ModelError(
                    f"the model file has format version {manifest['format_version']}, from a newer Ordino; "
                    f"this one reads up to version {FORMAT_VERSION}. Upgrade Ordino"
                )
            self._listing = dict(manifest["sections"])
        with reading("card"):
            self.card = Card.from_json(json.loads(self._read("card.json")))

    def __iter__(self) -> Iterator[str]:
        return iter(self._listing)

    def __len__(self) -> int:
        return len(self._listing)

    def __contains__(self, name: object) -> bool:
        return name in self._listing

    def __getitem__(self, name: str) -> Section:
        entry = self._listing[name]
        with self._naming(), reading(f"section {name}"):
            with ThreadPoolExecutor(2) as pool:  # decompression lets other threads run
                unpacked = pool.map(self._array, [f"{name}/{key}.npy" for key in entry["arrays"]])
                arrays = dict(zip(entry["arrays"], unpacked, strict=True))
            return Section(int(entry["version"]), json.loads(self._read(f"{name}/data.json")), arrays)

    def _read(self, name: str) -> bytes:
        """Unpack a member in small steps, since the size that it declares may be false."""
        with self._zip.open(name) as member:
            return b"".join(iter(lambda: member.read(1 << 18), b""))

    def _array(self, name: str) -> NDArray[Any]:
        """Read an array without allocating on the word of its header. It is read-only."""
        stream = io.BytesIO(content := self._read(name))
        np.lib.format.read_magic(stream)
        with _HEADER:
            shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
        if dtype.kind not in "biuf":
            raise ValueError(f"{name} is not numeric")
        return np.frombuffer(content, dtype, prod(shape), stream.tell()).reshape(shape)
