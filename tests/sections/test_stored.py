import json
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine.errors import ModelError
from tests.conftest import ROOT
from tests.morphology import toy

ITEMS = [toy.ordered("a DET _ _ 2 det", "elm NOUN _ _ 3 nsubj", "jump VERB _ Tense=Past 0 root")]


def test_sections_are_json_and_arrays_and_give_the_same_model():
    sections = {
        name: replace(section, data=json.loads(json.dumps(section.data)))
        for name, section in toy.trained_sections().items()
    }
    assert toy.morphology_of(sections).surfaces(ITEMS) == toy.morphology_of(toy.trained_sections()).surfaces(ITEMS)


def test_a_loaded_model_inflects_without_torch():
    script = (
        "import pickle, sys; from engine.morphology.model import Morphology;"
        "sections, items = pickle.load(sys.stdin.buffer);"
        "from engine.sections.parts import Parts;"
        "print(Morphology.of(Parts(sections)).surfaces(items)[0].text, 'torch' in sys.modules)"
    )
    given = pickle.dumps((toy.trained_sections(), ITEMS))
    done = subprocess.run([sys.executable, "-c", script], input=given, capture_output=True, check=True, cwd=ROOT)
    assert done.stdout.decode().strip() == "An elm jumped False"


def test_every_section_is_needed():
    sections = toy.trained_sections()
    for missing in sections:
        with pytest.raises(ModelError, match=missing):
            toy.morphology_of({name: section for name, section in sections.items() if name != missing})


def test_a_section_of_a_newer_version_is_refused():
    sections = toy.trained_sections()
    with pytest.raises(ModelError, match="newer Ordino"):
        toy.morphology_of({**sections, "morphology.lexicon": replace(sections["morphology.lexicon"], version=99)})


@pytest.mark.parametrize("nonsense", [None, 7, "text", [None], [[1]], {"a": 1}])
def test_nonsense_in_place_of_any_list_is_refused(nonsense):
    sections = toy.trained_sections()
    for name, section in sections.items():
        for key in (key for key, value in section.data.items() if isinstance(value, list)):
            with pytest.raises(ModelError):
                toy.morphology_of({**sections, name: replace(section, data={**section.data, key: nonsense})})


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
def test_any_spoilt_array_is_refused(spoil):
    sections = toy.trained_sections()
    for name, section in sections.items():
        for key in (key for key, array in section.arrays.items() if array.size):
            arrays = {**section.arrays, key: spoil(section.arrays[key])}
            with pytest.raises(ModelError):
                toy.morphology_of({**sections, name: replace(section, arrays=arrays)})


def test_an_empty_form_is_refused():
    sections = toy.trained_sections()
    lexicon = sections["morphology.lexicon"]
    emptied = replace(lexicon, arrays={**lexicon.arrays, "kept": lexicon.arrays["kept"] * 0})
    with pytest.raises(ModelError, match="empty word"):
        toy.morphology_of({**sections, "morphology.lexicon": emptied})


def test_a_huge_network_is_refused_on_its_word():
    sections = toy.trained_sections()
    huge = replace(
        sections["morphology.seq2seq"], data={**sections["morphology.seq2seq"].data, "sizes": [10**6, 10**6]}
    )
    with pytest.raises(ModelError, match="sizes"):
        toy.morphology_of({**sections, "morphology.seq2seq": huge})
