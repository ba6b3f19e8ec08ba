"""`score`, `scramble` and `evaluate`, and the sample files on the command line."""

import json

import pytest

from engine.cli import main
from tests.ud.samples import CLEAN, EXPECTED, INPUTS, RICH


@pytest.fixture
def ordino(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder; keywords are files to write there first."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, content in files.items():
            (tmp_path / name).write_text(content, encoding="utf-8")
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_each_sample_file_has_its_outcome(ordino, case):
    status, output, errors = ordino("realize", INPUTS / case["file"], "--format", "json")
    realized = [result for result in map(json.loads, output.splitlines()) if not result["error"]]
    assert [len(result["order"]) for result in realized] == [
        len(words.split("|")) for words in case["words"].split(" || ") if words
    ]
    if case["outcome"] == "error":
        assert status == (1 if realized else 2)
        assert (f"line {case['line']}: " if case["line"] else "") + case["cause"] in errors
    else:
        assert status == 0
    if case["outcome"] == "same":
        assert [result["text"] for result in realized] == ["The otters painted a café.", "Mira laughed."]


@pytest.mark.parametrize("form", ["sr19", "tokens", "conllu"])
def test_evaluate_equals_realize_and_score(ordino, form):
    gold = (INPUTS / "cycle.conllu").read_text(encoding="utf-8") + RICH + CLEAN
    ordino("realize", "gold", "--format", form, "-o", "out", gold=gold)
    scored, evaluated = ordino("score", "out", "gold", "--format=json"), ordino("evaluate", "gold", "--format=json")
    assert scored[0] == evaluated[0] == 1
    for measure in ("bleu", "nist", "dist", "sentences"):
        assert json.loads(scored[1])[measure] == json.loads(evaluated[1])[measure]


def test_evaluate_prints_its_measures_and_signature(ordino):
    _, output, _ = ordino("evaluate", INPUTS / "clean.conllu", "--order", "ngram")
    assert "exact match 100.00%" in " ".join(output.split())
    assert "model:en|order:ngram" in output.splitlines()[-1]


def test_score_names_files_of_different_lengths(ordino):
    status, _, errors = ordino("score", "out", "gold", out="Mira laughed .\n", gold=CLEAN)
    assert status == 2
    assert "out has 1 and gold has 2" in errors


def test_score_passes_over_empty_lines_at_the_end_and_warns_of_running_text(ordino):
    status, output, errors = ordino("score", "out", "gold", out="A café.\nMira laughed.\n\n\n", gold=CLEAN)
    assert (status, output[:4]) == (0, "BLEU")
    assert "seems not to be tokenized" in errors


def test_a_scramble_gives_the_same_sentences_in_the_same_places(ordino):
    gold = (INPUTS / "cycle.conllu").read_text(encoding="utf-8") + RICH
    assert ordino("scramble", "gold", "--seed", 7, "-o", "shuffled", gold=gold)[0] == 1
    assert ordino("realize", "shuffled")[1].splitlines()[1:] == ordino("realize", "gold")[1].splitlines()[1:]


def test_a_scramble_that_does_not_show_its_layout_says_so(ordino):
    assert "--layout sr19" in ordino("scramble", INPUTS / "repeated_words.conllu")[2]
    assert "--layout sr19" not in ordino("scramble", INPUTS / "repeated_words.conllu", "--keep-reference")[2]
