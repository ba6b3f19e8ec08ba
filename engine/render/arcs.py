"""The arc diagram: a tree's words in one order, with labelled arcs above them and glosses beneath."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from engine.render import svg
from engine.render.palette import Role
from engine.ud.tree import Tree

_WORD_SIZE, _NOTE_SIZE, _RELATION_SIZE = 18, 12.5, 12.5
_GAP = 16
_LEVEL = 20
_LINE = 16
_MARGIN = 8
_FOOT = 0.25
"""The share of its head's width by which the shortest arc starts off centre."""


@dataclass(frozen=True)
class Line:
    """A tree's words in one order, with what to write for each."""

    tree: Tree
    order: Sequence[int]
    forms: Sequence[str] = ()
    """One for each entry of `order`; without them, lemmas are written."""
    glosses: Sequence[str] = ()
    """Like `translits`, one for each of the tree's words, as a `Sentence` has them; or none."""
    translits: Sequence[str] = ()
    tags: Sequence[str] = field(default=(), kw_only=True)
    """One for each of the tree's words, or none."""

    @cached_property
    def texts(self) -> list[str]:
        """The words from first to last."""
        return list(self.forms or (self.tree.words[word].lemma for word in self.order))

    @cached_property
    def notes(self) -> list[list[str]]:
        """The rows that go beneath the words (transliteration, gloss, tag), each from first word to last."""
        return [[row[word] for word in self.order] for row in (self.translits, self.glosses, self.tags) if any(row)]

    @cached_property
    def arcs(self) -> dict[int, tuple[int, int]]:
        """For each word but the root, the places of its head and of itself; shortest arcs first."""
        place = {word: at for at, word in enumerate(self.order)}
        found = {
            word: (place[head], place[word]) for word in self.order if (head := self.tree.words[word].head) is not None
        }
        return dict(sorted(found.items(), key=lambda arc: abs(arc[1][0] - arc[1][1])))

    @cached_property
    def levels(self) -> dict[int, int]:
        """How high each word's arc must rise to clear the shorter ones that it overlaps, from 1."""
        skyline = [0] * len(self.order)
        levels = {}
        for word, ends in self.arcs.items():
            left, right = sorted(ends)
            levels[word] = max(skyline[left:right]) + 1
            skyline[left:right] = [levels[word]] * (right - left)
        return levels

    @cached_property
    def crossing(self) -> set[int]:
        """The words whose arcs cross another, the root's arc from above included."""
        spans = {word: sorted(ends) for word, ends in self.arcs.items()} | {0: [-1, self.order.index(0)]}
        found = set()
        for word, (left, right) in spans.items():
            for other, (start, end) in spans.items():
                if left < start < right < end:
                    found |= {word, other}
        return found - {0}


def arc_diagram(
    line: Line,
    *,
    roles: Mapping[int, Role] | None = None,
    arc_roles: Mapping[int, Role] | None = None,
    selected: int | None = None,
    signature: str = "",
) -> str:
    """Draw a line as SVG, in its script's direction. Crossing arcs are dashed, in the colour for "against".

    `roles` colours words, `arc_roles` the arcs into them, and `selected` boxes one. Each word has its index in the
    tree as `data-pick`.
    """
    roles, arc_roles = roles or {}, arc_roles or {}
    widths = _column_widths(line)
    width = sum(widths) + 2 * _MARGIN
    direction = -1 if svg.is_right_to_left(line.texts) else 1
    centres = [_MARGIN + end - own / 2 for end, own in zip(accumulate(widths), widths, strict=True)]
    if direction < 0:
        centres = [width - centre for centre in centres]
    floor = (max(line.levels.values(), default=0) + 1) * _LEVEL + _MARGIN
    depth = _WORD_SIZE + 14 + _LINE * len(line.notes)

    arcs, relations, feet = [], [], _feet(line)
    for word, (head_at, own_at) in line.arcs.items():
        crossing = word in line.crossing
        role = "against" if crossing else arc_roles.get(word, "muted")
        start, end, level = centres[head_at], centres[own_at], line.levels[word]
        start += _FOOT * widths[head_at] * feet[word] * (1 if end > start else -1)
        top = floor - level * _LEVEL
        arcs.append(_arc(start, end, floor, top, role, crossing))
        relations.append(_relation(line.tree.words[word].deprel, (start + end) / 2, top, role))
    root = centres[line.order.index(0)]
    arcs.append(_arc(root, root, floor, _MARGIN, arc_roles.get(0, "muted"), False))
    relations.append(_relation(line.tree.words[0].deprel, root, _MARGIN, arc_roles.get(0, "muted")))

    words = []
    for at, word in enumerate(line.order):
        box = (
            f'x="{centres[at] - widths[at] / 2 + 2:.1f}" y="{floor + 2}" width="{widths[at] - 4:.1f}" height="{depth}"'
        )
        words.append(
            f'<g data-pick="{word}"{svg.tint(roles.get(word))}>'
            f'<rect class="target" {box} rx="5" fill="currentColor" fill-opacity="{0.12 * (word == selected):g}"/>'
            f"{_word(line, at, centres[at], floor + _WORD_SIZE + 5)}</g>"
        )
    title = "Arc diagram of " + " ".join(line.texts)
    return svg.document([*arcs, *relations, *words], width, floor + depth + 4, title, signature)


