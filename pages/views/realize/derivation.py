"""The tab Derivation: arc diagram, derivation tree, rules and their evidence."""

import streamlit as st

from engine.ordering.rule import OrderingRule
from engine.render import numbers
from engine.render.arcs import arc_diagram
from engine.render.derivation import derivation_figure, linearization_of
from engine.render.linearization import Linearization
from engine.render.palette import Role
from engine.ud.projectivity import has_crossing_arcs
from pages.views.realize import evidence, rules
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP

_SIDE_BY_SIDE = 10
"""Up to this many words, the two figures share a row."""


def show(selection: Selection) -> None:
    """Draw the selected derivation. A click on a word or rule marks its domain everywhere."""
    head = _selected_head(selection)
    if len(selection.tree) <= _SIDE_BY_SIDE:
        arcs, tree = st.container(key="figures").columns(2)
        listed = st.container()
    else:
        arcs, listed, tree = st.container(), st.container(), st.container()
    with arcs:
        display.heading(display.join([display.term("arc diagram", "Dependencies"), _tip(selection)]))
        domain: dict[int, Role] = dict.fromkeys(selection.tree.dependents[head], "head")
        line = linearization_of(selection.result, selection.candidate)
        figure(
            arc_diagram(line, roles={head: "head"}, arc_roles=domain, selected=selection.word),
            "arcs",
            selection.pick_word,
        )
    with tree:
        display.heading("Derivation tree", "derivation tree")
        figure(derivation_figure(selection.result, selection.candidate, head), "derivation_tree", selection.pick_word)
    with listed:
        if not selection.candidate.rules:
            display.caption("A single word needs no rule.")
        elif selection.counts_rules:
            _rules(selection, head)
        else:
            left, right = st.columns(2)
            with left:
                _rules(selection, head)
            with right:
                evidence.show(selection, next(rule for rule in selection.candidate.rules if rule.head == head))
    _crossing_original(selection)


def _tip(selection: Selection) -> Html:
    return element("span", " click a word to see its rule" if len(selection.candidate.rules) > 1 else "", css="tip")


def _selected_head(selection: Selection) -> int:
    """The clicked word or, if that has no dependents, its head. Before any click, the least certain domain's."""
    if selection.word is not None:
        return (
            selection.word
            if selection.tree.dependents[selection.word]
            else selection.tree.words[selection.word].head or 0
        )
    if selection.counts_rules or not selection.candidate.rules:
        return 0
    return min(selection.candidate.rules, key=lambda rule: rule.fixed).head


def _rules(selection: Selection, head: int) -> None:
    used, counts = selection.candidate.rules, Counts()
    rows: list[list[object]] = []
    for rule in used:
        added = [" ", display.badge("added", "added", HELP["added rule"])] if rule.added else []
        written = display.join([rules.notation(selection, rule), *added])
        weight = numbers.weight(rule.log_weight, 3)
        if selection.counts_rules:
            rows.append([written, _in_words(selection, rule), rules.count(selection, rule, counts), weight])
        else:
            rows.append([display.join([element("div", _in_words(selection, rule)), written]), weight])
    if selection.counts_rules:
        header = [
            display.term("rule", "Rule"),
            "In words",
            display.term("count", "Count"),
            display.term("weight", "Weight"),
        ]
    else:
        header = [display.term("rule", "Rule"), display.term("probability", "Probability")]
    numeric = (2, 3) if selection.counts_rules else (1,)
    counts.show(display.table(header, rows, numeric, [rule.head for rule in used], head), "rules", selection.pick_word)


def _in_words(selection: Selection, rule: OrderingRule) -> Html:
    """A right-to-left script mirrors the sides, so they are named by time."""
    said = rule.in_words(selection.tree)
    if selection.right_to_left:
        said = said.replace(" on its left", " before it").replace(" on its right", " after it")
    return display.quoting(said)


def _crossing_original(selection: Selection) -> None:
    sentence = selection.result.sentence
    if (original := sentence.reference) and has_crossing_arcs(selection.tree, original.order):
        display.heading("The original, with its crossing arcs", "crossing arcs")
        figure(
            arc_diagram(Linearization(selection.tree, original.order, original.forms, sentence.glosses)),
            "original_arcs",
        )
