"""Reading .irtg text: what people type and save, what goes wrong, and mutations."""

import gzip
import io
import re
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError, OrdinoError
from engine.irtg.limits import MAX_NESTING
from engine.irtg.parsing import parse
from engine.irtg.reader import grammar_text, read_grammar, suggested_inputs, with_weights
from engine.irtg.sgraph import read_graph, write_graph
from engine.irtg.writer import write_grammar
from tests.irtg.grammars import DATA, grammar_of, text_of
from tests.irtg.random_grammars import random_problem, same_value

CLEAN = """// Zoë's grammar
interpretation string: de.up.ling.irtg.algebra.StringAlgebra
interpretation ud: de.up.ling.irtg.algebra.graph.GraphAlgebra

S! -> subject(V, N) [0.5]
[string] *(?2, ?1)
[ud] f_d(merge(merge(?1, "(r<root> :nsubj (d<d>))"), r_d(?2)))

// The words
N -> zoe [2.5e-1]
[string] "Zoë"
[ud] '(n<root> / "Zoë")'

V -> sleeps
[string] sleeps
[ud] "(n<root> / sleeps)"
"""
INPUTS = {"string": "Zoë sleeps", "ud": '(s / sleeps :nsubj (z / "Zoë"))'}
SAVED = {
    "byte order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a word processor's line breaks": CLEAN.replace("\n", "\u2028"),
    "a slide's line breaks": CLEAN.replace("\n", "\v"),
    "no last line end": CLEAN.strip(),
    "a comment at the very end": CLEAN + "// done",
    "spaces at line ends": CLEAN.replace("\n", " \t\n"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "zero-width spaces": CLEAN.replace(", ", ",\u200b "),
    "two files joined": CLEAN.replace("// The words", "\ufeff// The words"),
    "a decomposed accent": CLEAN.replace("ë", "e\u0308"),
    "a ring for the start state": CLEAN.replace("S!", "S°"),
    "a block comment": CLEAN.replace("// The words", "/* The\nwords */"),
}
FAULTS = [
    ("S! -> a [string] *(a,b))", "this “)” closes no bracket. Delete it."),
    ("S! -> a [string] *(a,b", "a bracket is not closed"),
    ("S! -> a [string] *(a,b,c)", "Nest it: *(a,*(b,c))."),
    ("S! -> a [string] *", "The word * is written __*__."),
    ("S! -> a [string] a b", "“b” is left over"),
    ("S! -> a [string] a:b", "“:” is left over"),
    ("S! -> a [string] café", 'Write "café".'),
    ("S! -> a [string] 42", "it needs quotes"),
    ("S! -> a [string] feature", "it needs quotes"),
    ("S! -> a [string] don't", "is never closed"),
    ("S! -> a [string] “a”", "typographic quote"),
    ("S! -> a [string] a\x07", "invisible character, U+0007"),
    ("S! -> a [string] ?1", "the rule has no children"),
    ("S! -> a(S) [string] ?0", "the rule has one child, ?1"),
    ("S! -> a() [string] a", "are empty. Delete them."),
    ("S! -> a(A B)", "a comma between states"),
    ("S->a", "Put spaces round the arrow."),
    ("S! → a", "the arrow of a rule is written ->"),
    ("S! –> a", "the arrow of a rule is written ->"),
    ("S! --> a", "the arrow of a rule is written ->"),
    ("# a remark", "a comment begins with //"),
    ("/* a remark", "never closed. Add */."),
    ("S! -> a [0,5]", "no comma"),
    ("S! -> a [1e+5]", "no +"),
    ("S! -> a [1/2]", "cannot be a fraction"),
    ("S! -> a [1e999]", "too large"),
    ("S! -> a [NaN]", "neither a weight nor a declared interpretation (string)"),
    ("S! -> a [string] a [0.5]", "stands before its terms"),
    ("S! -> a [string] a S -> a [string] b", "Give this rule a label of its own."),
    ("S! -> a S -> a(S)", "is 1 here and 0 elsewhere"),
    ("S! -> a interpretation x: y", "out of place"),
    ("interpretation x: java.util.ArrayList", "there is no algebra java.util.ArrayList"),
    ("interpretation x: TreeAlgebra", "Write de.up.ling.irtg.algebra.TreeAlgebra."),
    ("interpretation string: de.up.ling.irtg.algebra.TreeAlgebra", "declared twice"),
    ("feature f: java.util.ArrayList", "there is no feature class"),
    ("S! -> a [graph] '(n / a :e m<x>)'", "Write (m<…>)."),
    ("S! -> a [graph] '(n / a'", "a bracket is not closed"),
    ("S! -> a [graph] '(n / a) b'", "nothing after the graph's last bracket"),
    ("S! -> a [graph] '(n / a :e(m / b))'", "runs up to the next space"),
    ("S! -> a [graph] '(n<x> :e (m<x>))'", "is on two nodes"),
    ("S! -> a [graph] '(n / a :e (n / b))'", "has two labels"),
    ("S! -> a(S) [graph] merge(?1)", "takes two graphs"),
    ("S! -> a(S) [graph] forget(?1)", "is no graph operation"),
    ("S! -> a(S) [graph] r_a_b_c(?1)", "wrong number of sources"),
    ("S! -> a [tree] " + "f(" * (MAX_NESTING + 1), f"more than {MAX_NESTING} deep"),
]


def refusal(text):
    with pytest.raises(InputError) as caught:
        read_grammar(text)
    return caught.value


@pytest.mark.parametrize("kind", SAVED)
def test_a_grammar_as_people_save_it_gives_the_same_result(kind):
    grammar = read_grammar(grammar_text(io.BytesIO(SAVED[kind].encode())))
    assert [(str(each.tree), float(each.weight)) for each in parse(grammar, INPUTS).analyses] == [
        ("subject(sleeps,zoe)", 0.125)
    ]
    assert (grammar.rules[1].line, grammar.notices) == (11 if "block" in kind else 10, ())


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 10), ("mac-roman", 10)])
def test_another_encoding_is_refused_with_its_line(encoding, line):
    with pytest.raises(InputError, match=f"line {line}, column 13: .*save the file as UTF-8"):
        grammar_text(io.BytesIO(CLEAN.partition("\n")[2].encode(encoding)))


