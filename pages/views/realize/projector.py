"""One screen for a projector: input graph, pruned grammar, derivations with their rules' weights, and the sentence."""

import streamlit as st

from engine.ordering.rule import OrderingRule
from engine.render import numbers
from pages.views.realize import rules
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.input_graph import input_graph
from pages.widgets.sentences import direction, marked

_DERIVATIONS = 3
_MOST_RULES = 40
_GRAPH_HEIGHT = 230
"""Before the stylesheet enlarges it."""


def show(selection: Selection) -> None:
    """The rules are numbered, so that a derivation can name those that it multiplies."""
    result, tokens = selection.result, selection.candidate.surface.tokens
    listed = result.candidates[: max(_DERIVATIONS, selection.row + 1)]
    used = [rule for candidate in listed for rule in candidate.rules]
    kept = rules.once_each([*used, *sorted(result.grammar.rules, key=lambda rule: -rule.fixed)])
    numbered = {rules.identity(rule): number for number, rule in enumerate(kept, 1)}
    display.mode("large_realize")
    with st.container(key="projected"):
        display.show(element("div", marked(tokens), css="sentence", dir=direction(tokens)))
        left, right = st.columns(2)
        with left.container(border=True):
            input_graph(selection.tree, result.grammar.tags, "graph", _GRAPH_HEIGHT)
        with left.container(border=True):
            display.heading("Best derivations", "derivation")
            rows = [_derivation(selection, row, numbered) for row in range(len(listed))]
            table = display.table([], rows, picks=range(len(rows)), selected=selection.row)
            figure(table, "projected_ranking", selection.pick_row)
        with right.container(border=True):
            display.heading("Pruned grammar", "pruned grammar")
            figure(_grammar(selection, kept), "projected_rules")


def _name(number: int) -> Html:
    return element("b", "r", element("sub", number), css="rule-name")


def _grammar(selection: Selection, kept: list[OrderingRule]) -> Html:
    own = {rules.identity(rule) for rule in selection.candidate.rules}
    rows = [
        element(
            "tr",
            element("td", _name(number)),
            element("td", rules.members(selection, rule)),
            element("td", numbers.weight(rule.log_weight), css="number"),
            css="selected" if rules.identity(rule) in own else "",
        )
        for number, rule in enumerate(kept[:_MOST_RULES], 1)
    ]
    more = element("div", f"and {len(kept) - _MOST_RULES:,} more", css="caption") if len(kept) > _MOST_RULES else ""
    return element("div", element("table", element("tbody", *rows), css="plain"), more, css="scrolls")


def _derivation(selection: Selection, row: int, numbered: dict[object, int]) -> list[object]:
    result = selection.result
    candidate = result.candidates[row]
    factors = [
        element("span", _name(numbered[rules.identity(rule)]), " ", numbers.weight(rule.log_weight), css="factor")
        for rule in candidate.rules
    ]
    if candidate.lm is not None:
        factors.append(element("span", element("b", "LM"), " ", numbers.weight(candidate.lm), css="factor"))
    total = element("strong", "= " if factors else "", numbers.weight(candidate.log_weight), css="factor")
    product = element("div", display.join(factors, " × "), " ", total, css="product")
    text = element("div", marked(candidate.surface.tokens, result.best.surface.tokens))
    return [f"{candidate.rank}=" if candidate.tied else candidate.rank, display.join([text, product])]
