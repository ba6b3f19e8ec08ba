"""The work behind the Batch page."""

from pathlib import Path

from engine import Settings, load_model
from engine.jobs.batch import Scored, run_batch
from engine.jobs.uploads import FileReport, Upload
from tests.annotation.toy import toy_model
from tests.ud.samples import conllu

GREEK = conllu("1 _ ο DET _ _ 2 det _ _", "2 _ γάτα NOUN _ _ 3 nsubj _ _", "3 _ κοιμάμαι VERB _ _ 0 root _ _")
UPLOADS = [
    *(Upload(name, Path(f"sample_data/examples/{name}.conllu").read_bytes()) for name in ("id", "ar")),
    Upload("el", GREEK.encode()),
]


def messages(kinds, model):
    sent = []
    run_batch(sent.append, UPLOADS, model, Settings(inflect="none"), None)
    return [[each for each in sent if isinstance(each, kind)] for kind in kinds]


def test_each_file_gets_the_model_that_fits_it():
    reports, rows, scores = messages((FileReport, list, Scored), None)
    assert [report.model for report in reports] == ["id", "ar", ""]
    assert "no model fits" in str(reports[2].error)
    assert {(each.file, each.model) for some in rows for each in some} == {("id", "id"), ("ar", "ar")}
    assert [each.evaluation.sentences for each in scores] == [sum(map(len, rows))] * 3


def test_a_named_model_is_used_for_every_file():
    [rows] = messages([list], load_model("id"))
    assert {(each.file, each.model) for some in rows for each in some} == {("id", "id"), ("ar", "id"), ("el", "id")}


def test_a_txt_file_is_parsed_unless_it_holds_conllu():
    uploads = [Upload("notes.txt", b"The cat picks up it. The owls lift it up."), Upload("trees.txt", GREEK.encode())]
    sent = []
    run_batch(sent.append, uploads, toy_model(), Settings(), None)
    assert [report.layout for report in sent if isinstance(report, FileReport)] == [None, "typed"]
    assert [each.text for each in next(some for some in sent if isinstance(some, list))] == [
        "The cat picks it up.",
        "The owls lift it up.",
    ]
