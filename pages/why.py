"""The page "Why this order?": a domain's competing orders, the case against a rival, and edits to the tree."""

import streamlit as st

from pages.views.why import domain, rival, sentence, what_if
from pages.views.why.view import TABS, view_of
from pages.widgets import controls, counts
from pages.widgets.tabs import open_tab

if given := controls.toolbar():
    view = view_of(given)
    sentence.show(view)
    tab, container = open_tab(TABS, {"why": "Why this order, and why not mine?", "what-if": "What if?"})
    with container:
        if tab == "what-if":
            what_if.show(view)
        else:
            left, right = st.container(key="why_panels").columns([4, 3], border=True)
            with left:
                domain.show(view)
            with right:
                rival.show(view)
    counts.show_opened()
