"""A tree's words in one order, as arc diagrams and glossed examples need them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.ud.tree import Tree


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
