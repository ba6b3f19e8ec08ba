"""The panel that shows the input graph."""

import streamlit as st

from pages.state.binding import bound_field
from pages.state.visit import workspace
from pages.views.realize.selection import Selection
from pages.widgets.glossary import HELP
from pages.widgets.input_graph import input_graph
from pages.widgets.typed import parse_editor

_MANY_WORDS = 20


def shares(selection: Selection) -> list[int]:
    """How this panel and the one beside it divide the page's width."""
    return [1, 1] if len(selection.tree) > _MANY_WORDS or workspace().typed_now else [2, 3]


def show(selection: Selection) -> None:
    """A typed sentence shows its parse instead, unless the visitor asks what the realizer is given of it."""
    is_typed = workspace().typed_now is not None
    if is_typed and not selection.state.unordered:
        parse_editor()
    else:
        input_graph(selection.tree, selection.result.grammar.tags, "graph")
    if is_typed:
        unordered = bound_field("unordered", selection.state, "unordered")
        st.toggle("Show what the realizer sees", help=HELP["input graph"], **unordered)
