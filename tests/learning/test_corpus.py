from dataclasses import replace

from engine import read_text
from engine.learning.corpus import Corpus, annotated, featured


def sentence(source, form, xpos, feats):
    [read] = read_text(f"1\t{form}\tcat\tNOUN\t{xpos}\t{feats}\t0\troot\t_\t_\n\n", "ud")
    return replace(read, source=source)


def test_a_source_without_features_borrows_them_and_is_not_annotated():
    full = (sentence("a", "cat", "NN", "Number=Sing"), sentence("a", "cats", "NNS", "Number=Plur"))
    bare = (sentence("b", "kats", "NNS", "_"), sentence("b", "cat", "XX", "_"))
    corpus = Corpus(sentences=full + bare)
    assert annotated(corpus) == full
    assert [(each.tree.words[0].feats, each.borrowed) for each in featured(corpus)] == [
        ("Number=Sing", False),
        ("Number=Plur", False),
        ("Number=Plur", True),
        ("", True),
    ]


def test_a_treebank_without_any_features_stays_as_it_is():
    corpus = Corpus(sentences=(sentence("a", "cat", "NN", "_"),))
    assert annotated(corpus) == featured(corpus) == corpus.sentences
