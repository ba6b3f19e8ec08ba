"""`ordino grade`: mark answers to a lesson."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine import files
from engine.cli.arguments import add_format
from engine.errors import InputError
from engine.render.marks import marks_csv
from engine.teaching.grading import Grader, Mark
from engine.teaching.lessons import Lesson, bundled_lessons, read_lesson


def _lesson(name: str) -> Lesson:
    if name == "-" or Path(name).is_file():
        return read_lesson(name)
    if name not in bundled_lessons():
        raise InputError(f"there is no such file or lesson. The lessons are {', '.join(bundled_lessons())}")
    return bundled_lessons()[name]


def _lines(marks: Sequence[Mark]) -> Iterator[str]:
    width = max(len(mark.file) for mark in marks)
    for mark in marks:
        yield f"{mark.file:<{width}}  {mark.score:4.0%}  {mark.met} of {len(mark.findings)} goals"
        if mark.error:
            yield f"  cannot be read: {mark.error}"
            continue
        for number, finding in enumerate(mark.findings, 1):
            if not finding.met:
                yield f"  goal {number}: {finding.counterexample}"


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("lesson", metavar="LESSON", help="a lesson's .toml file, or the key of a bundled lesson")
    command.add_argument("answers", nargs="+", metavar="ANSWER", help="a student's .irtg file")
    add_format(command, "csv")


def run(args: Namespace) -> int:
    with files.naming(args.lesson):
        grader = Grader(_lesson(args.lesson))
        for fault in grader.faults():
            print(f"ordino: notice: {fault}", file=sys.stderr)
        marks = [grader.mark(answer) for answer in args.answers]
    if args.format == "csv":
        sys.stdout.buffer.write(marks_csv(marks))
    elif args.format == "json":
        print("\n".join(json.dumps(mark.to_json(), ensure_ascii=False) for mark in marks))
    else:
        print("\n".join(_lines(marks)))
    return int(any(mark.error for mark in marks))
