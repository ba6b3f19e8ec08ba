"""Pairs: which of two sentences is better and why, for two typed sentences or for a whole list."""

import streamlit as st

from pages.state.binding import bound_field
from pages.state.visit import current
from pages.views.pairs import listing, typed
from pages.views.pairs.state import PairsState
from pages.widgets import counts
from pages.widgets.options import model_picker

_SOURCES = {"typed": "Two sentences", "list": "A list"}

state = current().page(PairsState)
with st.container(key="pairs_toolbar", horizontal=True, vertical_alignment="center"):
    st.segmented_control(
        "Input",
        list(_SOURCES),
        format_func=_SOURCES.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bound_field("pairs_source", state, "source"),
    )
    st.space("stretch")
    model_picker(owner=state, automatic="Model: automatic")
if state.source == "typed":
    typed.show(state)
else:
    listing.show(state)
counts.show_opened()
