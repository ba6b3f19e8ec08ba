"""Counts that open the training sentences behind them, in a dialog."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from engine.explanation.examples import Cases, find_cases, written
from engine.explanation.placement import Placement
from engine.explanation.terms import cases_of
from engine.explanation.wording import counted
from engine.models import Model
from engine.ordering.model import Evidence
from engine.ud.sentence import Sentence
from pages.state.binding import bound_field, clicked
from pages.state.page import PageState
from pages.state.visit import current, workspace
from pages.widgets import display, treebank
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP
from pages.widgets.sentences import direction

_PAGE = 20


class Opened(NamedTuple):
    """A count that was clicked."""

    model: Model
    order: str
    evidence: Evidence
    against: bool
    """Whether to start on the counterexamples."""


@dataclass
class CountsState(PageState):
    """The dialog of the count that was last clicked."""

    clicked: Opened | None = None
    """A count whose dialog has yet to open."""
    opened: Opened | None = None
    side: int = 0
    shown: int = _PAGE

    def show_more(self) -> None:
        self.shown *= 3

    def release(self, model_name: str) -> None:
        self.clicked = self.opened = None


class Counts:
    """The counts in one figure. They are the visitor's ordering model's, unless another is named."""

    def __init__(self, order: str = "") -> None:
        self._order = order or workspace().settings.order
        self._listed: dict[str, Opened] = {}

    def link(self, evidence: Evidence, *content: object, against: bool = False, model: Model | None = None) -> Html:
        """Make something open an entry's sentences, if it has any."""
        if not cases_of(evidence):
            return element("span", *content, css="count")
        pick = f"count:{len(self._listed)}"
        self._listed[pick] = Opened(model or workspace().model, self._order, evidence, against)
        return element("span", *content, css="count", data_pick=pick, title=HELP["open count"])

    def chip(self, evidence: Evidence, model: Model | None = None) -> Html:
        """A count, out of all its cases where there can be counterexamples."""
        text = counted(evidence) if evidence.against is None else f"{evidence.count:,} of {cases_of(evidence):,}"
        return self.link(evidence, text, against=not evidence.count, model=model)

    def show(self, markup: str, key: str, on_pick: Callable[[str], None] | None = None) -> None:
        """Like `figure`; `on_pick` gets the clicks that are not on counts."""

        def picked(pick: str) -> None:
            if pick in self._listed:
                current().state(CountsState).clicked = self._listed[pick]
            elif on_pick:
                on_pick(pick)

        figure(markup, key, picked)


def show_opened() -> None:
    """Open the dialog if a count has just been clicked. A page with counts calls this last."""
    state = current().state(CountsState)
    if opened := state.clicked:
        state.clicked, state.opened, state.side, state.shown = None, opened, int(opened.against), _PAGE
        _dialog(state)


@st.dialog("In the treebank", width="large")
def _dialog(state: CountsState) -> None:
    if not (opened := state.opened):
        return
    model, evidence = opened.model, opened.evidence
    title = element("strong", display.quoting(evidence.label))
    display.show(element("div", title, f" · {counted(evidence)}", css="opened-count"))
    if not (sentences := treebank.sentences_of(model)):
        return
    with st.spinner("Finding the cases. The first search indexes the treebank…"):
        asked = model, opened.order, evidence.source, sentences
        cases = current().remember("cases", asked, lambda: find_cases(*asked))
    if (found := sum(map(len, cases))) != cases_of(evidence):
        display.message(f"{found:,} of the {cases_of(evidence):,} cases can be opened here.", level="warning")
    listed = cases[_side(state, evidence, cases)]
    shown = [case_item(sentences.sentences[case.sentence], case.words) for case in listed[: state.shown]]
    with st.container(key="cases"):
        display.show(element("ol", *shown, css="cases") if shown else "None.")
    if len(listed) > len(shown):
        st.button("Show more", **clicked("more_cases", state.show_more))
    display.caption(f"{len(shown):,} of {len(listed):,}, the shortest first. {treebank.credit_of(model)}")


def _side(state: CountsState, evidence: Evidence, cases: Cases) -> int:
    if evidence.against is None:
        return 0
    placed = isinstance(evidence.source, Placement)
    names = ("Before the head", "After the head") if placed else ("Examples", "Counterexamples")
    labels = [f"{name} ({len(listed):,})" for name, listed in zip(names, cases, strict=True)]
    side = bound_field("case_side", state, "side")
    st.segmented_control(
        "Cases", (0, 1), format_func=labels.__getitem__, required=True, label_visibility="collapsed", **side
    )
    return state.side


def case_item(sentence: Sentence, marked: Sequence[int]) -> Html:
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
