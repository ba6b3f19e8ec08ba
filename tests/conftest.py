"""Fixtures for the whole suite."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from engine import Card, train
from engine.irtg.alto import why_unavailable
from tests.ordering.toy import treebank

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of treebanks and shared-task files, which is no part of the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "treebanks").is_dir():
        pytest.skip("needs the treebanks and SR'19 files in ../shared")
    return folder


@pytest.fixture(scope="session")
def alto():
    """Real alto, which needs Java and the jar."""
    if problem := why_unavailable():
        pytest.skip(problem)


@pytest.fixture(scope="session")
def small_model():
    return train(treebank(40), card=Card(name="toy", language="Toy"), keep_sentences=True)
