import pytest
from hypothesis import given

from engine import InputError, Sentence, realize
from engine.ud.editing import Entry, sentence_of, table_of, without
from tests.explanation.samples import example
from tests.ordering import toy


@pytest.fixture(scope="module")
def table():
    """1 I, 2 really, 3 enjoy, 4 read, 5 it, 6 the full stop."""
    result = example("enjoy")
    return table_of(result.sentence, result.best.order)


def edited(table, number, **cells):
    return sentence_of(tuple(each._replace(**cells) if each.id == number else each for each in table), table)


@given(toy.trees(8))
def test_an_untouched_table_gives_the_same_tree(tree):
    table = table_of(Sentence.of(tree), range(len(tree))[::-1])
    sentence = sentence_of(table, table)
    assert (sentence.tree, sentence.notices) == (tree, ())
    assert [table[each - 1].lemma for each in sentence.ids] == [word.lemma for word in tree.words]


def test_features_as_people_type_them_change_the_form_despite_the_old_xpos(table):
    sentence = edited(table, 3, feats="tense=pres, VerbForm=Fin | Mood=Ind")
    assert realize(sentence, "en-2019").text == "I really enjoy reading it."
    assert "XPOS of word 3" in str(sentence.notices[0])


def test_a_word_under_a_new_head_loses_its_hint(table):
    assert not any(word.hint for word in edited(table, 6, head=4).tree.words)


def test_a_word_can_be_added(table):
    sentence = sentence_of((*table, Entry(7, "not", "part", head=4, deprel="ADVMOD")), table)
    assert realize(sentence, "en-2019").text == "I really enjoyed not reading it."


def test_a_word_is_removed_with_its_phrase(table):
    assert [each.lemma for each in without(table, 4)] == ["I", "really", "enjoy", "."]


@pytest.mark.parametrize(
    ("number", "cells", "message"),
    [
        (4, {"head": 5}, "cycle: word 4 (“read”) → word 5 (“it”) → word 4 (“read”)"),
        (3, {"head": 1}, "cycle: word 1 (“I”) → word 3 (“enjoy”)"),
        (2, {"head": 2}, "cycle: word 2 (“really”) → word 2"),
        (2, {"head": 0}, "word 2 (“really”) and word 3 (“enjoy”) both have the head 0"),
        (2, {"head": 9}, "the head of word 2 (“really”) is 9, and there is no such word"),
        (2, {"head": None}, "word 2 (“really”) has no head"),
        (2, {"lemma": " "}, "word 2 has no lemma"),
        (2, {"deprel": "root"}, "its relation cannot be root"),
        (2, {"feats": "lin=x"}, "word 2 (“really”): lin=x is not a rank"),
    ],
)
def test_an_edit_that_breaks_the_tree_names_the_word(table, number, cells, message):
    with pytest.raises(InputError) as raised:
        edited(table, number, **cells)
    assert message in str(raised.value)
