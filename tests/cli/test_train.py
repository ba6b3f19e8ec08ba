"""`ordino train`"""

import gzip
import re

import pytest

from engine import load_model
from tests.ordering.toy import treebank_text


@pytest.fixture
def files(tmp_path):
    paths = tmp_path / "a.conllu", tmp_path / "b.conllu"
    paths[0].write_text("1\tgo\tgo\tVERB\t_\t_\t7\troot\t_\t_\n\n" + treebank_text(6), encoding="utf-8")
    paths[1].write_text(treebank_text(3, seed=1), encoding="utf-8")
    return paths


def test_several_small_files_with_a_broken_sentence(ordino, files, tmp_path):
    (card := tmp_path / "card.json").write_text('{"language": "Toy"}', encoding="utf-8-sig")
    run = ordino("train", *files, "--card", card, "-o", tmp_path / "exactly.this")
    model = load_model(tmp_path / "exactly.this")
    assert (run.status, "a.conllu: line 1: HEAD 7" in run.err, "Weighting constraints" in run.err) == (1, True, True)
    assert (model.card.language, model.card.files, model.card.sentences) == ("Toy", ("a.conllu", "b.conllu"), 9)
    assert ordino("realize", files[1], "--model", tmp_path / "exactly.this").out.count("\n") == 3


def test_an_interrupted_run_leaves_the_old_model(ordino, files, tmp_path, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("engine.training.model.train_sections", interrupt)
    (old := tmp_path / "model").write_bytes(b"old")
    assert (ordino("train", *files, "-o", old).status, old.read_bytes()) == (130, b"old")


def test_a_place_that_cannot_be_written_is_refused_before_training(ordino, files, tmp_path):
    assert ordino("train", *files, "-o", tmp_path / "no" / "model").err.startswith("ordino: cannot write")


def test_a_card_that_is_not_json_gets_its_line(ordino, files, tmp_path):
    (card := tmp_path / "card").write_text('{\n"language": Toy}', encoding="utf-8")
    assert "line 2" in ordino("train", *files, "--card", card, "-o", tmp_path / "model").err


@pytest.mark.parametrize("flag", [[], ["--dev"]])
def test_a_file_that_breaks_off_stops_training_and_the_old_model_stays(ordino, files, tmp_path, flag):
    (cut := tmp_path / "cut.gz").write_bytes(gzip.compress(treebank_text(900).encode())[:-200])
    (old := tmp_path / "model").write_bytes(b"old")
    run = ordino("train", files[1], *flag, cut, "-o", old)
    assert (run.status, old.read_bytes()) == (2, b"old")
    assert re.search(r"cut\.gz: .*training needs the whole file", run.err)


def test_saving_says_what_goes_with_the_model(ordino, files, tmp_path):
    assert "its word list goes with it" in ordino("train", files[1], "-o", tmp_path / "a").err
    assert "every training sentence" in ordino("train", files[1], "--sentences", "-o", tmp_path / "b").err
    assert [len(load_model(tmp_path / name).sentences) for name in "ab"] == [0, 3]
