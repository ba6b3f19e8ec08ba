"""A model of the toy language that keeps its sentences, and the bundled models' examples."""

from functools import cache

from hypothesis import strategies as st

from engine import Card, Settings, load_model, realize
from engine.explanation.rival import join_domains
from engine.ordering.treebank import Treebank
from engine.training.model import assemble, train_orderings
from pages.shared.examples import examples
from tests.ordering import toy

ORDERS = ("maxent", "ngram", "irtg")
SENTENCES = 150


@cache
def toy_model():
    """Its morphology is borrowed, since training one is slow and these tests order lemmas."""
    training, dev = Treebank(toy.treebank(SENTENCES)), Treebank(toy.treebank(30, seed=1))
    card, morphology = Card(name="toy", settings={"sentences_kept": True}), load_model("zh").morphology.sections()
    return assemble(card, train_orderings(training, dev, seed=0), morphology, training, Treebank(()))


def toy_result(tree, order, k=1, **settings):
    return realize(tree, toy_model(), Settings(order=order, inflect="none", **settings), k)


def example(key, k=10, **settings):
    """An example of the app under its own model, with the default settings unless others are given."""
    found = next(each for each in examples() if each.key == key)
    return realize(found.sentence, found.model, Settings(**settings), k)


def word(result, lemma):
    return [each.lemma for each in result.sentence.tree.words].index(lemma)


@st.composite
def trees_with_rivals(draw, most=6):
    """A tree and a projective order of it that obeys the hints."""
    tree = draw(toy.trees(most))
    return tree, join_domains([draw(st.sampled_from(toy.allowed_orders(tree, head))) for head in range(len(tree))])
