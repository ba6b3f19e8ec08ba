"""The arc diagram: a tree's words in one order, with its arcs above them, and glosses and other links beneath."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from math import copysign
from typing import NamedTuple

from engine.render import svg
from engine.render.linearization import Linearization, levels
from engine.render.palette import Role

_WORD_SIZE, _NOTE_SIZE, _LABEL_SIZE = 18, 12.5, 12.5
_GAP = 16
_LEVEL = 20
_LINE = 16
_MARGIN = 8
_FOOT = 0.25
"""The share of its head's width by which the shortest arc starts off centre."""
_MOST_BROKEN = 150
"""A sentence of more words stays in one row, since every row would repeat hundreds of arcs."""
_LIFTED: Role = "difference"
_DOUBTFUL: Role = "added"


class Arrow(NamedTuple):
    """A labelled arrow between two words, which are named by their indices in the tree."""

    source: int
    target: int
    label: str
    role: Role = "muted"
    dashed: bool = False


def arc_diagram(
    line: Linearization,
    *,
    roles: Mapping[int, Role] | None = None,
    arc_roles: Mapping[int, Role] | None = None,
    selected: int | None = None,
    doubtful: Collection[int] = (),
    links: Sequence[Arrow] | None = None,
    signature: str = "",
    width: float = svg.PAGE_WIDTH,
) -> str:
    """Draw a line as SVG, in its script's direction. A lifted word's arc is dashed.

    `roles` colours words, `arc_roles` the arcs into them, and `selected` boxes one. The arcs into `doubtful` words get
    a question mark. `links` go beneath the words; without them, an arrow there leads from each host to its lifted word.

    Each word has its index in the tree as `data-pick`, and its arc's label as `data-word`. A sentence wider than
    `width` is broken into rows, whose edges label the arrows that are cut there.
    """
    colours = {**(arc_roles or {}), **dict.fromkeys(line.hosts, _LIFTED), **dict.fromkeys(doubtful, _DOUBTFUL)}
    labels = [f"{word.deprel}?" if index in doubtful else word.deprel for index, word in enumerate(line.tree.words)]
    arcs = [
        Arrow(line.order[head_at], word, labels[word], colours.get(word, "muted"), word in line.hosts)
        for word, (head_at, _) in line.arcs.items()
    ]
    if links is None:
        links = [Arrow(host, word, "host", _LIFTED) for word, host in line.hosts.items()]
    above, beneath = _Tier(line, arcs), _Tier(line, links)
    layout = _Layout(line, (above, beneath), width)
    depth = _WORD_SIZE + 14 + _LINE * len(line.notes)
    parts, top = [], _MARGIN
    for row in layout.rows:
        rooted = line.places[0] in row
        floor = top + (len(above.levels_over(row)) + rooted) * _LEVEL
        parts += above.draw(layout, row, floor, -1)
        if rooted:
            x, root = layout.centres[line.places[0]], Arrow(0, 0, labels[0], colours.get(0, "muted"))
            parts += [_stroke(root, f"M{x:.1f} {top}", (x, floor), -1), _label(root, x, top)]
        for at in row:
            word, x, room = line.order[at], layout.centres[at], layout.widths[at]
            box = f'x="{x - room / 2 + 2:.1f}" y="{floor + 2}" width="{room - 4:.1f}" height="{depth}" rx="5"'
            parts.append(
                f'<g data-pick="{word}"{svg.tint((roles or {}).get(word))}>'
                f'<rect class="target" {box} fill="currentColor" fill-opacity="{0.12 if word == selected else 0}"/>'
                f"{_word(line, at, x, floor + _WORD_SIZE + 5)}</g>"
            )
        top = floor + depth + 4
        if hanging := len(beneath.levels_over(row)):
            parts += beneath.draw(layout, row, top, 1)
            top += hanging * _LEVEL + _MARGIN
        top += _LINE
    title = "Arc diagram of " + " ".join(line.texts)
    return svg.document(parts, layout.width, top - _LINE, title, signature)


