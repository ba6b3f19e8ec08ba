"""A tree's words in one order, as arc diagrams and glossed examples need them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from engine.render.svg import is_right_to_left
from engine.ud.projectivity import lifts
from engine.ud.tree import Tree, inverse

Key = TypeVar("Key")

_PER_CUT_ARC, _PER_EMPTY_ROW = 0.15, 2
"""What an arc that is cut, and a row's unused width, cost when words are broken into rows. A further row costs 1."""


@dataclass(frozen=True)
class Linearization:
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
    def right_to_left(self) -> bool:
        return is_right_to_left(self.texts)

    @cached_property
    def notes(self) -> list[list[str]]:
        """The rows that go beneath the words (transliteration, gloss, tag), each from first word to last."""
        return [[row[word] for word in self.order] for row in (self.translits, self.glosses, self.tags) if any(row)]

    @cached_property
    def places(self) -> tuple[int, ...]:
        """The place of each of the tree's words."""
        return inverse(self.order)

    @cached_property
    def arcs(self) -> dict[int, tuple[int, int]]:
        """For each word but the root, the places of its head and of itself."""
        heads = ((word, self.tree.words[word].head) for word in self.order)
        return {word: (self.places[head], self.places[word]) for word, head in heads if head is not None}

    @cached_property
    def hosts(self) -> dict[int, int]:
        """The words whose arcs cross, each with the ancestor in whose domain it stands."""
        return {lift.word: lift.host for lift in lifts(self.tree, self.order)}

    def rows(self, width_of: Callable[[range], float], most: float) -> list[range]:
        """Break the places into few and even rows that cut few arcs. Only a single word may be wider than `most`."""
        size = len(self.order)
        if width_of(range(size)) <= most:
            return [range(size)]
        changes = [0] * (size + 1)
        for ends in self.arcs.values():
            changes[min(ends) + 1] += 1
            changes[max(ends) + 1] -= 1
        cut = list(accumulate(changes))
        best = {size: (0.0, size)}
        for start in reversed(range(size)):
            options: list[tuple[float, int]] = []
            for stop in range(start + 1, size + 1):
                unused = 1 - width_of(range(start, stop)) / most
                if unused < 0 and options:
                    break
                options.append(
                    (1 + _PER_EMPTY_ROW * max(unused, 0) ** 2 + _PER_CUT_ARC * cut[stop] + best[stop][0], stop)
                )
            best[start] = min(options)
        rows = [range(best[0][1])]
        while (start := rows[-1].stop) < size:
            rows.append(range(start, best[start][1]))
        return rows


def levels(arcs: Mapping[Key, tuple[int, int]]) -> dict[Key, int]:
    """How high each arc must rise to clear the shorter ones that it overlaps, from 1.

    >>> levels({7: (2, 0), 8: (2, 1), 9: (2, 3)})
    {8: 1, 9: 1, 7: 2}
    """
    skyline = [0] * max(map(max, arcs.values()), default=0)
    found = {}
    for arc in sorted(arcs, key=lambda arc: abs(arcs[arc][0] - arcs[arc][1])):
        left, right = sorted(arcs[arc])
        found[arc] = max(skyline[left:right]) + 1
        skyline[left:right] = [found[arc]] * (right - left)
    return found
