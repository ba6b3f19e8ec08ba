"""The input graph in a box, where it can be zoomed, panned and folded. Graphviz draws it or, for dragging, pyvis."""

from collections.abc import Sequence

import streamlit as st

from engine.render import graph
from engine.ud.tree import Tree
from pages import STATIC
from pages.widgets import display

_SCRIPT = (STATIC / "input_graph.js").read_text(encoding="utf-8")
_TOOLS = """<div class="graph-tools">
<button data-zoom="-1" aria-label="Zoom out" title="Zoom out">−</button>
<button data-zoom="1" aria-label="Zoom in" title="Zoom in">+</button>
</div>"""
_FEW_WORDS = 7


def input_graph(tree: Tree, tags: Sequence[str], key: str, height: int = 352) -> None:
    """Draw the heading and the graph, at most `height` pixels tall. A click on a word folds or unfolds its phrase."""
    with st.container(key=key):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            heading = st.container()
            tools = st.container(width="content")
            dragging = st.toggle("Drag", key=f"{key}_drag", help="Move the words about.", persist_state="session")
        with heading:
            tip = "click a word to fold it" if len(tree) > _FEW_WORDS and not dragging else ""
            title = display.term("input graph", "Input graph, unordered")
            display.heading(display.join([title, display.element("span", tip, css="tip")]))
        folded = graph.first_folds(tree)
        if dragging:
            page = graph.draggable(tree, tags, height, st.context.theme.type == "dark", folded)
            st.iframe(page, height=height)
            return
        with tools:
            mount = st.components.v2.component("ordino_graph", html=_TOOLS, js=_SCRIPT, isolate_styles=False)
            data = {"panel": key, "height": height, "smallest": (graph.SMALLEST_TYPE + 0.1) / graph.RELATION_SIZE}
            state = mount(key=f"{key}_tools_{hash(tree):x}", data=data, width="content", on_toggled_change=lambda: None)
        folded ^= {int(word) for word in str(state.get("toggled")).split() if word.isdecimal()}
        dot = graph.dot(tree, tags, folded=folded)
        # A chart that stays in place works out how to morph the old graph into the new, which takes long.
        drawing = st.container(key=f"graph_box_{key}").container(key=f"drawing_{hash(dot):x}")
        drawing.graphviz_chart(dot, width="content", alt="The input graph")
