"""Counts that open the training sentences behind them, in a dialog."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from engine.explanation.examples import find_cases
from engine.explanation.placement import Placement
from engine.explanation.terms import cases_of
from engine.explanation.wording import counted
from engine.models import Model
from engine.ordering.model import Evidence
from pages.state.visit import current, workspace
from pages.widgets import display, treebank
from pages.widgets.cases import PAGE, DialogState, choose_group, list_cases
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP


class Opened(NamedTuple):
    """A count that was clicked."""

    model: Model
    order: str
    evidence: Evidence
    against: bool
    """Whether to start on the counterexamples."""


@dataclass
class CountsState(DialogState):
    """The dialog of the count that was last clicked."""

    clicked: Opened | None = None
    """A count whose dialog has yet to open."""
    opened: Opened | None = None

    def release(self, model_name: str) -> None:
        self.clicked = self.opened = None


class Counts:
    """The counts in one figure. They are those of the visitor's model and ordering model, unless others are named."""

    def __init__(self, order: str = "", model: Model | None = None) -> None:
        self._order, self._model = order or workspace().settings.order, model or workspace().model
        self._listed: dict[str, Opened] = {}

    def link(self, evidence: Evidence, *content: object, against: bool = False, model: Model | None = None) -> Html:
        """Make something open an entry's sentences, if it has any."""
        if not cases_of(evidence):
            return element("span", *content, css="count")
        pick = f"count:{len(self._listed)}"
        self._listed[pick] = Opened(model or self._model, self._order, evidence, against)
        return element("span", *content, css="count", data_pick=pick, title=HELP["open count"])

    def chip(self, evidence: Evidence, model: Model | None = None) -> Html:
        """A count, out of all its cases where there can be counterexamples."""
        text = counted(evidence) if evidence.against is None else f"{evidence.count:,} of {cases_of(evidence):,}"
        return self.link(evidence, text, against=not evidence.count, model=model)

    def picking(self, on_pick: Callable[[str], None] | None = None) -> Callable[[str], None]:
        """A figure's handler of clicks; `on_pick` gets those that are not on counts."""

        def picked(pick: str) -> None:
            if pick in self._listed:
                current().state(CountsState).clicked = self._listed[pick]
            elif on_pick:
                on_pick(pick)

        return picked

    def show(self, markup: str, key: str, on_pick: Callable[[str], None] | None = None) -> None:
        """Like `figure`."""
        figure(markup, key, self.picking(on_pick))


def show_opened() -> None:
    """Open the dialog if a count has just been clicked. A page with counts calls this last."""
    state = current().state(CountsState)
    if opened := state.clicked:
        state.clicked, state.opened, state.side, state.shown = None, opened, int(opened.against), PAGE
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
    placed = isinstance(evidence.source, Placement)
    names = ("Before the head", "After the head") if placed else ("Examples", "Counterexamples")
    groups = list(zip(names, cases, strict=True))[: 1 if evidence.against is None else 2]
    listed = groups[choose_group(state, {name: len(each) for name, each in groups})][1]
    list_cases(state, sentences.sentences, listed[: state.shown], len(listed), treebank.credit_of(model))
