"""Stranded commas, against brute force over every derivation."""

from unittest.mock import patch

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine import explain, realize
from engine.irtg.parsing import parse
from engine.irtg.reader import read_grammar, suggested_inputs
from engine.ordering.commas import stranded, unstranded
from engine.ordering.derivation import total_fixed
from engine.ordering.export import irtg_text
from engine.settings import Settings
from engine.ud.projectivity import has_crossing_arcs
from engine.ud.tree import Tree, Word
from tests.ordering import toy
from tests.ordering.test_lifts import grammar_with_every_lift, weights
from tests.ud.samples import conllu, only


@st.composite
def punctuated(draw, most):
    words = list(draw(toy.trees(most, deep=True)).words)
    heads = st.integers(0, len(words) - 1)
    for mark in [",", *draw(st.lists(st.sampled_from(",.)"), min_size=1, max_size=2))]:
        words.append(Word(mark, "PUNCT", deprel="punct", head=draw(heads), hint=draw(st.sampled_from([None, -1, 1]))))
    return Tree(words)


def listed(derivations):
    return [(each.key, total_fixed(each)) for each in derivations]


def fewest_stranded(grammar):
    every = listed(grammar.derivations(distinct=False))
    least = min(stranded(grammar.tree, order) for order, _ in every)
    return [each for each in every if stranded(grammar.tree, each[0]) == least]


@pytest.mark.parametrize(
    ("text", "count"), [("a , b .", 0), (", a", 1), ("a , .", 1), ("a , , , b", 2), ("a ， 。", 1), ('a , " b', 0)]
)
def test_what_counts_as_stranded(text, count):
    words = [Word(each, deprel="dep" if each.isalpha() else "punct", head=0) for each in text.split()]
    tree, order = Tree.arranged([Word("go"), *words])
    assert stranded(tree, order[1:]) == count


@given(tree=punctuated(3))
def test_the_best_sentences_are_the_best_of_those_that_strand_fewest(lifting, tree):
    assume(max(map(len, tree.dependents)) < 5)
    grammar = lifting.grammar_with(tree, lifting.lifts.hosting(tree), (), 3)
    every = {order: weight for order, weight in weights(lifting, tree).items() if not has_crossing_arcs(tree, order)}
    least = min(stranded(tree, order) for order in every)
    best = max(weight for order, weight in every.items() if stranded(tree, order) == least)
    assert (stranded(tree, grammar.best(1)[0].key), total_fixed(grammar.best(1)[0])) == (least, best)


@given(tree=punctuated(3))
def test_split_states_keep_exactly_those_derivations_with_lifts_too(lifting, tree):
    with patch.object(type(lifting), "minds_commas", False):
        grammar = grammar_with_every_lift(lifting, tree, 2)
    assert listed(unstranded(grammar).derivations(distinct=False)) == fewest_stranded(grammar)


@given(tree=punctuated(3))
def test_the_exported_grammar_strands_no_more(lifting, tree):
    grammar = lifting.grammar(tree, Settings(), 3)
    text = irtg_text(grammar)
    assert parse(read_grammar(text), suggested_inputs(text), 1).count == grammar.chart().count()


def test_a_comma_deep_in_a_phrase_stays_away_from_the_stop_and_a_rival_is_told_why():
    rows = [
        "1 We we PRON PRP Case=Nom|Number=Plur|Person=1|PronType=Prs 2 nsubj _ _",
        "2 saw see VERB VBD Mood=Ind|Tense=Past|VerbForm=Fin 0 root _ _",
        "3 owls owl NOUN NNS Number=Plur 2 obj _ _",
        "4 of of ADP IN _ 5 case _ _",
        "5 wood wood NOUN NN Number=Sing 3 nmod _ _",
        "6 , , PUNCT , _ 5 punct _ _",
        "7 . . PUNCT . _ 2 punct _ _",
    ]
    result = realize(only(conllu(*rows)), "en", k=5)
    assert not any(stranded(result.sentence.tree, each.order) for each in result.candidates)
    verdict = explain(result, "We saw owls of wood,.")
    assert sum(term.value for term in verdict.terms) == pytest.approx(verdict.log_odds) and verdict.log_odds > 0
    assert "strands a comma" in str(verdict)
