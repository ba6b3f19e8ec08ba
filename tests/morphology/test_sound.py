"""Forms that depend on sound, which a treebank only shows through spelling."""

from itertools import product

import pytest

from engine.lexicon.spelling import compose, fold
from engine.lexicon.tags import Tags
from engine.morphology.line import Written
from engine.morphology.onsets import Onsets
from engine.morphology.stress import StressMark
from engine.morphology.twins import with_twins
from tests.agreement.toy import parse

VOCALIC = [*map("".join, product("aei", "bdklmn", "aou")), "homo", "homin", "humi"]
OTHERS = [*map("".join, product("bdklmnh", "ae", "prstvz")), "aku"]


@pytest.fixture(scope="module")
def onsets():
    pairs = [(("le", "DET"), form, f"{word} ") for form, words in (("l", VOCALIC), ("le", OTHERS)) for word in words]
    return Onsets.learn(pairs + [(("le", "DET"), "le", "aku ")] * 3)


@pytest.mark.parametrize(
    ("word", "vocalic"),
    [("aro", True), ("bul", False), ("hasta", False), ("homur", True), ("aku", False), ("akar", True)],
)
def test_the_neighbour_itself_decides_and_then_its_first_letters(onsets, word, vocalic):
    assert onsets.sides == {"l": 0, "le": 1}
    assert (onsets.chance(f"{word} ") > 0.5) == vocalic


def test_forms_that_vary_freely_take_no_side():
    assert (
        Onsets.learn((("le", "DET"), form, f"{word} ") for form in ("l", "le") for word in VOCALIC + OTHERS).sides == {}
    )


def test_a_form_that_shows_no_gender_counts_under_its_nouns():
    phrases = [("Gender=Fem|", "la"), ("Gender=Fem|", "la"), ("", "l")]
    sentences = [
        parse(f"le DET {gender}Number=Sing 2 det {form}", "ami NOUN Gender=Fem 0 root") for gender, form in phrases
    ]
    twins = [each.twins for each in with_twins(Written.all_of(sentences), 0)]
    assert twins == [(), (), ((0, "le", Tags("DET", "", "Gender=Fem|Number=Sing")),)]


@pytest.mark.parametrize(
    ("words", "token"),
    [
        ("da me lo", "dámelo"),
        ("da me", "dame"),
        ("compra me lo", "cómpramelo"),
        ("dar se lo", "dárselo"),
        ("dar lo", "darlo"),
    ],
)
def test_clitics_bring_an_accent_where_the_treebank_shows_one(words, token):
    seen = {"dando le": "dándole", "viendo lo": "viéndolo", "mira la": "mírala", "toma lo": "tómalo", "usa me": "úsame"}
    seen |= {"comer se lo": "comérselo", "ver lo": "verlo"}
    stress = StressMark.learn({tuple(parts.split()): fold(whole) for parts, whole in seen.items()})
    assert compose(stress.marked(words.split()[0], words.replace(" ", ""))) == token


def test_a_few_accents_make_no_rule():
    assert StressMark.learn({("dando", "le"): fold("dándole")}) is None
