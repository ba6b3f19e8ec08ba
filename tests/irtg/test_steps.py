"""What the Classroom shows of a parse: the steps of a derivation, and the chart."""

from hypothesis import given
from hypothesis import strategies as st

from engine.irtg.listing import Row, list_chart
from engine.irtg.parsing import Parse, parse
from engine.irtg.steps import Walk
from tests.irtg.grammars import grammar_of
from tests.irtg.random_grammars import random_problem

CLAUSE = """
S! -> clause(V,N) [string] *(?2,?1) [graph] f_x(merge(merge(?1,'(r<root> :nsubj <x>)'),r_x(?2)))
N -> owls [string] owls [graph] '(n<root> / owls)'
V -> hoot [string] hoot [graph] '(n<root> / hoot)'
N -> call [string] hoot [graph] '(n<root> / call)'
"""


def walk_of(rules, text):
    return Walk(parse(grammar_of(rules), {"string": text}).analyses[0])


def test_sources_are_followed_through_merge_rename_and_forget():
    walk = walk_of(CLAUSE, "owls hoot")
    shown = [[move.algebra.write(move.value) for move in walk.moves(step)] for step in walk.steps]
    assert shown == [
        ["hoot", "(n1<root> / hoot)"],
        ["owls", "(n1<root> / owls)"],
        ["owls hoot", "(n1<root> / hoot :nsubj (n2<x>))"],
        ["owls hoot", "(n1<x> / owls)"],
        ["owls hoot", "(n1<root> / hoot :nsubj (n2<x> / owls))"],
        ["owls hoot", "(n1<root> / hoot :nsubj (n2 / owls))"],
    ]
    assert [walk.explain(step, walk.moves(step)) for step in walk.steps[2:]] == [
        "Merge: the two nodes marked <root> become one.",
        "Rename the source <root> to <x>.",
        "Merge: the two nodes marked <x> become one.",
        "Forget <x>: nothing more can attach there.",
    ]


def test_the_step_at_which_a_graph_goes_wrong_says_why():
    walk = walk_of(CLAUSE.replace("(n<root> / owls)", "(n / owls)"), "owls hoot")
    problems = [walk.moves(step)[1].problem for step in walk.steps]
    assert problems[2:4] == ["", "r_x needs the source <root>, which its graph lacks"]


@given(seed=st.integers())
def test_the_last_step_has_the_derivations_values(seed):
    grammar, _, texts = random_problem(seed, ["string", "graph"])
    analysis = parse(grammar, texts, 1).analyses[0]
    walk = Walk(analysis)
    assert all(walk.explain(step, walk.moves(step)) for step in walk.steps)
    assert [move.algebra.write(move.value) for move in walk.moves(walk.steps[-1])] == list(map(analysis.text, texts))


def test_the_chart_lists_used_items_and_then_dead_ends():
    listing = list_chart(Parse(grammar_of(CLAUSE), {"string": "owls hoot"}))
    assert listing.rows == [
        Row("N", "owls [0–1]", "owls"),
        Row("V", "hoot [1–2]", "hoot"),
        Row("S", "owls hoot [0–2]", "clause", (("V", "hoot [1–2]"), ("N", "owls [0–1]"))),
        Row("N", "hoot [1–2]"),
    ]
    assert sorted(listing.cells[1, 2]) == [("N", False), ("V", True)]
