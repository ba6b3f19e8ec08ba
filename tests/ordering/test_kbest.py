"""Lazy k-best search on random forests, against enumeration."""

from itertools import chain, product

from hypothesis import given
from hypothesis import strategies as st

from engine.irtg.forest import Edge, Forest
from engine.irtg.kbest import kbest


@st.composite
def forests(draw):
    """Small costs and two letters make ties and equal yields common."""
    edges = {}
    for item in range(draw(st.integers(1, 4))):
        tails = st.lists(st.integers(0, item - 1), max_size=2).map(tuple) if item else st.just(())
        edge = st.builds(Edge, st.sampled_from("ab"), tails, st.integers(-1, 2))
        edges[item] = draw(st.lists(edge, min_size=1, max_size=2))
    return Forest(len(edges) - 1, edges)


def spell(rule, keys):
    return (rule, *chain.from_iterable(keys), ")")


def every_derivation(forest, item):
    return [
        (edge.cost + sum(cost for cost, _ in parts), spell(edge.rule, [key for _, key in parts]))
        for edge in forest.edges[item]
        for parts in product(*(every_derivation(forest, tail) for tail in edge.tails))
    ]


@given(forests())
def test_all_derivations_come_by_cost_and_then_by_key(forest):
    want = sorted(every_derivation(forest, forest.goal))
    assert [(each.cost, each.key) for each in kbest(forest, spell)] == want
    assert (forest.count(), min(forest.edge_costs[forest.goal])) == (len(want), want[0][0])


@given(forests())
def test_each_key_keeps_its_cheapest_derivation(forest):
    cheapest = {key: cost for cost, key in sorted(every_derivation(forest, forest.goal), reverse=True)}
    have = [(each.cost, each.key) for each in kbest(forest, spell, identity=lambda key: key)]
    assert have == sorted((cost, key) for key, cost in cheapest.items())


def test_a_forest_may_be_deeper_than_the_stack():
    edges = {item: [Edge("a", (item - 1,) if item else (), 1)] for item in range(5000)}
    assert next(kbest(Forest(4999, edges), lambda rule, keys: ())).cost == 5000
