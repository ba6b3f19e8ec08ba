"""What hints, and identical sisters, settle about a domain's order before any model is asked."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import factorial, prod

from engine.ud.tree import Tree


def ranks(tree: Tree, members: Sequence[int]) -> list[tuple[int, int]]:
    """The hinted members of a domain with their ranks, in the given order. The head ranks 0."""
    head = min(members)
    return [
        (word, rank) for word in members if (rank := 0 if word == head else tree.words[word].hint or None) is not None
    ]


def contradictions(tree: Tree, sequence: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs that `sequence`, a head with some dependents, puts in the opposite order to their hints."""
    return [(first, second) for (first, high), (second, low) in combinations(ranks(tree, sequence), 2) if high > low]


def inversions(tree: Tree, sequence: Sequence[int]) -> int:
    """How many pairs stand against their hints."""
    return len(contradictions(tree, sequence))


def outranked(tree: Tree, head: int) -> dict[int, list[int]]:
    """For each dependent that has any, the sisters that hints put further out on the same side."""
    hinted = ranks(tree, tree.domain(head))[1:]
    further = {word: [other for other, far in hinted if far / rank > 1] for word, rank in hinted}
    return {word: others for word, others in further.items() if others}


def twin_groups(tree: Tree, head: int) -> list[list[int]]:
    """The groups of two or more identical sister subtrees, which canonical order has side by side."""
    groups: list[list[int]] = []
    for word in tree.dependents[head]:
        if groups and tree.are_twins(groups[-1][-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [group for group in groups if len(group) > 1]


def settle_twins(tree: Tree, sequence: Sequence[int]) -> tuple[int, ...]:
    """Spell a whole domain's order with identical sisters in canonical order, as the search does."""
    settled = list(sequence)
    for group in twin_groups(tree, min(sequence)):
        for place, word in zip(sorted(map(sequence.index, group)), group, strict=True):
            settled[place] = word
    return tuple(settled)


def count_orders(tree: Tree, head: int, hinted: bool = True) -> int:
    """How many different orders a domain has: those that its hints allow, or all."""
    members = tree.domain(head)
    orders = factorial(len(members))
    if hinted:
        levels = Counter(rank for _, rank in ranks(tree, members))
        orders = orders // factorial(levels.total()) * prod(map(factorial, levels.values()))
    return orders // prod(factorial(len(group)) for group in twin_groups(tree, head))
