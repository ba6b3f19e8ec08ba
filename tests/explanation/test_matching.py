"""Typed words, as people type them."""

import pytest
from hypothesis import given

from engine import explain
from engine.explanation.baseline import Baseline
from engine.explanation.matching import read_order
from engine.explanation.verdict import weigh
from pages.state.examples import examples
from tests.explanation.samples import example, toy_result, trees_with_rivals


@pytest.mark.parametrize(
    "typed",
    [
        "I enjoyed really reading it.",
        "I enjoyed really reading it .",
        "i enjoy really read it",
        "I ENJOYED  Really\tREADING it",
        "“I enjoyed really reading it!”",
        "*I enjoyed, really, reading it",
        "\ufeffI\u00a0enjoyed really reading it\r\n",
    ],
)
def test_forms_or_lemmas_in_any_case_with_or_without_punctuation(typed):
    assert explain(example("enjoy"), typed).surface.text == "I enjoyed really reading it."


@pytest.mark.parametrize(
    "typed",
    [
        "L’école visite le maire du village",
        "l' école visite le maire de le village.",
        "l'ÉCOLE visiter le maire du village",
    ],
)
def test_contractions_whole_or_in_parts(typed):
    result = example("fr-du")
    lemmas = [result.sentence.tree.words[word].lemma for word in explain(result, typed).order]
    assert lemmas == ["le", "école", "visiter", "le", "maire", "de", "le", "village", "."]


def test_a_form_that_only_the_rival_has():
    assert explain(example("tie"), "they have an little nice garden").reason is None


@pytest.mark.parametrize("key", [each.key for each in examples() if each.model in ("en", "fr", "zh", "ar")])
def test_an_examples_original_text_is_read_as_its_original_order(key):
    result = example(key, k=1, order="irtg", inflect="lexicon")
    original = result.sentence.reference
    typed = "".join(token.text + " " * token.space_after for token in original.tokens)
    assert read_order(Baseline(result), typed) == original.order


@given(trees_with_rivals(7))
def test_repeated_words_get_the_best_reading(pair):
    tree, rival = pair
    baseline = Baseline(toy_result(tree, "maxent"))
    lemmas = [tree.words[word].lemma for word in rival]
    found = weigh(baseline, " ".join(lemmas))
    assert [tree.words[word].lemma for word in found.order] == lemmas
    assert found.log_odds <= weigh(baseline, rival).log_odds
