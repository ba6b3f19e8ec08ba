r"""Trees for LaTeX's forest package, each of which fits a page.

A tree that is too wide to stand upright lies on its side, and its leaves are read downwards. If it still does not fit,
some subtrees are folded: each leaves a name, such as T1, in its place, and follows as a tree of its own.

>>> print(*environments(Node("rule_1", "0.5", (Node("John", is_word=True),)))[0], sep="\n")
\begin{forest} for tree={align=center, parent anchor=south, child anchor=north}
[{rule\_1\\{\scriptsize 0.5}}
  [{\textit{John}}]]
\end{forest}
"""

from dataclasses import replace

from engine.render.branching import Node, walk
from engine.render.latex_document import SCRIPT, WIDTH, cell, width_of
from engine.render.svg import is_right_to_left

_BENEATH = r"{0}\\{1}"
_UPRIGHT_GAP, _SIDEWAYS_GAP = 13, 15
_MOST_LEVELS, _MOST_LEAVES = 12, 42
"""What a page's height holds of an upright tree, and of one on its side."""


def environments(root: Node) -> list[list[str]]:
    """The lines of one `forest` environment, or of several."""
    nodes = list(walk(root))
    right_to_left = is_right_to_left(node.label for node, _ in nodes if node.is_word)
    widths: dict[Node, float] = {}
    for node, _ in reversed(nodes):
        widths[node] = max(_width(node) + _UPRIGHT_GAP, sum(widths[child] for child in node.children))
    if widths[root] <= WIDTH and max(depth for _, depth in nodes) < _MOST_LEVELS:
        mirrored = ", reversed" if right_to_left else ""
        return [_environment(root, f"align=center, parent anchor=south, child anchor=north{mirrored}")]
    forward, back = ("west", "east") if right_to_left else ("east", "west")
    grow = "grow=west" if right_to_left else "grow'=east"
    options = (
        f"{grow}, if n children=0{{}}{{align=center}}, anchor={back}, parent anchor={forward}, "
        f"child anchor={back}, l=0pt, l sep=12pt, s sep=1pt, inner sep=1.5pt, "
        "edge path'={(!u.parent anchor) -| ($(!u.parent anchor)!0.5!(.child anchor)$) |- (.child anchor)}"
    )
    return [_environment(part, options, "{1} {0}" if right_to_left else "{0} {1}") for part in _folded(root)]


def _width(node: Node, sideways: bool = False) -> float:
    label, note = width_of(node.label), width_of(node.note, SCRIPT)
    return label + note if sideways and not node.children else max(label, note)


def _folded(root: Node) -> list[Node]:
    """Cut a tree into parts that fit on their side, from the leaves up, each time at the largest subtree."""
    kept: dict[Node, Node] = {}
    widths: dict[Node, float] = {}
    leaves: dict[Node, int] = {}
    parts: list[Node] = []
    for node, _ in reversed(list(walk(root))):
        own, children = _width(node, True) + _SIDEWAYS_GAP, [kept[child] for child in node.children]
        while inner := [child for child in children if child.children]:
            if own + widths[child := max(inner, key=widths.__getitem__)] <= WIDTH:
                if sum(leaves[each] for each in children) <= _MOST_LEAVES:
                    break
                child = max(inner, key=leaves.__getitem__)
            name = f"T{len(parts) + 1}"
            parts.append(replace(child, label=f"{name}: {child.label}"))
            children[children.index(child)] = stub = Node(name)
            widths[stub], leaves[stub] = _width(stub), 1
        kept[node] = new = replace(node, children=tuple(children))
        widths[new] = own + max((widths[child] for child in children), default=0)
        leaves[new] = sum(leaves[child] for child in children) or 1
    return [kept[root], *parts]


def _environment(root: Node, options: str, leaf: str = _BENEATH) -> list[str]:
    """`leaf` is the pattern for a leaf's label and note."""
    lines: list[str] = []
    previous = -1
    for node, depth in walk(root):
        if lines:
            lines[-1] += "]" * (previous - depth + 1)
        text = rf"\textit{{{cell(node.label)}}}" if node.is_word else cell(node.label)
        if node.note:
            text = (_BENEATH if node.children else leaf).format(text, rf"{{\scriptsize {cell(node.note, SCRIPT)}}}")
        lines.append(f"{'  ' * depth}[{{{text}}}")
        previous = depth
    lines[-1] += "]" * (previous + 1)
    return [rf"\begin{{forest}} for tree={{{options}}}", *lines, r"\end{forest}"]
