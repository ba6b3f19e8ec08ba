"""`ordino estimate` and `ordino grade`, and `ordino parse` without an input."""

import csv
import json
from math import log
from pathlib import Path

import pytest

from engine.irtg.reader import read_grammar
from engine.teaching.lessons import read_lesson
from tests.irtg.grammars import text_of

LESSON = Path(__file__).parents[2] / "sample_data" / "lesson-template.toml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = read_lesson(LESSON)
    Path("ha.irtg").write_text(text_of("S! -> more(S) [string] *(ha,?1) // laughter\nS -> end [string] ha"))
    Path("corpus.txt").write_text("ha\r\n\r\nha ha\r\nho\r\n", encoding="utf-16", newline="")
    Path("right.irtg").write_text(lesson.solved(lesson.tasks[0]), encoding="utf-16")
    Path("=lazy.irtg").write_text(lesson.grammar)
    Path("broken.irtg").write_text(lesson.grammar + ")")


def test_parse_without_an_input_lists_the_language(ordino):
    result = json.loads(ordino("parse", "ha.irtg", "-k", 2, "--format", "json").out)
    assert ([each["values"]["string"] for each in result["derivations"]], result["infinite"]) == (
        [["ha"], ["ha", "ha"]],
        True,
    )


def test_estimate_gives_the_likelihoods_and_the_grammar(ordino):
    run = ordino("estimate", "ha.irtg", "corpus.txt", "--input", "string", "--iterations", 2, "--format", "json")
    result = json.loads(run.out)
    assert result["log_likelihoods"] == pytest.approx([log(1 / 8), log(4 / 27), log(4 / 27)])
    assert [float(rule.weight) for rule in read_grammar(result["grammar"]).rules] == pytest.approx([1 / 3, 2 / 3])
    assert (run.status, "corpus.txt: line 4: “ho” is left out" in run.err) == (1, True)


def test_estimate_writes_the_same_grammar_to_a_file_or_a_pipe_and_never_over_an_input(ordino):
    command = "estimate", "ha.irtg", "corpus.txt", "--input", "string"
    assert "iteration 20: log-likelihood -1.909543" in ordino(*command, "-o", "out.irtg").out
    assert "// laughter" in ordino(*command).out == Path("out.irtg").read_text()
    assert (ordino(*command, "-o", "ha.irtg").status, "[0.3" in Path("ha.irtg").read_text()) == (2, False)


def test_grade_marks_the_rest_when_an_answer_cannot_be_read(ordino):
    run = ordino("grade", LESSON, "broken.irtg", "absent.irtg", "right.irtg", "=lazy.irtg", "--format", "json")
    broken, absent, right, lazy = map(json.loads, run.out.splitlines())
    assert (run.status, [each["score"] for each in (broken, absent, right, lazy)]) == (1, [0, 0, 1, 0.25])
    assert ("line 8, column 1" in broken["error"], "No such file" in absent["error"], right["error"]) == (
        True,
        True,
        None,
    )
    assert [goal["met"] for goal in lazy["goals"]] == [True, False, False, False]
    assert all("should not be derived" in goal["counterexample"] for goal in lazy["goals"][1:])


def test_grade_as_a_spreadsheet_keeps_a_file_name_from_running(ordino):
    header, right, lazy = csv.reader(
        ordino("grade", LESSON, "right.irtg", "=lazy.irtg", "--format", "csv").out.splitlines()
    )
    assert (header[4], right) == ("“owls hoot” is derived.", ["right.irtg", "1.0", "4", "", *["met"] * 4])
    assert lazy[:2] == ["'=lazy.irtg", "0.25"]


def test_grade_takes_a_bundled_lesson_by_its_key_or_its_file(ordino):
    by_key = ordino("grade", "john-sleeps", "right.irtg")
    assert by_key.out.startswith("right.irtg    0%  0 of 2 goals\n  goal 1: ")
    assert ordino("grade", LESSON.parent / "lessons" / "1-john-sleeps.toml", "right.irtg") == by_key
    assert "The lessons are john-sleeps" in ordino("grade", "jonh", "right.irtg").err
