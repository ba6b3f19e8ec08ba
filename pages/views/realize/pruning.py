"""The tab Pruned grammar: the funnel from the whole model to this tree's rules, and the rules themselves."""

from collections.abc import Sequence
from math import log10

import streamlit as st

from engine.ordering.export import irtg_text, ud_graph
from engine.ordering.model import Funnel
from engine.ordering.rule import OrderingRule
from engine.render import numbers
from pages.views.classroom.state import open_in_classroom
from pages.views.realize import rules
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP

_MOST_ROWS = 150


def show(selection: Selection) -> None:
    """Show what pruning did, then the rules of all heads or of one."""
    grammar, tree = selection.result.grammar, selection.tree
    funnel = selection.ordering.funnel(grammar, selection.result.settings)
    left, right = st.columns([1, 4])
    with left:
        display.heading("Pruning", "pruned grammar")
        display.show(_funnel(funnel))
        heads = {
            word: f"{place}. {tree.words[word].lemma}"
            for place, word in enumerate(selection.candidate.order, 1)
            if tree.dependents[word]
        }
        head = st.selectbox(
            "Head", list(heads), None, heads.__getitem__, placeholder="All heads", label_visibility="collapsed"
        )
        if st.button("Open in Classroom", key="classroom", help="Edit this grammar and step through its derivations."):
            open_in_classroom(irtg_text(grammar), {"ud": ud_graph(grammar.tree)})
    with right:
        kept = rules.once_each(
            [*selection.candidate.rules, *sorted(grammar.rules, key=lambda rule: (rule.head, -rule.fixed))], head
        )
        counts = Counts()
        tables = [_table(selection, kept, "Rules kept", counts)]
        if removed := rules.once_each(funnel.removed, head):
            tables.append(_table(selection, removed, display.term("hints", "Rules that hints removed"), counts))
        counts.show(display.join(tables), "pruned_rules")


def _funnel(funnel: Funnel) -> Html:
    """Each bar is to scale against the first step, however little of it is left."""
    widest = max(left for _, left in funnel.steps) or 1
    steps = (
        element("div", element("strong", _amount(left)), f" {step}", display.bar(left / widest))
        for step, left in funnel.steps
    )
    return element("div", *steps, css="funnel")


def _amount(number: int) -> str:
    return f"{number:,}" if number < 10**12 else f"about 1e+{log10(number):.0f}"


def _table(selection: Selection, listed: Sequence[OrderingRule], title: str, counts: Counts) -> Html:
    used = set(selection.candidate.rules)
    rows = []
    for rule in listed[:_MOST_ROWS]:
        marks = [display.badge("used", "for", "The selected derivation uses this rule.")] if rule in used else []
        marks += [display.badge("added", "added", HELP["added rule"])] if rule.added else []
        count = [rules.count(selection, rule, counts)] if selection.counts_rules else []
        written = [rules.notation(selection, rule), rules.members(selection, rule), display.join(marks, " ")]
        rows.append([*written, *count, numbers.weight(rule.log_weight, 3)])
    figures = ("count", "weight") if selection.counts_rules else ("probability",)
    header = [title, "Order", "", *(display.term(name, name.capitalize()) for name in figures)]
    more = f"{len(listed) - _MOST_ROWS:,} more are not shown: choose one head, or export the grammar."
    unlisted = element("div", more, css="caption") if len(listed) > _MOST_ROWS else ""
    return display.join([display.table(header, rows, numeric=(3, 4)), unlisted])