def _feet(line: Line) -> dict[int, float]:
    """How far from its head's middle each arc starts, from 0 to 1: the longer, the nearer, so that none cross."""
    return {word: 1 - at / len(fan) for fan in _fans(line).values() for at, word in enumerate(fan)}


def _fans(line: Line) -> dict[tuple[int, bool], list[int]]:
    """The dependents on each side of each head's place, nearest first."""
    fans = defaultdict(list)
    for word, (head_at, own_at) in line.arcs.items():
        fans[head_at, own_at > head_at].append(word)
    return fans


def _column_widths(line: Line) -> list[float]:
    """Give each word room for its text, its notes, its arcs, and the label of an arc to its neighbour."""
    widths = [
        _GAP
        + max(
            svg.text_width(svg.shorten(text), _WORD_SIZE, svg.SERIF),
            *(svg.text_width(svg.shorten(row[at]), _NOTE_SIZE) for row in line.notes),
            14,
        )
        for at, text in enumerate(line.texts)
    ]
    for (head_at, _), fan in _fans(line).items():
        widths[head_at] = max(widths[head_at], min(3.5 * len(fan) / _FOOT, 140))
    for word, (head_at, own_at) in line.arcs.items():
        if abs(head_at - own_at) == 1:
            needed = svg.text_width(svg.shorten(line.tree.words[word].deprel), _RELATION_SIZE) + 18
            lacking = max(0, needed - widths[own_at] / 2 - widths[head_at] * (0.5 - _FOOT)) / (1 - _FOOT)
            widths[head_at] += lacking
            widths[own_at] += lacking
    return widths


def _arc(start: float, end: float, floor: float, top: float, role: Role, crossing: bool) -> str:
    turn = min(9, abs(end - start) / 2) * (1 if end > start else -1)
    rise = f"M{start:.1f} {floor}V{top + 9}q0-9 {turn:.1f}-9H{end - turn:.1f}q{turn:.1f} 0 {turn:.1f} 9"
    path = (rise if start != end else f"M{end:.1f} {top}") + f"V{floor - 4}"
    dashes = ' class="crossing" stroke-dasharray="5 3"' * crossing
    return (
        f'<g{svg.tint(role)}><path d="{path}" fill="none" stroke="currentColor" '
        f'stroke-width="{1 if role == "muted" else 1.7}"{dashes}/>'
        f'<path d="M{end:.1f} {floor + 1}l-3.2-7h6.4z" fill="currentColor"/></g>'
    )


def _relation(deprel: str, x: float, y: float, role: Role) -> str:
    text = svg.shorten(deprel)
    patch = svg.backdrop(x, y, svg.text_width(text, _RELATION_SIZE) + 2, _RELATION_SIZE + 1)
    return patch + svg.label(text, x, y + 3.5, _RELATION_SIZE, role=None if role == "muted" else role)


def _word(line: Line, at: int, x: float, y: float) -> str:
    notes = (
        svg.label(svg.shorten(row[at]), x, y + 3 + _LINE * number, _NOTE_SIZE, role="muted")
        for number, row in enumerate(line.notes, 1)
    )
    own_direction = 'style="unicode-bidi:plaintext"'
    return svg.label(svg.shorten(line.texts[at]), x, y, _WORD_SIZE, svg.SERIF, more=own_direction) + "".join(notes)
