from dataclasses import replace

import pytest

from engine.errors import InputError
from engine.jobs import training as training_job
from engine.jobs.uploads import Upload
from engine.models import Card, load_model
from engine.models.archive import Archive, pack
from pages.views.batch.state import BatchState
from pages.views.models.cards import file_name
from pages.views.models.state import ModelsState
from tests.pages.harness import go_to, markup, open_page, run, text, visit_of
from tests.ud.samples import CLEAN, INPUTS

TREEBANK = (CLEAN * 6).encode() + (INPUTS / "cycle.conllu").read_bytes()


def upload_model(app, content):
    return run(app.file_uploader(key="models_file").set_value(("mine.ordino", content, "application/octet-stream")))


def start_training(app, content):
    run(app.file_uploader(key="models_treebank").set_value([("otters-ud-train.conllu", content, "text/plain")]))
    return run(app.button(key="models_train").click())


def finish(app):
    job = visit_of(app).state(ModelsState).training.job
    assert job is None or job.wait(300)
    return run(app)


@pytest.fixture(scope="module")
def small_model():
    archive = Archive(load_model("fr").to_bytes())
    card = replace(archive.card, language="<b>Mine</b>", words=900)
    return pack(card, dict(archive), compress=False)


def test_a_card_gives_source_credit_licence_size_and_scores():
    card, shown = load_model("fr").card, text(open_page("models", card="fr"))
    for fact in (card.source, card.contributors, card.licence, f"{card.words:,} words"):
        assert fact and " ".join(fact.split()) in shown
    assert f"(ngram) {card.dev_scores['ngram']['bleu']:.2f}" in shown


def test_a_link_cannot_name_a_path():
    assert open_page("models", card="engine/models/bundled/fr.ordino").query_params["card"] == "en-2019"


def test_a_chosen_model_is_used_on_other_pages():
    app = run(open_page("models", card="fr").button(key="models_use").click())
    assert go_to(app, "grammar").selectbox(key="model").value == "fr"


@pytest.mark.parametrize(("chosen", "used"), [("en", "en"), ("ko", "en-2019")])
def test_a_model_chosen_elsewhere_gives_way_where_it_does_not_suit_the_sentence(chosen, used):
    app = run(open_page("models", card=chosen).button(key="models_use").click())
    assert go_to(app, "realize").selectbox(key="model").value == used


def test_an_uploaded_model_is_the_visitors_alone(small_model):
    app = upload_model(open_page("models", tab="upload"), small_model)
    assert "The model fr-2 is uploaded, and in use" in text(app)
    assert "Trained on only 900 words" in text(app)
    assert "<b>Mine" not in markup(app) and "<b>Mine</b>" in text(app)
    assert "Mine" not in text(open_page("models"))
    assert "Mine" not in text(run(app.button(key="models_remove").click()))


@pytest.mark.parametrize("kept", [0.5, 0.0001])
def test_a_damaged_model_file_gets_a_message(small_model, kept):
    app = upload_model(open_page("models", tab="upload"), small_model[: int(kept * len(small_model))])
    assert "mine.ordino cannot be used" in text(app)
    assert not visit_of(app).models.own


def test_training_reports_what_it_skips_and_gives_a_model_for_every_page():
    app = finish(go_to(go_to(start_training(open_page("models", tab="train"), TREEBANK), "batch"), "models"))
    assert "The model otters is trained, and in use" in text(app)
    assert "train.conllu: sentence s1 is skipped: line 96: cycle" in text(app)
    assert go_to(app, "grammar").selectbox(key="model").value == "otters"
    run(go_to(app, "batch").file_uploader(key="batch_upload").set_value([("seen", CLEAN.encode(), "text/plain")]))
    assert visit_of(app).state(BatchState).batch.job.wait(120)
    assert "model otters" in text(run(app)) and "no fair test" in text(app)


def test_training_can_be_cancelled():
    app = start_training(open_page("models", tab="train"), TREEBANK)
    job = visit_of(app).state(ModelsState).training.job
    run(app.button(key="models_cancel").click())
    assert job.wait(60)
    assert "Training was cancelled" in text(run(app))
    assert not visit_of(app).models.own


def test_a_file_that_is_no_treebank_gets_its_cause():
    app = finish(start_training(open_page("models", tab="train"), b"The otters painted."))
    assert "No model was trained: otters-ud-train.conllu: line 1: plain text" in text(app)


def test_a_treebank_too_large_for_a_shared_server_is_refused(monkeypatch):
    monkeypatch.setattr(training_job, "MAX_TRAINING_WORDS", 20)
    with pytest.raises(InputError, match="more than 20 words"):
        training_job.train_on_uploads(print, [Upload("large", TREEBANK)], [], Card())


def test_a_download_has_a_safe_name():
    assert (file_name('../a "b"\r\n'), file_name("..")) == ("a-b.ordino", "model.ordino")
