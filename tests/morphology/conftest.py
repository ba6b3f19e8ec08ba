import pytest

from engine.morphology.training import train_morphology
from tests.morphology import toy


@pytest.fixture(scope="package")
def morphology():
    sentences = toy.treebank()
    return train_morphology(sentences[4:], sentences[:4])
