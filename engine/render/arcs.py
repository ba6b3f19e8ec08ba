"""The arc diagram: a tree's words in one order, with labelled arcs above them and glosses beneath."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from math import copysign

from engine.render import svg
from engine.render.linearization import Linearization, levels
from engine.render.palette import Role

_WORD_SIZE, _NOTE_SIZE, _RELATION_SIZE = 18, 12.5, 12.5
_GAP = 16
_LEVEL = 20
_LINE = 16
_MARGIN = 8
_FOOT = 0.25
"""The share of its head's width by which the shortest arc starts off centre."""
_MOST_BROKEN = 150
"""A sentence of more words stays in one row, since every row would repeat hundreds of arcs."""
_CROSSING: Role = "difference"
_DOUBTFUL: Role = "added"


def arc_diagram(
    line: Linearization,
    *,
    roles: Mapping[int, Role] | None = None,
    arc_roles: Mapping[int, Role] | None = None,
    selected: int | None = None,
    doubtful: Collection[int] = (),
    signature: str = "",
    width: float = svg.PAGE_WIDTH,
) -> str:
    """Draw a line as SVG, in its script's direction. Crossing arcs are dashed, in the colour for what has moved.

    `roles` colours words, `arc_roles` the arcs into them, and `selected` boxes one. The arcs into `doubtful` words get
    a question mark. Each word has its index in the tree as `data-pick`, and its arc's label as `data-word`. A sentence
    wider than `width` is broken into rows, whose edges label the arcs cut there.
    """
    layout = _Layout(line, width)
    colours = {**(arc_roles or {}), **dict.fromkeys(line.crossing, _CROSSING), **dict.fromkeys(doubtful, _DOUBTFUL)}
    labels = [f"{word.deprel}?" if index in doubtful else word.deprel for index, word in enumerate(line.tree.words)]
    depth = _WORD_SIZE + 14 + _LINE * len(line.notes)
    parts, top = [], _MARGIN
    for row in layout.rows:
        drawn, floor = _arcs(layout, row, top, labels, colours)
        parts += drawn
        for at in row:
            word, x, room = line.order[at], layout.centres[at], layout.widths[at]
            box = f'x="{x - room / 2 + 2:.1f}" y="{floor + 2}" width="{room - 4:.1f}" height="{depth}" rx="5"'
            parts.append(
                f'<g data-pick="{word}"{svg.tint((roles or {}).get(word))}>'
                f'<rect class="target" {box} fill="currentColor" fill-opacity="{0.12 if word == selected else 0}"/>'
                f"{_word(line, at, x, floor + _WORD_SIZE + 5)}</g>"
            )
        top = floor + depth + _LEVEL
    title = "Arc diagram of " + " ".join(line.texts)
    return svg.document(parts, layout.width, top - _LEVEL + 4, title, signature)


class _Layout:
    """Where a line's words stand: in rows of about equal length, with room at the edges to label the arcs cut there."""

    def __init__(self, line: Linearization, most: float) -> None:
        self.line, self.widths, self.feet, self.levels = line, _column_widths(line), _feet(line), levels(line.arcs)
        starts = [0.0, *accumulate(self.widths)]
        self.rows, self.edge = [range(len(line.order))], float(_MARGIN)
        if starts[-1] > most and len(line.order) <= _MOST_BROKEN:
            self.edge = max(_relation_width(word.deprel) for word in line.tree.words) + 12
            self.rows = line.rows(lambda row: starts[row.stop] - starts[row.start] + 2 * self.edge, most)
        self.width = max(starts[row.stop] - starts[row.start] for row in self.rows) + 2 * self.edge
        self.centres = [
            self.along(self.edge + starts[at] - starts[row.start] + self.widths[at] / 2)
            for row in self.rows
            for at in row
        ]

    def along(self, distance: float) -> float:
        """The x at some distance from where a row begins."""
        return self.width - distance if self.line.right_to_left else distance