@pytest.mark.parametrize("text", ["", "S! -> a", "{\\rtf1\\ansi " + CLEAN, f"```\n{CLEAN}```", "1\towls\towl\tNOUN"])
def test_what_is_no_grammar_is_told_how_one_begins(text):
    assert "begins with a line such as “interpretation string:" in refusal(text).message


@pytest.mark.parametrize(("rules", "cause"), FAULTS, ids=[rules[:40] for rules, _ in FAULTS])
def test_a_fault_is_named_with_its_line(rules, cause):
    error = refusal(text_of("\n" + rules))
    assert (error.line, error.column > 0) == (3, True)
    assert cause in error.message


@pytest.mark.parametrize(("name", "line"), [("extra_bracket", 6), ("bad_graph_constant", 10)])
def test_the_bad_sample_files_are_refused_with_their_lines(name, line):
    assert refusal((DATA / "inputs" / f"{name}.irtg").read_text(encoding="utf-8")).line == line


def marked(rules):
    """The grammar without the sign ‸, and the line and the column before which that stands."""
    text = text_of(rules)
    before = text[: text.index("‸")]
    return text.replace("‸", ""), (before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("S! -> a [string] *(a,b)‸)", "closes no bracket"),
        ("S! -> a [string] *(a,b‸\nS -> b", "a bracket is not closed"),
        ("S! -> a [string] *(a,\n\t caf‸é)", "cannot stand outside quotes"),
        ("/* one\ntwo */ S! -> a [‸0,5]", "no comma"),
        ("S! -> a [graph] '(n / a :e ‸m<x>)'", "needs its own brackets"),
        ("S! -> a [graph] '(n / a\n :e (m / b)\n :f ‸k<x>)'", "needs its own brackets"),
        ('S! -> a [string] ‸"a\n\nS -> b [string] "."', "is never closed"),
        ('S! -> a\n[string] ‸"a\n[graph] "(n / a)"', "is never closed"),
        ('S! -> a [string] ‸"a [graph] "(n / a)"', "is never closed"),
        ('S! -> a [string] *(‸"a, "b")', "is never closed"),
        ('S! -> a [graph] merge(‸"(n<x> / a),\n  "(n<x> :e m)")', "is never closed"),
        ("S! -> a [string] don‸'t\nS -> b [string] isn't", "is never closed"),
        ("S! -> a [features] '[a: b ‸c: d]'", "expected a comma or “]”"),
        ("S! -> a [features] '[a: b, ‸a: c]'", "stands twice"),
        ("S! -> a [features] '[a: #1 b, c: ‸#1 d]'", "is given a value twice"),
        ("S! -> a(S) [features] ‸embed(?1)", "is no operation on feature structures"),
        ("S! -> a(S) [set] ‸project_0(?1)", "is no operation on sets"),
        ("S! -> a(S) [set] ‸intersect_2(?1)", "takes two sets"),
        ('S! -> a [set] owl // model: {"owl": ["a"] ‸"bat": []}', "the model is not JSON"),
        ('S! -> a [set] owl /* {"owl": ["a"],\n  ‸"bat": "b"} */', "“bat” needs a list"),
        ("S! -> a [tagtree] ‸@(a)", "takes two trees"),
    ],
)
def test_a_fault_has_the_column_where_it_is(rules, cause):
    text, place = marked(rules)
    error = refusal(text)
    assert ((error.line, error.column), cause in error.message) == (place, True), error


END = "\nS -> end [string] a"


