"""A count equals the number of cases that it opens."""

import pytest
from hypothesis import given

from engine import explain, load_model
from engine.explanation.examples import find_cases, written
from engine.explanation.placement import Placement, census_of, conditions, sides_of_word
from engine.explanation.terms import share_met
from engine.training.sources import training_sentences
from tests.explanation.samples import ORDERS, example, toy_model, toy_result, trees_with_rivals
from tests.ordering import toy


def assert_opens_its_count(model, order, evidence):
    treebank = training_sentences(model)
    cases = find_cases(model, order, evidence.source, treebank)
    assert tuple(map(len, cases)) == (evidence.count, evidence.against or 0), evidence.label
    for listed in cases:
        lengths = [len(treebank.sentences[case.sentence].tree) for case in listed]
        assert lengths == sorted(lengths)


@pytest.mark.parametrize("order", ORDERS)
@given(trees_with_rivals(5))
def test_a_cited_count_equals_its_cases(order, pair):
    for term in explain(toy_result(pair[0], order), pair[1]).terms[:4]:
        for citation in (*term.examples, *term.citations[-1:]):
            assert_opens_its_count(toy_model(), order, citation.evidence)


@pytest.mark.parametrize("head", ["", "VERB", "NOUN"])
@pytest.mark.parametrize("relation", sorted({kind[4] for kind in toy.KINDS}))
def test_sides_and_conditions_equal_their_cases(relation, head):
    model, placement = toy_model(), Placement(relation, head)
    sides = census_of(model).sides(placement)
    ordered = [(each.tree.words, each.reference.order) for each in model.sentences]
    assert sides.count == sum(
        words[word].deprel == relation and head in ("", words[words[word].head].upos) and words[word].head in order[at:]
        for words, order in ordered
        for at, word in enumerate(order)
    )
    for evidence in (sides, *(each.evidence for each in conditions(model, placement))):
        assert_opens_its_count(model, "maxent", evidence)


def test_french_adjectives_follow_and_petit_is_an_exception():
    model, placement = load_model("fr"), Placement("amod", "NOUN")
    assert share_met(census_of(model).sides(placement)) < 0.4
    sides = {each.text: each.before for each in conditions(model, placement) if each.lexical}
    assert (sides["amod “petit”"], sides["amod “français”"]) == (True, False)


def test_an_ending_is_a_condition_only_where_several_words_share_it():
    listed = [each.text for each in conditions(load_model("fr"), Placement("amod", "NOUN"))]
    assert {"amod (ending in “que”)", "amod “autre”", "amod “nouveau”"} <= set(listed)
    assert not [text for text in listed if "“eau”" in text or "modified by “autre”" in text]


def test_adverbs_under_verbs_are_counted_under_verbs_alone():
    model, placement = load_model("en"), Placement("advmod", "VERB")
    found = [each.evidence for each in conditions(model, placement)] + [sides_of_word(model, placement, "Never")]
    assert len(found) > 20
    assert all(("H.upos", "VERB") in each.source.pattern for each in found)
    assert share_met(found[-1]) > 0.9


def test_the_profile_counts_subtypes_with_their_relation():
    census = census_of(load_model("en"))
    kinds = [census.sides(Placement(each)).count for each in census.relations if each.partition(":")[0] == "nmod"]
    assert len(kinds) > 1
    assert census.profile["nmod"].count == sum(kinds)


@pytest.mark.parametrize("order", ORDERS)
def test_a_bundled_models_counts_open_in_its_treebank(shared, monkeypatch, order):
    monkeypatch.setenv("ORDINO_TREEBANKS", str(shared / "treebanks"))
    model = load_model("fr")
    assert len(training_sentences(model).sentences) == model.card.sentences
    terms = explain(example("fr-du", order=order), "visite l'école le maire du village").terms
    cited = [citation.evidence for term in terms for citation in term.examples]
    assert cited
    for evidence in (*cited, census_of(model).profile["obl"]):
        assert_opens_its_count(model, order, evidence)


def test_a_contraction_is_written_once_for_both_its_words():
    sentence = example("fr-du").sentence
    spelt = {token.text: [sentence.tree.words[word].lemma for word in words] for token, words in written(sentence)}
    assert spelt["du"] == ["de", "le"]
