"""An IRTG as SVG: derivations, terms, values of the tree algebras, and the likelihood while weights are learnt."""

from collections.abc import Sequence
from itertools import count

from engine.irtg.grammar import Rule, write_weight
from engine.irtg.kbest import Derivation
from engine.irtg.steps import Walk
from engine.irtg.term import Term, fold
from engine.render import svg
from engine.render.branching import Node, tree_diagram
from engine.render.palette import Role

_SIZE, _PLOT_WIDTH, _PLOT_HEIGHT = 13, 190, 150


def term_diagram(term: Term, title: str, foot: str | None = None) -> str:
    """A term, or a tree, with its leaves set as words. A leaf with the label `foot` is marked as one."""

    def draw(node: Term, below: list[Node]) -> Node:
        if node.symbol == foot:
            return Node(node.symbol, "foot", role="difference")
        return Node(node.symbol, children=tuple(below), is_word=not below)

    return tree_diagram(fold(term, draw), title=title)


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


def likelihood_curve(log_likelihoods: Sequence[float], reached: int) -> str:
    """The curve up to one iteration, on axes that fit all of them. Each point reports its iteration."""
    low, high, last = min(log_likelihoods), max(log_likelihoods), len(log_likelihoods) - 1
    ends = [f"{value:.2f}".replace("-", "−") for value in (high, low)]
    left = max(svg.text_width(text, _SIZE) for text in ends) + 14
    right, top, bottom = left + _PLOT_WIDTH, 32, 32 + _PLOT_HEIGHT

    def point(number: int) -> tuple[float, float]:
        share = (log_likelihoods[number] - low) / (high - low) if high - low > 1e-9 else 1
        return left + 8 + (_PLOT_WIDTH - 16) * number / last, bottom - 8 - (_PLOT_HEIGHT - 8) * share

    points = [point(number) for number in range(reached + 1)]
    axes = (
        f'<path d="M{left:.1f} {top - 6}V{bottom}H{right:.1f}" fill="none" stroke="currentColor"{svg.tint("muted")}/>'
    )
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    dots = "".join(
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{6 if number == reached else 3.5}" data-pick="{number}"/>'
        for number, (x, y) in enumerate(points)
    )
    curve = f'<polyline points="{line}" fill="none" stroke="currentColor" stroke-width="2"/>{dots}'
    texts = [
        ("log-likelihood", left + 10, 14),
        *((text, left / 2 - 2, y + 4) for text, y in zip(ends, (top, bottom - 8), strict=True)),
        *((str(number), point(number)[0], bottom + 17) for number in (0, last)),
        ("iteration", (left + right) / 2, bottom + 17),
    ]
    labels = [svg.label(text, x, y, _SIZE, role="muted") for text, x, y in texts]
    parts = [axes, f'<g fill="currentColor"{svg.tint("head")}>{curve}</g>', *labels]
    return svg.document(parts, right + 6, bottom + 24, "Log-likelihood of the corpus at each iteration")
