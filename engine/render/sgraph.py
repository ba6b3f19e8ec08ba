"""S-graphs as SVG: a spanning tree from the top down, further edges as curves, and sources in colour."""

from collections import Counter
from collections.abc import Sequence
from math import hypot

from engine.irtg.sgraph import Arc, SGraph
from engine.render import svg
from engine.render.palette import Role

_SIZE, _SMALL = 16, 12.5
_HEIGHT, _ROW, _GAP, _MARGIN = 28, 62, 10, 4
_BEND, _LABEL_GAP = 52, 6
_SOURCE_ROLES: tuple[Role, ...] = ("difference", "added", "tie", "for", "against")

Point = tuple[float, float]


def _source_role(source: str) -> Role:
    """A source keeps its colour from one figure to the next, and neighbours such as a, b and c differ."""
    return "head" if source == "root" else _SOURCE_ROLES[sum(map(ord, source)) % len(_SOURCE_ROLES)]


def _spanning_forest(graph: SGraph) -> list[tuple[int, int | None, Arc | None]]:
    """Each node with its parent and the edge to it, parents first. The root source is at the top."""
    touching: list[list[tuple[int, Arc]]] = [[] for _ in graph.labels]
    for edge in graph.edges:
        touching[edge[0]].append((edge[2], edge))
        touching[edge[2]].append((edge[0], edge))
    forest: list[tuple[int, int | None, Arc | None]] = []
    placed: set[int] = set()
    for top in (graph.sources.get("root", 0), *range(len(graph.labels))):
        tree: list[tuple[int, int | None, Arc | None]] = [] if top in placed else [(top, None, None)]
        placed.add(top)
        for node, _, _ in tree:
            for other, edge in touching[node]:
                if other not in placed:
                    placed.add(other)
                    tree.append((other, node, edge))
        forest += tree
    return forest


def _texts(graph: SGraph, node: int) -> list[tuple[str, float, str, Role | None]]:
    label = graph.labels[node]
    sources = [(f"<{svg.shorten(name)}>", _SMALL, svg.MONO, _source_role(name)) for name in graph.sources_at(node)]
    return [*([(svg.shorten(label), _SIZE, svg.SERIF, None)] if label else []), *sources]


def _width(graph: SGraph, node: int) -> float:
    return max(_HEIGHT, 16 + sum(svg.text_width(text, size, font) + 3 for text, size, font, _ in _texts(graph, node)))


def _draw_node(graph: SGraph, node: int, centre: Point) -> str:
    (x, y), width, sources = centre, _width(graph, node), graph.sources_at(node)
    box = f'x="{x - width / 2:.1f}" y="{y - _HEIGHT / 2}" width="{width:.1f}" height="{_HEIGHT}" rx="{_HEIGHT / 2}"'
    dashes = "" if graph.labels[node] else ' stroke-dasharray="4 3"'
    colour = svg.tint(_source_role(sources[0]) if sources else "muted")
    outline = f'fill="currentColor" fill-opacity="0.07" stroke="currentColor" stroke-width="{1.6 if sources else 1}"'
    parts = [f'<rect {box} class="paper" fill="white"/><rect {box} {outline}{dashes}{colour}/>']
    left = x - width / 2 + 8
    for text, size, font, role in _texts(graph, node):
        room = svg.text_width(text, size, font) + 3
        parts.append(svg.label(text, left + room / 2, y + 5, size, font, role, 'font-weight="600"' if role else ""))
        left += room
    return "".join(parts)


def _rim(centre: Point, width: float, towards: Point) -> Point:
    """Where a line from a node's centre leaves its box."""
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    share = 1 / max(abs(dx) / (width / 2), abs(dy) / (_HEIGHT / 2 + 1), 1)
    return centre[0] + dx * share, centre[1] + dy * share


