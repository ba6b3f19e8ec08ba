"""What is particular to trees, sets and feature structures. alto's own answers are in test_alto_cases."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.irtg.algebras.base import EvaluationError
from engine.irtg.feature_structure import read_features, write_features
from engine.irtg.limits import LimitError
from engine.irtg.listing import list_chart
from engine.irtg.parsing import Parse, parse
from engine.irtg.reader import read_grammar
from tests.irtg.grammars import DATA, grammar_of

structures = st.recursive(
    st.sampled_from(["x", "y", "#1", "#2", "[]"]),
    lambda values: st.dictionaries(st.sampled_from("abc"), values, min_size=1).map(
        lambda pairs: "[" + ", ".join(f"{name}: {value}" for name, value in pairs.items()) + "]"
    ),
    max_leaves=6,
).map(read_features)


def case(name):
    return read_grammar((DATA / "alto-cases" / f"{name}.irtg").read_text(encoding="utf-8"))


def unified(first, *others):
    try:
        for other in others:
            first = first and other and first.unify(other)
    except EvaluationError:
        return None
    return first


@given(first=structures, second=structures, third=structures)
def test_unification_ignores_order_and_repeats_and_reads_back(first, second, third):
    both = unified(first, second)
    assert both == unified(second, first) == unified(first, second, first)
    assert unified(both, third) == unified(first, unified(second, third))
    assert both is None or read_features(write_features(both)) == both


def test_a_structure_may_come_to_contain_itself():
    cyclic = read_features("[a: #1, b: [c: #1]]").unify(read_features("[a: #2, b: #2]"))
    assert write_features(cyclic) == "[a: #1 [c: #1], b: #1]"


def test_a_clash_names_its_rule_and_attribute():
    result = parse(case("features"), {"string": "owls sleeps"})
    assert result.summary.endswith("None unifies, so the input is not in the language.")
    clash = "line 4, column 1: the rule clause fails in [features]: number cannot be both plural and singular"
    assert result.analyses[0].text("features") == f"(no value: {clash})"
    assert clash in parse(case("features"), {"string": "owls sleeps"}, unifying=True).reason


def test_endless_feature_structures_are_refused_without_a_string_and_fine_with_one():
    grammar = grammar_of("S! -> more(S) [string] *(a,?1) [features] emb_a(?1)\nS -> end [string] b [features] x")
    with pytest.raises(LimitError, match="too many different feature structures"):
        Parse(grammar, {"features": "[a: x]"}, steps=20_000)
    assert parse(grammar, {"features": "[a: x]", "string": "a b"}).count == 1


def test_a_set_that_nothing_denotes_is_told_which_are():
    assert "No derivation has this value in [set]. They have “{" in parse(case("sets"), {"set": "{o3}"}).reason


def test_a_set_term_may_use_a_child_twice():
    grammar = grammar_of('S! -> x(A) [set] diff(union(?1, q), ?1)\nA -> p [set] p // {"p": ["a"], "q": ["a", "b"]}')
    assert (parse(grammar, {"set": "{b}"}).count, grammar.notices) == (1, ())


def test_the_chart_of_adjunction_shows_feet_and_that_of_sets_shows_sets():
    rows = list_chart(Parse(case("tag_tree"), {"tree": "S(kettles,VP(often,V(boil)))"})).rows
    assert [(row.state, row.covers) for row in rows] == [("ADV", "VP(often,*)"), ("S", "S(kettles,VP(often,V(boil)))")]
    rows = list_chart(Parse(case("sets"), {"set": "{o2}", "string": "that owl"})).rows
    assert rows[0].covers == "owl [1–2] | {o1, o2, o3}"


def test_a_tree_that_doubles_at_each_adjunction_is_not_built():
    grammar = grammar_of("S! -> twice(S) [string] *(a,?1) [tagtree] @(f(*,*),?1)\nS -> end [string] b [tagtree] b")
    assert parse(grammar, {"string": "a b"}).analyses[0].text("tagtree") == "f(b,b)"
    assert "the tree has more than" in parse(grammar, {"string": "a " * 60 + "b"}).analyses[0].text("tagtree")
