"""`study`, `audit` and `sketch` on the command line."""

import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.explanation.samples import toy_model
from tests.study import language

SHIFT = ("--first", "obj", "--second", "obl:*")


def refitted(table, predictors):
    """Logistic regression by Newton's method, from the CSV alone."""
    rows = list(csv.DictReader(io.StringIO(table)))
    design = np.array([[1, *(float(row[name]) for name in predictors)] for row in rows])
    outcome, estimates = np.array([int(row["first_precedes"]) for row in rows]), np.zeros(design.shape[1])
    for _ in range(30):
        fitted = 1 / (1 + np.exp(-design @ estimates))
        estimates += np.linalg.solve(design.T * fitted * (1 - fitted) @ design, design.T @ (outcome - fitted))
    return estimates[1:].tolist()


def studied(ordino, *arguments):
    found = json.loads(ordino("study", *arguments, "--format", "json").out)
    effects = {each["predictor"]: each for each in found["effects"]}
    table = ordino("study", *arguments, "--format", "csv").out
    assert refitted(table, effects) == pytest.approx([each["estimate"] for each in effects.values()], abs=1e-5)
    return found, effects


def test_the_csv_gives_the_same_estimates_to_another_program(ordino, invented_file):
    found, effects = studied(ordino, invented_file, *SHIFT)
    assert (len(found["tokens"]), found["tokens"][0]["sent_id"]) == (150, "s1")
    assert effects["first_length"]["high"] < 0


def test_english_particles_follow_pronouns_and_precede_long_objects(ordino, shared):
    arguments = shared / "treebanks/en/train.conllu.gz", "--first", "obj", "--second", "compound:prt", "--side", "any"
    found, effects = studied(ordino, *arguments)
    assert len(found["tokens"]) == 370
    assert effects["first_length"]["high"] < 0 < effects["first_pronoun"]["low"]
    assert np.mean([(each["probability"] > 0.5) == each["first_precedes"] for each in found["tokens"]]) > 0.8


def test_treebanks_stand_side_by_side_and_a_folder_is_one(ordino, invented_file, tmp_path):
    (folder := tmp_path / "a_&_b").mkdir()
    for seed in (1, 2):
        (folder / f"{seed}.conllu").write_text(language.text(40, seed))
    toy_model().save(tmp_path / "toy.ordino")
    arguments = "study", invented_file, folder, *SHIFT, "--model", tmp_path / "toy.ordino"
    found = json.loads(ordino(*arguments, "--format", "json", "--plot", tmp_path / "plot.svg").out)
    assert [each["tokens"] for each in found["treebanks"]] == [150, 80]
    assert all(0 < each["probability"] < 1 for each in found["tokens"])
    assert len(ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}circle")) == len(found["effects"])
    assert r"\_\&\_" in ordino(*arguments, "--format", "latex").out.replace(r"\penalty9999{}", "")


def test_a_private_treebank_leaves_nothing_in_the_cache(ordino, invented_file, tmp_path):
    assert "obj precedes obl in" in ordino("study", invented_file, *SHIFT).out
    assert not list(tmp_path.glob("cache/**/*.npz"))


@pytest.mark.parametrize("form", ["text", "csv", "json", "latex"])
def test_a_study_without_tokens_says_why(ordino, invented_file, form):
    run = ordino("study", invented_file, "--first", "objj", "--second", "head", "--format", form)
    assert (run.status, "did you mean obj?" in run.out + run.err) == (0, True)


@pytest.mark.parametrize("command", [("study", *SHIFT), ("audit",), ("sketch",)], ids=lambda each: each[0])
def test_a_refused_sentence_is_reported_and_the_others_count(ordino, tmp_path, command):
    (path := tmp_path / "t.conllu").write_text(language.conllu("a/X/7/dep") + language.text(30))
    run = ordino(*command, path)
    assert (run.status, "line 1: HEAD 7" in run.err, bool(run.out)) == (1, True, True)
    path.write_text("1\t_\tsleep\tVERB\t_\t_\t0\troot\t_\t_\n")
    run = ordino(*command, path)
    assert (run.status, "no sentence has its word order" in run.err) == (2, True)


def test_an_audit_names_the_file_and_the_line_in_every_format(ordino, invented_file, tmp_path):
    (path := tmp_path / "new.conllu").write_text("# sent_id = =x\n" + language.conllu("d/DET/2/obj bor/NOUN/0/root"))
    arguments = "audit", invented_file, path, "-k", 1
    [found] = json.loads(ordino(*arguments, "--format", "json").out)["findings"]
    assert [found[key] for key in ("sent_id", "word", "line", "suggestion")] == ["=x", 1, 2, "Change obj to det."]
    assert len(found["comparable"]) == 3
    assert ordino(*arguments).out.startswith(f"{path}:2: relation")
    [row] = csv.DictReader(io.StringIO(ordino(*arguments, "--format", "csv").out))
    assert (row["file"], row["line"], row["sent_id"]) == (str(path), "2", "'=x")


def test_a_sketch_has_its_counts_in_both_formats(ordino, invented_file):
    found = json.loads(ordino("sketch", invented_file, "--format", "json").out)
    assert (found["basic_order"], found["orders"][1]["before"], found["orders"][1]["after"]) == ("SOV", 150, 0)
    assert "The object always comes before the verb: 150 of 150 (100%)." in ordino("sketch", invented_file).out
