from dataclasses import replace

import numpy as np
import pytest

from engine.morphology.training import train_morphology
from engine.ud.sentence import Reference
from tests.morphology import toy

FEW = toy.treebank()[:3]


def contents(morphology):
    return {
        name: (section.data, {key: array.tobytes() for key, array in section.arrays.items()})
        for name, section in morphology.sections().items()
    }


def test_the_seed_alone_decides_the_model():
    first, again, other = (contents(train_morphology(FEW, [], seed=seed)) for seed in (1, 1, 2))
    assert first == again
    assert first["seq2seq"] != other["seq2seq"]


def test_the_network_is_small_and_stored_as_float16(morphology):
    arrays = morphology.sections()["seq2seq"].arrays.values()
    assert sum(array.size for array in arrays) < 700_000
    assert {array.dtype for array in arrays} == {np.dtype(np.float16)}


@pytest.mark.parametrize("inflect", ["full", "seq2seq"])
def test_a_treebank_without_forms_leaves_lemmas_as_they_are(inflect):
    bare = [replace(sentence, reference=Reference(sentence.reference.order)) for sentence in FEW]
    item = toy.ordered("Mira PROPN _ _ 2 nsubj", "sleep VERB _ Tense=Past 0 root", ". PUNCT _ _ 2 punct")
    assert train_morphology(bare, bare).surfaces([item], inflect)[0].text == "Mira sleep."


def test_the_position_input_reaches_the_seq2seq():
    morphology = train_morphology(FEW, [], position=True)
    attention = morphology.attention(FEW[0].tree, FEW[0].reference.order, 2)
    assert attention.symbols[-2:] == ("original_id=3", "</T>")


def test_progress_rises_and_may_cancel():
    shares = []

    def cancel_late(step, share):
        shares.append(share)
        if share > 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_morphology(FEW, [], progress=cancel_late)
    assert shares == sorted(shares)
    assert len(shares) > 10
