"""The best tree over scored arcs, which may cross (Chu and Liu 1965; Edmonds 1967), in quadratic time (Tarjan 1977)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def best_heads(scores: NDArray[np.floating[Any]]) -> list[int]:
    """The head of each word in the best tree with one root.

    `scores[d, h]` is finite, and is for the word with ID `d + 1` under the head with ID `h`; 0 stands above the root.

    >>> best_heads(np.array([[3.0, 0, 5], [0, 4, 0]]))
    [0, 1]
    """
    greedy: list[int] = scores.argmax(axis=1).tolist()
    return greedy if _is_tree(greedy) else _contract(scores.astype(np.float64))


def _is_tree(heads: list[int]) -> bool:
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        dependents[head].append(word)
    reached = dependents[0][:1]
    for word in reached:
        reached += dependents[word]
    return len(reached) == len(heads)


def _contract(scores: NDArray[np.float64]) -> list[int]:
    """Give each group of words its best arc from outside, and make a new group of each cycle that this closes."""
    size = len(scores) + 1
    scores[:, 0] -= size * (np.ptp(scores) + 1)  # a second root can never pay for itself
    gains = dict(enumerate(scores, 1))
    entries = {word: np.full(size, word) for word in gains}
    group_of = np.arange(size)
    chosen: dict[int, tuple[int, int]] = {}
    parents: dict[int, int] = {}
    groups = list(gains)
    for group in groups:
        gains[group][group_of == group] = -np.inf
        head = int(gains[group].argmax())
        chosen[group] = int(entries[group][head]), head
        gains[group] -= gains[group][head]
        cycle = [group]
        while (above := int(group_of[chosen[cycle[-1]][1]])) in chosen and above != group:
            cycle.append(above)
        if above == group:
            merged = len(groups) + 1
            stacked = np.array([gains.pop(member) for member in cycle])
            gains[merged] = stacked.max(axis=0)
            entries[merged] = np.array([entries.pop(each) for each in cycle])[stacked.argmax(axis=0), np.arange(size)]
            group_of[np.isin(group_of, cycle)] = merged
            parents.update(dict.fromkeys(cycle, merged))
            groups.append(merged)

    heads, entered = [0] * (size - 1), set()
    for group in reversed(groups):
        if group not in entered:
            inner, head = chosen[group]
            heads[inner - 1] = head
            while inner != group:
                entered.add(inner)
                inner = parents[inner]
    return heads
