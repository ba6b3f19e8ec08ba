"""Batch: realize whole files, score them against their originals, and find the sentences worth a closer look."""

import streamlit as st

from pages.state.visit import current
from pages.views.batch import inputs, listing, problems, scores, summary
from pages.views.batch.batch import Batch
from pages.views.batch.state import BatchState
from pages.widgets import display
from pages.widgets.tabs import open_tab

_INTRODUCTION = {
    "Realize whole files": (
        "Give trees in CoNLL-U, or plain text in a .txt file: one or several files, gzipped or not, of up to 50 MB "
        "together. Each gets the model for its language. A broken sentence is refused with its line and cause."
    ),
    "Compare with the originals": (
        "Where the files have their sentences in order, each output stands beside its original. You get scores for "
        "the three ordering models, and the errors by relation and by length."
    ),
    "Find what is worth a look": (
        "Sort by the closest calls, or by the originals that surprise the model most, which are often marked orders "
        "or annotation errors. One click shows why an order won."
    ),
}


def introduction() -> None:
    display.mode("empty_batch")
    display.introduction(_INTRODUCTION)


def results(state: BatchState, batch: Batch) -> None:
    found = problems.problems(batch)
    evaluation = batch.evaluations.get(batch.settings.order)
    # One container, however much it holds, so that the tabs keep their place.
    with st.container(gap="xsmall"):
        summary.show(state, batch, found)
        if evaluation:
            scores.headline(evaluation)
    if not batch.outcomes:
        return
    tabs = {"sentences": "Sentences", "scores": "Scores and errors", "problems": "Refusals and repairs"}
    with open_tab("batch_tab", tabs, state):
        if state.tab == "sentences":
            listing.show(state, batch)
        elif state.tab == "problems":
            problems.show(found)
        elif evaluation:
            scores.show(batch.evaluations, batch.settings.order)
        elif batch.running:
            display.caption("The scores are on their way.")
        else:
            display.caption("Scores need originals: an ordered UD file, or original_id in FEATS.")


state = current().page(BatchState)
inputs.toolbar(state)
if batch := state.batch:
    batch.update(patience=0.3 if batch.realizing else 0)
    with st.container():
        if batch.running:
            inputs.progress(batch, batch.stage)
    if not batch.realizing:
        results(state, batch)
else:
    introduction()
