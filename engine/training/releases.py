"""Any treebank of Universal Dependencies, by its name: one download of its repository, which is then kept."""

import io
import os
import re
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from engine import files
from engine.errors import InputError, OrdinoError
from engine.models import Card
from engine.progress import Progress, silent
from engine.ud.reading import MAX_UPLOAD_BYTES

DEFAULT_RELEASE = "r2.18"
ADDRESS = "https://github.com/UniversalDependencies"
"""`ORDINO_UD` may name a mirror in its place."""
MAX_UNPACKED_BYTES = 1 << 30
MAX_STORED_BYTES = 2 << 30

_NAME = re.compile(r"(?:.*/)?(?:UD[_ ])?([A-Za-z][A-Za-z_ ]{1,50})-(\w{1,40})(?:\.git)?/?", re.IGNORECASE | re.ASCII)
_TAG = re.compile(r"\w[\w.-]{0,60}", re.ASCII)
_MEMBER = re.compile(r"[^/]+/([^/]+-(train|dev|test)[^/]*\.conllu|README\.(?:md|txt)|LICENSE\.txt)")
_MAX_CREDIT_BYTES = 1 << 20
_SAMPLE = 5
"""A training file is a mere sample if the others are this many times as large."""


@dataclass(frozen=True)
class Release:
    """One treebank, as it was at one tag.

    >>> Release.named(" finnish-TDT", "2.16")
    Release(name='UD_Finnish-TDT', tag='r2.16')
    """

    name: str
    tag: str

    @classmethod
    def named(cls, name: str, tag: str | None = None) -> "Release":
        """Check a name and a tag as they were typed. Nothing is fetched."""
        if not (found := _NAME.fullmatch(name.strip()[:200])):
            raise OrdinoError(
                f"“{name[:60]}” is not the name of a UD treebank, such as UD_Finnish-TDT; "
                "universaldependencies.org lists them"
            )
        tag = re.sub(r"^v?(?=\d+\.\d+$)", "r", (tag or DEFAULT_RELEASE).strip())
        if not _TAG.fullmatch(tag):
            raise OrdinoError(f"“{tag[:60]}” is not the name of a release, such as {DEFAULT_RELEASE}")
        language = "_".join(part[:1].upper() + part[1:] for part in re.split("[_ ]+", found[1]))
        return cls(f"UD_{language}-{found[2]}", tag)

    def __str__(self) -> str:
        return f"{self.name} {self.tag}"

    @property
    def address(self) -> str:
        return f"{(os.environ.get('ORDINO_UD') or ADDRESS).rstrip('/')}/{self.name}/archive/{self.tag}.zip"

    @property
    def is_downloaded(self) -> bool:
        return files.cached(self.address).is_file()

    def download(self, progress: Progress = silent) -> None:
        """Fetch the treebank, unless it is in the cache. One without words is refused."""
        try:
            files.download(self.address, progress, _check)
        except OrdinoError as error:
            if getattr(getattr(error.__cause__, "response", None), "status_code", None) != 404:
                raise
            raise OrdinoError(
                f"there is no treebank {self.name} in the release {self.tag}; universaldependencies.org lists the "
                "names and each treebank's releases"
            ) from error
        self._check_words()

    def download_for_visitor(self, progress: Progress) -> None:
        """Visitors must not be able to fill a server's disk."""
        stored = sum(each.stat().st_size for each in files.cached(self.address).parent.glob("*"))
        if stored > MAX_STORED_BYTES and not self.is_downloaded:
            raise OrdinoError(
                f"this server has downloaded {MAX_STORED_BYTES >> 30} GB of treebanks, which is its limit; "
                "fetch the files yourself and upload them"
            )
        self.download(progress)

    @cached_property
    def _members(self) -> dict[str, zipfile.ZipInfo]:
        return _members(files.cached(self.address))

    def open(self, name: str) -> io.BytesIO:
        """One of the treebank's files."""
        with zipfile.ZipFile(files.cached(self.address)) as archive:
            stream = io.BytesIO(archive.read(self._members[name]))
        stream.name = name
        return stream

    def files_of(self, *splits: str) -> list[str]:
        """The names of the files of these splits. A large training file comes in several parts."""
        return [name for split in splits for name in sorted(self._members) if re.search(rf"-{split}\b.*conllu$", name)]

    @property
    def all_files(self) -> list[str]:
        return self.files_of("train", "dev", "test")

    def size(self, names: list[str]) -> int:
        """The bytes in these files."""
        return sum(self._members[name].file_size for name in names)

    def check_size(self, names: list[str]) -> None:
        """Refuse files that are too large for a page, as an upload would be."""
        if (size := self.size(names)) > MAX_UPLOAD_BYTES:
            raise OrdinoError(
                f"{self.name} has {size >> 20} MB, and a page takes {MAX_UPLOAD_BYTES >> 20}; "
                f"on the command line, --ud {self.name} takes any size"
            )

    def uploads(self, names: list[str]) -> list[tuple[str, bytes]]:
        """These files as if a visitor had brought them."""
        self.check_size(names)
        return [(name, self.open(name).getvalue()) for name in names]

    def _check_words(self) -> None:
        """Some treebanks may not publish their text, and have `_` for every word."""
        lines = islice(files.read_lines(self.open(self.all_files[-1])), 2000)
        if not any(line[:1].isdecimal() and line.split("\t")[1:2] != ["_"] for line in lines):
            raise OrdinoError(
                f"{self.name} comes without its words, for reasons of copyright. Its README says how to add them; "
                "then give Ordino the files that this makes"
            )

    def splits(self) -> tuple[list[str], list[str]]:
        """The files to train on, and those to tune on. Without a proper training file, all are trained on."""
        return (self.files_of("train"), self.files_of("dev")) if self._has_training_file else (self.all_files, [])

    @property
    def _has_training_file(self) -> bool:
        return _SAMPLE * self.size(self.files_of("train")) >= self.size(self.files_of("dev", "test"))

    def _text(self, *names: str) -> str:
        streams = (self.open(name) for name in names if name in self._members)
        return next((stream.read(_MAX_CREDIT_BYTES).decode(errors="replace").strip() for stream in streams), "")

    @cached_property
    def card(self) -> Card:
        """The source, licence and contributors, from the treebank's own README and LICENSE."""
        stated = dict(re.findall(r"^(License|Contributors): *(.*?)\s*$", self._text("README.md", "README.txt"), re.M))
        return Card(
            language=self.name.removeprefix("UD_").partition("-")[0].replace("_", " "),
            source=self.name,
            tag=self.tag,
            licence=stated.get("License", ""),
            licence_text=self._text("LICENSE.txt"),
            contributors=stated.get("Contributors", ""),
            note="" if self._has_training_file else "It has no full training file, so all its files are trained on.",
        )

    @property
    def credit(self) -> str:
        """One line to show wherever the treebank is used."""
        authors = f", by {self.card.contributors}" if self.card.contributors else ""
        return f"{self}{authors}. Licence: {self.card.licence or 'not stated; ask its authors'}."


def _members(path: Path) -> dict[str, zipfile.ZipInfo]:
    """The files of use in an archive's top folder, by name."""
    with zipfile.ZipFile(path) as archive:
        return {found[1]: each for each in archive.infolist() if (found := _MEMBER.fullmatch(each.filename))}


def _check(path: Path) -> None:
    try:
        members = _members(path)
        if not any(name.endswith(".conllu") for name in members):
            raise InputError("it holds no CoNLL-U file; the treebank may not be part of this release")
        if sum(each.file_size for each in members.values()) > MAX_UNPACKED_BYTES:
            raise InputError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 30} GB")
        with zipfile.ZipFile(path) as archive:
            for member in members.values():
                archive.read(member)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise InputError("it is not a treebank's archive, or it is damaged") from error
