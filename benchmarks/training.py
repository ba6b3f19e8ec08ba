"""Training against the last release: the sections that it has too, and the BLEU of both models on the dev file."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import treebank_file
from benchmarks.process import ORDINO, Report, measure
from benchmarks.release import ROOT, released

_WITHOUT_NEWER = (
    "from engine.sections.registry import SECTIONS; "
    "[SECTIONS.pop(name) for name in ('agreement', 'lifts', 'parser', 'profile')]; "
)


def main() -> int:
    report = Report()
    with TemporaryDirectory() as folder:
        for name in sys.argv[1:] or ("hi", "en"):
            dev, model, runs, bleus = treebank_file(name, "dev"), Path(folder, f"{name}.ordino"), [], []
            for code, place in ((ORDINO, released()), (_WITHOUT_NEWER + ORDINO, ROOT)):
                files = treebank_file(name, "train"), "--dev", dev, "-o", model
                runs.append(measure("train", *files, code=code, folder=place))
                scores = measure("evaluate", dev, "--model", model, "--format", "json", folder=place).output
                bleus.append(json.loads(scores)["bleu"])
            report.faster(f"training on {name}", runs[0].seconds, runs[1].seconds, 2)
            report.under("  its memory", runs[1].megabytes, 4000, "MB")
            report.at_least(f"  its BLEU of {bleus[1]:.2f}, less the release's", bleus[1] - bleus[0], -0.2, "points")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
