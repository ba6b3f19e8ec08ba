"""Tokens against brute force, effects against a known grammar, and data that cannot bear a regression."""

from functools import partial
from itertools import permutations
from math import exp

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Model, OrdinoError, Settings, read_text, realize
from engine.explanation.orders import log_probability
from engine.learning.corpus import Corpus
from engine.models.archive import pack
from engine.ordering.treebank import Treebank
from engine.render.study import latex_table
from engine.study.alternation import SIDES, Alternation, find_tokens
from engine.study.predictors import PREDICTORS
from engine.study.probability import alternatives, without_hints
from engine.study.regression import regress
from engine.study.results import LEMMAS, LENGTH_DIFFERENCE, Study, level_labels
from engine.study.words import Words
from engine.training.model import train_sections
from tests.explanation.samples import toy_model
from tests.render.tex import check_fit_for_a_paper
from tests.study.language import conllu
from tests.study.samples import sentences, treebanks

RELATIONS = st.sampled_from(["obj", "amod", "nsubj"])
SHIFT = Alternation("obj", "obl:*")
PICK_UP = "pick/VERB/0/root up/ADP/1/compound:prt cats/NOUN/1/obj ./PUNCT/1/punct"
PICK_IT_UP = "pick/VERB/0/root cats/NOUN/1/obj up/ADP/1/compound:prt ./PUNCT/1/punct"


def study_of(alternation, *written):
    return Study("t", Treebank(read_text(conllu(*written))), alternation)


@given(treebanks(), RELATIONS, RELATIONS, st.sampled_from(SIDES))
def test_every_pair_of_sisters_is_a_token_once(treebank, first, second, side):
    words, expected = Words(treebank), []
    for a, b in permutations(words.rows.tolist(), 2):
        sides = {"before" if words.place[each] < words.place[words.head[each]] else "after" for each in (a, b)}
        placed = side == "any" or sides == {side} or (side == "same" and len(sides) == 1)
        if (words.relation[a], words.relation[b]) == (first, second) and words.head[a] == words.head[b] and placed:
            expected += [(a, b)] if first != second or a < b else []
    assert sorted(zip(*find_tokens(words, Alternation(first, second, side=side)), strict=True)) == expected


def test_a_fronted_oblique_is_no_case_of_heavy_np_shift():
    fronted = "today/NOUN/2/obl see/VERB/0/root cats/NOUN/2/obj"
    assert [len(study_of(Alternation("obj", "obl", side=side), fronted)) for side in ("same", "any")] == [0, 1]


def test_filters_take_several_values_in_any_case(invented):
    study = Study("t", invented, Alternation("AMOD", head="noun", first_lemma="Mik, vel", head_lemma="tal"))
    table = study.table(None)
    assert set(zip(table["first_lemma"], table["head_lemma"], table["first_precedes"], strict=True)) == {
        ("mik", "tal", True),
        ("vel", "tal", False),
    }


def test_the_intervals_hold_the_effects_that_made_the_treebank(invented):
    effects = {each.predictor: each for each in Study("t", invented, SHIFT).regression.effects}
    for predictor, true in {"first_length": -0.8, "first_pronoun": 2, "second_length": 0}.items():
        assert effects[predictor].low < true < effects[predictor].high
    assert effects["first_length"].high < 0 < effects["first_pronoun"].low


def test_one_binary_predictor_gives_the_log_odds_ratio_and_woolfs_interval():
    counts = [30, 10, 15, 45]
    [effect] = regress(np.repeat([True, False] * 2, counts), {"x": np.repeat([1, 1, 0, 0], counts)}).effects
    assert (effect.estimate, effect.high - effect.estimate) == pytest.approx(
        (np.log(9), 1.959964 * sum(1 / each for each in counts) ** 0.5)
    )


@pytest.mark.parametrize("exceptions", [0, 10], ids=["complete", "quasi-complete"])
def test_separation_gets_a_finite_fit_that_says_so(exceptions):
    found = regress(np.arange(60) < 30 + exceptions, {"x": np.arange(60) < 30})
    assert (found.penalized, "separation" in found.note) == (True, True)
    assert 0 < found.effects[0].low < found.effects[0].high < 15


@pytest.mark.parametrize(
    ("outcome", "note"),
    [([], "too few tokens"), ([0, 1] * 9, "too few tokens"), ([1] * 30, "same order"), ([1] * 30 + [0], "rarer order")],
)
def test_too_little_variation_gets_a_message_and_no_effects(outcome, note):
    found = regress(np.array(outcome, bool), {"x": np.arange(len(outcome))})
    assert (found.effects, note in found.note) == ((), True)


