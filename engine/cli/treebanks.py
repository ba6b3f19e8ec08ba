"""The treebanks that `study`, `audit` and `sketch` are given: files, folders, bundled models' data, or UD by name."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from engine.cli.arguments import add_layout
from engine.cli.common import Input, notify
from engine.cli.release import add_release, downloaded
from engine.errors import OrdinoError
from engine.files import Source
from engine.models import bundled_model, bundled_names
from engine.ordering.treebank import Treebank
from engine.study.opening import open_file, open_release
from engine.training.model import ordered
from engine.training.releases import Release
from engine.training.sources import training_sentences
from engine.ud.sentence import Layout, Refusal, Sentence


def add_treebanks(command: ArgumentParser) -> None:
    purpose = "a CoNLL-U file, a folder of them, or a bundled model's name for its training data"
    command.add_argument("treebanks", nargs="*", metavar="TREEBANK", help=purpose)
    command.add_argument(
        "--ud", action="append", default=[], metavar="NAME", help="download a UD treebank, such as UD_Finnish-TDT"
    )
    add_release(command)
    add_layout(command)


class Treebanks:
    """The treebanks of one command, each opened in its turn. With `lines`, their words keep their line numbers."""

    def __init__(self, args: Namespace, lines: bool = False) -> None:
        if not args.treebanks and not args.ud:
            raise OrdinoError("name a treebank: a CoNLL-U file, a folder of them, or --ud NAME")
        self._args, self._lines = args, lines
        self._inputs: list[Input] = []

    def __iter__(self) -> Iterator[tuple[str, Sequence[Sentence]]]:
        for name in dict.fromkeys(self._args.treebanks):
            yield self._checked(name, self._open(name))
        for release in (downloaded(name, self._args.release) for name in dict.fromkeys(self._args.ud)):
            yield self._checked(str(release), self._open_release(release))

    def pooled(self) -> tuple[str, Treebank]:
        """All of them as one."""
        opened = dict(iter(self))
        return ", ".join(opened), Treebank(each for sentences in opened.values() for each in sentences)

    @property
    def status(self) -> int:
        return int(any(each.refused for each in self._inputs))

    def _checked(self, name: str, sentences: Sequence[Sentence]) -> tuple[str, Sequence[Sentence]]:
        if not sentences:
            raise OrdinoError(
                f"{name}: no sentence has its word order; give a UD file, or an SR'19 file with original_id"
            )
        return name, sentences

    def _read(self, source: Source, layout: Layout | None) -> Iterator[Sentence | Refusal]:
        self._inputs.append(given := Input(source, layout))
        unordered = 0
        for item in given:
            unordered += isinstance(item, Sentence) and not item.reference
            yield replace(item, source=given.name) if isinstance(item, Sentence) else item
        if unordered:
            notify(f"{given.name}: sentences left out for want of an original order: {unordered:,}")

    def _open(self, name: str) -> Sequence[Sentence]:
        path, layout = Path(name), self._args.layout
        if path.is_dir():
            if not (inside := sorted(each for each in path.glob("*.conllu*") if each.is_file())):
                raise OrdinoError(f"{name}: the folder has no .conllu file")
            return [sentence for each in inside for sentence in self._open(str(each))]
        if self._lines or name == "-":
            return ordered(self._read(name, layout))
        if name in bundled_names() and not path.exists():
            return _training_data(name)
        return open_file(path, layout, self._read)

    def _open_release(self, release: Release) -> Sequence[Sentence]:
        if self._lines:
            return ordered(item for name in release.all_files for item in self._read(release.open(name), "ud"))
        return open_release(release, self._read)


def _training_data(name: str) -> Sequence[Sentence]:
    model = bundled_model(name)
    if not (treebank := training_sentences(model)):
        raise OrdinoError(
            f"the training data of the model {name} is not here; set ORDINO_TREEBANKS, or download one of its "
            f"sources with --ud: {model.card.source}"
        )
    if len(treebank.sentences) < model.card.sentences:
        notify(f"{name}: {len(treebank.sentences):,} of the {model.card.sentences:,} training sentences are at hand")
    return treebank.sentences
