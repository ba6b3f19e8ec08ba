import gc
import weakref
from dataclasses import replace

import pytest

from engine.errors import InputError
from engine.jobs import training as training_job
from engine.jobs.uploads import Upload
from engine.models import Card, Model, load_model
from engine.models.archive import Archive, pack
from engine.sections.registry import SECTIONS
from pages.views.batch.state import BatchState
from pages.views.models import cards
from pages.views.models.cards import file_name
from pages.views.models.state import ModelsState
from tests.annotation.toy import toy_model
from tests.pages.harness import go_to, markup, open_page, reload, run, text, visit_of
from tests.ud.samples import CLEAN, INPUTS

TREEBANK = (CLEAN * 6).encode() + (INPUTS / "cycle.conllu").read_bytes()


def upload_model(app, content):
    return run(app.file_uploader(key="models_file").set_value(("mine.ordino", content, "application/octet-stream")))


def start_training(app, content):
    run(app.file_uploader(key="models_treebank").set_value([("otters-ud-train.conllu", content, "text/plain")]))
    run(app.checkbox(key="models_parser").uncheck())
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


def test_training_ends_with_a_notice_on_any_page_and_a_download_without_the_sentences():
    app = finish(go_to(start_training(open_page("models", tab="train"), TREEBANK), "realize"))
    assert "Your model otters is trained" in text(app)
    assert "otters · yours" in app.selectbox(key="model").options
    assert "I really enjoyed reading it." in text(app)
    assert "train.conllu: sentence s1 is skipped: line 96: cycle" in text(go_to(app, "models"))

    models = visit_of(app).models
    assert "parser" not in models["otters"].parts
    assert "The download holds no training sentence, but its word list" in text(app)
    assert not Model(cards.download(models, "otters", False)).sentences
    assert "The download holds every training sentence" in text(run(app.checkbox(key="models_sentences").check()))
    assert len(Model(cards.download(models, "otters", True)).sentences) == 13

    run(go_to(app, "batch").file_uploader(key="batch_upload").set_value([("seen", CLEAN.encode(), "text/plain")]))
    assert visit_of(app).state(BatchState).batch.job.wait(120)
    assert "model otters" in text(run(app)) and "no fair test" in text(app)


def test_a_reload_stops_the_training_that_it_loses_and_keeps_the_form():
    app = open_page("models", tab="train")
    start_training(run(app.text_input(key="models_language").set_value("Welsh")), TREEBANK)
    job = visit_of(app).state(ModelsState).training.job
    assert reload(app, "models").text_input(key="models_language").value == "Welsh"
    assert job.cancelled


def test_a_model_that_lacks_a_section_opens_and_says_what_it_cannot_do():
    archive = Archive(toy_model().to_bytes())
    content = pack(archive.card, {name: section for name, section in archive.items() if name != "parser"})
    shown = text(upload_model(open_page("models", tab="upload"), content))
    assert "toy is uploaded" in shown and SECTIONS["parser"].lacking in shown.partition("This model cannot")[2]


def test_a_removed_model_leaves_memory_whatever_it_was_used_for():
    app = upload_model(open_page("models", tab="upload"), toy_model().to_bytes())
    model = weakref.ref(visit_of(app).models["toy"])
    run(go_to(app, "realize").text_input(key="typed_text").set_value("The cat picks up it."))
    run(app.selectbox(key="model").set_value("toy"))
    for page in ("why", "grammar", "batch"):
        go_to(app, page)
    run(app.button(key="batch_examples").click())
    assert visit_of(app).state(BatchState).batch.job.wait(120)
    run(go_to(app, "models").button(key="models_remove").click())
    gc.collect()
    assert model() is None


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
