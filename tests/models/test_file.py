"""The model file: what is refused, and what must open for ever."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Card, Model, ModelError, Settings, annotate, load_model, realize, realize_all
from engine.models import archive
from engine.models.card import FORMAT_VERSION
from tests.ordering.toy import treebank

DATA = Path(__file__).parent.parent / "data" / "models"
VERSION_1 = (DATA / "version-1.ordino").read_bytes()
ORDERS = ("maxent", "ngram", "irtg")


def members():
    with zipfile.ZipFile(io.BytesIO(VERSION_1)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


MEMBERS = members()


def zipped(contents):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as packed:
        for name, content in contents.items():
            packed.writestr(name, content)
    return stream.getvalue()


def with_json(name, change):
    value = json.loads(MEMBERS[name])
    change(value)
    return zipped(MEMBERS | {name: json.dumps(value)})


def with_array(name, array):
    np.save(stream := io.BytesIO(), array)
    return zipped(MEMBERS | {name: stream.getvalue()})


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_each_format_version_gives_the_results_that_it_gave_when_written(version, order):
    model = load_model(DATA / f"version-{version}.ordino")
    model.check()
    assert model.card.format_version == version
    want = json.loads((DATA / f"version-{version}.json").read_text(encoding="utf-8"))[order]
    results = realize_all(model.sentences[: len(want)], model, Settings(order=order))
    assert [[each.text, each.best.log_weight] for each in results] == [[t, pytest.approx(w, abs=1e-6)] for t, w in want]


def test_format_version_2_parses_and_completes():
    model = load_model(DATA / "version-2.ordino")
    [sentence] = annotate("The cats lifts it up.", model)
    assert realize(sentence, model).text == "The cats lift it up."


def test_format_version_1_keeps_its_card_and_sentences():
    model = Model(VERSION_1)
    assert (model.card.format_version, model.card.language, set(model.card.dev_scores)) == (1, "Toy", set(ORDERS))
    assert tuple(each.sent_id for each in model.sentences) == model.card.sentence_ids != ()
    assert model.trained_on(model.sentences[0].tree)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an Ordino model"),
        (b"1\t_\tgo\n", "not an Ordino model"),
        (zipped({"notes.txt": "hello"}), "not an Ordino model"),
        (VERSION_1[: len(VERSION_1) // 2], "cut short"),
        (VERSION_1[:-5], "cut short"),
        (with_json("manifest.json", lambda manifest: manifest.update(format_version=99)), "Upgrade Ordino"),
        (with_json("manifest.json", lambda each: each["sections"]["maxent"].update(version=99)), "Upgrade Ordino"),
        (with_json("manifest.json", lambda manifest: manifest["sections"].pop("ngram")), "section ngram"),
        (with_json("card.json", lambda card: card.update(words="many")), "words must be a whole number"),
        (with_array("maxent/kinds.npy", np.array([{}], object)), "not numeric"),
        (with_array("maxent/kinds.npy", np.zeros(3, np.int32)), "do not fit together"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(content, cause):
    with pytest.raises(ModelError, match=cause):
        Model(content).check()


def test_a_file_that_is_too_large_unpacked(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED", len(VERSION_1))
    with pytest.raises(ModelError, match="too large"):
        Model(VERSION_1)


@settings(max_examples=80)
@given(st.sampled_from(sorted(MEMBERS)), st.randoms(use_true_random=True))
def test_a_changed_byte_gives_a_model_that_works_or_our_own_error(name, random):
    content = bytearray(MEMBERS[name])
    content[random.randrange(len(content))] = random.choice(b'09-[]{}",e\x00\x7f\xff')
    try:
        model = Model(zipped(MEMBERS | {name: bytes(content)}))
        model.check()
    except ModelError:
        return
    [sentence] = treebank(1, seed=5)
    for order in ORDERS:
        assert len(realize(sentence, model, Settings(order=order)).best.order) == len(sentence.tree)


def test_a_missing_file_lists_the_bundled_models(tmp_path):
    with pytest.raises(ModelError, match="The bundled models are ar, en, en-2019"):
        load_model(tmp_path / "none.ordino")


def test_a_save_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    (path := tmp_path / "model").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        Model(VERSION_1).save(path)
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_a_card_takes_a_list_of_contributors_and_passes_over_later_keys():
    assert Card.from_json({"contributors": ["A", "B"], "later": 1}) == Card(contributors="A; B")
