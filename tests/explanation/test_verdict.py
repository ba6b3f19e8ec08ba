"""The odds, their terms and the rank, against the realizer's own full list of derivations."""

import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import OrdinoError, Tree, Word, explain
from engine.explanation.baseline import WIDEST
from engine.explanation.moves import movers
from engine.explanation.rival import move
from engine.explanation.terms import LANGUAGE_MODEL, fold, total
from engine.ud.projectivity import has_crossing_arcs
from tests.explanation.samples import ORDERS, example, toy_result, trees_with_rivals, word
from tests.ordering import toy


@pytest.mark.parametrize("order", ORDERS)
@given(tree=toy.trees(6), data=st.data())
def test_terms_sum_to_the_log_odds_which_are_the_difference_of_two_listed_log_weights(order, tree, data):
    listed = toy_result(tree, order, k=150).candidates
    rival = data.draw(st.sampled_from(listed))
    found = explain(toy_result(tree, order), rival.order)
    assert found.log_odds == pytest.approx(listed[0].log_weight - rival.log_weight, abs=1e-9)
    assert total(found.terms) == pytest.approx(found.log_odds, abs=1e-9)
    assert all(total(term.citations) == pytest.approx(term.value) for term in found.terms if term.citations)
    assert sum(map(total, fold(found.terms))) == pytest.approx(found.log_odds, abs=1e-9)
    assert found.rank.place == rival.rank if found.rank.exact else found.rank.place <= rival.rank
    assert found.tie == (rival.rank == 1 and rival is not listed[0])
    assert json.loads(json.dumps(found.to_json()))["summary"] in str(found)


@pytest.mark.parametrize("settings", [{"adapt": True}, {"normalize": "head"}, {"all_derivations": True}], ids=str)
@given(tree=toy.trees(5), data=st.data())
def test_terms_sum_under_each_setting_of_the_rules(settings, tree, data):
    result = toy_result(tree, "irtg", k=10, **settings)
    rival = data.draw(st.sampled_from(result.candidates))
    assert total(explain(result, rival).terms) == pytest.approx(result.best.log_weight - rival.log_weight, abs=1e-9)


@pytest.mark.parametrize("order", ["maxent", "ngram"])
@given(trees_with_rivals())
def test_any_projective_rival_that_the_hints_allow_is_scored(order, pair):
    found = explain(toy_result(pair[0], order), pair[1])
    assert found.reason is None
    assert total(found.terms) == pytest.approx(found.log_odds, abs=1e-9)
    assert found.log_odds >= 0


@given(tree=toy.trees(5), data=st.data())
def test_rules_refuse_exactly_the_orders_that_they_do_not_list(tree, data):
    rival = tuple(data.draw(st.permutations(range(len(tree)))))
    result = toy_result(tree, "irtg", k=1000, all_derivations=True)
    found = explain(toy_result(tree, "irtg"), rival)
    assert (found.reason is None) == (rival in {each.order for each in result.candidates})
    assert (found.reason is not None and found.obstacle.kind == "crossing") == has_crossing_arcs(tree, rival)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("width", [16, WIDEST + 5])
def test_the_reverse_of_a_domain_too_wide_for_exact_search_is_weighed(order, width):
    kinds = [toy.KINDS[at % 7] for at in range(width)]
    dependents = [Word(f"{kind[0]}{at}", *kind[1:5], head=0) for at, kind in enumerate(kinds)]
    result = toy_result(Tree([Word("see", "VERB", "VBD"), *dependents]), order)
    found = explain(result, result.best.order[::-1])
    assert total(found.terms) == pytest.approx(found.log_odds)
    assert ("wins by" if found.log_odds > 0 else "the search did not reach it") in found.summary


def test_a_very_poor_rival_gets_a_bound_on_its_rank():
    result = example("long", hints=False)
    found = explain(result, result.best.order[::-1])
    assert not found.rank.exact
    assert "or lower" in found.summary
    assert str(found).count("\n") < 30


def test_the_papers_example_shows_the_elsewhere_effect():
    found = explain(example("enjoy", order="irtg"), "I enjoyed really reading it")
    assert "one specific rule (seen once) beats 2 more general ones (seen 3 and 2 times)" in found.because
    assert [term.thin for term in found.terms] == [False, True, True, True]


@pytest.mark.parametrize(
    ("key", "versus", "choice", "ground", "attested"),
    [
        ("enjoy", "I enjoyed really reading it", "“really” precedes “enjoyed”", "the word “really”", "“really”"),
        ("fr-petit-rouge", "elle a trouvé un livre rouge petit", "“petit” precedes", "the word “petit”", "“petit”"),
        (
            "fr-petit-rouge",
            "elle a trouvé un rouge petit livre",
            "“rouge” follows",
            "the usual place of amod",
            "follows",
        ),
        (
            "pick-up-heavy",
            "she pick the letter that her brother have left on the table up",
            "“up” precedes “the letter … table”",
            "the length of “the letter … table” (10 words)",
            "words long",
        ),
    ],
)
def test_the_summary_gives_a_linguists_reason(key, versus, choice, ground, attested):
    found = explain(example(key), versus)
    assert found.because.startswith(choice)
    assert ground in found.because
    term = next(term for term in found.terms if term.ground == ground)
    assert term.value > 0
    assert attested in term.examples[0].evidence.label


