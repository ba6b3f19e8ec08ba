"""The page "Why this order?": a domain's competing orders, the case against a rival, and edits to the tree."""

from functools import partial

import streamlit as st

from engine.ud.sentence import Sentence
from pages.state.ahead import explain_ahead
from pages.state.visit import current, workspace
from pages.views.why import domain, rival, sentence, what_if
from pages.views.why.state import Question, WhyState
from pages.views.why.view import view_of
from pages.widgets import controls, counts, typed
from pages.widgets.board import Board, slot
from pages.widgets.ending import last_part
from pages.widgets.share import link_panel
from pages.widgets.tabs import tab_row

_TABS = {"why": "Why this order, and why not mine?", "what-if": "What if?"}


def lay_out(given: Sentence) -> None:
    """All that stays as it is when a word is clicked."""
    view = view_of(given, state)
    sentence.lay_out(view)
    typed.standing(view.result, reasons=False)
    typed.folded_parse_editor()
    slot("why_tabs")
    with st.container(key=f"tab_{state.tab}"):
        if state.tab == "what-if":
            what_if.show(view)
        else:
            left, right = st.container(key="why_panels").columns([4, 3], border=True)
            with left:
                slot("domain")
            with right:
                rival.lay_out(view)


def laid_out() -> tuple[str, str]:
    """What a click can change in that after all."""
    return state.tab, state.questions.get(workspace().sentence_key, Question()).in_field


def fill(given: Sentence) -> None:
    view, board = view_of(given, state), Board()
    sentence.fill(board, view)
    if state.tab == "why":
        board.slots["domain"] = domain.panel(view, board.counts)
        rival.fill(board, view)
    board.slots["why_tabs"], board.slots["share_link"] = tab_row(_TABS, state.tab), link_panel()

    def pick(clicked: str) -> None:
        view.pick(clicked)
        state.tab = "what-if" if clicked == "what-if" else "why"

    board.show(pick, partial(rival.drop, view))
    counts.show_opened()
    if view.is_new:
        view.is_new = False
        explain_ahead(view.baseline)


state = current().page(WhyState)
sharing = controls.toolbar()
if in_hand := workspace().sentence:
    lay_out(in_hand)
    controls.share(sharing, slot)
    last_part(partial(fill, in_hand), laid_out)
else:
    controls.share(sharing)
