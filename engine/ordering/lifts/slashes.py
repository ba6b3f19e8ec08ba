"""How phrases with gaps are put together: the slash categories of GPSG (Gazdar, Klein, Pullum and Sag 1985).

A phrase's *slash* lists the arcs that cross its edge, each by its dependent. Mostly that dependent is a *gap*: it was
lifted out of the phrase. But in “What did she paint a picture of?”, the phrase “a picture of” also holds a word whose
head has left it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from engine.ordering.domain import Members
from engine.ordering.hints import ranks
from engine.ud.projectivity import Lift, ancestors
from engine.ud.tree import Tree

Slash = frozenset[int]
WHOLE: Slash = frozenset()


class Category(NamedTuple):
    """A phrase: its head, its slash, and the words in it as the bits of a number."""

    head: int
    slash: Slash
    words: int

    def holds(self, word: int | None) -> bool:
        return word is not None and bool(self.words >> word & 1)


class Composition(NamedTuple):
    """One way to make a phrase: from the bare head, which comes first, and the phrases of the other members."""

    category: Category
    parts: tuple[Category, ...]

    @property
    def members(self) -> Members:
        return tuple(part.head for part in self.parts)


def _whole(tree: Tree, word: int) -> Category:
    return Category(word, WHOLE, ((1 << tree.sizes[word]) - 1) << word)


def crossed(tree: Tree, lifts: Sequence[Lift]) -> frozenset[int]:
    """The words whose domains these lifts can change: each one's head, its host, and those between."""
    return frozenset(each for lift in lifts for each in ancestors(tree, lift.word) if each >= lift.host)


def compositions(tree: Tree, lifts: Sequence[Lift]) -> list[Composition]:
    """Every way to make the phrases of the `crossed` words, with any of these lifts or none. Parts come first."""
    hosts: dict[int, set[int]] = defaultdict(set)
    for lift in lifts:
        hosts[lift.word].add(lift.host)
    categories: dict[int, list[Category]] = {}
    found: list[Composition] = []
    for head in sorted(crossed(tree, lifts), reverse=True):
        possible = sorted([*tree.dependents[head], *(word for word in hosts if head in hosts[word])])
        choices = [
            [*categories.get(word, [_whole(tree, word)]), *([None] if word in hosts else [])] for word in possible
        ]
        own = [each for chosen in product(*choices) for each in _composed(tree, head, chosen, hosts)]
        categories[head] = list(dict.fromkeys(each.category for each in own))
        found += own
    wanted = {_whole(tree, head) for head in categories}
    used = []
    for composition in reversed(found):
        if composition.category in wanted:
            wanted.update(composition.parts[1:])
            used.append(composition)
    return used[::-1]


def _composed(
    tree: Tree, head: int, chosen: Collection[Category | None], hosts: dict[int, set[int]]
) -> Iterator[Composition]:
    """The composition of these parts, if they can be in a sentence together."""
    parts = (Category(head, WHOLE, 1 << head), *filter(None, chosen))
    # An arc is opened where one of its ends is met without the other, and closed where that other is met.
    slash, words = frozenset(tree.dependents[head]), 1 << head
    for part in parts[1:]:
        if words & part.words:
            return
        slash, words = slash ^ part.slash ^ {part.head}, words | part.words
    category = Category(head, slash, words)
    if all(_may_cross(tree, word, category, hosts) for word in slash):
        yield Composition(category, parts)


def _may_cross(tree: Tree, word: int, category: Category, hosts: dict[int, set[int]]) -> bool:
    """A gap needs a host outside the phrase. A word left behind needs its head's gap there, to keep the graph whole."""
    if not category.holds(word):
        return not all(map(category.holds, hosts[word]))
    above = tree.words[tree.words[word].head or 0].head
    return category.holds(above) and above not in hosts


def hinted_pairs(tree: Tree, composition: Composition) -> set[tuple[int, int]]:
    """The pairs of parts, by their numbers, that the hints of lifted words put in this order."""
    parts, head = composition.parts, composition.category.head
    lifted = {part.head for part in parts[1:] if tree.words[part.head].head != head}
    pairs = set()
    for word in lifted.union(*(part.slash for part in parts)):
        if tree.words[word].hint:
            held = [
                (rank, number)
                for member, rank in ranks(tree, tree.domain(tree.words[word].head or 0))
                for number, part in enumerate(parts)
                if part.holds(member)
            ]
            pairs |= {
                (first, second)
                for (low, first), (high, second) in combinations(sorted(held), 2)
                if low < high and first != second
            }
    return pairs
