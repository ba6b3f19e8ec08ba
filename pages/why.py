"""The page "Why this order?": a domain's competing orders, the case against a rival, and edits to the tree."""

import streamlit as st

from engine.ud.sentence import Sentence
from pages.state.visit import current
from pages.views.why import domain, rival, sentence, what_if
from pages.views.why.state import WhyState
from pages.views.why.view import view_of
from pages.widgets import controls, counts, typed
from pages.widgets.tabs import open_tab


def answers(given: Sentence) -> None:
    view = view_of(given, state)
    sentence.show(view)
    typed.standing(view.result, reasons=False)
    typed.folded_parse_editor()
    with open_tab("why_tabs", {"why": "Why this order, and why not mine?", "what-if": "What if?"}, state):
        if state.tab == "what-if":
            what_if.show(view)
        else:
            left, right = st.container(key="why_panels").columns([4, 3], border=True)
            with left:
                domain.show(view)
            with right:
                rival.show(view)
    counts.show_opened()


state = current().page(WhyState)
controls.sentence_page(answers)
