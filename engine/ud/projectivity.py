"""Crossing arcs, and the lifts that account for them.

A word's *phrase* in an order is the longest unbroken run around it of words that depend on it, however indirectly. Its
*host* is the nearest ancestor whose phrase holds it. Where that is not its head, the word is *lifted* (Kahane, Nasr and
Rambow 1998). With each word under its host no arcs cross, and each order has exactly one such tree.

>>> from engine.ud.tree import Word
>>> talk = Tree([Word("talk"), Word("what", deprel="obl", head=0), Word("about", deprel="case", head=1)])
>>> has_crossing_arcs(talk, (0, 2, 1)), has_crossing_arcs(talk, (1, 0, 2))
(False, True)
>>> lifts(talk, (1, 0, 2))
(Lift(word=2, head=1, host=0),)
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.ud.tree import Tree, inverse


class Lift(NamedTuple):
    """A word that is ordered among the dependents of `host`, an ancestor of its head."""

    word: int
    head: int
    host: int


def ancestors(tree: Tree, word: int) -> Iterator[int]:
    """The word's head, then that one's head, and so on up to the root."""
    while (head := tree.words[word].head) is not None:
        yield head
        word = head


def _is_projective(tree: Tree, order: Sequence[int]) -> bool:
    """Whether every subtree is unbroken. Most are, and this is quicker to see than where the breaks are."""
    first = list(inverse(order))
    last, words, sizes = first.copy(), tree.words, tree.sizes
    for word in range(len(order) - 1, 0, -1):
        if last[word] - first[word] >= sizes[word]:
            return False
        head = words[word].head or 0
        if first[word] < first[head]:
            first[head] = first[word]
        if last[word] > last[head]:
            last[head] = last[word]
    return True


def lifts(tree: Tree, order: Sequence[int]) -> tuple[Lift, ...]:
    """The lifted words of an order, which may leave out words without dependents."""
    if len(order) == len(tree) and _is_projective(tree, order):
        return ()
    place = {word: at for at, word in enumerate(order)}
    phrases: dict[int, range] = {}
    for word in sorted(place, reverse=True):
        below, start, stop = tree.subtree(word), place[word], place[word] + 1
        while start and order[start - 1] in below:
            start = phrases[order[start - 1]].start
        while stop < len(order) and order[stop] in below:
            stop = phrases[order[stop]].stop
        phrases[word] = range(start, stop)
    return tuple(
        Lift(word, head, next(each for each in ancestors(tree, head) if place[word] in phrases[each]))
        for word in sorted(place)
        if (head := tree.words[word].head) is not None and place[word] not in phrases[head]
    )


def hosts(tree: Tree, order: Sequence[int]) -> list[int | None]:
    """Each word's host, which for most words is the head. The root has none."""
    found = [word.head for word in tree.words]
    for lift in lifts(tree, order):
        found[lift.word] = lift.host
    return found


def has_crossing_arcs(tree: Tree, order: Sequence[int]) -> bool:
    """Whether some subtree is interrupted by a word from outside it."""
    return bool(lifts(tree, order))


def crossing_pairs(tree: Tree, order: Sequence[int]) -> list[tuple[int, int]]:
    """The arcs that cross, each named by its dependent. The root's arc comes from before the first word."""
    if not has_crossing_arcs(tree, order):
        return []
    place: dict[int | None, int] = {None: -1} | {word: at for at, word in enumerate(order)}
    spans = {word: sorted((place[word], place[tree.words[word].head])) for word in order}
    return [
        (first, second)
        for first, second in combinations(sorted(spans, key=spans.__getitem__), 2)
        if spans[first][0] < spans[second][0] < spans[first][1] < spans[second][1]
    ]
