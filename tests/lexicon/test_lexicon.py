from itertools import product

import pytest

from engine import Word
from engine.lexicon.lexicon import Entry, Lexicon
from engine.lexicon.tags import Tags

ONE = Tags("NOUN", "NN", "Number=Sing")


def test_typos_are_left_out_whether_or_not_the_treebank_marks_them():
    counts = {(lemma, ONE, lemma): 1 for lemma in map("".join, product("bdfgk", "aeiou", "lmn"))}
    slips = {("pot", ONE, "pto"): 1, ("cup", ONE._replace(feats="Number=Sing|Typo=Yes"), "cpu"): 3}
    assert {each[:3] for each in Lexicon.of(counts | slips)} == counts.keys()


@pytest.mark.parametrize(
    ("given", "kept"),
    [(["NN", "VB", "ZZ"], ["NN", "VB", ""]), (["NN", "NN1", "AT0"], ["", "", ""]), (["NN+VB", ""], ["NN+VB", ""])],
)
def test_an_unknown_tag_counts_as_none_and_so_do_all_of_a_foreign_tag_set(given, kept):
    lexicon = Lexicon([Entry("cat", ONE, "cat", 1), Entry("go", Tags("VERB", "VB", ""), "go", 1)])
    assert [word.xpos for word in lexicon.without_foreign_tags([Word("x", xpos=xpos) for xpos in given])] == kept
