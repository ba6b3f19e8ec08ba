"""How questions, and sources with unusual orders, count in training."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Tree, Word
from engine.ordering.maxent.questions import visits
from engine.ordering.maxent.training import Recipe, train_maxent
from engine.ordering.properties import NAMES, Description
from engine.ordering.treebank import Treebank
from engine.settings import Settings
from tests.ordering import toy
from tests.ud.samples import conllu, only


def clause(first, second, mark, source="main"):
    rows = {"kiv": "kiv kiv PRON _ _ 3 nsubj _ _", "da": "da da AUX _ _ 3 aux _ _"}
    last = "3 lum lum VERB _ _ 0 root _ _", f"4 {mark} {mark} PUNCT _ _ 3 punct _ _"
    return replace(only(conllu(f"1 {rows[first]}", f"2 {rows[second]}", *last)), source=source)


STATEMENT, INVERTED, UNINVERTED = clause("kiv", "da", "."), clause("da", "kiv", "?"), clause("kiv", "da", "?")


def best(model, tree):
    return " ".join(tree.words[word].lemma for word in next(model.grammar(tree, Settings()).derivations()).key)


def test_an_uninverted_question_counts_little_only_where_the_language_inverts():
    def counted(inverted):
        return visits(Treebank([STATEMENT, UNINVERTED, *[INVERTED] * inverted, *[UNINVERTED] * (60 - inverted)]), ())

    inverting, not_inverting = counted(50), counted(10)
    assert inverting[1] < inverting[0] < inverting[2]
    assert not_inverting[0] < not_inverting[1] == not_inverting[2]


def test_the_habits_of_an_unusual_source_stay_out_of_the_model():
    treebank = Treebank([STATEMENT] * 40 + [clause("da", "kiv", ".", "verse")] * 50)
    alike, apart = (train_maxent(treebank, Treebank(()), recipe=Recipe(thinned=each)) for each in ({}, {"verse": 1}))
    assert (best(alike, STATEMENT.tree), best(apart, STATEMENT.tree)) == ("da kiv lum .", "kiv da lum .")
    assert not any("H.style" in template for template in apart.templates)


def test_a_subtype_that_the_treebank_lacks_is_ordered_as_its_relation(orderings):
    def weights(relation):
        tree = Tree([Word(*toy.KINDS[7][:4]), Word(*toy.KINDS[0][:4], relation, 0)])
        return {rule.sequence: rule.weight for rule in orderings["maxent"].grammar(tree, Settings(), 2).rules}

    assert weights("nsubj:new") == pytest.approx(weights("nsubj"), abs=0.001) != weights("obj")


@given(st.lists(toy.trees(6, deep=True), min_size=1, max_size=4))
def test_trees_have_the_same_properties_together_as_alone(trees):
    together, alone = Description(*trees), list(map(Description, trees))
    for name in NAMES:
        assert together[name] == [value for each in alone for value in each[name]]
