"""Ordino's page menu. Start it with `ordino app` or `streamlit run app.py`."""

import streamlit as st

from pages.state.memory import tune_memory
from pages.widgets.frame import menu, show


def main() -> None:
    """Show the page that the visitor chose."""
    show(st.navigation(menu(), position="top"))


tune_memory()
# A plain script beside a pages/ folder is skipped when the first visitor follows a link to a page.
app = st.App(main)
