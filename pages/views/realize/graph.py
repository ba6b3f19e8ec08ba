"""The panel that shows the input graph."""

import streamlit as st

from engine.render import graph
from pages.views.realize.view import View
from pages.widgets import display

_HEIGHT, _TALL = 210, 330
_FEW_WORDS, _MANY_WORDS = 7, 25
_MOST_FITTED = 45
"""A graph of more words scrolls rather than shrinks."""
_MOST_WORDS = 150
"""Past this, laying the graph out would hold up the browser."""


def shares(view: View) -> list[int]:
    """How this panel and the one beside it divide the page's width."""
    return [1, 1] if len(view.tree) > _MANY_WORDS else [2, 3]


def show(view: View) -> None:
    """Draw the tree with Graphviz or, for dragging, with pyvis."""
    with st.container(horizontal=True, vertical_alignment="center"):
        display.heading("Input graph, unordered", "input graph")
        dragging = st.toggle("Drag", key="drag", help="Move the words about, and zoom.", persist_state="session")
    tree, tags = view.tree, view.result.grammar.tags
    if len(tree) > _MOST_WORDS:
        display.caption(f"{len(tree):,} words are too many to lay out here. The Export tab has the graph as DOT.")
    elif dragging:
        height = _HEIGHT if len(tree) <= _FEW_WORDS else _TALL
        st.iframe(graph.draggable(tree, tags, height, dark=st.context.theme.type == "dark"), height=height)
    else:
        with st.container(key="graph" if len(tree) <= _MOST_FITTED else "scrolling_graph"):
            # A chart that stays in place works out how to morph the old graph into the new, which takes long.
            dot = graph.dot(tree, tags)
            st.container(key=f"drawing_{hash(dot):x}").graphviz_chart(dot, width="content", alt="The input graph")
