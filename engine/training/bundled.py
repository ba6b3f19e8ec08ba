"""Rebuilding the bundled models. `engine/models/bundled/sources.json` lists the files that each learns from."""

import json
import os
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from engine.errors import ModelError
from engine.learning.corpus import Corpus
from engine.lexicon.table_reading import read_form_rows
from engine.models import Card, Model, load_model
from engine.models.archive import pack
from engine.models.catalogue import BUNDLED
from engine.progress import Progress, portion, silent
from engine.sections.registry import SECTIONS
from engine.training.model import assemble, ordered, train_sections
from engine.ud.reading import read

SOURCES: dict[str, Any] = json.loads((BUNDLED / "sources.json").read_text(encoding="utf-8"))
_WORDFREQ = {
    "source": "wordfreq",
    "tag": "3.1.1",
    "licence": "CC BY-SA 4.0",
    "credit": "Robyn Speer, from Wikipedia, OpenSubtitles, Google Books Ngrams, the Leeds Internet Corpus, ParaCrawl, "
    "Twitter and other texts, and from the freely available SUBTLEX lists of Marc Brysbaert and his colleagues",
}


def data_file(path: str) -> Path:
    """Find a file that `sources.json` names. Its paths start in the folder above `ORDINO_TREEBANKS`."""
    if not (folder := os.environ.get("ORDINO_TREEBANKS")):
        raise ModelError("set ORDINO_TREEBANKS to the folder of treebanks; see docs/model-file.md")
    top, _, rest = path.partition("/")
    return Path(folder, rest) if top == "treebanks" else Path(folder).resolve().parent / path


def bundled_corpus(name: str) -> Corpus:
    """What a bundled model is trained on."""
    entry = SOURCES[name]
    sentences = tuple(
        replace(sentence, source=file["source"], rows=())
        for file in entry["files"]
        for sentence in ordered(read(data_file(file["path"])))
    )
    paradigms = tuple(row for file in entry.get("tables", ()) for row in read_form_rows(data_file(file["path"]))[0])
    thinned = {file["source"]: file["order_weight"] for file in entry["files"] if "order_weight" in file}
    dev = ordered(read(data_file(f"{entry['splits']}/dev.conllu.gz")))
    frequencies = _frequencies(**entry["words"]) if "words" in entry else {}
    return Corpus(sentences=sentences, paradigms=paradigms, frequencies=frequencies, dev=dev, thinned=thinned)


def _frequencies(language: str, most: int) -> dict[str, float]:
    """The commonest words in the lists of the package wordfreq, which only this needs."""
    from wordfreq import get_frequency_dict

    words = ((word, share) for word, share in get_frequency_dict(language).items() if not any(map(str.isdigit, word)))
    return dict(islice(words, most))


def _beside(file: dict[str, Any], credit: str) -> Iterator[str]:
    """A treebank's LICENSE or CONTRIBUTORS, from beside its file."""
    if "path" not in file:
        return
    path = data_file(file["path"])
    start = "" if path.name == "train.conllu.gz" else path.name.removesuffix("conllu.gz")
    for each in sorted(path.parent.glob(f"{start}{credit}*.txt"), reverse=True):
        yield each.read_text(encoding="utf-8").strip()


def bundled_card(name: str) -> Card:
    """A bundled model's card, with the licence and the contributors of every source."""
    entry = SOURCES[name]
    files = entry["files"] + entry.get("tables", [])
    credited = [*files, _WORDFREQ] if "words" in entry else files

    def by_source(texts: list[str], separator: str) -> str:
        if len(set(texts)) == 1:
            return texts[0]
        return separator.join(f"{file['source']}: {text}" for file, text in zip(credited, texts, strict=True))

    return Card(
        name=name,
        language=entry["language"],
        source=", ".join(file["source"] for file in credited),
        tag=", ".join(dict.fromkeys(file["tag"] for file in credited)),
        downloads=tuple(address for file in files for address in file.get("downloads", ())),
        licence=by_source([file["licence"] for file in credited], "; "),
        licence_text=by_source(["\n\n".join(_beside(file, "LICENSE")) or file["licence"] for file in credited], "\n\n"),
        contributors=by_source(
            [file.get("credit") or "".join(_beside(file, "CONTRIBUTORS")) for file in credited], ". "
        ),
        note=entry.get("note", ""),
        files=tuple(Path(file["path"]).name for file in files),
        settings={"seed": 0, "position": False, "sentences_kept": False, "dev_held_out": False},
    )


def sections_named(patterns: Collection[str]) -> list[str]:
    """The sections to retrain: those named, `morphology` standing for all of its own, and those that need them."""
    if unknown := set(patterns) - {each for name in SECTIONS for each in (name, name.partition(".")[0])}:
        raise ModelError(f"there is no section {min(unknown)}; the sections are {', '.join(SECTIONS)}")
    chosen: list[str] = []
    for name, kind in SECTIONS.items():
        if not patterns or {name, name.partition(".")[0]} & set(patterns) or set(kind.needs) & set(chosen):
            chosen.append(name)
    return chosen


def rebuild(name: str, sections: Collection[str], target: Path, checkpoint: Path, progress: Progress = silent) -> Model:
    """Retrain some sections of the model at `target`, and keep the others.

    Each finished section is saved in `checkpoint`, and what that file holds already is not trained again.
    """
    sections = [each for each in sections if each not in SOURCES[name].get("without", ())]
    old = load_model(target).parts.sections if target.exists() else {}
    done = dict(load_model(checkpoint).parts.sections) if checkpoint.exists() else {}
    kept = {each: old[each] for each in old if each not in sections}
    card, corpus = bundled_card(name), bundled_corpus(name)
    missing = [each for each in sections if each not in done]
    for each, section in train_sections(corpus, missing, kept | done, portion(progress, 0, 0.9)):
        done[each] = section
        Model(pack(card, done, compress=False)).save(checkpoint)
    model = assemble(card, kept | done, corpus, portion(progress, 0.9, 1))
    model.save(target)
    return model
