from dataclasses import replace
from math import fsum

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError, judge, realize
from engine.explanation.orders import log_probability
from engine.judgement.verdict import judge_pair
from engine.models.text import annotate_one
from tests.annotation.toy import toy_model


def verdict(a, b):
    return judge([(a, b)], toy_model())[0]


def test_two_orders_have_the_odds_of_the_ordering_model():
    found = verdict("The cat picks it up.", "*The cat picks up it.")
    result = realize(annotate_one("The cat picks it up.", toy_model()), toy_model())
    a, b = ([result.sentence.ids.index(each) for each in ids] for ids in ([1, 2, 3, 4, 5, 6], [1, 2, 3, 5, 4, 6]))
    assert found.log_odds == pytest.approx(log_probability(result, a) - log_probability(result, b))
    assert found.better == "a"


@pytest.mark.parametrize(
    ("a", "b", "told"),
    [
        ("The cats lift it up.", "The cats lifts it up.", "“lifts” disagrees with “cats” in Number"),
        ("The cats lift it up.", "The cat lift it up.", "“lift” disagrees with “cat” in Number"),
        ("The owl pulls up these hens.", "The owl pulls up this hens", "“this” disagrees with “hens” in Number"),
    ],
)
def test_a_word_that_disagrees_is_named_with_its_controller(a, b, told):
    found = verdict(a, b)
    assert (found.better, found.factor) == ("a", "agreement")
    assert told in found.summary


def test_a_difference_of_meaning_costs_next_to_nothing():
    assert abs(verdict("The owl pulls up the hens.", "The owl pulls up the hen.").log_odds) < 0.1


def test_order_and_forms_may_differ_at_once():
    good = "The cats lift it up."
    order, forms = verdict(good, "The cats lift up it."), verdict(good, "The cats lifts it up.")
    both = verdict(good, "The cats lifts up it.")
    assert both.log_odds == pytest.approx(order.log_odds + forms.log_odds, abs=0.3)


@st.composite
def pairs(draw):
    choices = [["the"], ["cat", "cats"], ["lift", "lifts"], ["up"], ["this", "these", "the"], ["owl", "owls"], ["."]]
    words = [[draw(st.sampled_from(forms)) for forms in choices] for _ in "ab"]
    return [" ".join(draw(st.one_of(st.just(each), st.permutations(each)))) for each in words]


@settings(max_examples=30)
@given(pairs())
def test_swapping_the_sentences_only_changes_the_sign(pair):
    one, other = verdict(*pair), verdict(*reversed(pair))
    assert one.log_odds == -other.log_odds == fsum(term.value for term in one.terms)
    assert [(term.label, term.value) for term in one.terms] == [(term.label, -term.value) for term in other.terms]
    assert (one.factor, one.because) == (other.factor, other.because)


def test_one_differing_word_is_aligned_by_position_and_more_are_no_pair():
    assert "“cat” and “owl” share no known lemma" in verdict("The cat lifts it up.", "The owl lifts it up.").summary
    found = verdict("The cat lifts it up.", "The big owl lifts it up.")
    assert found.log_odds is None
    assert "only a has “cat”, and only b has “big”, “owl”" in found.reason


@pytest.mark.parametrize(
    ("b", "cause"), [("*", "no words"), ("Кошка спит", "script"), ("the cat " * 60, "more than 100 words")]
)
def test_a_sentence_that_cannot_be_parsed_is_the_reason(b, cause):
    assert verdict("The cat lifts it up.", b).reason.startswith("sentence b: ")
    assert cause in verdict("The cat lifts it up.", b).reason


def test_a_correction_of_the_tree_holds_for_both():
    found = verdict("The owl pulls up the hens.", "The owl pull up the hens.")
    swapped = found.pair.parsed.corrected(2, deprel="obj").corrected(6, deprel="nsubj")
    assert (found.better, judge_pair(found.row, replace(found.pair, parsed=swapped), toy_model()).better) == ("a", "b")


def test_what_is_no_list_of_pairs_says_what_to_pass():
    with pytest.raises(InputError, match="pairs of strings"):
        judge(["one", "two"], toy_model())