def test_a_commoner_rule_is_the_reason_where_both_need_as_many():
    found = explain(example("john-sleeps", order="irtg", tags="upos"))
    assert found.because.startswith("“John” precedes “sleeps” because its rule is commoner (seen ")


def test_a_tie_is_called_a_tie():
    found = explain(example("tie", order="irtg"))
    assert (found.tie, found.log_odds, found.rank.place) == (True, 0, 1)
    assert found.summary.startswith("It is a tie")


def test_the_best_order_is_no_tie_with_itself():
    result = example("enjoy")
    found = explain(result, result.text)
    assert (found.tie, found.terms, found.summary) == (False, (), "That is the best order itself.")


def test_an_added_rule_is_marked():
    result = toy_result(Tree([Word("see", "VERB"), Word("oh", "INTJ", deprel="discourse", head=0)]), "irtg", k=2)
    assert [term.added for term in explain(result).terms] == [True, True]


@pytest.mark.parametrize(
    ("order", "versus", "reason"),
    [
        ("ngram", "I really reading enjoyed it.", "to “really” crosses the obj arc from “read” to “it”"),
        ("irtg", "really enjoyed reading it I.", "[VBD] xcomp:VBG nsubj:PRP punct:. for “enjoy” was never seen"),
        ("maxent", "I enjoyed reading it", "“really” is missing"),
        ("maxent", "I realy enjoyed reading it", "“realy” is not in the tree, and “really” is missing (perhaps a slip"),
        ("maxent", "I really really enjoyed reading it", "“really” is there too often"),
        ("maxent", "", "are missing"),
    ],
)
def test_a_rival_that_cannot_be_derived_gets_its_reason(order, versus, reason):
    found = explain(example("enjoy", order=order), versus)
    assert (found.log_odds, found.terms) == (None, ())
    assert reason in found.reason


def test_a_rule_that_a_hint_pruned_is_named():
    tree = Tree([Word("see", "VERB", "VBD"), Word(",", "PUNCT", ",", deprel="punct", head=0, hint=-1)])
    assert "That hint pruned rule_" in explain(toy_result(tree, "irtg"), "see ,").reason


def test_one_word_has_no_rival():
    assert explain(toy_result(Tree([Word("see")]), "maxent")).summary.startswith("There is no rival")


def test_an_order_must_list_each_word_once():
    with pytest.raises(OrdinoError, match="each of the words 0 to 5 once"):
        explain(example("enjoy"), [0, 0, 1, 2, 3, 4])


@pytest.fixture
def fond_of_really_last(monkeypatch):
    """A language model that adds 50 where “really” ends the sentence, and a trifle for each place that it is later."""

    def terms(name, texts):
        return [50.0 * text.endswith("really.") + text.lower().index("really") / 1024 for text in texts]

    monkeypatch.setattr("engine.realization.lm_terms", terms)


def test_a_language_model_that_overrules_the_grammar_is_one_term_and_is_said_to(fond_of_really_last):
    found = explain(example("enjoy", lm="any"), "I really enjoyed reading it.")
    assert [term.value for term in found.terms if term.label == LANGUAGE_MODEL] == [pytest.approx(50, abs=0.1)]
    assert total(found.terms) == pytest.approx(found.best.log_weight - found.rival.log_weight)
    assert "The grammar alone prefers the rival" in found.because


def test_a_language_model_is_never_folded_away_however_little_it_says(fond_of_really_last):
    result = example("enjoy", lm="any")
    found = explain(result, "it reading enjoyed I really.")
    shown, rest = fold(found.terms)
    assert rest
    assert shown[-1].label == LANGUAGE_MODEL


@given(st.permutations(range(6)), st.permutations(range(6)))
def test_the_moves_are_the_fewest(best, rival):
    tree = Tree([Word("see"), *(Word(str(at), head=0) for at in range(5))])
    staying = [each for each in best if each not in movers(tree, best, rival)]
    assert staying == [each for each in rival if each in staying]
    longer = set(permutations(range(6), len(staying) + 1))
    assert not any(sorted(each, key=best.index) == sorted(each, key=rival.index) == list(each) for each in longer)


def test_a_dragged_word_takes_its_phrase_along_once_it_leaves_it():
    result = example("enjoy")
    tree, best = result.sentence.tree, result.best.order

    def dragged(gap):
        return " ".join(tree.words[each].lemma for each in move(tree, best, word(result, "read"), gap))

    assert dragged(0) == "read it I really enjoy ."
    assert dragged(5) == "I really enjoy it read ."
