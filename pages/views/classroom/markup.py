"""Rules, terms and values as markup."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from engine.irtg.algebras.base import Algebra
from engine.irtg.grammar import Grammar, Rule
from engine.irtg.sgraph import SGraph
from engine.irtg.steps import Move
from engine.irtg.term import Term, fold
from engine.irtg.writer import write_rule
from engine.render.irtg import term_diagram
from engine.render.sgraph import sgraph_diagram
from pages.widgets.display import Html, code, element, join, words

_SMALL_TREE = 15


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


def value_markup(algebra: Algebra[Any], value: Any) -> Html:
    if isinstance(value, SGraph):
        return Html(sgraph_diagram(value))
    if isinstance(value, Term):
        return Html(term_diagram(value, "Tree"))
    return words(algebra.write(value) or "ε")


def stage_markup(card: Html, values: Iterable[tuple[Move, Html]], tree: Html, nodes: int) -> Html:
    """A rule, its values and the derivation tree. A small tree stands beside the rule, and drawn values go below."""
    beside = [card]
    below: list[Html] = []
    for move, markup in values:
        (beside if move.algebra.noun == "string" else below).append(markup)
    top = element("div", element("div", *beside), tree if nodes <= _SMALL_TREE else "", css="beside")
    return element("div", top, *below, tree if nodes > _SMALL_TREE else "", css="stage")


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
