"""A model of the toy language that keeps its sentences, and the bundled models' examples."""

from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from engine import Card, Settings, load_model, realize
from engine.learning.corpus import Corpus
from engine.ordering.domain import join_domains
from engine.training.model import assemble, train_sections
from pages.state.examples import examples
from tests.ordering import toy

ORDERS = ("maxent", "ngram", "irtg")
SENTENCES = 150


@cache
def toy_model():
    """Its morphology is borrowed, since training one is slow and these tests order lemmas."""
    corpus = Corpus(sentences=tuple(toy.treebank(SENTENCES)), dev=tuple(toy.treebank(30, seed=1)), keep_sentences=True)
    borrowed = {name: each for name, each in load_model("zh").parts.sections.items() if name.startswith("morphology")}
    trained = dict(train_sections(corpus, (*ORDERS, "morphology.lexicon", "vocabulary", "sentences"), borrowed))
    return assemble(Card(name="toy", settings={"sentences_kept": True}), borrowed | trained, replace(corpus, dev=()))


@cache
def lifting_model():
    """The toy model, with `maxent` and its lifts trained on sentences whose arcs cross."""
    corpus = Corpus(sentences=tuple(toy.crossing_treebank(SENTENCES)), keep_sentences=True)
    kept = dict(toy_model().parts.sections)
    return assemble(
        toy_model().card, kept | dict(train_sections(corpus, (*ORDERS, "lifts", "sentences"), kept)), corpus
    )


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
