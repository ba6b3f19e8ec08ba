"""Which models stay in the server's memory."""

import gc
import weakref
from types import SimpleNamespace

import pytest

from engine.models import bundled_model, catalogue
from pages.state import ahead, memory
from tests.pages.harness import open_page, run, visit_of


@pytest.fixture(autouse=True)
def fresh_server(monkeypatch):
    monkeypatch.setattr(catalogue, "_open", {})
    monkeypatch.setattr(catalogue, "_alive", weakref.WeakValueDictionary())
    monkeypatch.setattr(memory, "_recent", [])


def choose(app, *names):
    for name in names:
        run(app.selectbox(key="model").set_value(name))


def test_a_model_leaves_once_its_visitor_has_gone_on_to_others():
    app = open_page(model="hi")
    first = weakref.ref(visit_of(app).workspace.model)
    choose(app, "id", "zh")
    gc.collect()
    assert first() is None


def test_a_model_stays_for_as_long_as_another_visitor_works_with_it():
    staying = open_page(model="hi")
    first = weakref.ref(visit_of(staying).workspace.model)
    choose(open_page(model="hi"), "id", "zh")
    gc.collect()
    assert first() is bundled_model("hi") is visit_of(run(staying)).workspace.model


def test_visitors_who_keep_to_their_models_cause_no_full_collection(monkeypatch):
    visitors, collections = [open_page(model=name) for name in ("hi", "id", "zh", "ar")], []
    monkeypatch.setattr(memory, "gc", SimpleNamespace(collect=lambda: collections.append(1)))
    for app in visitors:
        run(app)
    assert not collections


def test_the_menu_opens_no_model_but_the_chosen_one():
    assert "Hindi · hi" in open_page().selectbox(key="model").options
    assert list(catalogue._alive) == ["en-2019"]


def test_the_next_examples_ordering_model_is_unpacked_ahead():
    model = visit_of(open_page(example="pick-up-heavy")).workspace.model
    ahead._READER.submit(int).result()
    assert {"maxent", "irtg", "ngram"} & set(model.parts._unpacked) == {"maxent", "irtg"}
