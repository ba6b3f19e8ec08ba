"""A table of marks, for a spreadsheet."""

from collections.abc import Sequence

from engine.render.escaping import spreadsheet
from engine.teaching.grading import Mark


def marks_csv(marks: Sequence[Mark]) -> bytes:
    """One row for each file, and one column for each goal. Its cell is `met`, or the counterexample."""
    header = ["file", "score", "goals met", "error", *(finding.goal for finding in marks[0].findings)]
    rows = (
        [
            mark.file,
            round(mark.score, 4),
            mark.met,
            mark.error,
            *(each.counterexample or "met" for each in mark.findings),
        ]
        for mark in marks
    )
    return spreadsheet(header, rows)
