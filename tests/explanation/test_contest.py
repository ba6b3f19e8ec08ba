"""A domain's competing orders, their tableau and its exports."""

import csv
import io
from math import exp, log

import pytest
from hypothesis import assume, given

from engine import Settings, Tree, Word, explain, read, realize
from engine.explanation.baseline import LISTED, Baseline
from engine.explanation.contest import CLOSE, contest, margins, weak_rules
from engine.explanation.tableau import tableau
from engine.explanation.verdict import weigh
from engine.ordering.maxent.constraints import Constraint, Demand
from engine.ordering.phrase_facts import NONE
from engine.ordering.properties import NAMES
from engine.render.tableau import tableau_csv, tableau_latex
from tests.explanation.samples import ORDERS, example, toy_result, word
from tests.ordering import toy
from tests.render.tex import check_fit_for_a_paper


@pytest.mark.parametrize("order", ORDERS)
@given(toy.trees(5))
def test_candidates_are_the_best_orders_with_the_odds_of_their_explanations(order, tree):
    assume(len(tree) > 1)
    result = toy_result(tree, order)
    found = contest(Baseline(result), 0)
    shares = [found.log_probability(candidate) for candidate in found.candidates]
    assert found.candidates[0].sequence == found.winner
    for candidate, share in zip(found.candidates, shares, strict=True):
        assert explain(result, found.order_with(candidate.sequence)).log_odds == pytest.approx(
            shares[0] - share, abs=1e-9
        )
    if len(found.candidates) < LISTED:
        assert sum(map(exp, shares)) == pytest.approx(1)


@given(toy.trees(6))
def test_harmonies_differ_from_log_probabilities_by_a_constant(tree):
    assume(len(tree) > 1)
    found = contest(Baseline(toy_result(tree, "maxent")), 0, focus=tree.dependents[0][-1])
    table = tableau(found)
    gaps = [table.harmony(row) - found.log_probability(candidate) for row, candidate in enumerate(found.candidates)]
    assert gaps == pytest.approx([gaps[0]] * len(gaps), abs=1e-9)
    assert all(column.weight > 0 and len(set(column.violated)) == 2 for column in table.columns + table.folded)


@pytest.mark.parametrize("key", ["enjoy", "fr-petit-rouge", "question", "pick-up-heavy"])
def test_a_tableau_and_the_verdicts_on_its_losers_give_one_account(key):
    baseline = Baseline(example(key))
    for head in baseline.rules:
        table = tableau(found := contest(baseline, head))
        for row, candidate in enumerate(found.candidates):
            assert -table.rest(row) <= sum(column.costs[row] for column in table.columns)
            if row:
                chief = max(table.columns, key=lambda column: column.costs[row] - column.costs[0])
                because = weigh(baseline, found.order_with(candidate.sequence)).because
                assert f"chiefly because of {chief.label}" in because


def test_a_word_in_focus_is_tried_on_both_sides_of_its_head():
    result = example("fr-petit-rouge")
    noun, adjective = word(result, "livre"), word(result, "petit")
    found = contest(Baseline(result), noun, adjective)
    moved = [
        each.sequence
        for each in found.candidates[1:]
        if [w for w in each.sequence if w != adjective] == [w for w in found.winner if w != adjective]
    ]
    assert {each.index(adjective) < each.index(noun) for each in moved} == {True, False}
    assert found.challenger == moved[0]


def test_a_word_that_cannot_move_is_challenged_by_the_order_that_its_hint_forbids():
    result = toy_result(Tree([Word("see", "VERB"), Word(",", "PUNCT", deprel="punct", head=0, hint=1)]), "maxent")
    found = contest(Baseline(result), 0, 1)
    assert "contradicts a hint" in explain(result, found.order_with(found.challenger)).reason


@pytest.mark.parametrize("order", ORDERS)
def test_the_closest_margin_is_the_runner_ups(order):
    result = example("long", order=order)
    closest = margins(Baseline(result))[0]
    assert closest.log_odds == pytest.approx(result.best.log_weight - result.candidates[1].log_weight)
    assert closest.close == (closest.log_odds < log(CLOSE))


def test_added_rules_and_thin_ones_are_told_apart():
    assert weak_rules(Baseline(example("enjoy", order="irtg"))) == {0: "thin"}
    unseen = Tree([Word("see", "VERB"), Word("oh", "INTJ", deprel="discourse", head=0)])
    assert weak_rules(Baseline(toy_result(unseen, "irtg"))) == {0: "added"}


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("rel", "lifted")])
def test_every_property_is_put_into_words(name):
    plain = str(Constraint((("A.rel", "obj"),), Demand.FOLLOWS))
    present, absent = (str(Constraint((("A.rel", "obj"), (f"A.{name}", v)), Demand.FOLLOWS)) for v in ("xyz", NONE))
    assert "xyz" in present
    assert len({plain, present, absent}) == 3


@pytest.fixture(scope="module")
def awkward():
    lemmas = ["a_b", "$5", "&", "#1", "50%", "=1+1"]
    kinds = zip(lemmas, ["nsubj", "obj", "advmod", "obl", "aux", "iobj"], strict=True)
    tree = Tree([Word("[x]", "VERB"), *(Word(lemma, "SYM", deprel=relation, head=0) for lemma, relation in kinds)])
    return tableau(contest(Baseline(realize(tree, "en", Settings(inflect="none"))), 0))


def test_the_csv_recomputes_each_harmony(awkward):
    header, weights, *rows = csv.reader(io.StringIO(tableau_csv(awkward).decode("utf-8-sig")))
    assert weights[-1].startswith("ordino:")
    assert len(rows) == LISTED
    for row in rows:
        violated = sum(float(weight) * float(mark) for weight, mark in zip(weights[1:-3], row[1:-3], strict=True))
        assert -violated == pytest.approx(float(row[header.index("harmony")]))


def test_no_cell_of_the_csv_is_a_formula():
    tree = Tree([Word("=1+1", "VERB"), Word("@x", "SYM", deprel="obj", head=0)])
    table = tableau(contest(Baseline(realize(tree, "en", Settings(inflect="none"))), 0))
    rows = list(csv.reader(io.StringIO(tableau_csv(table).decode("utf-8-sig"))))
    assert {row[0].lower() for row in rows[2:]} == {"'=1+1 @x", "'@x =1+1"}


@pytest.mark.parametrize("language", ["markup", "ru"])
def test_the_latex_compiles(tmp_path, awkward, language):
    russian = next(read("sample_data/examples/ru.conllu"))
    text = tableau_latex(awkward if language == "markup" else tableau(contest(Baseline(realize(russian, "ru")), 0)))
    program = text.splitlines()[0].split()[-1]
    assert program == ("pdflatex" if language == "markup" else "xelatex")
    check_fit_for_a_paper(text, tmp_path)
