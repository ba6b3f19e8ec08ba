"""A *domain* is a head with the words that are ordered around it: its dependents, and any that are lifted to it."""

from collections.abc import Sequence
from itertools import combinations

from engine.ud.projectivity import hosts
from engine.ud.tree import Tree

Members = tuple[int, ...]
"""A domain's words in canonical order, which has the head first."""


class DomainOrder(tuple[int, ...]):
    """A head and some members of its domain, from left to right.

    >>> order = DomainOrder((5, 2, 3))
    >>> order.head, order.middle, order.members
    (2, 1, (2, 3, 5))
    """

    __slots__ = ()

    @property
    def head(self) -> int:
        """Every other member depends on it, and so comes later in canonical order."""
        return min(self)

    @property
    def middle(self) -> int:
        """The head's place."""
        return self.index(self.head)

    @property
    def members(self) -> Members:
        return tuple(sorted(self))


def is_lifted(tree: Tree, word: int, head: int) -> bool:
    """Whether a member of the domain of `head` comes from further down."""
    return word != head and tree.words[word].head != head


def nested_members(tree: Tree, members: Members) -> list[tuple[int, int]]:
    """The pairs of members, by their numbers, in which the second was lifted out of the first.

    Such two never stand side by side, for then the second would be a part of the first one's phrase.
    """
    if members == tree.domain(members[0]):
        return []
    pairs = combinations(range(1, len(members)), 2)
    return [(first, second) for first, second in pairs if members[second] in tree.subtree(members[first])]


def domain_orders(tree: Tree, order: Sequence[int], lifted: bool = True) -> list[DomainOrder]:
    """For each word, its domain as `order` arranges it.

    Without `lifted`, every word stays in its head's domain, and a broken phrase counts as standing where its head does.
    """
    above = hosts(tree, order) if lifted else [word.head for word in tree.words]
    sequences: list[list[int]] = [[] for _ in tree.words]
    for word in order:
        sequences[word].append(word)
        if (host := above[word]) is not None:
            sequences[host].append(word)
    return list(map(DomainOrder, sequences))


def join_domains(sequences: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The order that has each word's domain in the given sequence.

    >>> join_domains([(1, 0), (2, 1), (2,)])
    (2, 1, 0)
    """
    phrases: dict[int, list[int]] = {}
    for head in reversed(range(len(sequences))):
        phrases[head] = [each for word in sequences[head] for each in ([head] if word == head else phrases.pop(word))]
    return tuple(phrases[0])
