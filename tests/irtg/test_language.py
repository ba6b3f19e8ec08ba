"""A grammar's language without an input: its best derivations, its shortest sentences, and whether it ends."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.irtg.language import sentences
from engine.irtg.limits import Budget
from engine.irtg.parsing import parse
from engine.irtg.term import bottom_up
from tests.irtg.grammars import all_derivations, grammar_of
from tests.irtg.random_grammars import random_problem, value_of


@settings(max_examples=40)
@given(seed=st.integers())
def test_the_best_derivations_are_those_of_brute_force(seed):
    grammar, _, _ = random_problem(seed, ["string"])
    want = {}
    for tree, weight in all_derivations(grammar, 5):
        want[tree] = max(weight, want.get(tree, 0))
    have = {each.tree: each.weight for each in parse(grammar, {}, 10).analyses}
    assert list(have.values()) == sorted(have.values(), reverse=True)
    assert all(want[tree] == weight for tree, weight in have.items() if len(bottom_up(tree)) <= 5)
    assert all(tree in have or (len(have) == 10 and weight <= min(have.values())) for tree, weight in want.items())


@pytest.mark.parametrize("name", ["string", "tag"])
@settings(max_examples=30)
@given(seed=st.integers())
def test_the_sentences_are_just_those_that_parse(name, seed):
    grammar, _, _ = random_problem(seed, [name])
    found = [each for each in sentences(grammar, [name], 3, Budget()) if "…" not in each.texts[0]]
    texts = [each.texts[0] for each in found]
    assert [each.length for each in found] == sorted(len(text.split()) for text in texts)
    assert len(set(texts)) == len(texts)
    assert all(parse(grammar, {name: text}, 1).analyses for text in texts)
    write = grammar.interpretations[name].algebra.write
    values = (value_of(grammar, tree, name) for tree, _ in all_derivations(grammar, 5))
    assert {write(value) for value in values if value is not None and len(write(value).split()) <= 3} <= set(texts)


@pytest.mark.parametrize(
    ("rule", "summary"),
    [
        ("S -> b [string] b", "2 derivations, inside weight 2. The language is finite."),
        ("X -> more(X) [string] *(a,?1)\nX -> b [string] b", "The language is finite."),
        (
            "S -> more(S) [0.5] [string] *(a,?1)",
            "Infinitely many derivations, inside weight 2. The language is infinite.",
        ),
        ("S -> two(S,S) [string] *(?1,?2)", "The language is infinite."),
        ("S -> twice(S) [string] *(?1,?1)", "The language is infinite."),
        ("S -> again(S) [string] ?1", "No cycle adds a word to [string], so there are only finitely many"),
        ("S -> drop(X) [string] b\nX -> more(X) [string] *(a,?1)\nX -> b [string] b", "No cycle adds a word"),
    ],
)
def test_it_is_said_whether_the_language_is_infinite(rule, summary):
    assert summary in parse(grammar_of(f"S! -> a [string] a\n{rule}"), {}).summary


def test_an_empty_language_says_why():
    summary = parse(grammar_of("S! -> more(S) [string] *(a,?1)"), {}).summary
    assert summary == "The language is empty. No derivation of S ever finishes."


def test_the_rule_that_makes_a_cycle_gain_is_named():
    rules = (
        "S! -> a [string] a\nS -> down(A) [0.5] [string] ?1\n  A -> up(S) [3] [string] ?1\nS -> b(S) [0.9] [string] ?1"
    )
    (notice,) = parse(grammar_of(rules), {}).notices
    assert str(notice).startswith("line 4, column 3: the rule up is on a cycle that raises the weight")


def test_many_states_on_one_cycle_are_listed_within_the_limit():
    ring = "".join(f"A{n} -> r{n}(A{(n + 1) % 300}) [0.5] [string] ?1\nA{n} -> e{n} [string] a\n" for n in range(300))
    result = parse(grammar_of(ring.replace("A0", "A0!", 1)), {}, 50)
    assert [float(each.weight) for each in result.analyses] == [0.5**n for n in range(50)]
