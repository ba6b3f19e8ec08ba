"""The panel that shows the input graph."""

from pages.views.realize.view import View
from pages.widgets.input_graph import input_graph

_MANY_WORDS = 20


def shares(view: View) -> list[int]:
    """How this panel and the one beside it divide the page's width."""
    return [1, 1] if len(view.tree) > _MANY_WORDS else [2, 3]


def show(view: View) -> None:
    input_graph(view.tree, view.result.grammar.tags, "graph")
