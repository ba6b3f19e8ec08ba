"""The sentences behind a count, in a dialog; and the counts of a study, an audit or a sketch, which open them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from engine.explanation.examples import written
from engine.ordering.model import Case
from engine.study.words import Cases
from engine.ud.sentence import Sentence
from pages.state.binding import bound_field, clicked
from pages.state.page import PageState
from pages.state.visit import current
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP
from pages.widgets.sentences import direction

PAGE = 20
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


class Listing(NamedTuple):
    """Cases in a few groups, by the name of each."""

    title: str
    sides: Mapping[str, Cases]


@dataclass
class DialogState(PageState):
    """Which group of cases is open, and how many of them are listed."""

    side: int = 0
    shown: int = PAGE

    def show_more(self) -> None:
        self.shown *= 3


@dataclass
class CasesState(DialogState):
    """The dialog of the count that was last clicked."""

    listing: Listing | None = None
    is_due: bool = False

    def release(self, model_name: str) -> None:
        self.listing = None


def open_cases(listing: Listing, side: int = 0) -> None:
    """Have the dialog open at one group, when the page calls `show_cases`."""
    state = current().state(CasesState)
    state.listing, state.is_due, state.side, state.shown = listing, True, side, PAGE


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
    sizes = {name: len(cases) for name, cases in listing.sides.items()}
    cases = list(listing.sides.values())[choose_group(state, sizes)]
    list_cases(state, cases.words.sentences, cases.shortest(state.shown), len(cases))


def choose_group(state: DialogState, sizes: Mapping[str, int]) -> int:
    """Offer the groups of cases, if there are several, and return the number of the open one."""
    # A name may hold a treebank's own relation, and Streamlit reads these labels as Markdown.
    labels = [_PUNCTUATION.sub(r"\\\g<0>", name) + f" ({size:,})" for name, size in sizes.items()]
    if len(labels) > 1:
        side, options = bound_field("case_side", state, "side"), range(len(labels))
        st.segmented_control(
            "Cases", options, format_func=labels.__getitem__, required=True, label_visibility="collapsed", **side
        )
    return min(state.side, len(labels) - 1)


def list_cases(
    state: DialogState, sentences: Sequence[Sentence], shown: Sequence[Case], total: int, credit: str = ""
) -> None:
    """The first cases of a group, and a button for more."""
    items = [_item(sentences[case.sentence], case.words) for case in shown]
    with st.container(key="cases"):
        display.show(element("ol", *items, css="cases") if items else "None.")
    if total > len(items):
        st.button("Show more", **clicked("more_cases", state.show_more))
    display.caption(f"{len(items):,} of {total:,}, the shortest first. {credit}")


def _item(sentence: Sentence, marked: Sequence[int]) -> Html:
    """A line of the list of cases."""
    name = element("bdi", sentence.sent_id, css="small", title=sentence.sent_id)
    return element("li", case_text(sentence, marked), name)


def case_text(sentence: Sentence, marked: Sequence[int]) -> Html:
    """A sentence with the words that were counted marked, and the phrases of the dependents among them underlined."""
    tree, tokens = sentence.tree, written(sentence)
    dependents = [word for word in marked if not set(tree.dependents[word]) & set(marked)]
    phrases = {each for word in dependents for each in tree.subtree(word)} if len(marked) > 1 else set()
    parts: list[str] = []
    for token, words in tokens:
        if own := set(words) & set(marked):
            parts.append(element("mark", token.text, css="" if own & set(dependents) else "head"))
        else:
            parts.append(element("span", token.text, css="phrase") if phrases & set(words) else token.text)
        parts.append(" " * token.space_after)
    return element("div", display.words(*parts), dir=direction([token for token, _ in tokens]))
