"""EM against a reference that tries every derivation, and on corpora whose answers are known in closed form."""

from collections import Counter
from itertools import pairwise
from math import log, prod
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.irtg.estimation import Training
from engine.irtg.limits import LimitError
from engine.irtg.parsing import parse
from engine.irtg.term import bottom_up
from tests.irtg.grammars import all_derivations, grammar_of
from tests.irtg.random_grammars import random_problem, same_value, value_of

SIZE = 5
WORDS = "S! -> a [string] a\nS -> b [string] b"


def floats(numbers):
    return [float(number) for number in numbers]


def random_corpus(seed, name):
    grammar, _, texts = random_problem(seed, [name])
    values = [value for tree, _ in all_derivations(grammar, 3) if (value := value_of(grammar, tree, name)) is not None]
    chosen = Random(seed).choices(values, k=3) if values else []
    return grammar, [texts[name], *map(grammar.interpretations[name].algebra.write, chosen)]


def normalized(grammar, amounts, otherwise):
    totals = Counter()
    for rule in grammar.rules:
        totals[rule.state] += amounts[rule.label]
    return {
        r.label: amounts[r.label] / totals[r.state] if totals[r.state] else otherwise[r.label] for r in grammar.rules
    }


@pytest.mark.parametrize("name", ["string", "tag", "tagtree", "graph"])
@settings(max_examples=15)
@given(seed=st.integers())
def test_the_iterations_are_those_of_brute_force(name, seed):
    grammar, corpus = random_corpus(seed, name)
    assume(len(grammar.by_label) == len(grammar.rules) and all(corpus))
    results = [parse(grammar, {name: text}, 50) for text in corpus]
    assume(all(each.count and each.count < 50 for each in results))
    assume(all(len(bottom_up(analysis.tree)) <= SIZE for each in results for analysis in each.analyses))
    values = [(tree, value_of(grammar, tree, name)) for tree, _ in all_derivations(grammar, SIZE)]
    inputs = map(grammar.interpretations[name].algebra.read, corpus)
    forests = [
        [[node.symbol for node in bottom_up(tree)] for tree, value in values if same_value(value, wanted)]
        for wanted in inputs
    ]
    training = Training(grammar, name, corpus)
    weights = normalized(grammar, {rule.label: float(rule.weight) for rule in grammar.rules}, {})
    for number in range(3):
        counts, log_likelihood = dict.fromkeys(weights, 0.0), 0
        for forest in forests:
            masses = [prod(weights[label] for label in labels) for labels in forest]
            log_likelihood += log(sum(masses))
            for labels, mass in zip(forest, masses, strict=True):
                for label in labels:
                    counts[label] += mass / sum(masses)
        have = training.iteration(number)
        assert floats([*have.weights, *have.counts]) == pytest.approx([*weights.values(), *counts.values()])
        assert have.log_likelihood == pytest.approx(log_likelihood)
        weights = normalized(grammar, counts, weights)


@pytest.mark.parametrize("name", ["string", "tag", "graph", "set"])
@settings(max_examples=20)
@given(seed=st.integers())
def test_the_likelihood_never_falls(name, seed):
    """The grammars have cycles, shared labels and several start states too."""
    grammar, corpus = random_corpus(seed, name)
    training = Training(grammar, name, corpus)
    assume(training.size)
    curve = [training.iteration(number).log_likelihood for number in range(6)]
    assert all(after >= before - 1e-9 for before, after in pairwise(curve))


def test_a_cycle_is_expected_as_often_as_a_geometric_series_says():
    grammar = grammar_of("S! -> again(S) [0.75] [string] ?1\nS -> a [0.125] [string] a\nS -> b [0.125] [string] b")
    first = Training(grammar, "string", ["a"]).iteration(0)
    assert (floats(first.counts), first.log_likelihood) == (pytest.approx([3, 1, 0]), pytest.approx(log(0.5)))


def test_equal_sisters_count_once_and_features_must_unify():
    graphs = grammar_of("S! -> more(S) [graph] merge(?1,'(n<root> :e (m / b))')\nS -> end [graph] '(n<root> / a)'")
    assert Training(graphs, "graph", ["(a / a :e (b / b) :e (c / b))"]).iteration(0).log_likelihood == pytest.approx(
        log(1 / 8)
    )
    features = grammar_of("S! -> x [string] a [features] unify(p, q)\nS -> y [string] a [features] p")
    assert floats(Training(features, "string", ["a"]).iteration(1).weights) == [0, 1]


def test_a_state_that_the_corpus_never_uses_keeps_its_weights():
    grammar = grammar_of(WORDS + "\nX -> c [3] [string] c\nX -> d [1] [string] d")
    assert floats(Training(grammar, "string", "aaab").iteration(2).weights) == [0.75, 0.25, 0.75, 0.25]


def test_inputs_that_teach_nothing_are_named_and_left_out():
    training = Training(grammar_of(WORDS + "\nS -> c [0] [string] c"), "string", ["a", " ", "z", "c", "\udce9", "z"])
    assert [(error.line, error.message.partition("out. ")[2][:12]) for error in training.left_out] == [
        (3, "No rule cove"),
        (4, "Each of its "),
        (5, "Byte 0xE9 is"),
        (6, "No rule cove"),
    ]
    assert (training.size, training.iteration(1).log_likelihood) == (1, 0)


def test_what_cannot_be_learnt_from_is_refused():
    with pytest.raises(InputError, match="line 2, column 1: the rule a has a negative weight"):
        Training(grammar_of("S! -> a [-1] [string] a"), "string", "a")
    with pytest.raises(InputError, match="nothing to learn from"):
        Training(grammar_of(WORDS), "string", "z").iteration(0)
    with pytest.raises(LimitError, match="line 2: the charts of the corpus pass the limit"):
        Training(grammar_of(WORDS), "string", "ab", max_edges=1)
