"""Reading .irtg text: what people type and save, what goes wrong, and mutations."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError, OrdinoError
from engine.irtg.limits import MAX_NESTING
from engine.irtg.parsing import parse
from engine.irtg.reader import decode_grammar, read_grammar, suggested_inputs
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
    grammar = read_grammar(decode_grammar(SAVED[kind].encode()))
    assert [(str(each.tree), float(each.weight)) for each in parse(grammar, INPUTS).analyses] == [
        ("subject(sleeps,zoe)", 0.125)
    ]
    assert (grammar.rules[1].line, grammar.notices) == (11 if "block" in kind else 10, ())


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("cp1252", 10), ("mac-roman", 10)])
def test_another_encoding_is_refused_with_its_line(encoding, line):
    with pytest.raises(InputError, match=f"line {line}: .*Save the file as UTF-8"):
        decode_grammar(CLEAN.partition("\n")[2].encode(encoding))


@pytest.mark.parametrize("text", ["", "S! -> a", "{\\rtf1\\ansi " + CLEAN, f"```\n{CLEAN}```", "1\towls\towl\tNOUN"])
def test_what_is_no_grammar_is_told_how_one_begins(text):
    assert "begins with a line such as “interpretation string:" in refusal(text).message


@pytest.mark.parametrize(("rules", "cause"), FAULTS, ids=[rules[:40] for rules, _ in FAULTS])
def test_a_fault_is_named_with_its_line(rules, cause):
    error = refusal(text_of("\n" + rules))
    assert error.line == 3
    assert cause in error.message


def test_a_fault_inside_a_graph_of_several_lines_has_its_own_line():
    assert refusal(text_of("S! -> a [graph] '(n / a\n:e (m / b)\n:f k<x>)'")).line == 4


@pytest.mark.parametrize(("name", "line"), [("extra_bracket", 6), ("bad_graph_constant", 10)])
def test_the_bad_sample_files_are_refused_with_their_lines(name, line):
    assert refusal((DATA / "inputs" / f"{name}.irtg").read_text(encoding="utf-8")).line == line


@pytest.mark.parametrize(
    ("rules", "notice"),
    [
        ("S! -> a [0.5] [string] a\nS -> a [0.2]", "line 3: this repeats the rule on line 2"),
        ("S! -> a(NP) [string] ?1", "line 2: the rule a asks for NP, but no rule builds that state"),
        ("S! -> a", "line 2: the rule a has no term in [string]"),
        ("S! -> a(S) [string] *(?1,?1)", "line 2: the rule a uses a variable twice"),
        ("S! -> a(S) [string] conc(?1)", "line 2: the rule a gives arguments to the word conc"),
        ("feature f: de.up.ling.irtg.maxent.RuleNameFeature(a)\nS! -> a [string] a", "line 2: the feature “f” has no"),
    ],
)
def test_what_loads_but_has_no_effect_gets_a_notice(rules, notice):
    (found,) = grammar_of(rules).notices
    assert str(found).startswith(notice)


def test_only_the_first_line_suggests_an_input():
    assert suggested_inputs("// ud: (a / b)\r\n// string: b\n") == {"ud": "(a / b)"}
    assert suggested_inputs(CLEAN) == {}


@given(seed=st.integers())
def test_grammars_and_graphs_read_back_as_they_were_written(seed):
    grammar, values, _ = random_problem(seed, ["tag", "tree", "graph"])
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
        assert 1 <= error.line <= text.count("\n") + 1
        return
    code = re.sub(r"""/\*.*?\*/|//[^\n]*|'[^']*'|"[^"]*\"""", " ", text, flags=re.S)
    repeats = sum("repeats" in notice.message for notice in grammar.notices)
    assert len(grammar.rules) + repeats >= len(re.findall(r"\s->", code))
    assert read_grammar(write_grammar(grammar)) == grammar
    for name, value in INPUTS.items():
        with suppress(OrdinoError):
            parse(grammar, {name: value}).to_json()
