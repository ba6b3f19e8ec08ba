"""The panel that lists the best derivations."""

from math import exp

import streamlit as st

from engine.models.text import ParsedSentence
from engine.realization import Candidate, Realization
from engine.render import numbers
from pages.state.binding import bound_field
from pages.views.realize.selection import Selection
from pages.views.realize.state import DEFAULT_K, MAX_LISTED
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP
from pages.widgets.options import order_label, setting
from pages.widgets.sentences import marked

_LONG, _CONTEXT = 16, 3
"""In a sentence of more tokens, the lower rows show only so many around each difference."""


def show(selection: Selection) -> None:
    """List the derivations, each with its differences from the best one marked; a click selects one."""
    state, result = selection.state, selection.result
    with st.container(horizontal=True, vertical_alignment="center"):
        order, parser = result.settings.order, " · parsed by alto" if result.settings.backend == "alto" else ""
        title = [
            display.term("derivation", "Best derivations"),
            " · by ",
            display.term(order, order_label(order)),
            parser,
        ]
        display.heading(display.join(title))
        if selection.counts_rules:
            meaning = f"Also list derivations that repeat a sentence. {HELP['spurious ambiguity']}"
            st.toggle("Every derivation", help=meaning, **setting("all_derivations"))
        st.selectbox(
            "How many",
            sorted({DEFAULT_K, 10, 25, MAX_LISTED, state.k}),
            format_func="Best {}".format,
            label_visibility="collapsed",
            width=105,
            **bound_field("k", state, "k"),
        )
    figure(_table(selection), "ranking", selection.pick_row)
    if len(result.candidates) < state.k:
        kind = "derivation" if result.settings.all_derivations else "sentence"
        display.caption(f"The pruned grammar has no other {kind}.")


def against_the_best(result: Realization, candidate: Candidate) -> Html:
    """A candidate's sentence, marked where it differs from the best one."""
    tokens = candidate.surface.tokens
    return marked(tokens, result.best.surface.tokens, _CONTEXT if len(tokens) > _LONG else None)


def _table(selection: Selection) -> Html:
    result = selection.result
    weight = (
        display.term("weight", "Weight")
        if selection.counts_rules
        else display.term("sentence probability", "Probability")
    )
    terms = [display.term("lm term", "× language model")] if result.settings.lm else []
    header = ["", "", weight, *terms, display.term("odds", "Against the best")]
    rows = [_cells(result, row, candidate) for row, candidate in enumerate(result.candidates)]
    return display.table(header, rows, numeric=range(2, len(header)), picks=range(len(rows)), selected=selection.row)


def _cells(result: Realization, row: int, candidate: Candidate) -> list[object]:
    behind = result.best.log_weight - candidate.log_weight
    rank = display.badge(f"{candidate.rank}=", "tie", HELP["tie"]) if candidate.tied else candidate.rank
    notes = []
    if (
        isinstance(given := result.sentence, ParsedSentence)
        and given.reference
        and given.reference.order == candidate.order
    ):
        notes.append(display.badge("your order", "head"))
    if _has_added(candidate) and not all(map(_has_added, result.candidates)):
        notes.append(display.badge("added rule", "added", HELP["added rule"]))
    if any(earlier.order == candidate.order for earlier in result.candidates[:row]):
        notes.append(display.badge("same order", help=HELP["spurious ambiguity"]))
    if result.settings.lm:
        notes += _favoured(result, candidate)
    lm = [] if candidate.lm is None else [numbers.weight(candidate.lm)]
    odds = "" if candidate.rank == 1 else f"1 : {numbers.odds(behind)}"
    return [
        rank,
        display.join([against_the_best(result, candidate), *notes], " "),
        numbers.weight(_by_grammar(candidate)),
        *lm,
        display.join([element("span", odds, css="is-muted"), display.bar(exp(-behind))], " "),
    ]


def _has_added(candidate: Candidate) -> bool:
    return any(rule.added for rule in candidate.rules)


def _by_grammar(candidate: Candidate) -> float:
    return sum(rule.log_weight for rule in candidate.rules)


def _favoured(result: Realization, candidate: Candidate) -> list[Html]:
    """Where grammar and language model disagree about the listed sentences, mark the favourite of each."""
    favourites = {
        "the grammar's choice": max(result.candidates, key=_by_grammar),
        "the language model's choice": max(result.candidates, key=lambda each: each.lm or 0),
    }
    mine = [name for name, favourite in favourites.items() if favourite is candidate]
    return [display.badge(mine[0], "head", "Of the sentences listed here.")] if len(mine) == 1 else []
