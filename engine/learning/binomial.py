"""The binomial test, by which a text or a tree is found not to be in a model's language."""

from math import comb


def at_most(successes: int, trials: int, chance: float) -> float:
    """The probability of no more than so many successes. scipy would take longer to load than a sentence to realize.

    >>> at_most(1, 3, 0.5)
    0.5
    """
    return sum(comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(successes + 1))
