"""The tab for a sketch of one treebank's language."""

import streamlit as st

from pages.state.binding import bound
from pages.views.study import treebanks
from pages.views.study.state import StudyState
from pages.widgets import display
from pages.widgets.sketch import sketch_of


def show(state: StudyState) -> None:
    treebanks.read_uploads(state)
    options, key = state.options, next(iter(state.keys), "en")
    with st.container(key="study_toolbar", horizontal=True, vertical_alignment="bottom"):
        chosen = bound("sketch_treebank", key, lambda new: state.choose([new]))
        st.selectbox("Treebank", options, format_func=options.__getitem__, width=360, **chosen)
        treebanks.adder(state)
    display.notices(state.upload_notices, "warning")
    if opened := treebanks.open_treebank(state, key):
        sketch_of(opened.treebank, opened.name, opened.credit)
