"""Which word of one sentence is which word of the other."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

_SAME_FORM, _SAME_LEMMA = 12, 8
"""Both outweigh all that the neighbours and the distance can say."""


class Alignment(NamedTuple):
    places: tuple[int, ...]
    """For each word of the first sentence, its place in the second; complete only if they are of one length."""
    unrelated: tuple[list[int], list[int]]
    """The words of each sentence that share no lemma with their partner, or have no partner."""


def align(first: Sequence[str], second: Sequence[str], lemmas: dict[str, Collection[str]]) -> Alignment:
    """Pair equal forms, and then those that share one of their `lemmas`. Among equals the neighbours decide.

    >>> lemmas = {"the": {"the"}, "cat": {"cat"}, "cats": {"cat"}, "saw": {"see"}, "owl": {"owl"}}
    >>> align("the cat saw the owl".split(), "the owl the cats saw".split(), lemmas).places
    (2, 3, 4, 0, 1)
    """
    kinship = np.array(
        [[_SAME_FORM if one == other else _kin(lemmas[one], lemmas[other]) for other in second] for one in first], float
    )
    related = np.pad(kinship > 0, 1).astype(float)
    neighbours = 2 * related[2:, 2:] + related[:-2, :-2]
    distance = np.subtract.outer(np.arange(len(first)), np.arange(len(second))) ** 2 / max(kinship.shape) ** 2
    rows, columns = linear_sum_assignment(kinship + (kinship > 0) * neighbours - distance, maximize=True)
    matched = kinship[rows, columns] > 0
    return Alignment(
        tuple(columns.tolist()),
        (
            np.setdiff1d(np.arange(len(first)), rows[matched]).tolist(),
            np.setdiff1d(np.arange(len(second)), columns[matched]).tolist(),
        ),
    )


def _kin(first: Collection[str], second: Collection[str]) -> int:
    return _SAME_LEMMA if any(lemma in second for lemma in first) else 0
