"""Linguists' factors, the counts that speak for them, and any two orders."""

from math import exp
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Settings, Tree, explain, read, read_text, realize
from engine.explanation.baseline import Baseline
from engine.explanation.examples import find_cases
from engine.explanation.hosts import host_tableau, lifted_kinds
from engine.explanation.orders import compare, log_probability
from engine.explanation.placement import census_of
from engine.explanation.rival import Obstacle
from engine.explanation.terms import factors, total
from engine.irtg.forest import SCALE
from engine.ordering.commas import PENALTY, stranded
from engine.ordering.hints import all_contradictions
from engine.ordering.maxent.constraints import Constraint, Demand
from engine.training.sources import training_sentences
from tests.explanation.samples import example, lifting_model, toy_model
from tests.ordering import toy
from tests.ordering.test_lifts import QUESTION

FAULTS = Path(__file__).parents[1] / "data" / "faults"


def explained(name, rival):
    return explain(realize(next(read(FAULTS / f"{name}.conllu")), "en"), rival)


def lifting(tree, k=1):
    return realize(tree, lifting_model(), Settings(inflect="none"), k)


def test_an_adverb_must_not_part_the_object_from_its_verb():
    found = explained("adverb", "She opened quickly the door.")
    assert factors(found.terms)[0].factor == "adjacency"
    assert "chiefly because of obj standing next to “opened”" in found.because


def test_a_particle_follows_an_object_that_is_a_pronoun():
    found = explain(example("pick-up-light"), "She picked up it")
    assert found.to_json()["terms"][0]["factor"] == "pronoun"
    assert "chiefly because of “it” being a pronoun" in found.because


def test_a_long_object_is_counted_where_both_follow_the_verb_and_beside_its_base_rate():
    found = explained(
        "heavy_object", "She gave to the teacher the old red book about the history of the city on the river."
    )
    term = next(term for term in found.terms if term.factor == "length")
    cited = term.examples[0]
    assert cited.evidence.label.startswith("after the")
    assert cited.evidence.count / (cited.evidence.count + cited.evidence.against) > 3 * cited.base_rate
    assert term.caveat == "The model cannot tell lengths of 10–14 words apart."


def test_a_derived_hint_yields_and_a_typed_one_does_not():
    found = explained("fronted_adverb", "She opened the door, frankly.")
    assert total(found.terms) == pytest.approx(found.log_odds)
    assert "without the hints that the input's own order gave to “,”" in found.because
    rows = "1\tsee\t_\tVERB\t_\t_\t0\troot\t_\t_\n2\t,\t_\tPUNCT\t_\tlin=+1\t1\tpunct\t_\t_\n"
    typed = realize(next(iter(read_text(rows))), toy_model())
    assert "contradicts a hint" in compare(typed, (0, 1), (1, 0)).reason
    with pytest.raises(Obstacle):
        log_probability(typed, (1, 0))


@pytest.mark.parametrize("demand", list(Demand))
def test_a_base_rate_is_the_share_among_the_cases_of_the_relations_alone(demand):
    model = toy_model()
    relations = (("A.rel", "amod"), *([] if demand in (Demand.FIRST, Demand.LAST) else [("B.rel", "advmod")]))
    met, unmet = map(len, find_cases(model, "maxent", Constraint(relations, demand), training_sentences(model)))
    narrower = Constraint((("A.lemma", "red"), *relations), demand)
    assert census_of(model).base_rates.of(narrower) == pytest.approx(met / (met + unmet))


@settings(max_examples=25)
@given(tree=toy.trees(6, deep=True), data=st.data())
def test_any_two_orders_have_terms_and_factors_that_sum_to_their_odds_however_many_arcs_cross(tree, data):
    orders = st.permutations(range(len(tree))).filter(lambda order: not all_contradictions(tree, order))
    tree = Tree(word._replace(hint=None) if at > 2 else word for at, word in enumerate(tree.words))
    result, first, second = lifting(tree), data.draw(orders), data.draw(orders)
    found = compare(result, first, second)
    commas = (stranded(tree, second) - stranded(tree, first)) * PENALTY / SCALE
    by_rules = log_probability(result, first) - log_probability(result, second)
    assert found.log_odds == pytest.approx(by_rules + commas, abs=1e-9)
    assert found.log_odds == -compare(result, second, first).log_odds
    assert sum(each.value for each in factors(found.terms)) == pytest.approx(found.log_odds, abs=1e-9)
    assert all(total(term.citations) == pytest.approx(term.value) for term in found.terms if term.citations)
    assert found.summary


@settings(max_examples=15)
@given(seed=st.integers(0, 1000), data=st.data())
def test_swapping_two_orders_that_contradict_derived_hints_only_changes_the_sign(seed, data):
    result = lifting(toy.treebank(1, seed)[0])
    first, second = (data.draw(st.permutations(result.best.order)) for _ in range(2))
    assert compare(result, first, second).log_odds == -compare(result, second, first).log_odds


def test_a_lift_has_its_own_term_in_plain_words():
    result = lifting(QUESTION)
    found = explain(result, "see which owl")
    assert result.to_json()["derivations"][0]["lifts"] == [{"word": 3, "head": 2, "host": 1}]
    assert found.because.lower().startswith(
        "“which” is a question word, so it leaves “owl” for the front of the main clause: in the treebank, "
    )
    assert "question word" in [term.factor for term in found.terms]
    assert explain(result, result.text).same


def test_the_harmonies_of_hosts_give_their_probabilities():
    table = host_tableau(Baseline(lifting(QUESTION)), 2)
    assert (table.hosts, table.winner) == ((1, 0), 0)
    assert table.probabilities[1] / table.probabilities[0] == pytest.approx(exp(table.harmony(1) - table.harmony(0)))
    assert host_tableau(Baseline(lifting(QUESTION)), 1) is None


def test_what_a_language_lifts_is_counted_and_opens():
    model = lifting_model()
    kind = lifted_kinds(model)[0]
    cases = find_cases(model, "maxent", kind.evidence.source, training_sentences(model))
    assert kind[:3] == ("det", "obj", "VERB")
    assert tuple(map(len, cases)) == (kind.evidence.count, kind.evidence.against)
    assert lifted_kinds(toy_model()) == []
