"""The page Realize: a tree, its best sentences, and how the chosen one was derived."""

import streamlit as st

from pages.state.binding import bound_field
from pages.state.visit import current, workspace
from pages.views.realize import graph, headline, projector, ranking, tabs
from pages.views.realize.selection import Selection, select
from pages.views.realize.state import RealizeState
from pages.widgets import controls, counts, typed
from pages.widgets.options import order_picker


def large_type() -> None:
    st.toggle("Large type", help="For a projector: one screen shows it all.", **bound_field("large", state, "large"))


def panels(selection: Selection) -> None:
    headline.show(selection)
    typed.standing(selection.result)
    left, right = st.container(key="panels").columns(graph.shares(selection), border=True)
    with left:
        graph.show(selection)
    with right:
        ranking.show(selection)
    tabs.show(selection)
    counts.show_opened()


state = current().page(RealizeState)
if state.large and (sentence := workspace().sentence):
    with st.container(key="projector_toolbar", horizontal=True, vertical_alignment="center"):
        controls.pager()
        order_picker()
        large_type()
    projector.show(select(sentence, state))
else:
    with controls.toolbar(large_type) as sentence:
        if sentence:
            panels(select(sentence, state))
