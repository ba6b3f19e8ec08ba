"""The fast loops against short, plain versions of what they compute."""

from collections import Counter
from itertools import permutations
from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.ordering.model import Query
from engine.ordering.ngram import smoothing
from engine.ordering.properties import describe
from engine.ordering.rule import OrderingRule
from engine.settings import Settings
from tests.ordering import toy


def meets(demand, place, other, middle, size):
    side = {"LEFT": max(place, other) < middle, "RIGHT": min(place, other) > middle}.get(demand.split("_")[-1], True)
    return (
        side
        and {
            "PRECEDES": place < other,
            "FOLLOWS": place > other,
            "DIRECTLY_BEFORE": place + 1 == other,
            "DIRECTLY_AFTER": place - 1 == other,
            "FIRST": place == 0,
            "LAST": place == size - 1,
        }[demand.split("_ON_")[0]]
    )


def times_met(constraint, described, sequence):
    """Try a constraint on each pair of members."""
    middle, times = sequence.index(0), 0
    with_sister = any(name.startswith("B") for name, _ in constraint.pattern)
    for place, other in permutations(range(len(sequence)), 2):
        if place != middle and (other != middle) == with_sister:
            words = {"A": sequence[place], "B": sequence[other], "H": 0}
            fits = all(described[name[2:]][words[name[0]]] == value for name, value in constraint.pattern)
            times += fits and meets(constraint.demand.name, place, other, middle, len(sequence))
    return times


@pytest.fixture(scope="module")
def constraints(orderings):
    return orderings["maxent"].browse(Query(limit=None), Settings())[1]


@settings(max_examples=8)
@given(tree=toy.trees(5).filter(lambda tree: len(tree) > 2), data=st.data())
def test_patterns_match_as_trying_each_constraint_does(orderings, constraints, tree, data):
    sequence, described = tuple(data.draw(st.permutations(tree.domain(0)))), describe(tree)
    have = {each.source: each.times for each in orderings["maxent"].evidence(tree, OrderingRule(0, sequence))}
    tried = [*have, *(each.source for each in constraints[::10])]
    assert [have.get(each, 0) for each in tried] == [times_met(each, described, sequence) for each in tried]


def witten_bell(counts, history, symbol, size):
    """P(symbol | history), from the counts of trigrams."""
    after = Counter()
    for (*before, new), count in counts.items():
        if tuple(before[2 - len(history) :]) == history:
            after[new] += count
    shorter = witten_bell(counts, history[1:], symbol, size) if history else 1 / size
    return (after[symbol] + len(after) * shorter) / (after.total() + len(after)) if after else shorter


@given(st.dictionaries(st.tuples(*[st.integers(0, 3)] * 3), st.integers(1, 9), min_size=1, max_size=12))
def test_smoothing_is_witten_bell(counts):
    rows = np.array([(0, 0, *gram, count) for gram, count in counts.items()], np.int32)
    symbols = np.array([[1, 2, 3, 4, 0]])
    table = smoothing.log_probabilities(smoothing.Counts.of(rows), np.array([0]), symbols, np.array([5]), True)
    own = symbols[0].tolist()
    want = [[[log(witten_bell(counts, (first, second), new, 5)) for new in own] for second in own] for first in own]
    assert table[0] == pytest.approx(np.array(want))


@settings(max_examples=20)
@given(st.lists(toy.trees(6), min_size=1, max_size=4))
def test_trees_get_the_same_grammars_together_as_alone(orderings, trees):
    together = orderings["maxent"].grammars(trees, Settings(), 3)
    assert [each.rules for each in together] == [
        orderings["maxent"].grammar(each, Settings(), 3).rules for each in trees
    ]
