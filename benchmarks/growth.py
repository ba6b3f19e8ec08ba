"""The newer commands on a usual input and on ten times as much: time must grow no faster, and memory stay bounded."""

import sys
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import PAIRS, sentences, treebank_file
from benchmarks.process import Report, measure
from engine.annotation.sentence import Annotation
from engine.teaching.lessons import bundled_lessons

TIMES = 10


def main() -> int:
    report = Report()
    english = [Annotation.of(each) for each in sentences(treebank_file("en", "train"))[:10_000]]
    header, *pairs = (PAIRS / "blimp.csv").read_text(encoding="utf-8").splitlines()
    name, lesson = next(iter(bundled_lessons().items()))
    interpretation, example = next(iter(lesson.inputs.items()))

    with TemporaryDirectory() as folder:

        def file(name: str, lines: Sequence[str], step: int) -> Path:
            """Every so many lines, so that the small input and the large have the same kinds."""
            (path := Path(folder, f"{step}-{name}")).write_text("\n".join(lines[::step]) + "\n", encoding="utf-8")
            return path

        def treebank(step: int) -> Path:
            return file("trees.conllu", [each.conllu().removesuffix("\n") for each in english], step)

        grammar = file("answer.irtg", [lesson.solved(lesson.tasks[-1])], 1)
        commands: dict[str, Callable[[int], list[object]]] = {
            "annotate": lambda step: [file("text.txt", [each.text for each in english], step), "--lines"],
            "judge": lambda step: [file("pairs.csv", [header, *pairs[:1000]], step)],
            "study": lambda step: [treebank(step), "--first", "obj", "--second", "obl"],
            "audit": lambda step: [treebank(step)],
            "sketch": lambda step: [treebank(step)],
            "estimate": lambda step: [grammar, file("corpus.txt", [example] * 1000, step), "--input", interpretation],
            "grade": lambda step: [name, *islice(cycle([grammar]), 300 // step)],
        }
        for command, arguments in commands.items():
            small, large = (measure(command, *arguments(step), status=(0, 1)) for step in (TIMES, 1))
            print(f"{command}: {small.seconds:.1f} s, and {large.seconds:.1f} s for ten times as much")
            report.under("  time", large.seconds / small.seconds, 1.1 * TIMES, "times")
            report.under("  memory", large.megabytes, 1000, "MB")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
