"""Adding a treebank to the menu, and opening one from it."""

from functools import partial

import streamlit as st

from engine.errors import OrdinoError
from engine.study.opening import release_in_memory
from engine.training.releases import Release
from pages.state.visit import current
from pages.views.study.opened import Opened
from pages.views.study.state import StudyState
from pages.widgets import display
from pages.widgets.release import download_offer, release_chooser
from pages.widgets.treebank import credit_of, sentences_of
from pages.widgets.uploader import uploader


def adder(state: StudyState) -> None:
    """The button that opens the two ways to a treebank of one's own choice."""
    with st.popover("Add a treebank", icon=":material/add:", key="study_add"), st.container(width=460):
        release_chooser("study_release", state.add_release)
        names = [each.name for each in state.uploads.values()]
        label = "Or your own CoNLL-U files, each as one treebank"
        uploader(label, "study_files", names, partial(setattr, state, "waiting"), accept_multiple_files=True)


def read_uploads(state: StudyState) -> None:
    """Call this before the menu is drawn."""
    if state.waiting is not None:
        with st.spinner("Reading the treebank…"):
            state.read_uploads()


def open_treebank(state: StudyState, key: str) -> Opened | None:
    """The treebank, or None after saying how to get it."""
    if key in state.uploads:
        return state.uploads[key]
    if key in (models := current().models):
        if not (treebank := sentences_of(model := models[key])):
            return None
        name = f"{model.card.language} ({key})" if model.card.language else key
        return Opened(name, treebank, credit_of(model), model)
    try:
        release = Release.named(*key.split(" ", 1))
        if not download_offer(release):
            return None
        with st.spinner("Reading the treebank…"):
            return Opened(key, release_in_memory(release), release.credit)
    except OrdinoError as error:
        display.error(error, f"{key} cannot be opened:")
        return None
