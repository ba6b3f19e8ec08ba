"""What was refused and what was repaired, each with line, sentence ID and cause."""

from collections.abc import Iterator
from typing import NamedTuple

import streamlit as st

from engine.errors import InputError
from engine.ud.sentence import Refusal
from pages.views.batch.batch import Batch
from pages.widgets import display

_IN_PLAIN_TABLE = 100


class Problem(NamedTuple):
    """One line of the list. One that concerns a whole file has no sentence ID or number."""

    refused: bool
    file: str
    line: int | None
    sent_id: str
    cause: str
    number: int = 0


def problems(batch: Batch) -> list[Problem]:
    """Refusals first, then notices, each in the order of the files."""
    return sorted(_problems(batch), key=lambda problem: not problem.refused)


def _problems(batch: Batch) -> Iterator[Problem]:
    for report in (*batch.files.rejected, *batch.reports):
        if report.error:
            error = report.error if isinstance(report.error, InputError) else InputError(str(report.error))
            yield Problem(True, report.name, error.line, "", error.message)
        yield from (Problem(False, report.name, notice.line, "", notice.message) for notice in report.notices)
    for outcome in batch.outcomes:
        if isinstance(source := outcome.source, Refusal):
            yield Problem(True, outcome.file, source.error.line, source.sent_id, source.error.message, source.number)
        else:
            for notice in source.notices:
                yield Problem(
                    False, outcome.file, notice.line or source.line, source.sent_id, notice.message, source.number
                )


def show(found: list[Problem]) -> None:
    """A table of all of them; a long one scrolls and can be searched."""
    header = ["Outcome", "File", "Line", "Sentence ID", "Cause"]
    if not found:
        display.caption("Every sentence was read as it stands.")
    elif len(found) <= _IN_PLAIN_TABLE:
        badges = {True: display.badge("refused", "against"), False: display.badge("notice")}
        rows = [
            [badges[each.refused], each.file, each.line or "", each.sent_id or "whole file", each.cause]
            for each in found
        ]
        display.show(display.table(header, rows, numeric=[2]))
    else:
        named = [("refused" if each.refused else "notice", *each[1:5]) for each in found]
        st.dataframe(dict(zip(header, zip(*named, strict=True), strict=True)), hide_index=True, height=520)
