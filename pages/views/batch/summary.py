"""The lines above a batch's results: how many sentences came through, what did not, and what the user should know."""

from collections.abc import Sequence

import streamlit as st

from engine.models import Model, best_model
from engine.models.fitting import mismatch
from pages.state import models, visit
from pages.views.batch import downloads
from pages.views.batch.inputs import start
from pages.views.batch.problems import Problem
from pages.views.batch.state import Batch
from pages.views.models.own import open_training
from pages.widgets import display
from pages.widgets.display import element
from pages.widgets.glossary import LAYOUTS
from pages.widgets.options import ORDERS

_TELLING_WORDS = 5
"""Shorter sentences recur by chance."""


def show(batch: Batch, found: Sequence[Problem]) -> None:
    """Draw the counts with the downloads, and then the messages."""
    if batch.outcomes:
        with st.container(key="batch_summary", horizontal=True, vertical_alignment="center"):
            _counts(batch)
            with st.container(key="batch_downloads", horizontal=True, width="content"):
                downloads.buttons(batch)
        if batch.outdated:
            display.message("These results were made with another model or other settings. “Run again” renews them.")
    if batch.error:
        display.error(batch.error, "The batch stopped:")
    if batch.cut_short:
        kept = f"Sentences done and kept: {len(batch.outcomes):,}." if batch.outcomes else "No sentence was done yet."
        display.message(f"Cancelled. {kept}", level="warning")
    several = len(batch.reports) + len(batch.files.rejected) > 1
    display.notices([_describe(each, several) for each in found if each.refused], "error")
    display.notices([_describe(each, several) for each in found if not each.refused])
    if batch.files.sample:
        _fit(batch)


def _fit(batch: Batch) -> None:
    """Warn of a model that knows too few of the words, or knows the very sentences."""
    sample = batch.files.sample
    if notice := mismatch(sample, batch.model, models.own().values()):
        with st.container(horizontal=True, vertical_alignment="center"):
            display.message(notice[0].upper(), notice[1:], ".", level="warning")
            best = best_model(sample, models.own().values())
            if best is not batch.model and best.coverage(sample) > batch.model.coverage(sample):
                st.button("Use the closest model", key="batch_better", on_click=_run_with, args=(batch, best))
            elif batch.model_name not in models.own() and st.button("Train your own", key="batch_train"):
                open_training()
    elif len(batch.files.samples) > 1:
        strays = {
            name: mismatch(trees, batch.model, models.own().values()) for name, trees in batch.files.samples.items()
        }
        display.notices([f"{name}: {notice}" for name, notice in strays.items() if notice], "warning")
    telling = [tree for tree in sample if len(tree) >= _TELLING_WORDS]
    if batch.evaluations and sum(map(batch.model.trained_on, telling)) > len(telling) / 2:
        display.message("The model was trained on these sentences, so the scores are no fair test.", level="warning")


def _run_with(batch: Batch, model: Model) -> None:
    visit.current().choose_model(models.name_of(model))
    start(batch.files, batch.layout)


def _counts(batch: Batch) -> None:
    refused = batch.refused
    counts = f"{len(batch.outcomes) - refused:,} realized" + (f", {refused:,} refused" if refused else "")
    details: list[str] = []
    for layout, label in LAYOUTS.items():
        if names := [report.name for report in batch.reports if report.layout == layout]:
            files = element("bdi", names[0] if len(names) == 1 else f"{len(names):,} files", title="\n".join(names))
            details.append(display.join([files, ", read as ", display.term("layout", label)]))
    details.append(f"model {batch.model_name}, {ORDERS[batch.settings.order]}")
    details += [] if batch.settings.hints else ["hints off"]
    display.show(element("span", counts, css="counts"), element("span", display.join(details, " · "), css="caption"))


def _describe(problem: Problem, several_files: bool) -> str:
    cause = f"line {problem.line}: {problem.cause}" if problem.line else problem.cause
    if problem.sent_id:
        place = f" of {problem.file}" if several_files else ""
        name = problem.number if problem.sent_id == str(problem.number) else f"{problem.number:,} ({problem.sent_id})"
        return f"Sentence {name}{place}{' is refused' if problem.refused else ''}: {cause}"
    return f"{problem.file}{' cannot be read' if problem.refused else ''}: {cause}"
