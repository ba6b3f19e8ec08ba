"""The constraints or n-grams behind one rule."""

from collections.abc import Sequence

from engine.explanation.explainer import explainer_of
from engine.ordering.model import Evidence
from engine.ordering.rule import OrderingRule
from engine.render import numbers
from pages.views.realize import rules
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element

_SHOWN, _FOLDED = 5, 50


def panel(selection: Selection, rule: OrderingRule, counts: Counts) -> Html:
    """The largest terms are often those that every order has, so those that the closest rival lacks come first."""
    order, terms = selection.result.settings.order, selection.ordering.evidence(selection.tree, rule)
    others = [
        other
        for other in selection.result.grammar.rules_by_head[rule.head]
        if other != rule and sorted(other.sequence) == sorted(rule.sequence)
    ]
    rival = max(others, key=lambda other: other.fixed, default=None)
    shared = {term.source for term in selection.ordering.evidence(selection.tree, rival)} if rival else set()
    own, common = ([term for term in terms if (term.source in shared) == wanted] for wanted in (False, True))

    kind = f"{explainer_of(order).entries} {'met by' if explainer_of(order).two_sided else 'in'}"
    title = display.join([display.term(order, kind), rules.members(selection, rule)], " ")
    parts = [_table(title, own[:_SHOWN], counts), _folded("smaller ones", own[_SHOWN:], counts)]
    if rival:
        lead = f"{'These set' if own else 'Nothing sets'} it apart from its closest rival, "
        probability = f" (probability {numbers.weight(rival.log_weight)})."
        parts += [element("div", lead, rules.members(selection, rival), probability, css="caption")]
        parts += [_folded("that both orders have", common, counts)]
    return element("div", *parts, css="evidence")


def _folded(what: str, terms: Sequence[Evidence], counts: Counts) -> Html:
    if not terms:
        return Html()
    total = element("summary", f"{len(terms):,} {what}, together {numbers.signed(sum(term.value for term in terms))}")
    return element(
        "details", total, _table(f"The {_FOLDED} largest" if len(terms) > _FOLDED else "", terms[:_FOLDED], counts)
    )


def _table(title: str, terms: Sequence[Evidence], counts: Counts) -> Html:
    rows = []
    for term in terms:
        times = f" × {term.times}" if term.times > 1 else ""
        cases = counts.link(term, f"{term.count:,}") if term.against is None else counts.chip(term)
        value = element("span", numbers.signed(term.value), css="is-for" if term.value > 0 else "is-against")
        rows.append([display.quoting(term.label + times), cases, value])
    two_sided = any(term.against is not None for term in terms)
    counted = display.term("met in", "Met in") if two_sided else display.term("count", "Count")
    return display.table([title, counted, display.term("term", "Adds")], rows, numeric=(1, 2))
