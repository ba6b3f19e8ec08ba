"""The trees of an IRTG as SVG: derivations, terms, and values of the tree algebra."""

from itertools import count

from engine.irtg.grammar import Rule, write_weight
from engine.irtg.kbest import Derivation
from engine.irtg.steps import Walk
from engine.irtg.term import Term, fold
from engine.render.branching import Node, tree_diagram
from engine.render.palette import Role


def term_diagram(term: Term, title: str) -> str:
    """A term, or a tree, with its leaves set as words."""
    root = fold(term, lambda node, below: Node(node.symbol, children=tuple(below), is_word=not below))
    return tree_diagram(root, title=title)


def derivation_diagram(walk: Walk, selected: int, unfinished: bool = False) -> str:
    """A derivation tree whose nodes report their numbers, counted bottom-up, and note their states and weights.

    If it is `unfinished`, the nodes after the selected one are faint.
    """
    numbers = count()

    def draw(node: Derivation[Rule], below: list[Node]) -> Node:
        number, rule = next(numbers), node.rule
        role: Role | None = "head" if number == selected else "muted" if unfinished and number > selected else None
        note = rule.state if rule.weight == 1 else f"{rule.state} · {write_weight(rule.weight, 3)}"
        return Node(rule.label, note, tuple(below), role, pick=str(number))

    return tree_diagram(fold(walk.nodes[-1], draw), may_turn=True)
