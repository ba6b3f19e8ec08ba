"""Time and memory of training: `maxent` alone on one core, and whole models on two."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import treebank_file
from benchmarks.process import Report, measure

_MAXENT = (
    "import sys; from engine import read; from engine.ordering.maxent.training import Treebank, train_maxent; "
    "train_maxent(*(Treebank(read(path)) for path in sys.argv[1:]))"
)
_WHOLE = {"hi": ("19,000", 5), "en": ("205,000", 20)}
"""Each treebank's words, and the minutes allowed."""


def main() -> int:
    report = Report()
    usage = measure(treebank_file("en", "train"), treebank_file("en", "dev"), code=_MAXENT)
    report.under("maxent on en", usage.seconds / 60, 5, "minutes")
    report.under("  its memory", usage.megabytes, 4000, "MB")
    with TemporaryDirectory() as folder:
        for name, (words, minutes) in _WHOLE.items():
            files = (treebank_file(name, "train"), "--dev", treebank_file(name, "dev"), "-o", Path(folder, name))
            usage = measure("train", *files, cores=2)
            report.under(f"ordino train on {name}, {words} words", usage.seconds / 60, minutes, "minutes")
            report.under("  its memory", usage.megabytes, 4000, "MB")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
