import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.learning.choice import MEASURE, Choice, Chooser, Option, Weight, probabilities
from engine.learning.fitting import Example, train_chooser

OPTIONS = [Option(("x",)), Option(("y",))]
ASPECTS, CUES = [MEASURE, "x", "y", "z"], ["a", "b", "c", "d"]
numbers = st.integers(-64, 64).map(lambda steps: steps / 8)
tables = st.dictionaries(st.tuples(st.sampled_from(ASPECTS), st.sampled_from(CUES)), numbers)
options = st.builds(
    Option,
    st.lists(st.sampled_from(["x", "y", "z", "new"]), max_size=3).map(tuple),
    numbers,
    st.lists(st.tuples(st.sampled_from(CUES), numbers), max_size=2).map(tuple),
)
choices = st.builds(Choice, st.lists(options, min_size=1, max_size=3), st.lists(st.sampled_from([*CUES, "new"])))


def chooser_of(table):
    pairs = [(ASPECTS.index(aspect) << 32) + CUES.index(cue) for aspect, cue in table]
    return Chooser(ASPECTS, CUES, pairs, list(table.values()))


@given(tables, st.lists(choices, max_size=4))
def test_a_batch_is_scored_as_by_plain_sums_before_and_after_saving(table, batch):
    want = [
        [
            prior
            + sum(table.get((MEASURE, name), 0) * value for name, value in measures)
            + sum(table.get((aspect, cue), 0) for aspect in aspects for cue in cues)
            for aspects, prior, measures in options
        ]
        for options, cues in batch
    ]
    chooser = chooser_of(table)
    assert chooser.scores(batch) == Chooser.from_section(chooser.section(1)).scores(batch) == want


def test_chains_of_different_lengths_get_their_own_answers():
    def chain(cues):
        total = 0
        for cue in cues:
            total += (yield Choice(OPTIONS, [cue]))[0]
        return total

    assert chooser_of({("x", "a"): 1, ("x", "b"): 10}).follow([chain("aab"), chain(""), chain("b")]) == [12, 0, 10]


def test_it_learns_the_odds_of_each_context_and_keeps_the_counts():
    counts = {("left", 0): 900, ("left", 1): 100, ("right", 0): 300, ("right", 1): 700}
    examples = [Example(OPTIONS, [cue], chosen) for (cue, chosen), times in counts.items() for _ in range(times)]
    chooser = Chooser.from_section(train_chooser(examples, counted=True).section(1))
    scores = chooser.scores([Choice(OPTIONS, [cue]) for cue in ("left", "right", "new")])
    assert [probabilities(each)[0] for each in scores] == pytest.approx([0.9, 0.3, 0.5], abs=0.04)
    assert chooser.weights("x") == [
        Weight("x", "left", pytest.approx(math.log(9) / 2, abs=0.2), 900, 1000),
        Weight("x", "right", pytest.approx(math.log(3 / 7) / 2, abs=0.2), 300, 1000),
    ]


def test_without_examples_it_follows_the_priors():
    assert train_chooser([]).best([Choice([Option(("x",)), Option(("y",), math.log(2))], ["cue"])]) == [1]
