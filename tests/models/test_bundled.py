"""The models that come with Ordino."""

import pytest

from engine import bundled_names, load_model, read
from engine.models.fitting import best_model, mismatch

LANGUAGES = ["ar", "en", "es", "fr", "hi", "id", "ja", "ko", "pt", "ru", "zh"]


def examples(language):
    return [each.tree for each in read(f"sample_data/examples/{language}.conllu")]


def test_which_are_bundled():
    assert bundled_names() == sorted([*LANGUAGES, "en-2019", "fr-2019"])


def test_together_they_fit_into_a_wheel():
    assert sum(len(load_model(name).to_bytes()) for name in bundled_names()) < 90_000_000


@pytest.mark.parametrize("name", bundled_names())
def test_a_model_is_whole_and_credited_and_holds_no_sentences(name):
    model = load_model(name)
    model.check()
    card = model.card
    assert ("parser" in model.parts) == (card.las is not None) == (name in LANGUAGES)
    assert all((card.language, card.source, card.tag, card.licence, card.licence_text, card.contributors))
    assert set(card.dev_scores) == {"maxent", "ngram", "irtg"}
    assert model.sentences == ()


@pytest.mark.parametrize("language", LANGUAGES)
def test_lemmas_tell_the_language(language):
    assert best_model(examples(language)).card.language == load_model(language).card.language
    assert mismatch(examples(language), load_model(language)) is None


def test_the_wrong_model_gets_a_notice_that_names_the_right_one():
    assert "the model fr (French) knows" in mismatch(examples("fr"), load_model("en"))
