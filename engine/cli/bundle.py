"""Rebuild bundled models from the treebanks in `ORDINO_TREEBANKS`: `python -m engine.cli.bundle [NAME...]`."""

import json
import os
import sys
from pathlib import Path

from engine.cli.common import progress_bar
from engine.models import Card
from engine.models.catalogue import BUNDLED, SUFFIX
from engine.training.model import train
from engine.ud.reading import read

SOURCES = json.loads((BUNDLED / "sources.json").read_text(encoding="utf-8"))


def bundled_card(folder: Path) -> Card:
    """The card for the treebank in `folder`, with its licence and contributors."""
    credit = {
        "licence_text": (folder / "LICENSE.txt").read_text(encoding="utf-8").strip(),
        "contributors": (folder / "CONTRIBUTORS.txt").read_text(encoding="utf-8").strip(),
    }
    return Card.from_json({"name": folder.name, "files": ["train.conllu.gz"], **SOURCES[folder.name], **credit})


def main() -> None:
    for name in sys.argv[1:] or SOURCES:
        folder = Path(os.environ["ORDINO_TREEBANKS"]) / name
        sentences, dev = read(folder / "train.conllu.gz"), read(folder / "dev.conllu.gz")
        with progress_bar() as progress:
            model = train(sentences, dev, card=bundled_card(folder), keep_sentences=False, progress=progress)
        model.save(BUNDLED / f"{name}{SUFFIX}")
        print(f"{name}: {len(model.to_bytes()) / 1e6:.1f} MB, dev BLEU {model.card.dev_scores['maxent']['bleu']}")


if __name__ == "__main__":
    main()
