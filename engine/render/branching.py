"""Trees drawn from the top down, such as derivation trees, as SVG."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.render import svg
from engine.render.escaping import xml
from engine.render.palette import Role

_SIZE, _NOTE_SIZE, _WORD_SIZE = 13, 11.5, 16
_GAP = 12
_ROW = 52
_MARGIN = 6
_SQUARE_FROM = 650
"""A wider tree has square branches, since slanting ones would graze the labels."""
_LEAF_ROW, _BRANCH = 23, 22
"""In a tree on its side, the distance between leaves, and between a node and its children."""


@dataclass(frozen=True, eq=False)
class Node:
    """A label with a smaller note beneath it, above its children."""

    label: str
    note: str = ""
    children: tuple["Node", ...] = ()
    role: Role | None = None
    is_word: bool = False
    """Whether the label is a word of the language under study, which has its own typeface."""
    pick: str | None = None
    """What a click on the node reports."""


def walk(root: Node) -> Iterator[tuple[Node, int]]:
    """Each node with its depth, before its children. A chain may be too deep for recursion."""
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        yield node, depth
        pending += [(child, depth + 1) for child in reversed(node.children)]


def tree_diagram(
    root: Node,
    *,
    right_to_left: bool = False,
    title: str = "Derivation tree",
    signature: str = "",
    selected: str | None = None,
    may_turn: bool = False,
    widest: float = svg.PAGE_WIDTH,
) -> str:
    """Draw a tree as SVG, each node centred above its children. Inner nodes whose `pick` is `selected` are boxed.

    With `may_turn`, a tree wider than `widest` lies on its side, and its leaves are read downwards.
    """
    nodes = list(walk(root))
    widths: dict[int, float] = {}
    for node, _ in reversed(nodes):
        widths[id(node)] = max(_own_width(node) + _GAP, sum(widths[id(child)] for child in node.children))
    width = widths[id(root)] + 2 * _MARGIN
    if may_turn and width > widest:
        return svg.document(*_on_its_side([node for node, _ in nodes], right_to_left, selected), title, signature)

    # A node may stand in several places, so places are handed down in the order of the walk.
    parts, branches = [], []
    pending: list[tuple[float, tuple[float, float] | None]] = [(_MARGIN, None)]
    for node, depth in nodes:
        left, parent = pending.pop()
        x, y = left + widths[id(node)] / 2, _MARGIN + _SIZE + depth * _ROW
        x = width - x if right_to_left else x
        if parent:
            top = y - _SIZE - 2
            way = f"V{top - 9}H{x:.1f}V{top}" if width > _SQUARE_FROM else f"L{x:.1f} {top}"
            branches.append(f"M{parent[0]:.1f} {parent[1]}{way}")
        parts.append(_draw(node, x, y, selected))
        right = left + (widths[id(node)] + sum(widths[id(child)] for child in node.children)) / 2
        for child in reversed(node.children):
            right -= widths[id(child)]
            pending.append((right, (x, y + (19 if node.note else 5))))
    height = max(depth for _, depth in nodes) * _ROW + _SIZE + 16 + 2 * _MARGIN
    return svg.document([_branches(branches), *parts], width, height, title, signature)


def _on_its_side(nodes: list[Node], right_to_left: bool, selected: str | None) -> tuple[list[str], float, float]:
    """The parts, width and height of a tree whose root is at the side. `nodes` come before their children."""
    starts, rows, leaves = {id(nodes[0]): float(_MARGIN)}, {}, 0
    for node in nodes:
        starts |= {id(child): starts[id(node)] + _own_width(node) + _BRANCH for child in node.children}
        if not node.children:
            rows[id(node)], leaves = _MARGIN + (leaves + 0.5) * _LEAF_ROW, leaves + 1
    for node in reversed(nodes):
        if node.children:
            rows[id(node)] = (rows[id(node.children[0])] + rows[id(node.children[-1])]) / 2
    width = max(starts[id(node)] + _own_width(node) + svg.text_width(node.note, _NOTE_SIZE) for node in nodes) + _GAP

    def x(node: Node, offset: float) -> float:
        return width - starts[id(node)] - offset if right_to_left else starts[id(node)] + offset

    parts, branches = [], []
    for node in nodes:
        y, own = rows[id(node)], _own_width(node)
        if node.children:
            parts.append(_draw(node, x(node, own / 2), y - 2, selected))
            fork = f"M{x(node, own + 3):.1f} {y:.1f}H{x(node, own + _BRANCH / 2):.1f}"
            branches += [f"{fork}V{rows[id(child)]:.1f}H{x(child, -3):.1f}" for child in node.children]
        else:
            bare = replace(node, note="")
            own, note = _own_width(bare), node.note
            parts.append(_draw(bare, x(node, own / 2), y + 5, selected))
            beside = x(node, own + 6 + svg.text_width(note, _NOTE_SIZE) / 2)
            parts.append(svg.label(note, beside, y + 5, _NOTE_SIZE, role="muted"))
    return [_branches(branches), *parts], width, leaves * _LEAF_ROW + 2 * _MARGIN


def _branches(paths: list[str]) -> str:
    return f'<path d="{"".join(paths)}" fill="none" stroke="currentColor" opacity="0.7"{svg.tint("muted")}/>'


def _type(node: Node) -> tuple[float, str]:
    return (_WORD_SIZE, svg.SERIF) if node.is_word else (_SIZE, svg.SANS)


def _own_width(node: Node) -> float:
    return max(svg.text_width(node.label, *_type(node)), svg.text_width(node.note, _NOTE_SIZE))


def _draw(node: Node, x: float, y: float, selected: str | None) -> str:
    weight = "" if node.is_word else 'font-weight="600"'
    texts = svg.label(node.label, x, y, *_type(node), more=weight)
    if node.note:
        texts += svg.label(node.note, x, y + 14, _NOTE_SIZE, role="muted")
    if node.pick is None:
        return f"<g{svg.tint(node.role)}>{texts}</g>"
    width = _own_width(node) + 8
    box = (
        f'x="{x - width / 2:.1f}" y="{y - _SIZE - 2:.1f}" width="{width:.1f}" height="{34 if node.note else 21}" rx="5"'
    )
    shade = 0.12 if node.children and node.pick == selected else 0
    target = f'<rect class="target" {box} fill="currentColor" fill-opacity="{shade}"/>'
    return f'<g data-pick="{xml(node.pick)}"{svg.tint(node.role)}>{target}{texts}</g>'
