"""The four ways to a model's sentences. Downloads go to a server of our own on loopback."""

import gzip
import re

import pytest
from streamlit.testing.v1 import AppTest

from engine import InputError, OrdinoError, files, read_text
from engine.training import cache
from engine.training import sources as treebanks
from engine.training.bundled import SOURCES
from engine.training.sources import download, select, training_sentences
from tests.explanation.samples import SENTENCES, toy_model
from tests.explanation.source import WITH_MORE, bundled_source, without_sentences
from tests.pages.harness import run, text

FOREIGN = b"1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture
def source(tmp_path, monkeypatch):
    with bundled_source(tmp_path, monkeypatch) as running:
        yield running


def trees(treebank):
    return [sentence.tree for sentence in treebank.sentences]


def test_a_models_own_sentences_need_no_source():
    assert len(training_sentences(toy_model()).sentences) == SENTENCES


def test_nothing_is_fetched_until_asked_and_then_only_once(source):
    assert (training_sentences(source.model), source.requests) == (None, [])
    shares = []
    download(source.model, lambda step, share: shares.append(share))
    download(source.model)
    assert (source.requests, bool(shares)) == (["/train.conllu"], True)
    assert trees(training_sentences(source.model)) == trees(toy_model())


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 404}, "Not Found"),
        ({"status": 503}, "Service Unavailable"),
        ({"lacking": 100}, "broke off"),
        ({"body": b"<html>Log in to this network</html>"}, "not this model's treebank"),
        ({"body": b""}, "not this model's treebank"),
        ({"body": FOREIGN}, "not this model's treebank"),
        ({"body": WITH_MORE * 3}, "larger than"),
        ({"silent": True}, "failed or broke off"),
    ],
    ids=["missing", "down", "cut short", "portal", "empty", "another treebank", "too large", "silent"],
)
def test_a_failed_download_says_why_keeps_nothing_and_can_be_tried_again(source, tmp_path, monkeypatch, fault, cause):
    monkeypatch.setattr(treebanks, "MAX_DOWNLOAD_BYTES", 2 * len(WITH_MORE))
    sound = {name: getattr(source, name) for name in fault}
    vars(source).update(fault)
    with monkeypatch.context() as patch, pytest.raises(OrdinoError, match=cause):
        patch.setattr(files, "TIMEOUT", 0.2 if source.silent else 30)
        download(source.model)
    assert not list((tmp_path / "cache" / "ordino" / "downloads").iterdir())
    vars(source).update(sound)
    download(source.model)
    assert training_sentences(source.model)


