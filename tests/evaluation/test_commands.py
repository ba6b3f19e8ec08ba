"""`score`, `scramble` and `evaluate`, and the sample files on the command line."""

import gzip
import json
from pathlib import Path

import pytest

from engine import read
from engine.cli import main
from engine.ud.scrambling import scramble
from tests.conftest import ROOT
from tests.ud.samples import CLEAN, EXPECTED, FAULTS, INPUTS, RICH, only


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


@pytest.mark.parametrize("form", ["sr19", "tokens", "conllu", "json", "text"])
def test_evaluate_equals_realize_and_score(ordino, form):
    gold = (INPUTS / "cycle.conllu").read_text(encoding="utf-8") + RICH + CLEAN
    ordino("realize", "gold", "--model=en", "--format", form, "-o", "out", gold=gold)
    scored, evaluated = (
        ordino("score", "out", "gold", "--format=json"),
        ordino("evaluate", "gold", "--model=en", "--format=json"),
    )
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


def bleu(run):
    return json.loads(run[1])["bleu"]


@pytest.mark.parametrize(
    ("output", "reference"),
    [("swapped.sr19", "reference.conllu"), ("as_realized.txt", "reference.conllu"), ("chinese.txt", "chinese.conllu")],
)
def test_a_perfect_output_scores_100(ordino, output, reference):
    run = ordino("score", FAULTS / "scores" / output, FAULTS / "scores" / reference, "--format=json")
    assert (run[0], bleu(run)) == (0, 100)


@pytest.mark.parametrize("form", ["json", "conllu", "tokens"])
def test_a_scrambled_reference_gives_the_score_of_evaluate_or_a_refusal(ordino, form):
    ordino("scramble", ROOT / "sample_data/examples/es.conllu", "--keep-reference", "-o", "gold")
    Path("gold").write_text(Path("gold").read_text("utf-8") + scramble(only(RICH), keep_reference=True), "utf-8")
    ordino("realize", "gold", "--format", form, "-o", "out")
    run = ordino("score", "out", "gold", "--format=json")
    if form == "tokens":
        assert (run[0], "seems to have contractions" in run[2]) == (2, True)
    else:
        assert bleu(run) == bleu(ordino("evaluate", "gold", "--format=json"))


@pytest.mark.parametrize("scrambled", [False, True])
def test_ids_that_are_numbers_in_another_order_are_not_taken_for_places(ordino, scrambled):
    gold = CLEAN.replace("s1", "2").replace("s2", "1")
    ordino("scramble", "gold", "-o", "shuffled", gold=gold)
    ordino("realize", "shuffled" if scrambled else "gold", "--format=sr19", "-o", "out")
    assert json.loads(ordino("score", "out", "gold", "--format=json")[1])["dist"] == 100


def test_an_empty_line_is_a_refused_sentence_unless_it_only_ends_the_file(ordino):
    assert ordino("score", "out", "gold", out="A café .\nMira laughed .\n\n\n", gold=CLEAN)[0] == 0
    status, output, errors = ordino("score", "out", "gold", "--format=json", out="\nMira laughed .\n")
    assert (status, json.loads(output)["sentences"], "sentence 1 counts as empty" in errors) == (1, 2, True)


@pytest.mark.parametrize(("out", "gold"), [("Mira laughed .", "Mira laughed."), ("水獭画水壶。", "水獭画水壶。")])
def test_a_reference_in_running_text_is_refused(ordino, out, gold):
    status, _, errors = ordino("score", "out", "gold", out=out, gold=gold)
    assert (status, "the reference is running text" in errors) == (2, True)


@pytest.mark.parametrize(
    ("line", "limit"), [("word " * 20, "50 MB"), ("word " * 4, "1,000,000")], ids=["bytes", "tokens"]
)
def test_score_refuses_a_file_past_its_limits(ordino, line, limit):
    Path("big.gz").write_bytes(gzip.compress(f"{line}\n".encode() * 600_000, 1))
    status, _, errors = ordino("score", "big.gz", "gold", gold=CLEAN)
    assert (status, f"the limit of {limit}" in errors) == (2, True)


def test_a_scramble_gives_the_same_sentences_in_the_same_places(ordino):
    gold = (INPUTS / "cycle.conllu").read_text(encoding="utf-8") + RICH
    assert ordino("scramble", "gold", "--seed", 7, "-o", "shuffled", gold=gold)[0] == 1
    assert ordino("realize", "shuffled")[1].splitlines()[1:] == ordino("realize", "gold")[1].splitlines()[1:]


def test_a_scramble_without_hints_still_shows_its_layout(ordino):
    ordino("scramble", INPUTS / "repeated_words.conllu", "-o", "shuffled")
    assert read("shuffled").layout == "sr19"


def test_forms_are_not_inflected_again_after_a_scramble(ordino):
    ordino("scramble", FAULTS / "forms_only.conllu", "-o", "shuffled")
    assert ordino("realize", "shuffled")[1] == "The otters slept.\n"
