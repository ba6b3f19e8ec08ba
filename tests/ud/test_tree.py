"""Canonical order."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.ud.tree import MAX_WORDS, Tree, Word
from tests.ordering.toy import shape, trees, word_lists


@given(word_lists(9), st.randoms())
def test_renumbering_gives_the_same_tree(words, random):
    order = random.sample(range(len(words)), len(words))
    moved = [words[old]._replace(head=order.index(words[old].head) if old else None) for old in order]
    assert Tree(moved) == Tree(words)


@given(trees(9))
def test_a_subtree_is_a_range(tree):
    def below(word):
        return [word, *(each for dependent in tree.dependents[word] for each in below(dependent))]

    assert all(below(word) == list(tree.subtree(word)) for word in range(len(tree)))


@given(trees(9))
def test_twins_are_sisters_with_identical_subtrees(tree):
    pairs = [(first, second) for sisters in tree.dependents for first in sisters for second in sisters]
    assert [tree.are_twins(*pair) for pair in pairs] == [shape(tree, one) == shape(tree, two) for one, two in pairs]


@pytest.mark.parametrize(
    ("heads", "cause"),
    [
        ([], "this has 0"),
        ([None, None], "this has 2"),
        ([None, 2], "not a word of the tree"),
        ([None, -1], "not a word of the tree"),
        ([None, 2, 1], "cycle"),
        ([None] + [0] * MAX_WORDS, "the limit is 1,000"),
    ],
)
def test_what_is_no_tree_is_refused(heads, cause):
    with pytest.raises(InputError, match=cause):
        Tree(Word("owl", head=head) for head in heads)
