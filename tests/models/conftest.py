import pytest

from engine import Card, train
from tests.ordering.toy import treebank


@pytest.fixture(scope="session")
def small_model():
    return train(treebank(40), card=Card(name="toy", language="Toy"))
