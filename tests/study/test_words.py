"""The columns say what the trees say."""

import numpy as np
from hypothesis import given

from engine.study.properties import Properties, crossings
from engine.study.words import NOWHERE, Words, combine
from tests.study.samples import treebanks


@given(treebanks())
def test_each_row_describes_its_word_and_its_phrase(treebank):
    words = Words(treebank)
    for start, sentence in zip(words.starts, treebank.sentences, strict=False):
        tree, order = sentence.tree, sentence.reference.order
        for at, word in enumerate(tree.words):
            row, places = start + at, [start + order.index(each) for each in tree.subtree(at)]
            assert (words.lemma[row], words.relation[row], words.place[row]) == (word.lemma, word.deprel, places[0])
            assert words.head[row] == (NOWHERE if word.head is None else start + word.head)
            assert (words.edges[0][row], words.edges[1][row]) == (min(places), max(places))
            assert words.length[row] == sum(tree.words[each].deprel != "punct" for each in tree.subtree(at))


@given(treebanks())
def test_crossings_are_counted_as_by_comparing_every_two_arcs(treebank):
    words = Words(treebank)
    pairs = [(a, b) for a in words.rows for b in words.rows if a != b and words.sentence[a] == words.sentence[b]]

    def crossed(a, b):
        low, high = sorted(words.place[[a, b]])
        rows = [row for row in np.flatnonzero(words.sentence == words.sentence[a]) if words.relation[row] != "punct"]
        arcs = [sorted([words.place[row], words.place[h] if (h := words.head[row]) != NOWHERE else -1]) for row in rows]
        return sum(left < low < right < high or low < left < high < right for left, right in arcs)

    dependents, heads = np.array(pairs, np.int64).reshape(-1, 2).T
    assert crossings(words, dependents, heads).tolist() == [crossed(*pair) for pair in pairs]


def test_a_property_of_another_word_follows_the_path(invented):
    properties = Properties(invented)
    objects = properties.words.relation.among("obj")
    assert (properties["head.subject.Number"].codes == properties["head.Number"].codes)[objects].all()
    assert set(properties["head.head.upos"].take(np.flatnonzero(objects)).texts()) == {""}


def test_large_codes_are_combined_without_overflow():
    large = np.array([0, 1 << 40, 0])
    assert combine(large, np.array([0, 0, 1 << 40]), np.full(3, (1 << 40) - 1)).tolist() == [0, 1, 2]
