"""Each sample file has the outcome that expected.tsv gives it."""

import re

import pytest

from engine.errors import InputError
from engine.ud.reading import read
from engine.ud.sentence import Refusal, Sentence, Token
from tests.ud.samples import EXPECTED, INPUTS, all_notices, content, second_column


def sample(name):
    return next(read(INPUTS / f"{name}.conllu"))


def cases(*outcomes):
    return [pytest.param(case, id=case["file"]) for case in EXPECTED if case["outcome"] in outcomes]


def words(items):
    return " || ".join("|".join(second_column(item)) for item in items if isinstance(item, Sentence))


@pytest.mark.parametrize("case", cases("same"))
def test_reads_like_the_clean_file(case):
    assert content(read(INPUTS / case["file"])) == content(read(INPUTS / "clean.conllu"))


@pytest.mark.parametrize("case", cases("same", "words"))
def test_keeps_every_word_and_reports_repairs(case):
    reading = read(INPUTS / case["file"])
    items = list(reading)
    notices = all_notices(reading, items)
    assert words(items) == case["words"]
    assert not any(isinstance(item, Refusal) for item in items)
    if case["file"] != "conllx.conllu":
        assert bool(notices) == ("notice" in case["note"])
    if named := re.search(r"notice names line (\d+)", case["note"]):
        assert [notice.line for notice in notices] == [int(named[1])]


@pytest.mark.parametrize("case", cases("error"))
def test_names_line_and_cause_and_keeps_the_rest(case):
    try:
        items = list(read(INPUTS / case["file"]))
        [error] = [item.error for item in items if isinstance(item, Refusal)]
    except InputError as whole:
        items, error = [], whole
    assert (error.message, str(error.line or "")) == (case["cause"], case["line"])
    assert words(items) == case["words"]


def test_forms_stand_in_for_missing_lemmas():
    sentence = sample("no_lemmas")
    assert (sentence.tree.words[0].lemma, sentence.lemmatized) == ("painted", False)


def test_a_typed_tree_has_hints_and_no_reference():
    sentence = sample("no_forms_shuffled")
    assert sentence.reference is None
    assert sentence.tree.words[2][:1] + sentence.tree.words[2][3:] == (".", "", "punct", 0, 1)


def test_original_id_gives_the_order_and_stays_out_of_the_tree():
    sentence = sample("sr_swapped_columns")
    assert [sentence.tree.words[word].lemma for word in sentence.reference.order] == ["Mira", "laugh", "."]
    assert sentence.tree == sample("no_forms_shuffled").tree


def test_a_multiword_token_is_written_but_is_no_node():
    sentence = sample("multiword")
    assert len(sentence.tree) == 6
    assert sentence.reference.tokens[2:4] == (Token("del", 2), Token("faro", space_after=False))


@pytest.mark.parametrize("name", ["conllx", "multiple_roots"])
def test_repairs_give_the_clean_tree(name):
    assert sample(name).tree == sample("clean").tree
