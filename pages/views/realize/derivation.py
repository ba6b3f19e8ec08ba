"""The tab Derivation: arc diagram, derivation tree, rules and their evidence."""

import streamlit as st

from engine.ordering.rule import Rule
from engine.render import numbers
from engine.render.arcs import arc_diagram
from engine.render.derivation import derivation_figure, linearization_of
from engine.render.linearization import Linearization
from engine.render.palette import Role
from engine.ud.projectivity import has_crossing_arcs
from pages.views.realize import evidence, rules
from pages.views.realize.view import View
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP

_SIDE_BY_SIDE = 10
"""Up to this many words, the two figures share a row."""


def show(view: View) -> None:
    """Draw the selected derivation. A click on a word or rule marks its domain everywhere."""
    head = _selected_head(view)
    if len(view.tree) <= _SIDE_BY_SIDE:
        arcs, tree = st.container(key="figures").columns(2)
        listed = st.container()
    else:
        arcs, listed, tree = st.container(), st.container(), st.container()
    with arcs:
        display.heading(display.join([display.term("arc diagram", "Dependencies"), _tip(view)]))
        domain: dict[int, Role] = dict.fromkeys(view.tree.dependents[head], "head")
        line = linearization_of(view.result, view.candidate)
        figure(arc_diagram(line, roles={head: "head"}, arc_roles=domain, selected=view.word), "arcs", view.pick_word)
    with tree:
        display.heading("Derivation tree", "derivation tree")
        figure(derivation_figure(view.result, view.candidate, head), "derivation_tree", view.pick_word)
    with listed:
        if not view.candidate.rules:
            display.caption("A single word needs no rule.")
        elif view.counts_rules:
            _rules(view, head)
        else:
            left, right = st.columns(2)
            with left:
                _rules(view, head)
            with right:
                evidence.show(view, next(rule for rule in view.candidate.rules if rule.head == head))
    _crossing_original(view)


def _tip(view: View) -> Html:
    return element("span", " click a word to see its rule" * (len(view.candidate.rules) > 1), css="tip")


def _selected_head(view: View) -> int:
    """The clicked word or, if that has no dependents, its head. Before any click, the least certain domain's."""
    if view.word is not None:
        return view.word if view.tree.dependents[view.word] else view.tree.words[view.word].head or 0
    if view.counts_rules or not view.candidate.rules:
        return 0
    return min(view.candidate.rules, key=lambda rule: rule.fixed).head


def _rules(view: View, head: int) -> None:
    used, counts = view.candidate.rules, Counts()
    rows: list[list[object]] = []
    for rule in used:
        added = [" ", display.badge("added", "added", HELP["added rule"])] if rule.added else []
        written = display.join([rules.notation(view, rule), *added])
        weight = numbers.weight(rule.log_weight, 3)
        if view.counts_rules:
            rows.append([written, _in_words(view, rule), rules.count(view, rule, counts), weight])
        else:
            rows.append([display.join([element("div", _in_words(view, rule)), written]), weight])
    if view.counts_rules:
        header = [
            display.term("rule", "Rule"),
            "In words",
            display.term("count", "Count"),
            display.term("weight", "Weight"),
        ]
    else:
        header = [display.term("rule", "Rule"), display.term("probability", "Probability")]
    numeric = (2, 3) if view.counts_rules else (1,)
    counts.show(display.table(header, rows, numeric, [rule.head for rule in used], head), "rules", view.pick_word)


def _in_words(view: View, rule: Rule) -> Html:
    """A right-to-left script mirrors the sides, so they are named by time."""
    said = rule.in_words(view.tree)
    if view.right_to_left:
        said = said.replace(" on its left", " before it").replace(" on its right", " after it")
    return display.quoting(said)


def _crossing_original(view: View) -> None:
    sentence = view.result.sentence
    if (original := sentence.reference) and has_crossing_arcs(view.tree, original.order):
        display.heading("The original, with its crossing arcs", "crossing arcs")
        figure(arc_diagram(Linearization(view.tree, original.order, original.forms, sentence.glosses)), "original_arcs")
