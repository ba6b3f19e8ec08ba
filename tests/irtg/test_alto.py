"""Against real alto, on grammars that nobody recorded. These tests skip without the jar."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.irtg import alto as bridge
from engine.irtg.alto import AltoTimeout, check_with_alto, parse_with_alto
from engine.irtg.parsing import parse
from tests.irtg.grammars import grammar_of
from tests.irtg.random_grammars import random_problem

pytestmark = pytest.mark.usefixtures("alto")

PAIRS = "S! -> pair(S,S) [0.5] [string] *(?1,?2)\nS -> a [string] a"


@pytest.mark.parametrize(
    "names", ["string", "wide", "tag", "tree", "graph", "string graph", "string tree", "arities", "set", "string set"]
)
@settings(max_examples=30)
@given(seed=st.integers())
def test_both_engines_find_the_same_trees(names, seed):
    grammar, _, texts = random_problem(seed, names.split())
    ours = parse(grammar, texts, 40)
    # On a cycle, on an empty input and under conc1, alto leaves out trees that do yield the input.
    assume({"", "{}"}.isdisjoint(texts.values()) and ours.count is not None and ours.count < 40)
    assume(not any("conc1" in str(term) for each in grammar.interpretations.values() for term in each.terms.values()))
    theirs = parse_with_alto(grammar, texts, 40)
    have, want = ({each.tree: float(each.weight) for each in result.analyses} for result in (ours, theirs))
    assert have == pytest.approx(want, rel=1e-9, abs=0)


def test_visitors_at_once_get_their_own_answers():
    grammar = grammar_of(PAIRS)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda words: parse_with_alto(grammar, {"string": "a " * words}, 50), [2, 3, 4, 5, 6] * 4)
    assert [result.count for result in results] == [1, 2, 5, 14, 42] * 4


def test_a_parse_past_the_time_limit_is_killed_and_the_next_one_works(monkeypatch):
    grammar = grammar_of(PAIRS)
    with monkeypatch.context() as patch, pytest.raises(AltoTimeout):
        patch.setattr(bridge, "TIME_LIMIT", 0.2)
        parse_with_alto(grammar, {"string": "a " * 2000})
    check = check_with_alto(grammar, {"string": "a a a"})
    assert (check.agrees, float(check.alto_weight)) == (True, 0.25)
