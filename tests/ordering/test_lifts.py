"""Crossing arcs: hosts, the grammar with gaps and its export, against brute force over all permutations."""

from dataclasses import replace
from itertools import islice, permutations
from math import exp
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.irtg.forest import SCALE
from engine.irtg.parsing import parse
from engine.irtg.reader import read_grammar, suggested_inputs
from engine.ordering.alto import alto_derivations
from engine.ordering.commas import stranded
from engine.ordering.derivation import derive_order, total_fixed
from engine.ordering.domain import domain_orders, join_domains
from engine.ordering.export import irtg_text
from engine.ordering.hints import all_contradictions, settle_all_twins
from engine.ordering.lifts.hosting import MOST_LIFTS
from engine.ordering.lifts.model import Kind
from engine.ordering.maxent.model import MaxEntModel
from engine.ordering.model import Query, Underivable
from engine.settings import Settings
from engine.ud.projectivity import Lift, ancestors, crossing_pairs, has_crossing_arcs, lifts
from engine.ud.tree import Tree, Word
from tests.ordering import toy

SEE, OWL, WHICH = (Word(*toy.KINDS[7][:4]), Word(*toy.KINDS[2][:5]), Word(*toy.WH[:5]))
ABOUT = Word("about", "ADP", deprel="case")
QUESTION = Tree([SEE, OWL._replace(head=0), WHICH._replace(head=1)])
STRANDED = Tree([SEE, OWL._replace(head=0), WHICH._replace(head=1), ABOUT._replace(head=2)])
"""As in “What did she paint a picture of?”, if the third word is lifted to the first, and the fourth to the second."""


def every_lift(tree):
    paths = ((word, list(ancestors(tree, word))) for word in range(len(tree)))
    return [Lift(word, path[0], host) for word, path in paths for host in path[1:]]


def grammar_with_every_lift(model, tree, k):
    return model.grammar_with(tree, model.lifts.hosting(tree), every_lift(tree), k)


def weights(model, tree):
    """Each order that the hints allow, weighed on its own."""
    grammar = model.grammar_with(tree, model.lifts.hosting(tree), (), 1)
    orders = {settle_all_twins(tree, order) for order in permutations(range(len(tree)))}
    allowed = (order for order in orders if not all_contradictions(tree, order))
    return {order: total_fixed(derive_order(model, grammar, order)) for order in allowed}


def is_stacked(tree, order):
    """Whether a word is left behind by a head that has gone further, in a way that the search may leave out."""
    lifted = lifts(tree, order)
    return any(high.host < low.host < high.word < low.word for high in lifted for low in lifted)


@given(tree=toy.trees(7, deep=True), data=st.data())
def test_a_host_is_the_nearest_ancestor_that_dominates_all_words_between(tree, data):
    order = tuple(data.draw(st.permutations(range(len(tree)))))

    def dominates_all_between(ancestor, word):
        start, stop = sorted((order.index(word), order.index(ancestor)))
        return all(between in tree.subtree(ancestor) for between in order[start:stop])

    def host(word):
        return next(each for each in ancestors(tree, word) if dominates_all_between(each, word))

    want = [Lift(word, tree.words[word].head, host(word)) for word in range(1, len(tree))]
    assert list(lifts(tree, order)) == [lift for lift in want if lift.host != lift.head]
    assert join_domains(domain_orders(tree, order)) == order
    assert has_crossing_arcs(tree, order) == bool(crossing_pairs(tree, order))


@settings(max_examples=40)
@given(toy.trees(5, deep=True))
def test_the_grammar_derives_each_order_once_with_the_weight_that_it_has_alone(lifting, tree):
    want = weights(lifting, tree)
    listed = [(each.key, total_fixed(each)) for each in grammar_with_every_lift(lifting, tree, 120).derivations(False)]
    assert len(dict(listed)) == len(listed)
    assert all(want[settle_all_twins(tree, order)] == weight for order, weight in listed)
    least = min(stranded(tree, order) for order, _ in listed)
    assert all(is_stacked(tree, order) or stranded(tree, order) > least for order in want.keys() - dict(listed).keys())
    assert [weight for _, weight in listed] == sorted((weight for _, weight in listed), reverse=True)


@settings(max_examples=40)
@given(toy.trees(5, deep=True))
def test_the_k_best_are_the_best_of_all_permutations_whose_lifts_have_rules(lifting, tree):
    grammar = lifting.grammar(tree, Settings(), 4)
    listed = list(islice(grammar.derivations(), 4))
    want = {}
    for order, weight in sorted(weights(lifting, tree).items(), key=lambda each: each[1]):
        if set(lifts(tree, order)) <= set(grammar.lifts) and (
            not is_stacked(tree, order) or order in [each.key for each in listed]
        ):
            want[toy.spelt(tree, order)] = stranded(tree, order), weight
    least = min(count for count, _ in want.values())
    want = {spelt: weight for spelt, (count, weight) in want.items() if count == least}
    assert [total_fixed(each) for each in listed] == sorted(want.values(), reverse=True)[:4]
    assert len({toy.spelt(tree, each.key) for each in listed}) == len(listed)


