"""The parser against a reference that tries every tree, and on grammars whose answers are known in closed form."""

from decimal import Decimal
from functools import reduce
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.irtg.limits import MAX_DERIVATIONS, MAX_NESTING, LimitError
from engine.irtg.parsing import BY_SIZE, Parse, parse
from engine.irtg.term import bottom_up
from tests.irtg.grammars import all_derivations, grammar_of
from tests.irtg.random_grammars import random_problem, same_value, value_of

SIZE = 5
PAIRS = "S! -> pair(S,S) [0.5] [string] *(?1,?2)\nS -> a [string] a"
CLAUSE = """
S! -> clause(V,N) [string] *(?2,?1) [graph] f_x(merge(merge(?1,'(r<root> :nsubj <x>)'),r_x(?2))) [tree] S(?2,?1)
N -> owls [string] owls [graph] '(n<root> / owls)' [tree] owls
N -> bats [string] bats [graph] '(n<root> / bats)' [tree] bats
V -> hoot [string] hoot [graph] '(n<root> / hoot)' [tree] hoot
"""


def trees(result):
    return [str(analysis.tree) for analysis in result.analyses]


def check_against_brute_force(grammar, values, texts):
    def fits(tree):
        return all(same_value(value_of(grammar, tree, name), value) for name, value in values.items())

    runs = [(tree, weight) for tree, weight in all_derivations(grammar, SIZE) if fits(tree)]
    want = {tree: max(weight for other, weight in runs if other == tree) for tree, _ in runs}
    result = parse(grammar, texts, 25)
    have = {analysis.tree: analysis.weight for analysis in result.analyses}
    small = {tree: weight for tree, weight in have.items() if len(bottom_up(tree)) <= SIZE}
    assert len(have) == len(result.analyses) > 0
    assert all(map(fits, have))
    assert small.items() <= want.items()
    if any(BY_SIZE in notice.message for notice in result.notices):
        return
    assert list(have.values()) == sorted(have.values(), reverse=True)
    assert all(tree in have or (len(have) == 25 and weight <= min(have.values())) for tree, weight in want.items())
    if len(have) < 25:
        assert (result.count, result.infinite) == (len(have), False)
        assert small != have or result.inside == sum(weight for _, weight in runs)


ALONE = ["string", "wide", "tag", "tree", "arities", "tagtree", "binary", "binarytag", "graph", "set"]


@pytest.mark.parametrize("names", [*ALONE, "string graph", "tree tag", "string set", "string features"])
@settings(max_examples=50)
@given(seed=st.integers())
def test_the_best_trees_and_the_totals_are_those_of_brute_force(names, seed):
    check_against_brute_force(*random_problem(seed, names.split()))


@given(seed=st.integers())
def test_weights_may_be_zero_negative_or_above_one(seed):
    grammar, values, texts = random_problem(seed, ["string"], ("0", "-0.5", "-2", "0.5", "3"))
    if not Parse(grammar, texts).chart.has_cycle:
        check_against_brute_force(grammar, values, texts)


def test_counts_are_exact_past_64_bits():
    result = parse(grammar_of(PAIRS), {"string": "a " * 38}, 1)
    catalan = comb(74, 37) // 38
    assert result.count == catalan > 2**64
    assert float(result.inside) == pytest.approx(catalan / 2**37)


@pytest.mark.parametrize("spare", [0, 1, 3])
def test_a_rule_may_have_many_children(spare):
    """Each of twenty children takes one word or two."""
    term = reduce("*({},?{})".format, range(2, 21), "?1")
    grammar = grammar_of(
        f"S! -> all({','.join('A' * 20)}) [string] {term}\nA -> one [string] a\nA -> two [string] *(a,a)"
    )
    result = parse(grammar, {"string": "a " * (20 + spare)}, 1)
    assert result.count == comb(20, spare)
    assert trees(result) == [f"all({','.join(['one'] * (20 - spare) + ['two'] * spare)})"]


def test_weights_do_not_underflow():
    grammar = grammar_of("S! -> more(S) [1e-100] [string] *(a,?1)\nS -> end [string] b")
    assert parse(grammar, {"string": "a " * 9 + "b"}).analyses[0].weight == Decimal("1e-900")


def test_equal_weights_share_a_place():
    grammar = grammar_of("S! -> x [0.5] [string] a\nS -> y [0.2] [string] a\nS -> z [0.5] [string] a")
    result = parse(grammar, {"string": "a"})
    assert (trees(result), result.places) == (["x", "z", "y"], [1, 1, 3])


def test_a_tree_that_matches_equal_sisters_in_two_ways_counts_once():
    grammar = grammar_of(
        "S! -> more(S) [0.5] [graph] merge(?1,'(n<root> :e (m / b))')\nS -> end [graph] '(n<root> / a)'"
    )
    result = parse(grammar, {"graph": "(a / a :e (b / b) :e (c / b))"})
    assert (trees(result), result.count, result.inside) == (["more(more(end))"], 1, Decimal("0.25"))


@pytest.mark.parametrize(("weight", "inside"), [("0.5", 2), ("0.9", 10), ("1", "Infinity"), ("2", "Infinity")])
def test_a_cycle_is_summed_as_a_geometric_series(weight, inside):
    result = parse(grammar_of(f"S! -> again(S) [{weight}] [string] ?1\nS -> a [string] a"), {"string": "a"}, 3)
    assert trees(result) == ["a", "again(a)", "again(again(a))"]
    assert (result.infinite, result.count, float(result.inside)) == (True, None, pytest.approx(float(inside)))
    assert list(map(str, result.notices)) == ([f"line 2, column 1: the rule again {BY_SIZE}"] if weight == "2" else [])


