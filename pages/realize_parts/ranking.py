"""The panel that lists the best derivations."""

from math import exp

import streamlit as st

from engine.realization import Candidate, Realization
from engine.render import numbers
from pages.realize_parts.view import View
from pages.shared import display, visit
from pages.shared.binding import bound
from pages.shared.display import Html, element
from pages.shared.figure import figure
from pages.shared.glossary import HELP
from pages.shared.options import order_label, setting
from pages.shared.sentences import marked


def show(view: View) -> None:
    """List the derivations, each with its differences from the best one marked; a click selects one."""
    state, result = visit.current(), view.result
    with st.container(horizontal=True, vertical_alignment="center"):
        order, parser = result.settings.order, " · parsed by alto" * (result.settings.backend == "alto")
        title = [
            display.term("derivation", "Best derivations"),
            " · by ",
            display.term(order, order_label(order)),
            parser,
        ]
        display.heading(display.join(title))
        if view.counts_rules:
            meaning = f"Also list derivations that repeat a sentence. {HELP['spurious ambiguity']}"
            st.toggle("Every derivation", help=meaning, **setting("all_derivations"))
        st.selectbox(
            "How many",
            sorted({visit.DEFAULT_K, 10, 25, visit.MAX_LISTED, state.k}),
            format_func="Best {}".format,
            label_visibility="collapsed",
            width=105,
            **bound("k", state.k, lambda k: setattr(state, "k", k)),
        )
    figure(_table(view), "ranking", view.pick_row)
    if len(result.candidates) < state.k:
        kind = "derivation" if result.settings.all_derivations else "sentence"
        display.caption(f"The pruned grammar has no other {kind}.")


def _table(view: View) -> Html:
    result = view.result
    weight = (
        display.term("weight", "Weight") if view.counts_rules else display.term("sentence probability", "Probability")
    )
    terms = [display.term("lm term", "× language model")] if result.settings.lm else []
    header = ["", "", weight, *terms, display.term("odds", "Against the best")]
    rows = [_cells(result, row, candidate) for row, candidate in enumerate(result.candidates)]
    return display.table(header, rows, numeric=range(2, len(header)), picks=range(len(rows)), selected=view.row)


def _cells(result: Realization, row: int, candidate: Candidate) -> list[object]:
    behind = result.best.log_weight - candidate.log_weight
    rank = display.badge(f"{candidate.rank}=", "tie", HELP["tie"]) if candidate.tied else candidate.rank
    notes = []
    if any(rule.added for rule in candidate.rules):
        notes.append(display.badge("added rule", "added", HELP["added rule"]))
    if any(earlier.order == candidate.order for earlier in result.candidates[:row]):
        notes.append(display.badge("same order", help=HELP["spurious ambiguity"]))
    lm = [] if candidate.lm is None else [numbers.weight(candidate.lm)]
    odds = "" if candidate.rank == 1 else f"1 : {numbers.odds(behind)}"
    return [
        rank,
        display.join([marked(candidate.surface.tokens, result.best.surface.tokens), *notes], " "),
        numbers.weight(candidate.log_weight - (candidate.lm or 0)),
        *lm,
        display.join([element("span", odds, css="is-muted"), display.bar(exp(-behind))], " "),
    ]
