"""`ordino annotate`, `--text` and `ordino judge`."""

import csv
import io
import json

import pytest

from engine.cli import main
from tests.annotation.toy import toy_model, treebank_text

LIST = """item;a;b;rating_a;rating_b
=1;The cats lift it up.;*The cats lifts it up.;6,5;2
2;The cat lifts up it.;The cat lifts it up.;2;6
3;The cat lifts it up.;;1;1
4;The owl pulls up the hen.;The owl pulls the hen up.;6;5
5;This owl turns it up.;These owl turns it up.;1;7
"""


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    toy_model().save("toy.ordino")
    (tmp_path / "list.csv").write_text(LIST)

    def command(*arguments):
        status = main([*arguments, "--model", "toy.ordino"])
        return status, *capsys.readouterr()

    return command


def test_a_file_of_text_becomes_trees_that_realize_reads(run, tmp_path):
    (tmp_path / "in.txt").write_bytes("The cat picks\r\nit up. The owls lift ath hen.\r\n".encode("utf-16"))
    assert run("annotate", "in.txt", "-o", "out.conllu")[0] == 0
    assert run("realize", "out.conllu")[1] == "The cat picks it up.\nThe owls lift ath hen.\n"


def test_a_bad_line_keeps_its_place(run, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"The cat picks it up\ncaf\xe9\nThe owl lifts it up\n")
    status, out, err = run("annotate", "in.txt", "--lines")
    assert (status, out.count("# sent_id")) == (1, 3)
    assert "in.txt: line 2: byte 0xE9 is not UTF-8" in err


@pytest.mark.parametrize(("content", "message"), [(" \n", "there is no text"), (treebank_text(1), "CoNLL-U already")])
def test_what_is_no_text_writes_no_file(run, tmp_path, content, message):
    (tmp_path / "in.txt").write_text(content)
    status, _, err = run("annotate", "in.txt", "-o", "out.conllu")
    assert (status, message in err, (tmp_path / "out.conllu").exists()) == (2, True, False)


def test_text_stands_in_for_a_file(run):
    assert run("realize", "--text", "(1) *The cats picks up it.")[1] == "The cats pick it up.\n"
    found = json.loads(
        run("explain", "--text", "The cat picks it up.", "--versus", "The cat picks up it.", "--format", "json")[1]
    )
    assert (found["rival"]["order"], found["log_odds"] > 0) == ([1, 2, 3, 5, 4, 6], True)
    assert "interpretation" in run("grammar", "--text", "The cat picks it up.")[1]


def test_plain_text_given_as_trees_gets_a_pointer(run, tmp_path):
    (tmp_path / "in.txt").write_text("The cat picks it up.\n")
    assert "ordino annotate" in run("realize", "in.txt")[2]


def test_each_row_of_a_list_gets_its_odds_and_keeps_its_columns(run):
    status, out, err = run("judge", "list.csv", "--format", "json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert [row["log_odds"] and row["log_odds"] > 0 for row in rows] == [True, False, None, True, True]
    assert rows[0]["columns"] == {"item": "=1", "rating_a": "6,5", "rating_b": "2"}
    assert (rows[0]["terms"][0]["factor"], rows[0]["terms"][0]["words"]) == ("agreement", [3, 2])
    assert status == 1
    assert "list.csv: line 4: the cell of sentence b is empty" in err


def test_ratings_give_a_correlation_and_the_worst_disagreement(run):
    out = run("judge", "list.csv")[1]
    assert "over 4 pairs" in out
    assert "disagree most on:\n  line 6 " in out


def test_csv_runs_no_formula(run):
    first = next(csv.DictReader(io.StringIO(run("judge", "list.csv", "--format", "csv")[1])))
    assert (first["item"], first["better"], first["factor"]) == ("'=1", "a", "agreement")
