"""The tab Sketch: a language's basic order, constructions and agreement, counted in the model's treebank."""

from pages.state.visit import workspace
from pages.views.grammar.state import GrammarState
from pages.widgets.options import model_picker
from pages.widgets.sketch import model_sketch


def show(_: GrammarState) -> None:
    model_picker(labelled=True)
    model_sketch(workspace().model)
