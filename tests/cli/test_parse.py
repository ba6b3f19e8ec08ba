import io
import json
import re
from pathlib import Path

import pytest

from tests.irtg.grammars import DATA, text_of

CLEAN = DATA / "inputs" / "clean.irtg"
SENTENCES = DATA / "inputs" / "markup_forms.conllu"


@pytest.fixture
def grammar(tmp_path):
    def save(rules):
        (tmp_path / "grammar.irtg").write_text(text_of(rules), encoding="utf-8")
        return tmp_path / "grammar.irtg"

    return save


def test_text_lists_each_derivation_with_its_values(ordino):
    assert ordino("parse", CLEAN, "--input", "string=Mira laughed").out.splitlines() == [
        "1 derivation, inside weight 1",
        "",
        "1. [1] attach(laugh,mira)",
        "   string: Mira laughed",
        "   ud: (n1<root> / laugh :nsubj (n2 / Mira))",
    ]


def test_k_cuts_the_list_and_not_the_count(ordino, grammar):
    path = grammar("S! -> pair(S,S) [0.5] [string] *(?1,?2)\nS -> a [string] a")
    result = json.loads(ordino("parse", path, "--input", "string=a a a a", "-k", 2, "--format", "json").out)
    assert (len(result["derivations"]), result["count"], result["inside"], result["infinite"]) == (2, 5, 0.625, False)


def test_no_parse_is_a_result(ordino):
    run = ordino("parse", CLEAN, "--input", "string=Mira wept", "--format", "json")
    result = json.loads(run.out)
    assert (run.status, result["derivations"], result["reason"]) == (0, [], "No rule covers the word “wept”.")


def test_a_grammar_may_come_from_standard_input(ordino, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.read_bytes())))
    assert "attach(laugh,mira)" in ordino("parse", "-", "--input", "string=Mira laughed").out


def test_an_input_is_utf_8_in_any_locale(ordino, grammar):
    as_an_ascii_locale_gives_it = "string=Zoë=".encode().decode("ascii", "surrogateescape")
    assert (
        "1 derivation"
        in ordino("parse", grammar("S! -> a [string] 'Zoë='"), "--input", as_an_ascii_locale_gives_it).out
    )


def test_notices_go_to_standard_error(ordino, grammar):
    run = ordino("parse", grammar("S! -> a [string] a\nS -> b(NP) [string] ?1"), "--input", "string=a")
    assert (run.status, "NP" in run.out) == (0, False)
    assert "line 3, column 1: the rule b asks for NP" in run.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([DATA / "inputs" / "extra_bracket.irtg", "--input", "string=a"], "line 6, column 69: this “)” closes"),
        ([Path("absent.irtg"), "--input", "string=a"], "absent.irtg: cannot be read: No such file"),
        ([CLEAN, "--input", "Mira laughed"], "is not NAME=TEXT"),
        ([CLEAN, "--input", "string=a", "--input", "string=b"], "two inputs for the interpretation string"),
        ([CLEAN, "--input", "text=a"], "it has string, ud"),
        ([CLEAN, "--input", "ud=(l / laugh"], "a bracket is not closed"),
        ([CLEAN, "--input", "string=a", "--backend", "alto"], "github.com/coli-saar/alto/releases"),
    ],
)
def test_what_cannot_be_done_has_status_2_and_a_cause(ordino, monkeypatch, arguments, cause):
    monkeypatch.delenv("ALTO_JAR", raising=False)
    run = ordino("parse", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_tree_too_deep_for_json_is_refused(ordino, grammar):
    path = grammar("S! -> more(S) [string] *(a,?1)\nS -> end [string] b")
    run = ordino("parse", path, "--input", "string=" + "a " * 900 + "b", "--format", "json")
    assert (run.status, "Use --format text" in run.err) == (2, True)


@pytest.mark.parametrize("order", ["irtg", "ngram", "maxent"])
def test_the_output_of_ordino_grammar_parses_to_the_realizers_weight(ordino, tmp_path, order):
    options = SENTENCES, "--model", "en-2019", "--order", order
    text = ordino("grammar", *options).out
    (tmp_path / "sentence.irtg").write_text(text, encoding="utf-8")
    graph = re.match("// ud: (.*)", text)[1]
    parsed = json.loads(ordino("parse", tmp_path / "sentence.irtg", "--input", f"ud={graph}", "--format", "json").out)
    realized = json.loads(ordino("realize", *options, "--inflect", "none", "--format", "json").out)
    assert parsed["derivations"][0]["log_weight"] == pytest.approx(realized["derivations"][0]["log_weight"], abs=1e-9)
