"""What hints, and identical sisters, settle about a domain's order before any model is asked.

A hint binds a word to its true head and sisters. So a lifted member has no rank in the domain of its host.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import factorial, prod

from engine.ordering.domain import DomainOrder, Members, domain_orders, is_lifted
from engine.ud.tree import Tree


def ranks(tree: Tree, sequence: Sequence[int]) -> list[tuple[int, int]]:
    """The hinted members of a domain with their ranks, in the given order. The head ranks 0."""
    head, words = DomainOrder(sequence).head, tree.words
    return [
        (word, 0 if word == head else words[word].hint or 0)
        for word in sequence
        if word == head or (words[word].hint and words[word].head == head)
    ]


def contradictions(tree: Tree, sequence: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs that `sequence`, a head with some dependents, puts in the opposite order to their hints."""
    return [(first, second) for (first, high), (second, low) in combinations(ranks(tree, sequence), 2) if high > low]


def all_contradictions(tree: Tree, order: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs that an order of the whole tree puts against their hints."""
    return [pair for sequence in domain_orders(tree, order, lifted=False) for pair in contradictions(tree, sequence)]


def inversions(tree: Tree, sequence: Sequence[int]) -> int:
    """How many pairs stand against their hints."""
    return len(contradictions(tree, sequence))


def outranked(tree: Tree, head: int) -> dict[int, list[int]]:
    """For each dependent that has any, the sisters that hints put further out on the same side."""
    hinted = ranks(tree, tree.domain(head))[1:]
    further = {word: [other for other, far in hinted if far / rank > 1] for word, rank in hinted}
    return {word: others for word, others in further.items() if others}


def twin_groups(tree: Tree, members: Members) -> list[list[int]]:
    """The groups of two or more identical sister subtrees, which canonical order has side by side."""
    if len(members) < 3 or len({tree.words[word].lemma for word in members}) == len(members):
        return []
    groups: list[list[int]] = []
    for word in members[1:]:
        if groups and tree.are_twins(groups[-1][-1], word) and not is_lifted(tree, word, members[0]):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [group for group in groups if len(group) > 1]


def settle_twins(tree: Tree, sequence: Sequence[int]) -> DomainOrder:
    """Spell a whole domain's order with identical sisters in canonical order, as the search does."""
    settled = list(sequence)
    for group in twin_groups(tree, DomainOrder(sequence).members):
        for place, word in zip(sorted(map(sequence.index, group)), group, strict=True):
            settled[place] = word
    return DomainOrder(settled)


def settle_all_twins(tree: Tree, order: Sequence[int]) -> tuple[int, ...]:
    """Rename the words of identical sister subtrees in an order of the whole tree, so that they too stand so."""
    place = {word: at for at, word in enumerate(order)}
    for head in range(len(tree)):
        for group in twin_groups(tree, tree.domain(head)):
            pairs = zip(group, sorted(group, key=place.__getitem__), strict=True)
            place |= {new + step: place[old + step] for new, old in pairs for step in range(tree.sizes[new])}
    return tuple(sorted(place, key=place.__getitem__))


def count_orders(tree: Tree, head: int, hinted: bool = True) -> int:
    """How many different orders a head and its dependents have: those that the hints allow, or all."""
    members = tree.domain(head)
    orders = factorial(len(members))
    if hinted:
        levels = Counter(rank for _, rank in ranks(tree, members))
        orders = orders // factorial(levels.total()) * prod(map(factorial, levels.values()))
    return orders // prod(factorial(len(group)) for group in twin_groups(tree, members))
