"""The lines above a batch's results: how many sentences came through, what did not, and what the user should know."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from engine.errors import ModelError
from engine.models.fitting import mismatch
from pages.state.binding import clicked
from pages.state.visit import current
from pages.views.batch import downloads
from pages.views.batch.batch import Batch
from pages.views.batch.problems import Problem
from pages.views.batch.state import BatchState
from pages.views.models.state import open_training
from pages.widgets import display
from pages.widgets.display import element
from pages.widgets.glossary import LAYOUTS
from pages.widgets.options import ORDERS


def show(state: BatchState, batch: Batch, found: Sequence[Problem]) -> None:
    """Draw the counts with the downloads, and then the messages."""
    if batch.outcomes:
        with st.container(key="batch_summary", horizontal=True, vertical_alignment="center"):
            _counts(batch)
            with st.container(key="batch_downloads", horizontal=True, width="content"):
                downloads.buttons(batch)
        if state.outdated:
            display.message("These results were made with another model or other settings. “Run again” renews them.")
    if batch.error:
        display.error(batch.error, "The batch stopped:")
    if batch.cut_short:
        kept = f"Sentences done and kept: {len(batch.outcomes):,}." if batch.outcomes else "No sentence was done yet."
        display.message(f"Cancelled. {kept}", level="warning")
    several = len(batch.reports) + len(batch.files.rejected) > 1
    display.notices([_describe(each, several) for each in found if each.refused], "error")
    display.notices([_describe(each, several) for each in found if not each.refused])
    _fit(state, batch)
    if (evaluation := batch.evaluations.get(batch.settings.order)) and (seen := evaluation.in_training_data):
        unfair = seen > evaluation.sentences / 2
        verdict = ", so the scores are no fair test" if unfair else ""
        learnt = f"The model was trained on {seen:,} of these {evaluation.sentences:,} sentences{verdict}."
        display.message(learnt, level="warning" if unfair else "info")


def _fit(state: BatchState, batch: Batch) -> None:
    """Offer a way out where no model fits a file, or the chosen one does not."""
    models = current().models
    unfit = any(isinstance(report.error, ModelError) for report in batch.reports)
    if unfit and st.button("Train a model on a treebank of yours", key="batch_train"):
        open_training()
    if model := models.get(batch.model_name):
        notices = {name: mismatch(trees, model, models.own.values()) for name, trees in batch.files.samples.items()}
        if strays := [f"{name}: {notice}." for name, notice in notices.items() if notice]:
            display.notices(strays, "warning")
            st.button("Give each file the model that fits it", **clicked("batch_better", partial(_run_fitting, state)))


def _run_fitting(state: BatchState) -> None:
    state.choose_model("")
    state.run_again()


def _counts(batch: Batch) -> None:
    refused = batch.refused
    counts = f"{len(batch.outcomes) - refused:,} realized" + (f", {refused:,} refused" if refused else "")
    details: list[str] = []
    for layout, label in [*LAYOUTS.items(), (None, "plain text")]:
        if names := [report.name for report in batch.reports if report.layout == layout and not report.error]:
            files = element("bdi", names[0] if len(names) == 1 else f"{len(names):,} files", title="\n".join(names))
            details.append(display.join([files, ", read as ", display.term("layout", label)]))
    names = [batch.names[card] for card in batch.used]
    details.append(f"{'models' if len(names) > 1 else 'model'} {', '.join(names)}")
    details.append(ORDERS[batch.settings.order])
    details += [] if batch.settings.hints else ["hints off"]
    details += ["with your own forms"] if batch.settings.forms else []
    display.show(element("span", counts, css="counts"), element("span", display.join(details, " · "), css="caption"))


def _describe(problem: Problem, several_files: bool) -> str:
    cause = f"line {problem.line}: {problem.cause}" if problem.line else problem.cause
    if problem.sent_id:
        place = f" of {problem.file}" if several_files else ""
        name = problem.number if problem.sent_id == str(problem.number) else f"{problem.number:,} ({problem.sent_id})"
        return f"Sentence {name}{place}{' is refused' if problem.refused else ''}: {cause}"
    return f"{problem.file}{' is refused' if problem.refused else ''}: {cause}"
