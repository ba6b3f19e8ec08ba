"""Rules, terms and values as markup."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from engine.irtg.algebras.base import Algebra
from engine.irtg.algebras.sets import SetAlgebra, Tuples, write_tuple
from engine.irtg.algebras.tree import FOOT, SISTERS, TreeAlgebra
from engine.irtg.feature_structure import FeatureStructure
from engine.irtg.grammar import Grammar, Rule
from engine.irtg.sgraph import SGraph
from engine.irtg.steps import Move
from engine.irtg.term import Term, fold
from engine.irtg.writer import write_rule
from engine.render.irtg import term_diagram
from engine.render.sgraph import sgraph_diagram
from pages.widgets.display import Html, code, element, join, words

_SMALL_TREE = 15
_MOST_MEMBERS = 30


def term_markup(term: Term, active: int | None = None) -> Html:
    """A term. The subterm with the number `active`, counted bottom-up, is marked."""
    numbers = count()

    def write(node: Term, arguments: list[Html]) -> Html:
        is_active = next(numbers) == active
        head = " ".join(line.strip() for line in node.head.splitlines())
        parts: list[str] = [element("b" if is_active else "var", head) if is_active or head[0] == "?" else head]
        parts += ["(", join(arguments, ", "), ")"] if arguments else []
        return element("mark", *parts) if is_active else join(parts)

    return element("code", fold(term, write), css="literal", dir="ltr")


def rule_card(grammar: Grammar, rule: Rule, stepwise: str | None = None, operation: int | None = None) -> Html:
    """A rule with its terms, and perhaps one operation of one of them marked."""
    lines = [element("div", element("span", f"line {rule.line}", css="small"), code(write_rule(grammar, rule, 4)))]
    for name, interpretation in grammar.interpretations.items():
        term = interpretation.terms.get(rule.label)
        written = "no term" if term is None else term_markup(term, operation if name == stepwise else None)
        lines.append(element("div", code(f"[{name}] "), written))
    return element("div", *lines, css="rule-card")


def _matrix(index: int | None, content: str | list[tuple[str, Html]] | None) -> Html:
    """One value of an attribute-value matrix."""
    tag = "" if index is None else element("span", index, css="index")
    if isinstance(content, list):
        cells = (join([element("span", attribute, css="attribute"), value]) for attribute, value in content)
        return element("span", tag, element("span", *cells, css="matrix"), css="features")
    return element("span", tag, "" if content is None else words(content), css="features")


def _members(algebra: SetAlgebra, value: Tuples) -> Html:
    """A set, with what is true of each individual in it."""
    members = []
    for names in sorted(value)[:_MOST_MEMBERS]:
        facts = [predicate for predicate, tuples in algebra.model.items() if len(names) == 1 and names in tuples]
        members.append(element("span", element("b", write_tuple(names)), element("small", " ".join(facts))))
    rest = f"and {len(value) - _MOST_MEMBERS:,} more" if len(value) > _MOST_MEMBERS else ""
    return element("span", *members, rest if members else "∅", css="set")


def value_markup(algebra: Algebra[Any], value: Any) -> Html:
    if isinstance(value, SGraph):
        return Html(sgraph_diagram(value))
    if isinstance(algebra, TreeAlgebra):
        trees = value.children if algebra.operation(value.symbol) == SISTERS else [value]
        foot = FOOT if algebra.operation(FOOT) else None
        return element("div", *(Html(term_diagram(tree, "Tree", foot)) for tree in trees), css="sisters")
    if isinstance(value, FeatureStructure):
        return value.lay_out(_matrix)
    if isinstance(algebra, SetAlgebra):
        return _members(algebra, value)
    return words(algebra.write(value) or "ε")


def stage_markup(card: Html, values: Iterable[tuple[Move, Html]], tree: Html, nodes: int, is_large: bool) -> Html:
    """A rule, its values and the derivation tree. A small tree stands beside the rule, and drawn values go below.

    In large type the values come first, and the tree takes what room they leave.
    """
    beside = [card]
    below: list[Html] = []
    for move, markup in values:
        (beside if move.algebra.noun == "string" else below).append(markup)
    if is_large:
        return element("div", element("div", *beside, *below), tree, css="stage")
    is_small = nodes <= _SMALL_TREE
    top = element("div", element("div", *beside), tree if is_small else "", css="beside")
    return element("div", top, *below, "" if is_small else tree, css="stage")


def move_markup(move: Move) -> Html:
    """What goes into a step in one interpretation, and what comes out."""

    def card(content: object, origin: str, css: str = "") -> Html:
        return element("div", element("div", origin, css="origin"), content, css=f"value {css}")

    cards = [card(value_markup(move.algebra, value), origin) for origin, value in move.operands]
    arrow = element("div", code(move.operation), element("div", "⟶"), css="arrow") if cards else ""
    if move.problem:
        outcome = card(move.problem, "no value", "is-against")
    else:
        outcome = card(value_markup(move.algebra, move.value), "", "result")
    cards.append(element("div", arrow, outcome, css="outcome"))
    row = element("div", *cards, css="" if move.algebra.noun == "string" else "drawn")
    return element("div", element("div", code(f"[{move.name}]"), css="input-name"), row, css="move")
