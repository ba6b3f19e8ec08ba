"""The panel that shows the input graph."""

from pages.views.realize.selection import Selection
from pages.widgets.input_graph import input_graph

_MANY_WORDS = 20


def shares(selection: Selection) -> list[int]:
    """How this panel and the one beside it divide the page's width."""
    return [1, 1] if len(selection.tree) > _MANY_WORDS else [2, 3]


def show(selection: Selection) -> None:
    input_graph(selection.tree, selection.result.grammar.tags, "graph")
