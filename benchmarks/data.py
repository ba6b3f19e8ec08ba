"""Where the treebanks and the SR'19 files are. Neither is part of Ordino."""

import os
from pathlib import Path

from engine.training.bundled import SOURCES
from engine.ud.reading import read
from engine.ud.sentence import Sentence

_SHARED = Path(__file__).parents[2] / "shared"
TREEBANKS = Path(os.environ.get("ORDINO_TREEBANKS", _SHARED / "treebanks"))
SR19 = Path(os.environ.get("ORDINO_SR19", _SHARED / "sr19"))
PAIRS = Path(os.environ.get("ORDINO_PAIRS", _SHARED / "pairs"))
OFFICIAL = {"en-2019": "en_ewt", "fr-2019": "fr_sequoia", "ko": "ko_gsd", "pt": "pt_bosque"}
"""The SR'19 test sets, by the model that was trained on the same treebank."""


def treebank_file(name: str, split: str) -> Path:
    """A treebank's training file, or the dev or test file that goes with the bundled model of this name."""
    top, _, rest = (SOURCES[name]["splits"] if name in SOURCES and split != "train" else f"treebanks/{name}").partition(
        "/"
    )
    return (TREEBANKS if top == "treebanks" else TREEBANKS.parent / top) / rest / f"{split}.conllu.gz"


def official_file(name: str) -> Path:
    return SR19 / f"{OFFICIAL[name]}-test.conllu.gz"


def sentences(path: Path) -> list[Sentence]:
    """Read a file that must have no fault."""
    found = []
    for item in read(path):
        if not isinstance(item, Sentence):
            raise item.error
        found.append(item)
    return found


def dev_sentences(name: str) -> list[Sentence]:
    """The sentences that a bundled model was tuned on."""
    return sentences(treebank_file(name, "dev"))
