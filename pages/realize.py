"""The page Realize: a tree, its best sentences, and how the chosen one was derived."""

import streamlit as st

from pages.views.realize import graph, headline, ranking, tabs
from pages.views.realize.view import view_of
from pages.widgets import controls, counts, results

if sentence := controls.toolbar():
    view = view_of(results.realization(sentence))
    headline.show(view)
    left, right = st.container(key="panels").columns(graph.shares(view), border=True)
    with left:
        graph.show(view)
    with right:
        ranking.show(view)
    tabs.show(view)
    counts.show_opened()
