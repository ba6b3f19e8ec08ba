"""Guesses that are checked against a list of words."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ModelError
from engine.lexicon.edits import EditTable
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.spelling import fold
from engine.lexicon.syncretism import Syncretism
from engine.lexicon.tags import Tags
from engine.lexicon.word_list import WordList
from engine.morphology.candidates import Candidates
from engine.sections.parts import Parts
from engine.sections.section import Section

PLURAL, DUAL = Tags("NOUN", "", "Number=Plur"), Tags("NOUN", "", "Number=Dual")
STEMS = [first + vowel + "t" for first in "bcdfghjklmnprsvw" for vowel in "aeiou"]


def best_guess(tags, frequencies):
    counts = Counter({(stem, PLURAL, stem + "s"): 1 for stem in STEMS} | {("bat", DUAL, "bats"): 1})
    lexicon = Lexicon.of(counts)
    words = WordList.of(frequencies | {"rare": 1e-7}) if frequencies else None
    candidates = Candidates(EditTable(lexicon, "", Syncretism.learn(lexicon)), words)
    return candidates.menu("ox", tags, {"oxs": 0.6, "oxen": 0.4}).forms[0]


@given(st.dictionaries(st.text("abcé", min_size=1, max_size=6), st.integers(1, 7)))
def test_a_stored_list_gives_each_word_its_frequency(zipfs):
    words = WordList.from_section(WordList.of({word: 10.0 ** (zipf - 9) for word, zipf in zipfs.items()}).section())
    assert {word: words.zipf(fold(word)) for word in zipfs} == zipfs
    assert words.zipf("z") == 0


def test_a_damaged_list_is_refused():
    arrays = WordList.of({"ox": 1e-4, "oxen": 1e-5}).section().arrays
    with pytest.raises(ModelError, match="damaged"):
        Parts({"words": Section(1, {}, {**arrays, "bands": arrays["bands"][:1]})})["words"]


def test_a_guess_that_is_a_word_beats_one_that_is_not():
    assert (best_guess(PLURAL, {}), best_guess(PLURAL, {"ox": 1e-4, "oxen": 1e-5})) == ("oxs", "oxen")


def test_the_list_is_not_expected_to_have_the_forms_of_a_rare_lemma_or_of_rare_tags():
    assert best_guess(PLURAL, {"ox": 1e-7, "oxen": 1e-7}) == "oxs"
    assert best_guess(DUAL, {"ox": 1e-5, "oxen": 1e-5}) == "oxs"


def test_a_treebanks_slip_does_not_change_a_number():
    number = Tags("NUM", "", "")
    lexicon = Lexicon.of({("41", number, "419"): 1, ("1000", number, "1,000"): 1})
    candidates = Candidates(EditTable(lexicon, "", Syncretism.learn(lexicon)))
    assert [candidates.menu(lemma, number, {}).forms for lemma in ("41", "1000")] == [["41"], ["1,000"]]


def test_a_feature_that_changes_most_forms_is_not_passed_over():
    plain, mutated = Tags("NOUN", "", "Number=Sing"), Tags("NOUN", "", "Mutation=SM|Number=Sing")
    stems = [stem for stem in STEMS if stem[0] == "c"] + ["caw", "cor", "cul"]
    counts = {(stem, plain, stem): 20 for stem in [*stems, "cwch"]} | {
        (stem, mutated, f"g{stem[1:]}"): 1 for stem in stems
    }
    lexicon = Lexicon.of(counts)
    assert Candidates(EditTable(lexicon, "", Syncretism.learn(lexicon))).menu("cwch", mutated, {}).forms[0] == "gwch"