def test_constant_and_redundant_predictors_are_named():
    x, outcome = np.arange(60) % 4, np.arange(60) % 3 == 0
    found = regress(outcome, {"x": x, "one": x * 0 + 1, "rare": np.arange(60) == 7, "twice": 2 * x})
    assert [each.predictor for each in found.effects] == ["x"]
    assert list(found.left_out.values()) == ["constant", "almost constant", "determined by the other predictors"]


@pytest.mark.parametrize("by", [*PREDICTORS[:4], LENGTH_DIFFERENCE, *LEMMAS])
def test_the_bars_share_out_all_the_tokens(invented, by):
    study = Study("t", invented, SHIFT)
    shares = study.shares(by, level_labels([study], by))
    assert sorted(row for each in shares for row in each.precedes.rows[:, 0]) == sorted(
        study.tokens.first[study.first_precedes]
    )
    assert sum(each.total for each in shares) == len(study) == 600


def test_a_noun_is_given_for_five_sentences_after_its_mention():
    cats, dogs = (f"see/VERB/0/root {noun}/NOUN/1/obj" for noun in ("cats", "dogs"))
    table = study_of(Alternation("obj"), cats, cats, *[dogs] * 5, cats).table(None)
    assert table["first_given"] == [False, True, False, True, True, True, True, False]


def test_a_relation_that_finds_little_says_why(invented):
    assert "write obl:* to include subtypes" in Study("t", invented, Alternation("obj", "obl")).notes[0]
    assert "did you mean nsubj?" in Study("t", invented, Alternation("nsubjj")).notes[0]
    with pytest.raises(OrdinoError, match="cannot be a filter"):
        Alternation("obj", side="before")


def test_no_hint_gives_the_order_of_a_particle_away():
    first, second = (without_hints(each, "obj,compound:prt").tree for each in read_text(conllu(PICK_UP, PICK_IT_UP)))
    assert first == second
    assert {word.lemma: word.hint for word in first.words if word.hint} == {".": 1}


@given(sentences(), st.data())
def test_the_alternatives_hold_the_original_and_both_orders(sentence, data):
    tree, order = sentence.tree, sentence.reference.order
    for first in range(1, len(tree)):
        second = data.draw(st.sampled_from([each for each in tree.domain(tree.words[first].head) if each != first]))
        found = list(alternatives(tree, order, first, second))
        assert order in found
        assert len(set(found)) == len(found)
        assert {tuple(sorted(each)) for each in found} == {tuple(range(len(tree)))}
        assert {each.index(first) < each.index(second) for each in found} == {True, False}


@pytest.mark.parametrize("second", ["head", "advmod"])
def test_the_probability_is_the_models_share_of_the_orders_that_differ_in_the_token_alone(second):
    written = "see/VERB/0/root often/ADV/1/advmod owl/NOUN/1/obj"
    study = study_of(Alternation("obj", second), written)
    result = realize(study.words.sentences[0], toy_model(), Settings(inflect="none"), k=6)
    weights = {each.text.lower(): exp(each.log_weight) for each in result.candidates}
    first, *others = (["owl see often"] if second == "head" else []) + ["see owl often", "see often owl"]
    expected = weights[first] / sum(weights[each] for each in (first, *others))
    assert study.table(toy_model())["probability"] == [pytest.approx(expected, rel=1e-4)]


def test_crossing_arcs_are_weighed_as_the_realizer_weighs_them(invented):
    corpus = Corpus(sentences=invented.sentences[:150])
    sections = dict(train_sections(corpus, ("lifts", "maxent"), {}))
    model = Model(pack(toy_model().card, dict(toy_model().parts.sections) | sections, compress=False))
    written = "tal/NOUN/3/nsubj il/PRON/3/obj vid/VERB/0/root vel/ADJ/1/amod"
    study = study_of(Alternation("amod"), written)
    result = realize(study.words.sentences[0], model, Settings(inflect="none"))
    weights = [
        exp(log_probability(result, [result.sentence.ids.index(word) for word in ids]))
        for ids in ([4, 1, 2, 3], [1, 4, 2, 3], [1, 2, 3, 4])
    ]
    assert study.table(model)["probability"] == [pytest.approx(weights[0] / sum(weights), rel=1e-4)]


def test_two_orders_of_a_sentence_name_their_alternation():
    [sentence] = read_text(conllu(PICK_UP))
    tree, (pick, up, cats, stop) = sentence.tree, sentence.reference.order
    between = partial(Alternation.between, tree, sentence.reference.order)
    assert between((pick, cats, up, stop)) == Alternation("obj", "compound:prt", head="VERB")
    assert between((cats, pick, up, stop)) == Alternation("obj", "head", head="VERB")
    assert between((stop, pick, up, cats)) is None


def test_the_table_of_effects_goes_into_a_paper_unchanged(invented, tmp_path):
    studies = [Study(name, invented, SHIFT) for name in ("UD_Toy-One r2.18", "50% of a_b")]
    assert "intercept" in check_fit_for_a_paper(latex_table(studies), tmp_path)