def _arcs(
    layout: _Layout, row: Sequence[int], top: int, labels: Sequence[str], colours: Mapping[int, Role]
) -> tuple[list[str], int]:
    """The arcs over one row, then their labels; and the y at which they end."""
    line, first, last = layout.line, row[0], row[-1]
    over = {word: ends for word, ends in line.arcs.items() if min(ends) <= last and max(ends) >= first}
    used = sorted({layout.levels[word] for word in over})
    root = line.order.index(0)
    floor = top + (len(used) + (first <= root <= last)) * _LEVEL
    heights = {level: floor - rank * _LEVEL for rank, level in enumerate(used, 1)}

    def inside(at: int, inset: float) -> float:
        return layout.along(inset if at < first else layout.width - inset)

    arcs, relations = [], []
    for word, (head_at, own_at) in over.items():
        role, y = colours.get(word, "muted"), heights[layout.levels[word]]
        cut = [at for at in (head_at, own_at) if not first <= at <= last]
        start, end = (inside(at, 0) if at in cut else layout.centres[at] for at in (head_at, own_at))
        if head_at not in cut:
            start += copysign(_FOOT * layout.widths[head_at] * layout.feet[word], end - start)
        turn = copysign(min(9, abs(end - start) / 2), end - start)
        rise = f"M{start:.1f} {y}" if head_at in cut else f"M{start:.1f} {floor}V{y + 9}q0-9 {turn:.1f}-9"
        fall = f"H{end:.1f}" if own_at in cut else f"H{end - turn:.1f}q{turn:.1f} 0 {turn:.1f} 9"
        arcs.append(_arrow(rise + fall, None if own_at in cut else (end, floor), role, word in line.crossing))
        for x in [inside(at, layout.edge / 2 + 2) for at in cut] or [(start + end) / 2]:
            relations.append(_relation(word, labels[word], x, y, role))
    if first <= root <= last:
        role, x = colours.get(0, "muted"), layout.centres[root]
        arcs.append(_arrow(f"M{x:.1f} {top}", (x, floor), role, False))
        relations.append(_relation(0, labels[0], x, top, role))
    return arcs + relations, floor


def _feet(line: Linearization) -> dict[int, float]:
    """How far from its head's middle each arc starts, from 0 to 1: the longer, the nearer, so that none cross."""
    return {word: 1 - at / len(fan) for fan in _fans(line).values() for at, word in enumerate(fan)}


def _fans(line: Linearization) -> dict[tuple[int, bool], list[int]]:
    """The dependents on each side of each head's place, nearest first."""
    fans = defaultdict(list)
    for word, (head_at, own_at) in line.arcs.items():
        fans[head_at, own_at > head_at].append(word)
    return fans


def _column_widths(line: Linearization) -> list[float]:
    """Give each word room for its text, its notes, its arcs, and the labels of the arcs that it ends."""
    widths = [
        _GAP
        + max(
            svg.text_width(text, _WORD_SIZE, svg.SERIF),
            *(svg.text_width(row[at], _NOTE_SIZE) for row in line.notes),
            14,
        )
        for at, text in enumerate(line.texts)
    ]
    for (head_at, _), fan in _fans(line).items():
        widths[head_at] = max(widths[head_at], min(3.5 * len(fan) / _FOOT, 140))
    for word, (head_at, own_at) in line.arcs.items():
        between = sum(widths[min(head_at, own_at) + 1 : max(head_at, own_at)])
        room = widths[own_at] / 2 + between + widths[head_at] * (0.5 - _FOOT)
        lacking = max(0, _relation_width(line.tree.words[word].deprel) + 18 - room) / (1 - _FOOT)
        widths[head_at] += lacking
        widths[own_at] += lacking
    return widths


def _arrow(path: str, tip: tuple[float, int] | None, role: Role, crossing: bool) -> str:
    """A path that, given a tip, goes on down to it."""
    point = ""
    if tip:
        path += f"V{tip[1] - 4}"
        point = f'<path d="M{tip[0]:.1f} {tip[1] + 1}l-3.2-7h6.4z" fill="currentColor"/>'
    dashes = ' class="crossing" stroke-dasharray="5 3"' if crossing else ""
    return (
        f'<g{svg.tint(role)}><path d="{path}" fill="none" stroke="currentColor" '
        f'stroke-width="{1 if role == "muted" else 1.7}"{dashes}/>{point}</g>'
    )


def _relation_width(deprel: str) -> float:
    return svg.text_width(deprel, _RELATION_SIZE)


def _relation(word: int, label: str, x: float, y: float, role: Role) -> str:
    patch = svg.backdrop(x, y, _relation_width(label) + 2, _RELATION_SIZE + 1)
    text = svg.label(label, x, y + 3.5, _RELATION_SIZE, role=None if role == "muted" else role)
    return f'<g data-word="{word}">{patch}{text}</g>'


def _word(line: Linearization, at: int, x: float, y: float) -> str:
    notes = (
        svg.label(row[at], x, y + 3 + _LINE * number, _NOTE_SIZE, role="muted")
        for number, row in enumerate(line.notes, 1)
    )
    own_direction = 'style="unicode-bidi:plaintext"'
    return svg.label(line.texts[at], x, y, _WORD_SIZE, svg.SERIF, more=own_direction) + "".join(notes)