def test_the_orders_share_all_probability(lifting):
    assert sum(exp(weight / SCALE) for weight in weights(lifting, QUESTION).values()) == pytest.approx(1)


def test_hosts_far_above_share_the_probability_of_the_last_that_is_told_apart(lifting):
    chain = Tree([SEE, *(OWL._replace(head=at) for at in range(9)), WHICH._replace(head=9)])
    hosting = lifting.lifts.hosting(chain)
    for word in range(2, len(chain)):
        assert sum(exp(hosting.fixed(word, host) / SCALE) for host in ancestors(chain, word)) == pytest.approx(1)


def test_training_finds_the_lift_that_the_treebank_makes(lifting):
    best = next(lifting.grammar(QUESTION, Settings()).derivations())
    assert (best.key, lifts(QUESTION, best.key)) == ((2, 0, 1), (Lift(2, 1, 0),))


def test_a_hint_binds_a_lifted_word_to_its_true_head(lifting):
    tree = Tree([SEE, OWL._replace(head=0), WHICH._replace(head=1, hint=1)])
    grammar = grammar_with_every_lift(lifting, tree, 6)
    assert {each.key for each in grammar.derivations()} == {(0, 1, 2), (1, 2, 0), (1, 0, 2)}
    with pytest.raises(Underivable, match="“owl” must precede “which”"):
        derive_order(lifting, grammar, (2, 0, 1))


def test_a_word_can_be_stranded_in_the_phrase_that_its_head_has_left(lifting):
    assert (2, 0, 1, 3) in {each.key for each in grammar_with_every_lift(lifting, STRANDED, 24).derivations()}


@pytest.mark.parametrize("name", ["maxent", "ngram", "irtg"])
def test_a_model_without_lifts_names_the_arcs_that_cross(orderings, name):
    model = orderings[name]
    with pytest.raises(Underivable, match="the root's arc to “see” crosses the det arc"):
        derive_order(model, model.grammar(QUESTION, Settings()), (2, 0, 1))


def test_a_long_chain_of_likely_lifts_keeps_a_small_grammar(lifting):
    words = [SEE]
    while len(words) < 999:
        words += [OWL._replace(head=max(0, len(words) - 2)), WHICH._replace(head=len(words))]
    grammar = lifting.grammar(tree := Tree(words), Settings())
    assert len(grammar.lifts) == MOST_LIFTS
    assert len(grammar.rules) < 2 * len(tree)
    assert sorted(next(grammar.derivations()).key) == list(range(len(tree)))


@settings(max_examples=25)
@given(toy.trees(5, deep=True) | st.just(STRANDED))
def test_the_export_has_the_realizers_derivations_and_no_others(lifting, tree):
    grammar = grammar_with_every_lift(lifting, tree, 2)
    text = irtg_text(grammar)
    read_back = read_grammar(text)
    parsed, want = parse(read_back, suggested_inputs(text), 1), next(grammar.derivations())
    assert parsed.count == grammar.chart().count()
    assert float(parsed.analyses[0].weight.ln()) == pytest.approx(total_fixed(want) / SCALE, abs=1e-9)


@settings(max_examples=10)
@given(tree=toy.trees(4, deep=True) | st.just(STRANDED))
def test_alto_ranks_as_the_realizer_does(lifting, alto, tree):
    grammar = grammar_with_every_lift(lifting, tree, 24)
    have, want = alto_derivations(grammar, 24), islice(grammar.derivations(), 24)
    assert [(each.key, total_fixed(each)) for each in have] == [(each.key, total_fixed(each)) for each in want]


def test_a_count_is_the_number_of_its_cases(lifting, crossing):
    entries = [each for host in (0, 1) for each in lifting.lifts.evidence(QUESTION, 2, host)[::3]]
    entries += lifting.lifts.evidence(Tree([SEE, OWL._replace(head=0), OWL._replace(head=1)]), 2, 1)
    _, constraints = lifting.browse(Query(relation="det↑", limit=400), Settings())
    assert len(entries) > 5
    assert len(constraints) == 400
    for entry in [*entries, *constraints[::20]]:
        supports = [case.supports for case in lifting.cases(entry.source, crossing)]
        assert (supports.count(True), supports.count(False)) == (entry.count, entry.against), entry.label
    kind = Kind("det", "obj")
    supports = [case.supports for case in lifting.cases(kind, crossing)]
    assert (supports.count(True), supports.count(False)) == lifting.lifts.tallies[kind][:2]


def test_any_order_of_a_large_tree_gets_a_probability(lifting):
    random = Random(0)
    tree = Tree([SEE, *(OWL._replace(lemma=f"w{at}", head=random.randrange(at)) for at in range(1, 120))])
    order = random.sample(range(len(tree)), len(tree))
    derivation = derive_order(lifting, lifting.grammar(tree, Settings()), order)
    assert derivation.key == tuple(order)
    assert -10_000 < total_fixed(derivation) / SCALE < 0


def test_a_section_of_version_1_makes_no_lifts(lifting):
    old = replace(lifting.section(), version=1)
    model = MaxEntModel.from_section(MaxEntModel.migrate(old), lifting.lifts)
    assert not any(lifts(QUESTION, each.key) for each in model.grammar(QUESTION, Settings(), 6).derivations())
