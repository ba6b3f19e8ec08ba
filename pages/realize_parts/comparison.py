"""The tab Three models: the best order of each ordering model, side by side."""

from dataclasses import replace
from typing import get_args

import streamlit as st

from engine.realization import Realization
from engine.render import numbers
from engine.settings import Order
from pages.realize_parts.view import View
from pages.shared import display, results, visit
from pages.shared.display import Html, element
from pages.shared.glossary import HELP
from pages.shared.options import ORDERS, order_label
from pages.shared.sentences import marked


def show(view: View) -> None:
    """Differences are marked against the original or, without one, against the selected sentence."""
    sentence, settings = view.result.sentence, view.result.settings
    original = sentence.reference.tokens if sentence.reference else ()
    state = visit.current()
    for order, column in zip(get_args(Order), st.columns(len(ORDERS), border=True), strict=True):
        with column:
            result = results.realization(sentence, replace(settings, order=order, all_derivations=False), k=2)
            display.heading(order_label(order), order)
            best = marked(result.best.surface.tokens, original or view.candidate.surface.tokens)
            display.show(element("div", best, css="sentence long"), _verdict(result))
            st.button(
                "Shown above" if order == settings.order else "Show above",
                key=f"show_{order}",
                disabled=order == settings.order,
                on_click=state.change,
                kwargs={"order": order},
            )
    display.caption(f"Marked words differ from {'the original' if original else 'the sentence above'}.")


def _verdict(result: Realization) -> Html:
    if len(result.candidates) == 1:
        return element("div", "It allows no other order.", css="caption")
    best, second = result.candidates
    lead = f"{numbers.odds(best.log_weight - second.log_weight)} times as heavy as"
    verdict = display.badge("ties with", "tie", HELP["tie"]) if best.tied else lead
    return element("div", verdict, " ", marked(second.surface.tokens, best.surface.tokens), css="caption")
