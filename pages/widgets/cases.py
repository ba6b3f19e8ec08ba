"""Counts of a study, an audit or a sketch, which open their sentences in a dialog."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from engine.ordering.model import Case
from engine.study.words import Cases
from pages.state.binding import bound_field, clicked
from pages.state.page import PageState
from pages.state.visit import current
from pages.widgets import display
from pages.widgets.counts import case_item, case_text
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP

_PAGE = 20


class Listing(NamedTuple):
    """Cases in a few groups, by the name of each."""

    title: str
    sides: Mapping[str, Cases]


@dataclass
class CasesState(PageState):
    """The dialog of the count that was last clicked."""

    listing: Listing | None = None
    is_due: bool = False
    side: int = 0
    shown: int = _PAGE

    def show_more(self) -> None:
        self.shown *= 3

    def release(self, model_name: str) -> None:
        self.listing = None


def open_cases(listing: Listing, side: int = 0) -> None:
    """Have the dialog open at one group, when the page calls `show_cases`."""
    state = current().state(CasesState)
    state.listing, state.is_due, state.side, state.shown = listing, True, side, _PAGE


class CaseLinks:
    """The counts in one figure."""

    def __init__(self) -> None:
        self._listed: dict[str, tuple[Listing, int]] = {}

    def link(self, listing: Listing, *content: object, side: int = 0) -> Html:
        pick = f"cases:{len(self._listed)}"
        self._listed[pick] = listing, side
        return element("span", *content, css="count", data_pick=pick, title=HELP["open count"])

    def show(self, markup: str, key: str) -> None:
        figure(markup, key, lambda pick: open_cases(*self._listed[pick]) if pick in self._listed else None)


def quotation(cases: Cases, case: Case) -> Html:
    """One case's sentence, with the words that were counted marked."""
    return case_text(cases.words.sentences[case.sentence], case.words)


def show_cases() -> None:
    """Open the dialog if a count has just been clicked. A page with such counts calls this last."""
    state = current().state(CasesState)
    if state.is_due:
        state.is_due = False
        _dialog(state)


@st.dialog("In the treebank", width="large")
def _dialog(state: CasesState) -> None:
    if not (listing := state.listing):
        return
    display.show(element("div", element("strong", display.quoting(listing.title)), css="opened-count"))
    # A name may hold a treebank's own relation, and Streamlit reads these labels as Markdown.
    labels = [
        re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", name) + f" ({len(cases):,})" for name, cases in listing.sides.items()
    ]
    side = bound_field("cases_side", state, "side")
    st.segmented_control(
        "Cases", range(len(labels)), format_func=labels.__getitem__, required=True, label_visibility="collapsed", **side
    )
    cases = list(listing.sides.values())[min(state.side, len(labels) - 1)]
    items = [case_item(cases.words.sentences[case.sentence], case.words) for case in cases.shortest(state.shown)]
    with st.container(key="cases"):
        display.show(element("ol", *items, css="cases") if items else "None.")
    if len(cases) > len(items):
        st.button("Show more", **clicked("more_listed", state.show_more))
    display.caption(f"{len(items):,} of {len(cases):,}, the shortest first.")
