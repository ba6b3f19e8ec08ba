"""The command line as whole processes: start-up, a test set, long files, and the largest trees."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import official_file, sentences, treebank_file
from benchmarks.process import Report, measure
from benchmarks.release import ROOT, released
from engine.settings import CHOICES
from engine.ud.scrambling import scramble

_KINDS = [("NOUN", "NN", "obl"), ("ADV", "RB", "advmod"), ("NOUN", "NN", "obj"), ("VERB", "VBG", "advcl")]
_SHAPES: dict[str, Callable[[int], int]] = {
    "a chain of 1,000 words": lambda word: word - 1,
    "a head with 999 dependents": lambda word: 1,
    "1,000 words, eleven to a head": lambda word: (word - 2) // 11 + 1,
}


def _tree(size: int, head: Callable[[int], int]) -> str:
    rows = ["1\t_\tsee\tVERB\tVBD\t_\t0\troot\t_\t_"]
    for word in range(2, size + 1):
        upos, xpos, relation = _KINDS[word % len(_KINDS)]
        lemma = "".join("bakelimosu"[int(digit)] for digit in str(word))
        rows.append(f"{word}\t_\t{lemma}\t{upos}\t{xpos}\t_\t{head(word)}\t{relation}\t_\t_")
    return "\n".join(rows) + "\n\n"


def start_up(report: Report, file: Path) -> None:
    file.write_text(scramble(sentences(Path("sample_data/examples/en.conllu"))[0]), encoding="utf-8")
    for what, arguments, runs in (
        ("one sentence", [file], 5),
        ("the en_ewt test input", [official_file("en-2019"), "--model", "en-2019"], 5),
    ):
        # The two take turns, and the best run of each counts. The first may have had to compile.
        turns = [
            [measure("realize", *arguments, folder=each).seconds for each in (released(), ROOT)] for _ in range(runs)
        ]
        before, now = map(min, zip(*turns, strict=True))
        report.faster(what, before, now, 2)


def long_files(report: Report, file: Path) -> None:
    """The short file is every tenth sentence of the long one, so that both have sentences of the same lengths."""
    english = [each for split in ("train", "dev", "test") for each in sentences(treebank_file("en", split))][:16_000]
    trees = [scramble(replace(each, number=number)) for number, each in enumerate(english, 1)]
    file.write_text("".join(trees[::10]), encoding="utf-8")
    short = measure("realize", file)
    file.write_text("".join(trees), encoding="utf-8")
    long, shared = measure("realize", file), measure("realize", file, "--jobs", 2, cores=2)
    if shared.output != long.output:
        sys.exit("--jobs 2 changed the output")
    print(f"16,000 sentences: {long.seconds:.1f} s and {long.megabytes:.0f} MB")
    report.under("ten times the sentences, time", long.seconds / short.seconds, 11, "times")
    report.under("ten times the sentences, memory", long.megabytes / short.megabytes, 1.3, "times")
    report.at_least("--jobs 2, speed", long.seconds / shared.seconds, 1.6, "times")


def largest_trees(report: Report, file: Path) -> None:
    for shape, head in _SHAPES.items():
        file.write_text(_tree(1000, head), encoding="utf-8")
        for order in CHOICES["order"]:
            usage = measure("realize", file, "--order", order, "--format", "tokens")
            if len(usage.output.split()) != 1000:
                sys.exit(f"{order} lost words of {shape}")
            report.under(f"{shape}, {order}", usage.seconds, 30, "s")
            report.under("  its memory", usage.megabytes, 4000, "MB")
    file.write_text(_tree(50_000, lambda word: word - 1), encoding="utf-8")
    report.under("refusing 50,000 words", measure("realize", file, status=[2]).seconds, 2, "s")


def main() -> int:
    report = Report()
    with TemporaryDirectory() as folder:
        for part in (start_up, long_files, largest_trees):
            part(report, Path(folder, "trees.conllu"))
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
