"""A sentence grammar, written out, read back and parsed from its graph, gives the realizer's best weight and string."""

from itertools import islice
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.irtg.forest import SCALE
from engine.irtg.parsing import parse
from engine.irtg.reader import read_grammar, suggested_inputs
from engine.ordering.alto import alto_derivations, check_with_alto
from engine.ordering.export import escape_word, irtg_text
from engine.settings import Settings
from engine.ud.tree import Tree, Word
from tests.ordering import toy

ORDERS = ["irtg", "ngram", "maxent"]
WORDS = [
    '"',
    "'",
    "l'\"x",
    "a:b",
    ":",
    "猫",
    "кошка",
    "قطة",
    "10 000",
    "a\xa0b",
    "?1",
    "*",
    "__*__",
    "%41",
    "\\",
    "(",
    "//",
]
WORDS += ["/*", "<unk>", "feature", "start", "S", "merge", "f_d", "x-of", "!", "1"]
TAGS = ["PRP$", "''", "``", ",", "-LRB-", "名詞-普通名詞", "", "a b"]
RELATIONS = ["nmod:poss", "part-of", "a b", "(", '"', "主语"]


@st.composite
def awkward_trees(draw):
    words = draw(toy.word_lists())
    lemmas = st.sampled_from(WORDS) | st.text(min_size=1, max_size=4)
    return Tree(
        word._replace(
            lemma=draw(lemmas),
            xpos=draw(st.sampled_from([word.xpos, *TAGS])),
            deprel=draw(st.sampled_from([word.deprel, *RELATIONS])),
        )
        for word in words
    )


def every_awkward_word():
    """A chain, in which each word is a head and a dependent."""
    return Tree(
        Word(lemma, "X", TAGS[at % len(TAGS)], deprel=RELATIONS[at % len(RELATIONS)], head=at - 1 if at else None)
        for at, lemma in enumerate(WORDS)
    )


def wide(dependents):
    return Tree([Word("see", "VERB"), *(Word(f"w{at}", "ADV", deprel="advmod", head=0) for at in range(dependents))])


def fixed(derivation):
    return sum(rule.fixed for rule in derivation.rules())


def check_round_trip(ordering, order, tree):
    grammar = ordering.grammar(tree, Settings(order=order), 3)
    text = irtg_text(grammar, "a signature")
    read_back = read_grammar(text)
    have, want = parse(read_back, suggested_inputs(text), 1).analyses[0], next(grammar.derivations())
    words = read_back.interpretations["string"].value(have.tree)
    assert [unquote(word) for word in words] == [tree.words[word].lemma for word in want.key]
    assert float(have.weight.ln()) == pytest.approx(fixed(want) / SCALE, abs=1e-9)
    assert read_back.notices == ()


@pytest.mark.parametrize("order", ORDERS)
@given(tree=toy.trees(7) | awkward_trees())
def test_the_round_trip(orderings, order, tree):
    check_round_trip(orderings[order], order, tree)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("tree", [every_awkward_word(), wide(30)], ids=["awkward", "wide"])
def test_the_round_trip_of_large_trees(orderings, order, tree):
    check_round_trip(orderings[order], order, tree)


@given(tree=toy.trees())
def test_the_export_has_the_realizers_derivations_and_no_others(orderings, tree):
    grammar = orderings["irtg"].grammar(tree, Settings(order="irtg"))
    text = irtg_text(grammar)
    assert parse(read_grammar(text), suggested_inputs(text), 1).count == grammar.chart().count()


@given(word=st.sampled_from(WORDS) | st.text(min_size=1))
def test_the_escape_is_reversible(word):
    assert unquote(escape_word(word)) == word


@pytest.mark.parametrize("order", ORDERS)
@settings(max_examples=15)
@given(tree=toy.trees(5) | awkward_trees())
def test_alto_ranks_as_the_realizer_does(orderings, order, alto, tree):
    grammar = orderings[order].grammar(tree, Settings(order=order), 3)
    have, want = alto_derivations(grammar, 3), islice(grammar.derivations(), 3)
    assert [(each.key, fixed(each)) for each in have] == [(each.key, fixed(each)) for each in want]


def test_alto_agrees_on_awkward_words(orderings, alto):
    assert check_with_alto(orderings["irtg"].grammar(every_awkward_word(), Settings(order="irtg"))).agrees


def test_alto_agrees_on_a_weight_below_the_smallest_float(orderings, alto):
    chain = Tree(Word(f"w{at}", "X", deprel="dep", head=at - 1 if at else None, hint=1) for at in range(110))
    check = check_with_alto(orderings["irtg"].grammar(chain, Settings(order="irtg")))
    assert float(check.builtin_weight) == 0
    assert check.agrees
