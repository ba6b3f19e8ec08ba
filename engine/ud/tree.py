"""The unordered dependency tree: all that the realizer may see.

A tree keeps its words in a canonical order that depends on their content alone: each head comes before its
dependents, and sisters are sorted by relation, lemma, tags, hint and subtree. Everywhere in the engine a word is named
by its index in that order, so the root is 0 and a subtree is a range.

>>> tree = Tree([Word("John", "PROPN", deprel="nsubj", head=1), Word("sleep", "VERB")])
>>> [word.lemma for word in tree.words], tree.dependents
(['sleep', 'John'], ((1,), ()))
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from engine.errors import InputError

MAX_WORDS = 1000
_PLACE = attrgetter("head", "deprel", "lemma")


class Word(NamedTuple):
    """One node. A missing tag, and missing features, are the empty string."""

    lemma: str
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    """`Number=Sing|Person=3`: sorted by name, and without `lin` or `original_id`."""
    deprel: str = "root"
    head: int | None = None
    """The index of the head among the same words; None for the root."""
    hint: int | None = None
    """SR'19's `lin`: the rank outward from the head among its hinted dependents, negative on the left."""


def inverse(permutation: Sequence[int]) -> tuple[int, ...]:
    """From the word at each place to the place of each word, or back.

    >>> inverse((2, 0, 1))
    (1, 2, 0)
    """
    return tuple(sorted(range(len(permutation)), key=permutation.__getitem__))


def _canonical_order(words: Sequence[Word]) -> list[int]:
    """List the indices of `words` in canonical order. Only identical sister subtrees keep their given order."""
    if len(words) > MAX_WORDS:
        raise InputError(f"{len(words):,} words; the limit is {MAX_WORDS:,} to a sentence")
    dependents: list[list[int]] = [[] for _ in words]
    reached = [index for index, word in enumerate(words) if word.head is None]
    if len(reached) != 1:
        raise InputError(f"a tree needs one root, and this has {len(reached)}")
    for index, word in enumerate(words):
        if word.head is not None:
            if not 0 <= word.head < len(words):
                raise InputError(f"the head of {word.lemma!r} is not a word of the tree")
            dependents[word.head].append(index)
    for index in reached:
        reached.extend(dependents[index])
    if len(reached) != len(words):
        raise InputError("the heads form a cycle")

    labels = [
        (deprel, lemma, upos, xpos, feats, hint or 0, len(own))
        for (lemma, upos, xpos, feats, deprel, _, hint), own in zip(words, dependents, strict=True)
    ]
    for own in filter(None, map(dependents.__getitem__, reversed(reached))):
        if len(set(map(labels.__getitem__, own))) == len(own):
            own.sort(key=labels.__getitem__)
        else:
            # Subtrees are compared as flat lists, since nested ones would overflow the stack on a long chain.
            own.sort(key=lambda top: list(map(labels.__getitem__, _preorder(top, dependents))))
    return _preorder(reached[0], dependents)


def _preorder(top: int, dependents: Sequence[Sequence[int]]) -> list[int]:
    order, waiting = [], [top]
    while waiting:
        order.append(word := waiting.pop())
        waiting += dependents[word][::-1]
    return order


@dataclass(frozen=True, init=False)
class Tree:
    """Lemmas, tags, features, relations and hints. Trees built from the same words in any order are equal."""

    words: tuple[Word, ...]

    def __init__(self, words: Iterable[Word]) -> None:
        self._arrange(tuple(words))

    @classmethod
    def arranged(cls, words: Iterable[Word]) -> tuple["Tree", tuple[int, ...]]:
        """Build a tree, and say which index each of `words` has in it.

        An index depends on content, so this is also how to change words and keep track of them.

        >>> tree = Tree([Word("see"), Word("a", deprel="dep", head=0), Word("b", deprel="dep", head=0)])
        >>> Tree.arranged(word._replace(lemma="c") if word.lemma == "a" else word for word in tree.words)[1]
        (0, 2, 1)
        """
        tree = cls.__new__(cls)
        return tree, tree._arrange(tuple(words))

    @classmethod
    def canonical(cls, words: tuple[Word, ...]) -> "Tree":
        """Build a tree again from another's `words`, which are in canonical order and are not checked."""
        tree = cls.__new__(cls)
        object.__setattr__(tree, "words", words)
        return tree

    def _arrange(self, given: Sequence[Word]) -> tuple[int, ...]:
        order = _canonical_order(given)
        places = inverse(order)
        canonical = tuple(
            [
                Word(lemma, upos, xpos, feats, deprel, None if head is None else places[head], hint)
                for lemma, upos, xpos, feats, deprel, head, hint in map(given.__getitem__, order)
            ]
        )
        object.__setattr__(self, "words", canonical)
        return places

    def keeps_order_with(self, words: Sequence[Word]) -> bool:
        """Whether changed words are surely in canonical order: relations and lemmas stay, and tell sisters apart."""
        before, after = (list(map(_PLACE, each)) for each in (self.words, words))
        return before == after and len(set(after)) == len(after)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def dependents(self) -> tuple[tuple[int, ...], ...]:
        """The dependents of each word, in canonical order."""
        found: list[list[int]] = [[] for _ in self.words]
        for index, word in enumerate(self.words):
            if word.head is not None:
                found[word.head].append(index)
        return tuple(map(tuple, found))

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The number of words in each word's subtree, itself included."""
        sizes = [1] * len(self.words)
        for index in reversed(range(len(self.words))):
            if (head := self.words[index].head) is not None:
                sizes[head] += sizes[index]
        return tuple(sizes)

    def subtree(self, word: int) -> range:
        """The word and all that depends on it."""
        return range(word, word + self.sizes[word])

    def domain(self, head: int) -> tuple[int, ...]:
        """The head, then its dependents."""
        return (head, *self.dependents[head])

    def are_twins(self, first: int, second: int) -> bool:
        """Whether two sisters head identical subtrees, so that swapping them changes nothing."""

        def content(top: int) -> list[tuple[Word, int]]:
            return [(self.words[word]._replace(head=None), self.sizes[word]) for word in self.subtree(top)]

        return self.words[first] == self.words[second] and content(first) == content(second)
