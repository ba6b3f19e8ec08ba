"""Training against the last release: the sections that it has too, and the BLEU of both models on the dev file.

Each is a whole `ordino train` on one core, with the treebank's dev file, and its time is that for which it ran.
A training on a few sentences comes first, so that both have compiled their inner loops.

This code realizes with both models, so that the BLEU differs by training alone. The release's realizer would score 0.6
more on English with the same model, because it misspells the words that the treebank marks as typos.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import treebank_file
from benchmarks.process import ORDINO, Report, Usage, measure
from benchmarks.release import ROOT, released

TIMES, BLEU_LOST, MEGABYTES = 2, 0.2, 4000
_RELEASED_SECTIONS = ("maxent", "ngram", "irtg", "morphology.", "vocabulary", "sentences")
_WITHOUT_NEWER = (
    "from engine.sections.registry import SECTIONS; "
    f"[SECTIONS.pop(name) for name in list(SECTIONS) if not name.startswith({_RELEASED_SECTIONS})]; "
)
_FEW = ROOT / "sample_data" / "examples" / "en.conllu"


def train(name: str, code: str, folder: Path) -> tuple[Usage, float]:
    """What it takes to train on a treebank with the code in a folder, and the model's BLEU."""
    dev = treebank_file(name, "dev")
    with TemporaryDirectory() as place:
        model = Path(place, f"{name}.ordino")
        measure("train", _FEW, "--dev", _FEW, "-o", model, code=code, folder=folder)
        usage = measure("train", treebank_file(name, "train"), "--dev", dev, "-o", model, code=code, folder=folder)
        scores = measure("evaluate", dev, "--model", model, "--format", "json", folder=ROOT).output
    return usage, json.loads(scores)["bleu"]


def main() -> int:
    report = Report()
    for name in sys.argv[1:] or ("hi", "en"):
        before, old_bleu = train(name, ORDINO, released())
        now, bleu = train(name, _WITHOUT_NEWER + ORDINO, ROOT)
        report.faster(f"training on {name}", before.processor_seconds, now.processor_seconds, TIMES)
        report.under("  its memory", now.megabytes, MEGABYTES, "MB")
        report.at_least(f"  its BLEU of {bleu:.2f}, less the release's", bleu - old_bleu, -BLEU_LOST, "points")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