def test_a_branching_cycle_sums_to_its_least_fixed_point():
    """x = 0.6 x² + 0.4 has the solutions 2/3 and 1."""
    grammar = grammar_of("S! -> two(S,S) [0.6] [tag] *CONC11*(?1,?2)\nS -> none [0.4] [tag] *E*")
    assert float(parse(grammar, {"tag": ""}).inside) == pytest.approx(2 / 3)


def test_a_child_that_the_term_leaves_out_may_be_anything():
    grammar = grammar_of("S! -> top(A) [string] a\nA -> x [0.5] [string] b\nA -> y [0.25] [string] c")
    assert trees(parse(grammar, {"string": "a"})) == ["top(x)", "top(y)"]


def test_a_node_may_have_a_label_and_a_loop():
    grammar = grammar_of("S! -> loop [graph] '(n / a :e n)'\nS -> plain [graph] '(n / a)'")
    assert trees(parse(grammar, {"graph": "(n / a :e n)"})) == ["loop"]


@pytest.mark.parametrize("spelling", ["caf\u00e9", "cafe\u0301"])
@pytest.mark.parametrize(("name", "text"), [("string", "{}"), ("tree", "'{}'"), ("graph", '(n / "{}")')])
def test_an_accent_matches_however_it_is_encoded(name, text, spelling):
    constant = text.format(spelling).strip("'")
    grammar = grammar_of(f"S! -> word [{name}] '{constant}'")
    assert [parse(grammar, {name: text.format(word)}).count for word in ("caf\u00e9", "cafe\u0301")] == [1, 1]


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"string": "larks hoot"}, "No rule covers the word “larks”."),
        ({"string": "Owls hoot."}, "“Owls” (the grammar has “owls”) or the word “hoot.” (the grammar has “hoot”)"),
        ({"string": "owls\u3000hoot"}, "the invisible U+3000"),
        ({"string": "hoot owls"}, "The largest built are V “hoot [0–1]” and N “owls [1–2]”."),
        ({"string": "owls hoot bats"}, "S “owls hoot [0–2]” and N “bats [2–3]”"),
        ({"string": "owls"}, "built as N, but a derivation must end in S"),
        ({"string": ""}, "The input is empty"),
        ({"graph": "(h / hoot :obj (o / owls))"}, "No rule covers the edge hoot –obj→ owls."),
        ({"graph": "(h / hoot :nsubj (o / larks))"}, "No rule covers the node “larks”."),
        ({"tree": "VP(owls,hoot)"}, "No rule covers the node “VP”."),
        ({"string": "owls hoot", "tree": "S(bats,hoot)"}, "none of them gives string and tree together"),
        ({"string": "owls hoot", "tree": "S(larks,hoot)"}, "[tree] No rule covers the node “larks”."),
    ],
)
def test_no_parse_says_why(inputs, reason):
    result = parse(grammar_of(CLAUSE), inputs)
    assert (result.analyses, result.count) == ((), 0)
    assert reason in result.reason


def test_a_grammar_without_a_start_state_says_so():
    assert "no start state" in parse(grammar_of("S -> a [string] a"), {"string": "a"}).reason


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"strnig": "owls"}, "no interpretation “strnig”; it has string, tree, graph"),
        ({"graph": "(h / hoot"}, "the graph input cannot be read as a graph: a bracket is not closed"),
        ({"graph": "(h / hoot) owls"}, "nothing after the graph's last bracket"),
        ({"tree": "S(owls hoot)"}, "or a comma between sisters"),
        ({"tree": "f(" * (MAX_NESTING + 1) + "a"}, f"more than {MAX_NESTING} deep"),
    ],
)
def test_an_input_that_cannot_be_read_is_an_error(inputs, cause):
    with pytest.raises(InputError, match=cause):
        parse(grammar_of(CLAUSE), inputs)


def test_a_chart_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="the chart is too large"):
        Parse(grammar_of(PAIRS), {"string": "a " * 5000}, steps=20_000)


@pytest.mark.parametrize("k", [0, MAX_DERIVATIONS + 1])
def test_k_has_limits(k):
    with pytest.raises(LimitError, match="from 1 to"):
        parse(grammar_of(PAIRS), {"string": "a"}, k)


def doubling(term):
    return "".join(f"A{n}{'!' * (n == 0)} -> r{n}(A{n + 1},A{n + 1}) [string] {term}\n" for n in range(60))


def test_a_derivation_that_doubles_at_each_level_is_refused():
    with pytest.raises(LimitError, match="a derivation has more than"):
        parse(grammar_of(doubling("a") + "A60 -> end [string] a"), {"string": "a"})


def test_a_count_that_squares_at_each_level_is_given_up():
    stops = "".join(f"A{n} -> stop{n} [string] a\n" for n in range(61))
    result = parse(grammar_of(doubling("a") + stops), {"string": "a"}, 1)
    assert (trees(result), result.count) == (["stop0"], None)
    assert "too large to add up" in result.notices[0].message


def test_a_value_that_doubles_at_each_level_is_not_built():
    grammar = grammar_of("S! -> twice(S) [string] *(a,?1) [other] *(?1,?1)\nS -> end [string] b [other] b")
    assert parse(grammar, {"string": "a b"}).analyses[0].text("other") == "b b"
    assert "no value: the term has more than" in parse(grammar, {"string": "a " * 60 + "b"}).analyses[0].text("other")


def test_a_derivation_may_be_deeper_than_pythons_stack():
    grammar = grammar_of("S! -> more(S) [string] *(a,?1)\nS -> end [string] b")
    text = "a " * 1500 + "b"
    assert parse(grammar, {"string": text}).analyses[0].text("string") == text
