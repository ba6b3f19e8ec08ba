"""Each example shows what its note says."""

from dataclasses import replace

import pytest

from engine.models import load_model
from engine.realization import realize
from engine.ud.sentence import detokenize
from pages.state.examples import comment, examples

EXAMPLES = {example.key: example for example in examples()}
DIFFERENT = {"crossing", "tie", "ru-free-order"}
"""These are there to show why the original need not come out."""


def realized(key, k=1, **changes):
    example = EXAMPLES[key]
    return realize(example.sentence, example.model, replace(example.settings, **changes), k)


def test_keys_and_titles_are_unique():
    assert len(EXAMPLES) == len({example.title for example in examples()}) == len(examples())


@pytest.mark.parametrize("key", sorted(EXAMPLES.keys() - DIFFERENT))
def test_the_original_comes_out(key):
    assert realized(key).text == detokenize(EXAMPLES[key].sentence.reference.tokens)


def test_no_example_is_a_training_sentence():
    assert not [each.key for each in examples() if load_model(each.model).trained_on(each.sentence.tree)]


def test_other_languages_have_glosses_and_translations():
    for example in (each for each in examples() if not each.model.startswith("en")):
        words = zip(example.sentence.tree.words, example.sentence.glosses, strict=True)
        assert all(gloss or word.upos == "PUNCT" for word, gloss in words), example.key
        assert comment(example.sentence, "text_en"), example.key


def test_rules_tie_on_two_adjectives_and_constraints_do_not():
    assert realized("tie").best.tied
    assert realized("tie", order="maxent").text == "They have a nice little garden."


def test_the_list_needs_its_hints():
    assert realized("list", hints=False).text != realized("list").text


def test_the_crossing_clause_rejoins_its_noun():
    assert "woman who knows your sister" in realized("crossing").text.lower()


def test_the_network_spells_the_new_words():
    sources = {form.text: form.source for form in realized("new-words").best.surface.forms}
    assert (sources["serenading"], sources["canaries"]) == ("the model's table", "seq2seq")


def test_russian_spreads_its_probability():
    assert realized("ru-free-order").best.weight < 0.7
