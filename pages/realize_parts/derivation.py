"""The tab Derivation: arc diagram, derivation tree, rules and their evidence."""

import streamlit as st

from engine.evaluation import has_crossing_arcs
from engine.ordering.model import Evidence
from engine.ordering.rule import Rule
from engine.render import numbers
from engine.render.arcs import Line, arc_diagram
from engine.render.branching import tree_diagram
from engine.render.derivation import derivation_tree, line_of
from engine.render.palette import Role
from pages.realize_parts import rules
from pages.realize_parts.view import View
from pages.shared import display
from pages.shared.display import Html, element
from pages.shared.figure import figure
from pages.shared.glossary import HELP

_SIDE_BY_SIDE = 10
"""Up to this many words, the two figures share a row."""
_TERMS_SHOWN, _TERMS_FOLDED = 5, 300


def show(view: View) -> None:
    """Draw the selected derivation. A click on a word or rule marks its domain everywhere."""
    head = _selected_head(view)
    tree = tree_diagram(derivation_tree(view.result, view.candidate), right_to_left=view.right_to_left)
    side_by_side = len(view.tree) <= _SIDE_BY_SIDE
    first, second = st.columns(2, vertical_alignment="bottom") if side_by_side else (st.container(), st.container())
    with first:
        domain: dict[int, Role] = dict.fromkeys(view.tree.dependents[head], "head")
        arcs = arc_diagram(
            line_of(view.result, view.candidate), roles={head: "head"}, arc_roles=domain, selected=view.word
        )
        figure(arcs, "arcs", view.pick_word)
    with second:
        figure(tree, "derivation_tree", view.pick_word)

    if not view.candidate.rules:
        display.caption("A single word needs no rule.")
    elif view.counts_rules:
        figure(_rules(view, head), "rules", view.pick_word)
    else:
        left, right = st.columns(2)
        with left:
            figure(_rules(view, head), "rules", view.pick_word)
        with right:
            _evidence(view, next(rule for rule in view.candidate.rules if rule.head == head))
    _crossing_original(view)


def _selected_head(view: View) -> int:
    """The clicked word or, if that has no dependents, its head. Before any click, the least certain domain's."""
    if view.word is not None:
        return view.word if view.tree.dependents[view.word] else view.tree.words[view.word].head or 0
    if view.counts_rules or not view.candidate.rules:
        return 0
    return min(view.candidate.rules, key=lambda rule: rule.fixed).head


def _rules(view: View, head: int) -> Html:
    used = view.candidate.rules
    rows: list[list[object]] = []
    for rule in used:
        added = [" ", display.badge("added", "added", HELP["added rule"])] if rule.added else []
        written = display.join([rules.notation(view, rule), *added])
        weight = numbers.weight(rule.log_weight, 3)
        if view.counts_rules:
            rows.append([written, _in_words(view, rule), rules.count(view, rule), weight])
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
    return display.table(header, rows, numeric, picks=[rule.head for rule in used], selected=head)


def _in_words(view: View, rule: Rule) -> Html:
    """A right-to-left script mirrors the sides, so they are named by time."""
    said = rule.in_words(view.tree)
    if view.right_to_left:
        said = said.replace(" on its left", " before it").replace(" on its right", " after it")
    return display.quoting(said)


def _evidence(view: View, rule: Rule) -> None:
    """The largest terms are often those that every order has, so those that the closest rival lacks come first."""
    terms = view.ordering.evidence(view.tree, rule)
    others = [other for other in view.result.grammar.rules_by_head[rule.head] if other != rule]
    note = ""
    if others:
        rival = max(others, key=lambda other: other.fixed)
        shared = {term.source for term in view.ordering.evidence(view.tree, rival)}
        terms.sort(key=lambda term: term.source in shared)
        note = display.join(["First come those that the closest rival, ", rules.members(view, rival), ", lacks."])
    kind = "Constraints met by" if view.result.settings.order == "maxent" else "N-grams in"
    title = display.join([display.term(view.result.settings.order, kind), " ", rules.members(view, rule)])
    shown = [_terms(title, terms[:_TERMS_SHOWN])]
    if rest := terms[_TERMS_SHOWN:]:
        total = element("summary", f"{len(rest):,} more, together {sum(term.value for term in rest):+.2f}")
        shown.append(element("details", total, _terms("", rest[:_TERMS_FOLDED])))
    with st.container(key="evidence"):
        display.show(*shown, element("div", note, css="caption"))


def _terms(title: str, terms: list[Evidence]) -> Html:
    rows = []
    for term in terms:
        times = f" × {term.times}" if term.times > 1 else ""
        cases = f"{term.count:,}" if term.against is None else f"{term.count:,} : {term.against:,}"
        value = element("span", f"{term.value:+.2f}", css="is-for" if term.value > 0 else "is-against")
        rows.append([display.quoting(term.label + times), cases, value])
    two_sided = any(term.against is not None for term in terms)
    counted = display.term("for and against", "For : against") if two_sided else display.term("count", "Count")
    return display.table([title, counted, display.term("term", "Adds")], rows, numeric=(1, 2))


def _crossing_original(view: View) -> None:
    sentence = view.result.sentence
    if (original := sentence.reference) and has_crossing_arcs(view.tree, original.order):
        display.heading("The original, with its crossing arcs", "crossing arcs")
        figure(arc_diagram(Line(view.tree, original.order, original.forms, sentence.glosses)), "original_arcs")
