"""Random treebanks in any order, crossing arcs included."""

from dataclasses import replace

from hypothesis import strategies as st

from engine.ordering.treebank import Treebank
from engine.ud.sentence import Reference, Sentence
from tests.ordering import toy


@st.composite
def sentences(draw, most=7):
    tree = draw(toy.trees(most))
    return replace(Sentence.of(tree), reference=Reference(tuple(draw(st.permutations(range(len(tree)))))))


def treebanks():
    return st.lists(sentences(), min_size=1, max_size=4).map(Treebank)
