"""Any order of a tree, and any two: neither need be the best.

Hints that were derived from the input's own order say only where that input put a word, so they yield to an order that
contradicts them. A `lin` that was typed rules such an order out.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.explanation import rival as rivals
from engine.explanation.baseline import Baseline
from engine.explanation.rival import Obstacle
from engine.explanation.verdict import Explanation, weigh_order
from engine.irtg.forest import SCALE
from engine.ordering.derivation import total_fixed
from engine.realization import Realization


def log_probability(result: Realization, order: Sequence[int]) -> float:
    """log P(order | tree), or for `irtg` the log weight. Raises `Obstacle` if the order cannot be derived."""
    baseline = Baseline(result)
    if yielding := rivals.yielding_hints(baseline, [order]):
        result = rivals.without_hints_on(result, yielding)
        return total_fixed(rivals.derivation_in(result, order)) / SCALE
    return total_fixed(rivals.derivation_in(result, order, baseline.known)) / SCALE


def compare(result: Realization, first: Sequence[int], second: Sequence[int]) -> Explanation:
    """Weigh two orders of a realization's tree. The first takes the place of the best order, even if it loses."""
    baseline = Baseline(result)
    yielding = rivals.yielding_hints(baseline, [first, second])
    try:
        baseline = rivals.baseline_for(rivals.without_hints_on(result, yielding), first)
    except Obstacle as obstacle:
        return Explanation(baseline, tuple(first), obstacle=obstacle)
    return replace(weigh_order(baseline, second), yielded=yielding, ranked=False)
