"""`ordino realize`, `grammar` and `models`, and what all commands share."""

import gzip
import json
import subprocess
import sys

import conllu
import pytest

from tests.ordering.toy import treebank_text

SLEEPS = (
    "1\t_\tsleep\tVERB\tVBZ\tMood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin\t0\troot\t_\t_\n"
    "2\t_\t.\tPUNCT\t.\t_\t1\tpunct\t_\t_\n"
    "3\t_\tJohn\tPROPN\tNNP\tNumber=Sing\t1\tnsubj\t_\t_\n\n"
)
BROKEN = "1\t_\tgo\tVERB\t_\t_\t7\troot\t_\t_\n\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (path := tmp_path / "trees.conllu").write_text(text, encoding="utf-8")
        return path

    return write


def in_a_process(*arguments, code="", **options):
    script = f"import sys; from engine.cli import main; status = main(); {code or 'pass'}; sys.exit(status)"
    return subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, **options)


@pytest.mark.parametrize(
    ("name", "want"),
    [
        ("text", "John sleeps.\n\nJohn sleeps.\n"),
        ("tokens", "John sleeps .\n\nJohn sleeps .\n"),
        (
            "sr19",
            "#sent_id = 1\n#text = John sleeps .\n\n#sent_id = 2\n#text =\n\n#sent_id = 3\n#text = John sleeps .\n\n",
        ),
    ],
    ids=lambda value: value[:6],
)
def test_a_refused_sentence_keeps_its_place(ordino, file, name, want):
    run = ordino("realize", file(SLEEPS + BROKEN + SLEEPS), "--format", name)
    assert (run.status, run.out.replace("= \n", "=\n")) == (1, want)
    assert "line 5: HEAD 7" in run.err


def test_json(ordino, file):
    good, bad = map(json.loads, ordino("realize", file(SLEEPS + BROKEN), "--format", "json", "-k", 3).out.splitlines())
    assert (good["order"], good["tokens"], len(good["derivations"])) == ([3, 1, 2], ["John", "sleeps", "."], 3)
    assert (bad.keys(), bad["error"]["line"]) == (good.keys(), 5)


def test_conllu(ordino, file, tmp_path):
    run = ordino("realize", file(SLEEPS), "--format", "conllu", "-o", tmp_path / "out")
    [sentence] = conllu.parse((tmp_path / "out").read_text(encoding="utf-8"))
    assert (run.status, run.out) == (0, "")
    assert [(word["form"], word["head"]) for word in sentence] == [("John", 2), ("sleeps", 0), (".", 2)]


def test_no_inflection(ordino, file):
    assert ordino("realize", file(SLEEPS), "--inflect", "none", "--format", "tokens").out == "John sleep .\n"


def test_gzip_and_standard_input_need_neither_torch_nor_streamlit():
    check = "assert not {'torch', 'streamlit', 'jpype', 'pyvis'} & set(sys.modules)"
    run = in_a_process("realize", "-", code=check, input=gzip.compress(SLEEPS.encode()))
    assert (run.returncode, run.stdout.strip()) == (0, b"John sleeps.")


def test_two_jobs_give_the_same_output(ordino, file):
    path = file(treebank_text(150) + BROKEN + treebank_text(100, seed=1))
    run = in_a_process("realize", path, "--jobs", 2, "--format", "json", encoding="utf-8")
    assert (run.returncode, run.stdout) == ordino("realize", path, "--format", "json")[:2]
    assert run.stdout.count("\n") == 251


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        ("", ["realize"], "holds no sentence"),
        (BROKEN, ["realize"], "line 1"),
        (SLEEPS, ["realize", "--model", "xx"], "The bundled models are"),
        (SLEEPS, ["realize", "-k", "0"], "from 1 to 1,000"),
        (SLEEPS, ["realize", "-o", "no/such/folder"], "no/such/folder"),
        (SLEEPS, ["grammar", "--sentence", "2"], "the last is 1"),
    ],
    ids=lambda value: "",
)
def test_when_nothing_can_be_done(ordino, file, text, arguments, cause):
    run = ordino(*arguments, file(text))
    assert (run.status, cause in run.err) == (2, True)


def test_the_input_is_never_overwritten(ordino, file):
    path = file(SLEEPS)
    assert (ordino("realize", path, "-o", path).status, path.read_text(encoding="utf-8")) == (2, SLEEPS)


def test_the_wrong_language_is_pointed_out(ordino):
    assert "the model ru (Russian)" in ordino("realize", "sample_data/examples/ru.conllu", "--model=en").err


def test_a_grammar_opens_with_its_graph_despite_a_broken_neighbour(ordino, file):
    run = ordino("grammar", file(BROKEN + SLEEPS), "--sentence", 2)
    assert (run.status, run.out[:8], "interpretation string" in run.out) == (0, "// ud: (", True)


def test_models_lists_cards(ordino):
    assert len(json.loads(ordino("models", "--format", "json").out)) == 13
    assert "LGPL-LR" in ordino("models", "--model", "fr").out