class _Tier:
    """The arrows on one side of the words, shortest first."""

    def __init__(self, line: Linearization, arrows: Iterable[Arrow]) -> None:
        ends = {arrow: (line.places[arrow.source], line.places[arrow.target]) for arrow in arrows}
        self.ends = dict(sorted(ends.items(), key=lambda each: abs(each[1][0] - each[1][1])))
        self.levels = levels(self.ends)
        self.fans: dict[tuple[int, bool], list[Arrow]] = defaultdict(list)
        """The arrows that leave each place to each side."""
        for arrow, (start, end) in self.ends.items():
            self.fans[start, end > start].append(arrow)
        self.feet = {arrow: 1 - at / len(fan) for fan in self.fans.values() for at, arrow in enumerate(fan)}
        """How far from its word's middle each starts, from 0 to 1: the longer, the nearer, so that none cross."""

    def over(self, row: range) -> list[Arrow]:
        return [arrow for arrow, ends in self.ends.items() if min(ends) < row.stop and max(ends) >= row.start]

    def levels_over(self, row: range) -> list[int]:
        return sorted({self.levels[arrow] for arrow in self.over(row)})

    def widen(self, widths: list[float]) -> None:
        """Make room for the arrows' feet and labels."""
        for (start, _), fan in self.fans.items():
            widths[start] = max(widths[start], min(3.5 * len(fan) / _FOOT, 140))
        for arrow, (start, end) in self.ends.items():
            room = widths[end] / 2 + sum(widths[min(start, end) + 1 : max(start, end)]) + widths[start] * (0.5 - _FOOT)
            lacking = max(0, _label_width(arrow) + 18 - room) / (1 - _FOOT)
            widths[start] += lacking
            widths[end] += lacking

    def draw(self, layout: "_Layout", row: range, base: int, side: int) -> list[str]:
        """One row's arrows, then their labels. They start and end at `base`, and lie above it if `side` is -1."""

        def inside(at: int, inset: float) -> float:
            return layout.along(inset if at < row.start else layout.width - inset)

        heights = {level: base + side * rank * _LEVEL for rank, level in enumerate(self.levels_over(row), 1)}
        strokes, labels = [], []
        for arrow in self.over(row):
            (source, target), y = self.ends[arrow], heights[self.levels[arrow]]
            cut = [at for at in (source, target) if at not in row]
            start, end = (inside(at, 0) if at in cut else layout.centres[at] for at in (source, target))
            if source in row:
                start += copysign(_FOOT * layout.widths[source] * self.feet[arrow], end - start)
            turn, bend = copysign(min(9, abs(end - start) / 2), end - start), 9 * side
            out = f"M{start:.1f} {base}V{y - bend}q0 {bend} {turn:.1f} {bend}" if source in row else f"M{start:.1f} {y}"
            back = f"H{end - turn:.1f}q{turn:.1f} 0 {turn:.1f} {-bend}" if target in row else f"H{end:.1f}"
            strokes.append(_stroke(arrow, out + back, (end, base) if target in row else None, side))
            middles = [inside(at, layout.edge / 2 + 2) for at in cut] or [(start + end) / 2]
            labels += [_label(arrow, x, y) for x in middles]
        return strokes + labels


class _Layout:
    """Where a line's words stand: in rows of about equal length, with room at the edges to label arrows cut there."""

    def __init__(self, line: Linearization, tiers: Sequence[_Tier], most: float) -> None:
        self.right_to_left = line.right_to_left
        self.widths = [
            _GAP
            + max(
                14,
                svg.text_width(text, _WORD_SIZE, svg.SERIF),
                *(svg.text_width(row[at], _NOTE_SIZE) for row in line.notes),
            )
            for at, text in enumerate(line.texts)
        ]
        for tier in tiers:
            tier.widen(self.widths)
        starts = [0.0, *accumulate(self.widths)]
        self.rows, self.edge = [range(len(line.order))], float(_MARGIN)
        if starts[-1] > most and 1 < len(line.order) <= _MOST_BROKEN:
            self.edge = max(_label_width(arrow) for tier in tiers for arrow in tier.ends) + 12
            self.rows = line.rows(lambda row: starts[row.stop] - starts[row.start] + 2 * self.edge, most)
        self.width = max(starts[row.stop] - starts[row.start] for row in self.rows) + 2 * self.edge
        self.centres = [
            self.along(self.edge + starts[at] - starts[row.start] + self.widths[at] / 2)
            for row in self.rows
            for at in row
        ]

    def along(self, distance: float) -> float:
        """The x at some distance from where a row begins."""
        return self.width - distance if self.right_to_left else distance


def _stroke(arrow: Arrow, path: str, tip: tuple[float, int] | None, side: int) -> str:
    """A path that, given a tip, goes on to it from above or beneath."""
    point = ""
    if tip:
        path += f"V{tip[1] + 4 * side}"
        point = f'<path d="M{tip[0]:.1f} {tip[1] - side}l-3.2 {7 * side}h6.4z" fill="currentColor"/>'
    dashes = ' class="crossing" stroke-dasharray="5 3"' if arrow.dashed else ""
    return (
        f'<g{svg.tint(arrow.role)}><path d="{path}" fill="none" stroke="currentColor" '
        f'stroke-width="{1 if arrow.role == "muted" else 1.7}"{dashes}/>{point}</g>'
    )


def _label_width(arrow: Arrow) -> float:
    return svg.text_width(arrow.label, _LABEL_SIZE)


def _label(arrow: Arrow, x: float, y: float) -> str:
    patch = svg.backdrop(x, y, _label_width(arrow) + 2, _LABEL_SIZE + 1)
    text = svg.label(arrow.label, x, y + 3.5, _LABEL_SIZE, role=None if arrow.role == "muted" else arrow.role)
    return f'<g data-word="{arrow.target}">{patch}{text}</g>'


def _word(line: Linearization, at: int, x: float, y: float) -> str:
    notes = (
        svg.label(row[at], x, y + 3 + _LINE * number, _NOTE_SIZE, role="muted")
        for number, row in enumerate(line.notes, 1)
    )
    own_direction = 'style="unicode-bidi:plaintext"'
    return svg.label(line.texts[at], x, y, _WORD_SIZE, svg.SERIF, more=own_direction) + "".join(notes)