def test_a_cache_that_cannot_be_written_is_a_message(source, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(OrdinoError, match="upload it"):
        download(source.model)


def test_a_visitors_card_opens_neither_an_address_nor_a_folder(source, tmp_path, monkeypatch):
    (tmp_path / source.model.name).mkdir()
    (tmp_path / source.model.name / "train.conllu.gz").write_bytes(gzip.compress(WITH_MORE))
    monkeypatch.setenv("ORDINO_TREEBANKS", str(tmp_path))
    lookalike = without_sentences(name=source.model.name, downloads=source.model.card.downloads)
    with pytest.raises(OrdinoError, match="only a bundled model"):
        download(lookalike)
    assert (training_sentences(lookalike), source.requests) == (None, [])
    assert trees(training_sentences(source.model)) == trees(toy_model())


def test_sentences_under_other_ids_are_known_by_their_trees():
    blocks = WITH_MORE.decode().strip().split("\n\n")[:SENTENCES]
    renamed = "".join(f"# sent_id = new-{at}\n{block}\n\n" for at, block in enumerate(blocks))
    assert trees(select(toy_model(), [read_text(renamed)])) == trees(toy_model())


def test_another_treebank_is_refused():
    with pytest.raises(InputError, match="not a file that the model"):
        select(toy_model(), [read_text(FOREIGN.decode())])


def part(start, end=None):
    """Some of the toy sentences, under IDs that count from 1 again."""
    return "".join(f"{block}\n\n" for block in WITH_MORE.decode().strip().split("\n\n")[start:end])


def test_whichever_files_are_at_hand_are_used_and_an_upload_adds_the_rest(source, tmp_path, monkeypatch):
    SOURCES[source.model.name]["files"].append({"path": "more/toy/rest.conllu"})
    (tmp_path / "more" / "toy").mkdir(parents=True)
    (tmp_path / "more" / "toy" / "train.conllu").write_text(part(0, 100))
    monkeypatch.setenv("ORDINO_TREEBANKS", str(tmp_path / "treebanks"))
    assert trees(training_sentences(source.model)) == trees(toy_model())[:100]
    assert treebanks.downloadable(source.model) == []
    cached = set(tmp_path.glob("cache/**/*"))
    uploads = [read_text(part(0, 100)), read_text(part(100, SENTENCES))]
    assert (trees(select(source.model, uploads)), set(tmp_path.glob("cache/**/*"))) == (trees(toy_model()), cached)
    (tmp_path / "more" / "toy" / "rest.conllu").write_text(part(100, SENTENCES))
    assert trees(training_sentences(source.model)) == trees(toy_model())


@pytest.mark.parametrize(
    "uploads",
    [[part(SENTENCES), part(0, SENTENCES)], [part(SENTENCES) + part(0, SENTENCES)], [part(0, SENTENCES)] * 2],
    ids=["the dev file too", "one file with both", "the same file twice"],
)
def test_without_ids_a_tree_that_recurs_outside_the_training_data_is_not_counted(uploads):
    model = without_sentences(sentence_ids=())
    assert any(model.trained_on(each.tree) for each in read_text(part(SENTENCES)))
    assert [each.reference for each in select(model, map(read_text, uploads)).sentences] == [
        each.reference for each in toy_model().sentences
    ]


def test_a_file_without_features_borrows_them_as_in_training():
    bare = re.sub(r"Number=\w+|Tense=\w+", "_", part(100, SENTENCES))
    assert trees(select(without_sentences(), [read_text(part(0, 100)), read_text(bare)])) == trees(toy_model())


def test_the_cache_gives_the_same_sentences_and_a_damaged_one_is_rebuilt(source, tmp_path):
    download(source.model)
    opened = training_sentences(source.model).sentences
    [entry] = tmp_path.glob("cache/**/*.npz")
    assert tuple(cache.kept(entry)) == opened
    entry.write_bytes(entry.read_bytes()[:-200])
    treebanks._opened.cache_clear()
    assert (cache.kept(entry), training_sentences(source.model).sentences) == (None, opened)
    assert tuple(cache.kept(entry)) == opened


def offer(model):
    script = "import streamlit as st\nfrom pages.widgets.treebank import sentences_of\n"
    app = AppTest.from_string(
        script + "st.session_state.found = sentences_of(st.session_state.model)", default_timeout=120
    )
    app.session_state.model = model
    return run(app)


def test_the_button_downloads_after_a_failure(source):
    app = offer(source.model)
    assert "ORDINO_TREEBANKS" in text(app)
    source.status = 500
    assert "cannot download" in text(run(app.button[0].click()))
    source.status = 200
    assert trees(run(app.button[0].click()).session_state.found) == trees(toy_model())


def test_an_upload_serves_a_model_that_has_no_button():
    app = offer(without_sentences())
    assert not app.button
    assert "not a file that the model" in text(
        run(app.file_uploader[0].set_value([("x.conllu", FOREIGN, "text/plain")]))
    )
    run(app.file_uploader[0].set_value([("train.conllu.gz", gzip.compress(WITH_MORE), "application/gzip")]))
    assert trees(run(app).session_state.found) == trees(toy_model())


def test_a_page_says_how_many_sentences_are_here_and_takes_the_rest():
    app = offer(without_sentences())
    first, rest = (("a", part(0, 100).encode(), "text/plain"), ("b", part(100, SENTENCES).encode(), "text/plain"))
    run(app.file_uploader[0].set_value([first]))
    assert app.expander[0].label.startswith(f"100 of the model's {SENTENCES} training sentences")
    run(app.file_uploader[0].set_value([first, rest]))
    assert (trees(app.session_state.found), len(app.expander)) == (trees(toy_model()), 0)
