"""The tab Derivation: arc diagram, derivation tree, rules and their evidence."""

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
from pages.widgets.glossary import HELP

_SIDE_BY_SIDE = 10
"""Up to this many words, the two figures share a row."""


def show(selection: Selection) -> None:
    """Draw the selected derivation. A click on a word or rule marks its domain everywhere."""
    head, counts = _selected_head(selection), Counts()
    domain: dict[int, Role] = dict.fromkeys(selection.tree.dependents[head], "head")
    line = linearization_of(selection.result, selection.candidate)
    arcs = element(
        "div",
        display.title(display.join([display.term("arc diagram", "Dependencies"), _tip(selection)])),
        display.drawing(arc_diagram(line, roles={head: "head"}, arc_roles=domain, selected=selection.word), "arcs"),
    )
    tree = element(
        "div",
        display.title("Derivation tree", "derivation tree"),
        display.drawing(derivation_figure(selection.result, selection.candidate, head), "derivation-tree"),
    )
    listed = _listed(selection, head, counts)
    is_short = len(selection.tree) <= _SIDE_BY_SIDE
    parts = [element("div", arcs, tree, css="halves"), listed] if is_short else [arcs, listed, tree]
    counts.show(element("div", *parts, _crossing_original(selection), css="stack"), "derivation", selection.pick_word)


def _listed(selection: Selection, head: int, counts: Counts) -> Html:
    if not selection.candidate.rules:
        return element("div", "A single word needs no rule.", css="caption")
    if selection.counts_rules:
        return _rules(selection, head, counts)
    rule = next(rule for rule in selection.candidate.rules if rule.head == head)
    return element("div", _rules(selection, head, counts), evidence.panel(selection, rule, counts), css="halves")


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


def _rules(selection: Selection, head: int, counts: Counts) -> Html:
    used = selection.candidate.rules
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
    return element("div", display.table(header, rows, numeric, [rule.head for rule in used], head), css="rules")


def _in_words(selection: Selection, rule: OrderingRule) -> Html:
    """A right-to-left script mirrors the sides, so they are named by time."""
    said = rule.in_words(selection.tree)
    if selection.right_to_left:
        said = said.replace(" on its left", " before it").replace(" on its right", " after it")
    return display.quoting(said)


def _crossing_original(selection: Selection) -> Html:
    sentence = selection.result.sentence
    if not ((original := sentence.reference) and has_crossing_arcs(selection.tree, original.order)):
        return Html()
    drawn = arc_diagram(Linearization(selection.tree, original.order, original.forms, sentence.glosses))
    return element(
        "div", display.title("The original, with its crossing arcs", "crossing arcs"), display.drawing(drawn)
    )
