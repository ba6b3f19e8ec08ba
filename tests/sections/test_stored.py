import json
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine.errors import ModelError
from engine.morphology.model import Morphology
from tests.conftest import ROOT
from tests.morphology import toy

ITEMS = [toy.ordered("a DET _ _ 2 det", "elm NOUN _ _ 3 nsubj", "jump VERB _ Tense=Past 0 root")]


def test_sections_are_json_and_arrays_and_give_the_same_model(morphology):
    sections = {
        name: replace(section, data=json.loads(json.dumps(section.data)))
        for name, section in morphology.sections().items()
    }
    assert Morphology.from_sections(sections).surfaces(ITEMS) == morphology.surfaces(ITEMS)


def test_a_loaded_model_inflects_without_torch(morphology):
    script = (
        "import pickle, sys; from engine.morphology.model import Morphology;"
        "sections, items = pickle.load(sys.stdin.buffer);"
        "print(Morphology.from_sections(sections).surfaces(items)[0].text, 'torch' in sys.modules)"
    )
    given = pickle.dumps((morphology.sections(), ITEMS))
    done = subprocess.run([sys.executable, "-c", script], input=given, capture_output=True, check=True, cwd=ROOT)
    assert done.stdout.decode().strip() == "An elm jumped False"


def test_every_section_is_needed(morphology):
    sections = morphology.sections()
    for missing in sections:
        with pytest.raises(ModelError, match=missing):
            Morphology.from_sections({name: section for name, section in sections.items() if name != missing})


def test_a_section_of_another_version_is_refused(morphology):
    sections = morphology.sections()
    with pytest.raises(ModelError, match="another version"):
        Morphology.from_sections({**sections, "lexicon": replace(sections["lexicon"], version=2)})


@pytest.mark.parametrize("nonsense", [None, 7, "text", [None], [[1]], {"a": 1}])
def test_nonsense_in_place_of_any_list_is_refused(morphology, nonsense):
    sections = morphology.sections()
    for name, section in sections.items():
        for key in (key for key, value in section.data.items() if isinstance(value, list)):
            with pytest.raises(ModelError):
                Morphology.from_sections({**sections, name: replace(section, data={**section.data, key: nonsense})})


@pytest.mark.parametrize(
    "spoil",
    [
        lambda array: array[1:],
        lambda array: array[None],
        lambda array: np.full(array.shape, np.nan, np.float16),
        lambda array: np.full(array.shape, -1),
        lambda array: np.full(array.shape, 2**40),
    ],
)
def test_any_spoilt_array_is_refused(morphology, spoil):
    sections = morphology.sections()
    for name, section in sections.items():
        for key in (key for key, array in section.arrays.items() if array.size):
            arrays = {**section.arrays, key: spoil(section.arrays[key])}
            with pytest.raises(ModelError):
                Morphology.from_sections({**sections, name: replace(section, arrays=arrays)})


def test_an_empty_form_is_refused(morphology):
    sections = morphology.sections()
    lexicon = sections["lexicon"]
    emptied = replace(lexicon, arrays={**lexicon.arrays, "kept": lexicon.arrays["kept"] * 0})
    with pytest.raises(ModelError, match="empty word"):
        Morphology.from_sections({**sections, "lexicon": emptied})


def test_a_huge_network_is_refused_on_its_word(morphology):
    sections = morphology.sections()
    huge = replace(sections["seq2seq"], data={**sections["seq2seq"].data, "sizes": [10**6, 10**6]})
    with pytest.raises(ModelError, match="sizes"):
        Morphology.from_sections({**sections, "seq2seq": huge})
