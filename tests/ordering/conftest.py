import pytest

from engine.ordering.lifts.model import LiftModel
from engine.ordering.maxent.model import MaxEntModel
from engine.ordering.maxent.training import train_maxent
from engine.ordering.ngram.model import NgramModel
from engine.ordering.treebank import Treebank
from engine.ordering.treebank_rules.model import IrtgModel
from tests.ordering import toy


@pytest.fixture(scope="session")
def training():
    return Treebank(toy.treebank(300))


@pytest.fixture(scope="session")
def orderings(training):
    """The three ordering models, trained on the toy treebank and read back from their sections."""
    dev = Treebank(toy.treebank(80, seed=1))
    trained = {
        "irtg": IrtgModel.train(training),
        "ngram": NgramModel.train(training, dev),
        "maxent": train_maxent(training, dev),
    }
    return {name: type(model).from_section(model.section()) for name, model in trained.items()}


@pytest.fixture(scope="session")
def crossing():
    return Treebank(toy.crossing_treebank(200))


@pytest.fixture(scope="session")
def lifting(crossing):
    """`maxent` with its lifts, trained on a treebank with crossing arcs and read back from their sections."""
    lifts = LiftModel.from_section(LiftModel.train(crossing).section())
    return MaxEntModel.from_section(train_maxent(crossing, Treebank(())).section(), lifts)
