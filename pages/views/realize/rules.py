"""The ways in which the tabs write a rule."""

from collections.abc import Iterable

from engine.ordering.rule import OrderingRule
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element


def notation(selection: Selection, rule: OrderingRule) -> Html:
    """The rule as the paper prints it, and its string interpretation."""
    string = element("span", display.code(f"[string] {rule.string_term()}"), css="string is-muted")
    return display.join([display.code(rule.notation(selection.result.grammar.tags)), string], " ")


def members(selection: Selection, rule: OrderingRule) -> Html:
    """The head and its dependents in the rule's order, each dependent with its relation."""
    parts = []
    for index in rule.sequence:
        word = selection.tree.words[index]
        if index == rule.head:
            parts.append(element("span", display.words(word.lemma, role="head"), css="member head"))
        else:
            parts.append(element("span", display.words(word.lemma), element("sub", word.deprel), css="member"))
    return element("span", *parts, css="members", dir="rtl" if selection.right_to_left else "ltr")


def count(selection: Selection, rule: OrderingRule, counts: Counts) -> Html:
    """How often the treebank has a rule of the `irtg` model. A click shows where."""
    entry = selection.ordering.evidence(selection.tree, rule)[0]
    return counts.link(entry, f"{entry.count:,}")


def identity(rule: OrderingRule) -> object:
    """The same for all the ways in which one of a model's rules fits one head."""
    return rule.head, rule.name, rule.sequence if rule.source is None else rule.source


def once_each(found: Iterable[OrderingRule], head: int | None = None) -> list[OrderingRule]:
    """The rules of one head or of all. Of the ways in which a rule fits, the first stands for them all."""
    firsts: dict[object, OrderingRule] = {}
    for rule in found:
        if head in (None, rule.head):
            firsts.setdefault(identity(rule), rule)
    return list(firsts.values())
