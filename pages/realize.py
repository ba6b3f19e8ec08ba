"""The page Realize: a tree, its best sentences, and how the chosen one was derived."""

import streamlit as st

from pages.state.visit import current
from pages.views.realize import graph, headline, ranking, tabs
from pages.views.realize.selection import select
from pages.views.realize.state import RealizeState
from pages.widgets import controls, counts

state = current().page(RealizeState)
with controls.toolbar() as sentence:
    if sentence:
        selection = select(sentence, state)
        headline.show(selection)
        left, right = st.container(key="panels").columns(graph.shares(selection), border=True)
        with left:
            graph.show(selection)
        with right:
            ranking.show(selection)
        tabs.show(selection)
        counts.show_opened()