@pytest.mark.parametrize(
    ("rules", "notice"),
    [
        ("S! -> a [0.5] [string] a\n ‸S -> a [0.2]", "this repeats the rule on line 2"),
        ("‸S! -> a(NP) [string] ?1", "the rule a asks for NP, but no rule builds that state"),
        ("‸S! -> a", "the rule a has no term in [string]"),
        ("‸S -> a [string] a", "the grammar has no start state"),
        ("‸S! -> a(S) [string] *(?1,?1)" + END, "the rule a uses a variable twice"),
        ("‸S! -> a(S) [string] conc(?1)" + END, "the rule a gives arguments to the word conc"),
        ("feature ‸f: de.up.ling.irtg.maxent.RuleNameFeature(a)\nS! -> a [string] a", "the feature “f” has no"),
        ("S! -> a(A) [string] ?1\n‸A -> b(B) [string] ?1\nB -> c(A) [string] ?1", "the rule b leads back to A, which"),
        ("S! -> a [tag] *CONC11*(c, ‸*WRAP21*(a, b))", "the rule a never has a value in [tag]: the first argument"),
        ("S! -> a(A) [tag] ‸*WRAP21*(?1, b)\nA -> b [tag] a", "the rule a never has a value in [tag]"),
        ("S! -> a(A) [graph] f_x(‸r_x_y(?1))\nA -> b [graph] '(n<root>)'", "the rule a never has a value in [graph]"),
        ("S! -> a [features] ‸unify('[a: b]', '[a: c]')", "the rule a never has a value in [features]: a cannot be"),
        (
            'S! -> a [set] union(owl, ‸bat) // {"owl": ["o"]}',
            "the rule a uses the predicate bat, which the model lacks",
        ),
    ],
)
def test_what_loads_but_has_no_effect_gets_a_notice_at_its_place(rules, notice):
    text, place = marked(rules)
    (found,) = read_grammar(text).notices
    assert ((found.line, found.column), found.message[: len(notice)]) == (place, notice)


def test_an_operation_that_has_a_value_for_some_children_gets_no_notice():
    rules = "S! -> a(A) [tag] *WRAP21*(?1, b)\nA -> b [tag] a\nA -> c(B) [tag] ?1\nB -> d [tag] *EE*"
    assert grammar_of(rules).notices == ()


def test_sets_without_a_model_are_told_where_it_goes():
    assert "// model: {" in grammar_of("S! -> a [set] owl").notices[0].message


def test_a_file_past_the_limit_is_refused_unread():
    with pytest.raises(InputError, match="larger than the limit of 5 MB"):
        grammar_text(io.BytesIO(gzip.compress(b"S -> a\n" * 3_000_000, 1)))


def test_new_weights_leave_the_rest_of_the_text_alone():
    text = with_weights(CLEAN, [Decimal(1), Decimal("0.123456"), Decimal("1e-20")], 3)
    assert text == CLEAN.replace("[0.5]", "[1]").replace("2.5e-1", "0.123").replace("-> sleeps", "-> sleeps [1e-20]")


def test_only_the_first_line_suggests_an_input():
    assert suggested_inputs("// ud: (a / b)\r\n// string: b\n") == {"ud": "(a / b)"}
    assert suggested_inputs(CLEAN) == {}


@given(seed=st.integers())
def test_grammars_and_graphs_read_back_as_they_were_written(seed):
    grammar, values, _ = random_problem(seed, ["tag", "set", "graph"])
    assert read_grammar(write_grammar(grammar)) == grammar
    assert same_value(read_graph(write_graph(values["graph"])), values["graph"])


@st.composite
def mutations(draw):
    pieces = re.findall(r"\w+|.", CLEAN.replace("// ", "/* ").replace("grammar", "*/").replace("words", "*/"), re.S)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(pieces)))
        strange = st.sampled_from([*"()[]'\",:!?<>/\\-.0\n\0é", "?9", "->", "feature", "1e999", "*E*", "merge", "f_"])
        pieces[start : start + draw(st.integers(0, 3))] = draw(st.lists(strange | st.sampled_from(pieces), max_size=2))
    return "".join(pieces)


@settings(max_examples=800)
@given(text=mutations())
def test_a_mutated_grammar_is_refused_with_a_line_or_loses_no_rule(text):
    try:
        grammar = read_grammar(text)
    except InputError as error:
        assert 1 <= error.column <= len(text.split("\n")[error.line - 1]) + 1
        return
    code = re.sub(r"""/\*.*?\*/|//[^\n]*|'[^']*'|"[^"]*\"""", " ", text, flags=re.S)
    repeats = sum("repeats" in notice.message for notice in grammar.notices)
    assert len(grammar.rules) + repeats >= len(re.findall(r"\s->", code))
    assert read_grammar(write_grammar(grammar)) == grammar
    assert all(notice.line and notice.column for notice in grammar.notices)
    for name, value in INPUTS.items():
        with suppress(OrdinoError):
            parse(grammar, {name: value}).to_json()
