"""The page Realize: a tree, its best sentences, and how the chosen one was derived."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.ud.sentence import Sentence
from pages.state.ahead import read_ahead
from pages.state.binding import bound_field
from pages.state.visit import current, workspace
from pages.views.realize import graph, headline, projector, ranking, tabs
from pages.views.realize.selection import select
from pages.views.realize.state import RealizeState
from pages.widgets import controls, counts, typed
from pages.widgets.ending import last_part
from pages.widgets.options import order_picker


def large_type() -> None:
    st.toggle("Large type", help="For a projector: one screen shows it all.", **bound_field("large", state, "large"))


def panels(sentence: Sentence) -> None:
    selection = select(sentence, state)
    headline.show(selection)
    typed.standing(selection.result)
    left, right = st.container(key="panels").columns(graph.shares(selection), border=True)
    with left:
        graph.show(selection)
    with right:
        ranking.show(selection)
    tabs.show(selection)
    counts.show_opened()


def below(sharing: DeltaGenerator) -> None:
    if sentence := workspace().sentence:
        panels(sentence)
    controls.share(sharing)


state = current().page(RealizeState)
if state.large and (sentence := workspace().sentence):
    with st.container(key="projector_toolbar", horizontal=True, vertical_alignment="center"):
        controls.pager()
        order_picker()
        large_type()
    projector.show(select(sentence, state))
else:
    last_part(partial(below, controls.toolbar(large_type)))
read_ahead(workspace())
