from itertools import combinations
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.evaluation.comparison import RelationErrors, evaluate
from engine.jobs.batch import lead, surprise
from engine.realization import realize
from engine.settings import Settings
from engine.ud.projectivity import has_crossing_arcs
from engine.ud.reading import read, read_text
from engine.ud.scrambling import scramble
from engine.ud.tree import Tree, Word
from tests.ud.samples import CLEAN, INPUTS, conllu, only

PAST = "VERB VBD Mood=Ind|Tense=Past|VerbForm=Fin"
INVERTED = conllu(f"1 laughed laugh {PAST} 0 root _ _", "2 Mira Mira PROPN NNP Number=Sing 1 nsubj _ _")
SISTERS = conllu(
    "1 red red ADJ JJ Degree=Pos 3 amod _ _", "2 the the DET DT _ 3 det _ _", "3 car car NOUN NN _ 0 root _ _"
)


@given(st.data())
def test_crossing_arcs_agree_with_their_definition(data):
    heads = [None, *(data.draw(st.integers(0, word)) for word in range(data.draw(st.integers(0, 6))))]
    tree = Tree(Word(str(word), head=head) for word, head in enumerate(heads))
    order = data.draw(st.permutations(range(len(tree))))
    arcs = sorted(
        sorted([order.index(index), -1 if word.head is None else order.index(word.head)])
        for index, word in enumerate(tree.words)
    )
    assert has_crossing_arcs(tree, order) == any(a < c < b < d for (a, b), (c, d) in combinations(arcs, 2))


def test_a_wrong_order_leaves_inflection_accuracy_alone():
    evaluation = evaluate(read_text(CLEAN + INVERTED + SISTERS))
    assert (evaluation.exact_match, evaluation.inflection_accuracy, evaluation.among_5_best) == (50, 100, 100)
    assert evaluation.lemma_bleu < 100
    assert evaluation.by_relation[:3] == (
        RelationErrors("amod", 1, 0, 1),
        RelationErrors("det", 3, 0, 1),
        RelationErrors("nsubj", 3, 1, 0),
    )
    assert [tuple(row) for row in evaluation.by_length] == [(1, 5, 3, 1, 5, 3), (6, 10, 1, 1, 5, 0)]


def test_a_wrong_form_leaves_lemma_bleu_alone():
    right, wrong = evaluate(read_text(CLEAN)), evaluate(read_text(CLEAN.replace("\totters\t", "\tottren\t")))
    assert (wrong.lemma_bleu, wrong.inflection_accuracy) == (right.lemma_bleu, pytest.approx(100 * 8 / 9))
    assert wrong.bleu < right.bleu


def test_an_original_with_crossing_arcs_is_out_of_reach():
    evaluation = evaluate(read(INPUTS / "nonprojective.conllu"))
    assert (evaluation.crossing, evaluation.among_5_best) == (1, 0)


def test_refusals_are_counted_and_left_out():
    evaluation = evaluate(read(INPUTS / "cycle.conllu"))
    assert (evaluation.sentences, evaluation.refused, evaluation.dist) == (1, 1, 100)


def test_an_order_without_forms_is_scored_on_lemmas():
    evaluation = evaluate(read(INPUTS / "sr_swapped_columns.conllu"))
    assert (evaluation.without_forms, evaluation.dist, evaluation.inflection_accuracy) == (1, 100, None)


def test_a_training_file_is_compared_without_contractions():
    french = conllu(
        "1 bord bord NOUN _ Gender=Masc|Number=Sing 0 root _ _",
        "2-3 du _ _ _ _ _ _ _ _",
        "2 de de ADP _ _ 4 case _ _",
        "3 le le DET _ Definite=Def|Gender=Masc|Number=Sing|PronType=Art 4 det _ _",
        "4 lac lac NOUN _ Gender=Masc|Number=Sing 1 nmod _ _",
    )
    for text in (french, scramble(only(french), keep_reference=True)):
        assert evaluate(read_text(text), "fr").exact_match == 100


def test_trees_without_originals_cannot_be_evaluated():
    with pytest.raises(InputError, match="no sentence has an original order"):
        evaluate(read(INPUTS / "no_forms_shuffled.conllu"))


@pytest.mark.parametrize("order", ["maxent", "ngram"])
def test_lead_and_surprise_are_differences_in_the_k_best_list(order):
    sentence, settings = only(SISTERS), Settings(order=order)
    weights = {each.order: each.log_weight for each in realize(sentence, "en", settings, k=6).candidates}
    first, second, *_ = weights.values()
    alone = realize(sentence, "en", settings)
    assert lead(alone) == pytest.approx(first - second)
    assert surprise(alone) == pytest.approx(first - weights[sentence.reference.order])


def test_an_original_that_the_rules_cannot_derive_is_infinitely_surprising():
    backwards = conllu("1 car car NOUN NN _ 0 root _ _", "2 my my PRON PRP$ _ 1 nmod:poss _ _")
    assert surprise(realize(only(backwards), "en", Settings(order="irtg"))) == inf
