"""The rival in which one word has another host."""

from contextlib import suppress

from engine.explanation.baseline import Baseline
from engine.explanation.rival import Obstacle, derivation_in
from engine.ordering.derivation import total_fixed
from engine.ordering.domain import join_domains
from engine.ud.projectivity import hosts

_MOST_GAPS = 16


def order_with_host(baseline: Baseline, word: int, host: int) -> tuple[int, ...] | None:
    """The best sentence with a word's phrase moved to its best place in the domain of `host`; None if it has none."""
    sequences = [
        [each for each in sequence if each != word or head == word] for head, sequence in enumerate(baseline.sequences)
    ]
    members, weights = sequences[host], {}
    gaps = range(len(members) + 1) if len(members) < _MOST_GAPS else (0, len(members))
    for gap in gaps:
        sequences[host] = [*members[:gap], word, *members[gap:]]
        order = join_domains(sequences)
        if hosts(baseline.tree, order)[word] == host:
            with suppress(Obstacle):
                weights[order] = total_fixed(derivation_in(baseline.result, order, baseline.known))
    return max(weights, key=weights.__getitem__, default=None)
