"""A button that goes from one choice in one sentence to a study of that choice in the whole treebank."""

from collections.abc import Sequence

import streamlit as st

from engine.models import Model
from engine.study.alternation import Alternation
from engine.ud.tree import Tree
from pages.state.browser import go_to
from pages.state.visit import current
from pages.views.study.state import StudyState

_HELP = "Count this choice in all the model's training sentences, and measure what decides it."


def study_link(model: Model, tree: Tree, order: Sequence[int], other: Sequence[int], key: str) -> None:
    """Offer the study of what two orders of a tree differ in. Call this from a page's body."""
    if (alternation := Alternation.between(tree, order, other)) is None:
        return
    if st.button("Study this choice", key=key, icon=":material/query_stats:", type="tertiary", help=_HELP):
        state = current().state(StudyState)
        state.tab, state.alternation, state.chosen = "study", alternation, [current().models.name_of(model)]
        go_to("study")
