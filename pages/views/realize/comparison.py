"""The tab Three models: the best order of each ordering model, side by side."""

from dataclasses import replace

import streamlit as st

from engine.realization import Realization
from engine.render import numbers
from engine.sections.registry import ordering_names
from pages.state.visit import workspace
from pages.views.realize.ranking import against_the_best
from pages.views.realize.selection import Selection
from pages.widgets import display, results
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP
from pages.widgets.options import ORDERS, order_label
from pages.widgets.sentences import marked

_LISTED = 3


def show(selection: Selection) -> None:
    """Differences are marked against the original or, without one, against the selected sentence."""
    sentence, settings = selection.result.sentence, selection.result.settings
    original = sentence.reference.tokens if sentence.reference else ()
    state = workspace()
    for order, column in zip(
        ordering_names(), st.container(key="comparison").columns(len(ORDERS), border=True), strict=True
    ):
        with column:
            result = results.realization(sentence, replace(settings, order=order, all_derivations=False), k=_LISTED)
            display.heading(order_label(order), order)
            best = marked(result.best.surface.tokens, original or selection.candidate.surface.tokens)
            display.show(element("div", best, css="sentence long"), _runners_up(result))
            st.button(
                "Shown above" if order == settings.order else "Show above",
                key=f"show_{order}",
                disabled=order == settings.order,
                on_click=state.change,
                kwargs={"order": order},
            )
    display.caption(
        f"Each model's best sentence is marked where it differs from {'the original' if original else 'the one above'}."
    )


def _runners_up(result: Realization) -> Html:
    if len(result.candidates) == 1:
        return element("div", "It allows no other order.", css="caption")
    rows = []
    for other in result.candidates[1:]:
        odds = f"1 : {numbers.odds(result.best.log_weight - other.log_weight)}"
        standing = display.badge("tie", "tie", HELP["tie"]) if other.rank == 1 else odds
        rows.append([against_the_best(result, other), standing])
    return display.table(["Next best", display.term("odds", "Against the best")], rows, numeric=(1,))
