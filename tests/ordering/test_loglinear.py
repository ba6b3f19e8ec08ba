"""`maxent` and `ngram` on whole trees, against enumeration that scores each order by its evidence."""

from itertools import islice
from math import exp

import numpy as np
import pytest
from hypothesis import given, settings

from engine.ordering.hints import count_orders
from engine.ordering.model import Query, Underivable
from engine.ordering.rule import OrderingRule
from engine.settings import Settings
from engine.ud.tree import Tree, Word
from tests.ordering.toy import allowed_orders, spelt, trees, whole_orders

pytestmark = pytest.mark.parametrize("name", ["maxent", "ngram"])


def log_probabilities(model, tree, head):
    orders = allowed_orders(tree, head)
    if len(orders) == 1:
        return [(orders[0], 0.0)]
    scores = np.array([sum(term.value for term in model.evidence(tree, OrderingRule(head, each))) for each in orders])
    return list(zip(orders, scores - np.logaddexp.reduce(scores), strict=True))


@settings(max_examples=30)
@given(trees(5))
def test_k_best_equals_enumeration(orderings, name, tree):
    model, want = orderings[name], {}
    scored = [log_probabilities(model, tree, head) for head in range(len(tree))]
    for order, score in whole_orders(tree, scored):
        want[spelt(tree, order)] = max(score, want.get(spelt(tree, order), -np.inf))
    listed = list(islice(model.grammar(tree, Settings(), 6).derivations(), 6))
    have = [sum(rule.log_weight for rule in each.rules()) for each in listed]
    assert have == pytest.approx(sorted(want.values(), reverse=True)[:6], abs=1e-6)
    assert have == pytest.approx([want[spelt(tree, each.key)] for each in listed], abs=1e-6)
    assert len({spelt(tree, each.key) for each in listed}) == len(listed)


@settings(max_examples=30)
@given(trees(5))
def test_the_allowed_orders_share_all_probability_whether_or_not_they_were_kept(orderings, name, tree):
    model, orders = orderings[name], allowed_orders(tree, 0)
    grammar = model.grammar(tree, Settings(), 1)
    assert count_orders(tree, 0) == len(orders)
    assert sum(exp(sum(rule.log_weight for rule in model.derive(grammar, each))) for each in orders) == pytest.approx(1)


def test_an_order_against_a_hint_names_the_two_words(orderings, name):
    tree = Tree([Word("see"), Word(",", deprel="punct", head=0, hint=1)])
    with pytest.raises(Underivable, match="“see” must precede “,”"):
        orderings[name].derive(orderings[name].grammar(tree, Settings()), (1, 0))


def test_training_finds_the_usual_order(orderings, name):
    words = [Word("cat", "NOUN", "NN", deprel="nsubj", head=2), Word("owl", "NOUN", "NNS", deprel="obj", head=2)]
    tree = Tree([*words, Word("see", "VERB", "VBD")])
    best = next(orderings[name].grammar(tree, Settings()).derivations())
    assert [tree.words[word].lemma for word in best.key] == ["cat", "see", "owl"]


@pytest.mark.parametrize("sort", ["count", "weight"])
def test_a_count_is_the_number_of_its_cases(orderings, training, name, sort):
    model = orderings[name]
    _, entries = model.browse(Query(sort=sort, limit=3000), Settings())
    assert len(entries) == 3000
    for entry in entries[::40]:
        cases = model.cases(entry.source, training)
        assert sum(case.supports for case in cases) == entry.count, entry.label
        assert sum(not case.supports for case in cases) == (entry.against or 0), entry.label


def test_browsing_filters(orderings, name):
    everything, _ = orderings[name].browse(Query(), Settings())
    found, entries = orderings[name].browse(Query(relation="amod", lemma="Big"), Settings())
    assert 0 < found < everything
    assert all("amod" in entry.label and "big" in entry.label for entry in entries)


def test_a_wide_domain_is_whole_obeys_its_hints_and_is_marked(orderings, name):
    tree = Tree([Word("see"), *(Word(f"w{rank % 7}", deprel="conj", head=0, hint=rank) for rank in range(1, 60))])
    grammar = orderings[name].grammar(tree, Settings())
    assert [tree.words[word].hint for word in next(grammar.derivations()).key] == [None, *range(1, 60)]
    assert grammar.approximate == {0}
