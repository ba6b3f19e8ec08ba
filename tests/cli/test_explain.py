import json

import pytest

from engine import Settings, explain, read, realize

EXAMPLES = "sample_data/examples/en.conllu"
RIVAL = "i enjoyed really reading it"


@pytest.mark.parametrize("order", ["maxent", "ngram", "irtg"])
def test_json_has_the_terms_of_the_python_api(ordino, order):
    run = ordino("explain", EXAMPLES, "--model", "en-2019", "--order", order, "--versus", RIVAL, "--format", "json")
    found = json.loads(run.out)
    assert (run.status, found["reason"], found["rival"]["order"]) == (0, None, [1, 3, 2, 4, 5, 6])
    assert sum(term["value"] for term in found["terms"]) == pytest.approx(found["log_odds"])
    assert found == explain(realize(next(read(EXAMPLES)), "en-2019", Settings(order=order)), RIVAL).to_json()


def test_the_rival_is_the_runner_up_unless_one_is_given(ordino):
    listed = json.loads(ordino("realize", EXAMPLES, "-k", 2, "--format", "json").out.splitlines()[4])["derivations"]
    lines = ordino("explain", EXAMPLES, "--sentence", 5).out.splitlines()
    assert lines[:2] == [f"best:  {listed[0]['text']}", f"rival: {listed[1]['text']}"]
    assert lines[-3].split() == [f"{listed[0]['log_weight'] - listed[1]['log_weight']:+.2f}", "log", "odds"]


def test_a_rival_that_cannot_be_derived_is_a_result(ordino):
    run = ordino("explain", EXAMPLES, "--versus", "I really reading enjoyed it", "--order", "ngram", "--format", "json")
    found = json.loads(run.out)
    assert (run.status, found["log_odds"], found["terms"]) == (0, None, [])
    assert "crosses" in found["reason"]


def test_a_sentence_past_the_end_is_an_error(ordino):
    run = ordino("explain", EXAMPLES, "--sentence", 999)
    assert (run.status, run.out) == (2, "")
    assert "has no sentence 999" in run.err
