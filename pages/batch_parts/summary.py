"""The lines above a batch's results: how many sentences came through, what did not, and what the user should know."""

from collections.abc import Sequence

import streamlit as st

from engine.models.catalogue import mismatch
from pages.batch_parts import downloads
from pages.batch_parts.inputs import LAYOUTS
from pages.batch_parts.problems import Problem
from pages.batch_parts.state import Batch
from pages.shared import display, shelf
from pages.shared.display import element
from pages.shared.options import ORDERS

_FILES_NAMED = 3


def show(batch: Batch, found: Sequence[Problem]) -> None:
    """Draw the counts with the downloads, and then the messages."""
    if batch.outcomes:
        with st.container(key="batch_summary", horizontal=True, vertical_alignment="center"):
            _counts(batch)
            downloads.buttons(batch)
    if batch.error:
        display.error(batch.error, "The batch stopped:")
    if batch.cut_short:
        kept = f"Sentences done and kept: {len(batch.outcomes):,}." if batch.outcomes else "No sentence was done yet."
        display.message(f"Cancelled. {kept}", level="warning")
    several = len(batch.reports) + len(batch.files.rejected) > 1
    display.notices([_describe(each, several) for each in found if each.refused], "error")
    display.notices([_describe(each, several) for each in found if not each.refused])
    if batch.files.sample and (notice := mismatch(batch.files.sample, batch.model, shelf.own().values())):
        display.message(notice[0].upper(), notice[1:], ".", level="warning")


def _counts(batch: Batch) -> None:
    refused = batch.refused
    counts = f"{len(batch.outcomes) - refused:,} realized" + (f", {refused:,} refused" if refused else "")
    read = [
        display.join([element("bdi", report.name), ", read as ", display.term("layout", LAYOUTS[report.layout])])
        for report in batch.reports
        if report.layout
    ]
    more = [f"{len(read) - _FILES_NAMED} more files"] if len(read) > _FILES_NAMED else []
    details = [*read[:_FILES_NAMED], *more, f"model {batch.model_name}, {ORDERS[batch.settings.order]}"]
    details += [] if batch.settings.hints else ["hints off"]
    display.show(element("span", counts, css="counts"), element("span", display.join(details, " · "), css="caption"))


def _describe(problem: Problem, several_files: bool) -> str:
    cause = f"line {problem.line}: {problem.cause}" if problem.line else problem.cause
    if problem.sent_id:
        place = f" of {problem.file}" if several_files else ""
        return f"Sentence {problem.sent_id}{place}{' is refused' if problem.refused else ''}: {cause}"
    return f"{problem.file}{' cannot be read' if problem.refused else ''}: {cause}"
