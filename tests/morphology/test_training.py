from dataclasses import replace

import numpy as np
import pytest

from engine.ud.sentence import Reference
from tests.morphology import toy

FEW = toy.treebank()[:3]


def contents(sections):
    return {
        name: (section.data, {key: array.tobytes() for key, array in section.arrays.items()})
        for name, section in sections.items()
    }


def test_the_seed_alone_decides_the_model():
    first, again, other = (contents(toy.sections(FEW, [], seed=seed)) for seed in (1, 1, 2))
    assert first == again
    assert first["morphology.seq2seq"] != other["morphology.seq2seq"]


def test_the_network_is_small_and_stored_as_float16():
    arrays = toy.trained_sections()["morphology.seq2seq"].arrays.values()
    assert sum(array.size for array in arrays) < 700_000
    assert {array.dtype for array in arrays} == {np.dtype(np.float16)}


@pytest.mark.parametrize("inflect", ["full", "seq2seq"])
def test_a_treebank_without_forms_leaves_lemmas_as_they_are(inflect):
    bare = [replace(sentence, reference=Reference(sentence.reference.order)) for sentence in FEW]
    item = toy.ordered("Mira PROPN _ _ 2 nsubj", "sleep VERB _ Tense=Past 0 root", ". PUNCT _ _ 2 punct")
    assert toy.morphology_of(toy.sections(bare, bare)).surfaces([item], inflect)[0].text == "Mira sleep."


def test_the_position_input_reaches_the_seq2seq():
    morphology = toy.morphology_of(toy.sections(FEW, position=True))
    attention = morphology.attention(FEW[0].tree, FEW[0].reference.order, 2)
    assert attention.symbols[-2:] == ("original_id=3", "</T>")


def test_progress_rises_and_may_cancel():
    shares = []

    def cancel_late(step, share):
        shares.append(share)
        if share > 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        toy.sections(FEW, progress=cancel_late)
    assert shares == sorted(shares)
    assert len(shares) > 10
