"""Floors that a worse learner would miss. Training is seeded, and each floor is a little under what it gives."""

from itertools import islice

import pytest

from engine import evaluate, read, train
from engine.agreement.hiding import without_agreement


@pytest.fixture(scope="module")
def trained(shared):
    folder = shared / "treebanks" / "fr"
    dev = list(islice(read(folder / "dev.conllu.gz"), 160))
    return train(islice(read(folder / "train.conllu.gz"), 250), dev[:40], parser=False), dev[40:]


def test_order_and_forms(trained):
    model, dev = trained
    scores = evaluate(dev, model)
    assert scores.lemma_bleu >= 80.5
    assert scores.inflection_accuracy >= 95.7


def test_forms_without_agreement_features(trained):
    model, dev = trained
    assert evaluate(map(without_agreement, dev), model).inflection_accuracy >= 94.9
