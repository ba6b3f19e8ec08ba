"""Punctuation attached by another convention."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import realize
from engine.ordering.maxent.punctuation import variants
from engine.ordering.maxent.training import Recipe, train_maxent
from engine.ordering.model import Query
from engine.ordering.treebank import Treebank
from engine.settings import Settings
from tests.ordering import toy
from tests.ud.samples import conllu, only


def fronted(comma_head):
    return only(
        conllu(
            "1 In in ADP IN _ 2 case _ _",
            "2 May May PROPN NNP Number=Sing 5 obl _ SpaceAfter=No",
            f"3 , , PUNCT , _ {comma_head} punct _ _",
            "4 we we PRON PRP Case=Nom|Number=Plur|Person=1|PronType=Prs 5 nsubj _ _",
            "5 left leave VERB VBD Mood=Ind|Tense=Past|VerbForm=Fin 0 root _ SpaceAfter=No",
            "6 . . PUNCT . _ 5 punct _ _",
        )
    )


def in_order(sentence):
    return [sentence.tree.words[word] for word in sentence.reference.order]


@pytest.mark.parametrize(("head", "other"), [(2, 5), (5, 2)])
def test_one_convention_becomes_the_other(head, other):
    found = {(each.tree, each.reference.order) for each in variants([fronted(head)] * 10, 1, 0)}
    assert found == {(fronted(other).tree, fronted(other).reference.order)}


@given(st.integers(0, 1000))
def test_a_variant_keeps_its_words_and_order_and_no_phrase_is_interrupted(seed):
    for sentence in toy.treebank(10, seed):
        for variant in variants([sentence], 1, seed):
            assert variant.tree != sentence.tree
            assert [word[:5] for word in in_order(variant)] == [word[:5] for word in in_order(sentence)]
            for head in range(len(variant.tree)):
                places = [variant.reference.order.index(word) for word in variant.tree.subtree(head)]
                assert max(places) - min(places) + 1 == len(places)


def test_copies_change_weights_but_no_count(training, orderings):
    class Copying(Recipe):
        def reattached(self, words):
            return 1

    def entries(model):
        return {each.source: each for each in model.browse(Query(relation="punct", limit=None), Settings())[1]}

    plain = entries(orderings["maxent"])
    copied = entries(train_maxent(training, Treebank(toy.treebank(80, seed=1)), recipe=Copying()))
    pairs = [(plain[source], copied[source]) for source in plain.keys() & copied.keys()]
    assert any(first.weight != second.weight for first, second in pairs)
    assert all((first.count, first.against) == (second.count, second.against) for first, second in pairs)


@pytest.mark.parametrize("head", [2, 5])
def test_the_default_model_reads_both_conventions(head):
    assert realize(fronted(head)).text == "In May, we left."
