"""`make models`, on a treebank of its own."""

import gzip
import zipfile

import pytest

from engine import ModelError, load_model
from engine.cli.bundle import main
from engine.training import bundled
from tests.ordering.toy import treebank_text


@pytest.fixture
def rebuild(tmp_path, monkeypatch, small_model):
    (folder := tmp_path / "treebanks" / "toy").mkdir(parents=True)
    for name, seed in (("train", 3), ("dev", 4)):
        (folder / f"{name}.conllu.gz").write_bytes(gzip.compress(treebank_text(8, seed=seed).encode()))
    (folder / "CONTRIBUTORS.txt").write_text("a generator")
    file = {"path": "treebanks/toy/train.conllu.gz", "source": "Toy", "tag": "1", "licence": "CC0"}
    monkeypatch.setitem(bundled.SOURCES, "toy", {"language": "Toy", "splits": "treebanks/toy", "files": [file]})
    monkeypatch.setenv("ORDINO_TREEBANKS", str(folder.parent))
    small_model.save(tmp_path / "toy.ordino")
    places = ["--folder", str(tmp_path), "--checkpoints", str(tmp_path / "work")]
    return lambda *sections: main(["toy", *places, "--sections", *sections])


def members(path):
    with zipfile.ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist() if "/" in name}


def test_chosen_sections_are_retrained_and_the_others_keep_their_bytes(rebuild, tmp_path):
    before = members(tmp_path / "toy.ordino")
    rebuild("irtg")
    after = members(tmp_path / "toy.ordino")
    assert {name for name in before if before[name] != after[name]} == {"irtg/data.json"}
    assert load_model(tmp_path / "toy.ordino").card.contributors == "a generator"


def test_a_stopped_run_goes_on_where_it_was(rebuild, tmp_path, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("engine.models.memory.train_vocabulary", stop)
        rebuild("irtg", "vocabulary")
    monkeypatch.setattr("engine.ordering.treebank_rules.model.train_section", None)
    rebuild("irtg", "vocabulary")
    assert load_model(tmp_path / "toy.ordino").card.sentences == 8
    assert not list((tmp_path / "work").iterdir())


def test_a_section_brings_along_those_that_need_it():
    assert {"morphology.lexicon", "morphology.inflection"} <= set(bundled.sections_named(["morphology.lexicon"]))
    with pytest.raises(ModelError, match="there is no section maxnet"):
        bundled.sections_named(["maxnet"])
