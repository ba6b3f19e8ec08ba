"""The text box of Realize and "Why this order?", with a parser that knows its toy language exactly."""

import pytest

from engine import explain
from engine.errors import ModelError
from engine.models import bundled_model
from tests.annotation.toy import toy_model
from tests.pages.harness import go_to, link, open_page, reload, remembered, run, shared_link, text, visit_of

ODD = "The cat picks up it."


@pytest.fixture(autouse=True)
def toy_language(monkeypatch):
    """The toy model is on every visitor's menu, and whatever is typed seems to be in its language."""
    from pages.state import models

    listed = {**models._bundled(), "toy": toy_model().card}
    monkeypatch.setattr(models, "_bundled", lambda: listed)
    monkeypatch.setattr(models, "bundled_model", lambda name: toy_model() if name == "toy" else bundled_model(name))
    monkeypatch.setattr("pages.state.typed.model_for_text", lambda text, own: toy_model())


def type_in(app, sentence):
    return run(app.text_input(key="typed_text").set_value(sentence))


def correct(app, *correction):
    visit_of(app).workspace.typed_now.made.append(correction)
    return run(app)


def test_a_typed_sentence_gets_its_rank_and_what_beats_it():
    app = type_in(open_page(), ODD)
    result = remembered(app, "results")
    found = explain(result, result.sentence.reference.order)
    assert (result.model.name, result.settings.order, result.text) == ("toy", "maxent", "The cat picks it up.")
    assert f"Your order ranks {found.rank}. “The cat picks it up.” beats it by" in text(app)
    assert found.because in text(app)
    assert "Your order ranks 1st. It beats the next" in text(type_in(app, "The cat picks it up."))


def test_a_form_that_the_model_would_not_write_is_named():
    assert "would write “picks” for “pick”" in text(
        correct(type_in(open_page(), "The cat pick it up."), 2, "feats", "Number=Sing")
    )


def test_typed_sentences_and_corrections_outlast_a_reload_and_stay_out_of_the_address():
    app = correct(type_in(open_page(), ODD), 2, "lemma", "owl")
    type_in(app, "The dogs lift up the hen.")
    assert link(app) == {"input": "typed", "sentence": "2", "model": "toy"}
    again = reload(app)
    assert again.text_input(key="typed_text").value == "The dogs lift up the hen."
    assert "The owl picks it up." in text(run(again.button(key="previous").click()))
    assert "The owl picks it up." in text(go_to(again, "why"))
    assert "The cat picks it up." in text(run(again.button(key="parse_undo").click()))


def test_share_carries_the_sentence_with_its_corrections():
    app = correct(type_in(open_page(), ODD), 2, "lemma", "owl")
    other = open_page(**shared_link(app))
    assert other.text_input(key="typed_text").value == ODD
    assert "The owl picks it up." in text(other)


def test_a_model_without_a_parser_orders_the_tree_that_is_there():
    app = run(type_in(open_page(), ODD).selectbox(key="model").set_value("en-2019"))
    assert remembered(app, "results").model.name == "en-2019"
    assert type_in(app, "The dogs lift up the hen.").selectbox(key="model").value == "en-2019"


def test_a_language_without_a_model_is_refused_until_the_visitor_insists(monkeypatch):
    def refuse(text, own):
        raise ModelError("no model fits the language of this text")

    monkeypatch.setattr("pages.state.typed.model_for_text", refuse)
    app = type_in(open_page(), ODD)
    assert "This cannot be parsed: no model fits the language" in text(app) and app.button(key="parse_anyway")
    assert "Your order ranks" in text(run(app.selectbox(key="model").set_value("toy")))


@pytest.mark.parametrize(
    ("typed", "cause"), [("?!", "no words"), ("Кошка спит.", "cannot read the script"), ("cat " * 2000, "the limit is")]
)
def test_what_cannot_be_parsed_gets_its_cause_and_stays_in_the_box(typed, cause):
    app = type_in(open_page(), typed)
    assert "This cannot be parsed:" in text(app) and cause in text(app)
    assert app.text_input(key="typed_text").value.startswith(typed[:50])
