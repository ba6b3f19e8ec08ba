"""How two orders of a domain differ, told as the fewest moves that turn one into the other."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.ordering.domain import DomainOrder, domain_orders
from engine.ud.tree import MAX_WORDS, Tree

if TYPE_CHECKING:
    from engine.explanation.baseline import Baseline

_MOVES_NAMED = 2


def movers(tree: Tree, best: Sequence[int], rival: Sequence[int]) -> list[int]:
    """The members outside a longest common subsequence. Rather a dependent moves than the head, and a short one."""
    head, place = DomainOrder(best).head, {word: at for at, word in enumerate(rival)}
    chains: list[tuple[int, int, int]] = []
    """For each member of `best`: the weight of the heaviest chain that ends there, its place, and the one before."""
    for at, word in enumerate(best):
        earlier = (chain for chain in chains if place[best[chain[1]]] < place[word])
        weight, before, _ = max(earlier, default=(0, -1, -1))
        chains.append((weight + 2 * MAX_WORDS + (MAX_WORDS if word == head else tree.sizes[word]), at, before))
    staying, last = set(), max(chains)[1]
    while last >= 0:
        staying.add(best[last])
        last = chains[last][2]
    return [word for word in best if word not in staying]


def moved_words(baseline: "Baseline", order: Sequence[int]) -> set[int]:
    """The words that an order of the whole tree moves, with their phrases."""
    tree, moved = baseline.tree, set[int]()
    for head, (ours, theirs) in enumerate(zip(baseline.sequences, domain_orders(tree, order), strict=True)):
        if ours != theirs:
            shared = set(ours) & set(theirs)
            staying = ([word for word in each if word in shared] for each in (ours, theirs))
            for mover in [*movers(tree, *staying), *(set(theirs) - shared)]:
                moved.update([head] if mover == head else tree.subtree(mover))
    return moved


def passed(best: Sequence[int], rival: Sequence[int], mover: int, moving: Sequence[int]) -> int:
    """The member by which to tell a move: the head if the mover passes it, or else the nearest that it passes."""
    ours, theirs = (set(sequence[: sequence.index(mover)]) for sequence in (best, rival))
    head, start = DomainOrder(best).head, best.index(mover)
    return min((ours ^ theirs) - set(moving), key=lambda word: (word != head, abs(best.index(word) - start)))


def statement(baseline: "Baseline", best: Sequence[int], mover: int, other: int) -> str:
    """Say how two members stand in the best order."""
    head, verb = DomainOrder(best).head, "precedes" if best.index(mover) < best.index(other) else "follows"
    return f"{baseline.quote(mover, head)} {verb} {baseline.quote(other, head)}"


def whole_choice(baseline: "Baseline", best: Sequence[int], rival: Sequence[int]) -> tuple[str, tuple[int, ...]]:
    """All of a domain's moves as one choice: its wording, and its words."""
    head, moving = DomainOrder(best).head, movers(baseline.tree, best, rival)
    if not moving:
        return f"the phrase of {baseline.quote(head)} is built by other rules", (head,)
    if len(moving) > _MOVES_NAMED:
        return f"the phrase of {baseline.quote(head)} has {len(moving):,} members in other places", (head, *moving)
    told = (statement(baseline, best, mover, passed(best, rival, mover, moving)) for mover in moving)
    return " and ".join(told), (head, *moving)
