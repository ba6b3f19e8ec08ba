"""The tab alto: the same pruned grammar, given to the parser that the paper used."""

import streamlit as st

from engine.ordering.alto import check_with_alto
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.alto import alto_controls


def show(selection: Selection) -> None:
    """Offer the switch and the check."""
    with st.container(width=760):
        display.caption(
            "The pruned grammar is a real ",
            display.term("IRTG"),
            ", so alto, the parser that Kovács et al. (2019) used, can parse the input graph with it. "
            "With the switch on, every derivation on this page is alto's.",
        )
        alto_controls(lambda: check_with_alto(selection.result.grammar))