def _draw_edge(label: str, curve: Sequence[Point]) -> tuple[str, str]:
    """The arrow along a cubic curve, and its label."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = curve
    length = hypot(x3 - x2, y3 - y2) or 1
    dx, dy = (x3 - x2) / length, (y3 - y2) / length
    path = f"M{x0:.1f} {y0:.1f}C{x1:.1f} {y1:.1f} {x2:.1f} {y2:.1f} {x3:.1f} {y3:.1f}"
    head = "".join(f"L{x3 - 8 * dx + side * dy:.1f} {y3 - 8 * dy - side * dx:.1f}" for side in (3.5, -3.5))
    arrow = (
        f'<g{svg.tint("muted")}><path d="{path}" fill="none" stroke="currentColor" stroke-width="1.2"/>'
        f'<path d="M{x3:.1f} {y3:.1f}{head}Z" fill="currentColor"/></g>'
    )
    x, y, text = (x0 + 3 * x1 + 3 * x2 + x3) / 8, (y0 + 3 * y1 + 3 * y2 + y3) / 8 - 2, svg.shorten(label)
    return arrow, svg.backdrop(x, y, svg.text_width(text, _SMALL) + 4, 14) + svg.label(text, x, y + 4, _SMALL)


def _curve(edge: Arc, centres: dict[int, Point], widths: Sequence[float], bend: float) -> list[Point]:
    start, _, end = edge
    (x0, y0), (x1, y1) = centres[start], centres[end]
    if start == end:
        right = x0 + widths[start] / 2
        return [(right - 3, y0 - 8), (right + bend, y0 - 24), (right + bend, y0 + 24), (right - 3, y0 + 8)]
    if not bend:
        down = _HEIGHT / 2 if y1 > y0 else -_HEIGHT / 2
        return [(x0 + (x1 - x0) * share / 3, y0 + down + (y1 - y0 - 2 * down) * share / 3) for share in range(4)]
    dx, dy = (0, bend) if y0 == y1 else (bend, 0)
    first, second = ((x0 + (x1 - x0) * share + dx, y0 + (y1 - y0) * share + dy) for share in (0.2, 0.8))
    return [_rim((x0, y0), widths[start], first), first, second, _rim((x1, y1), widths[end], second)]


def sgraph_diagram(graph: SGraph, title: str = "S-graph") -> str:
    """Draw a graph. A node without a label is dashed."""
    forest = _spanning_forest(graph)
    widths = [_width(graph, node) for node in range(len(graph.labels))]
    spans: dict[int, float] = {}
    below: dict[int | None, float] = {}
    for node, parent, edge in reversed(forest):
        # Labels stand halfway down the edges, where sisters are half as far apart.
        label_room = 2 * (svg.text_width(svg.shorten(edge[1]), _SMALL) + _LABEL_GAP) if edge else 0
        spans[node] = max(widths[node] + _GAP, label_room, below.get(node, 0))
        below[parent] = below.get(parent, 0) + spans[node]
    centres: dict[int, Point] = {}
    free: dict[int | None, float] = {None: _MARGIN}
    for node, parent, _ in forest:
        y = _MARGIN + _HEIGHT / 2 if parent is None else centres[parent][1] + _ROW
        centres[node] = free[parent] + spans[node] / 2, y
        free[node] = centres[node][0] - below.get(node, 0) / 2
        free[parent] += spans[node]

    width, height = below[None] + 2 * _MARGIN, max(y for _, y in centres.values()) + _HEIGHT / 2 + _MARGIN
    straight = {edge for _, _, edge in forest}
    bends: Counter[frozenset[int]] = Counter()
    drawn = []
    for edge in graph.edges:
        ends = frozenset((edge[0], edge[2]))
        bends[ends] += edge not in straight
        curve = _curve(edge, centres, widths, 0 if edge in straight else _BEND * bends[ends])
        drawn.append(_draw_edge(edge[1], curve))
        if edge not in straight:
            width = max(width, max(x for x, _ in curve) + svg.text_width(svg.shorten(edge[1]), _SMALL) / 2)
            height = max(height, *(y for _, y in curve))
    nodes = [_draw_node(graph, node, centre) for node, centre in centres.items()]
    return svg.document([*(arrow for arrow, _ in drawn), *(label for _, label in drawn), *nodes], width, height, title)
