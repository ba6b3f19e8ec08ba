import pytest

from tests.morphology import toy


@pytest.fixture(scope="package")
def morphology():
    return toy.morphology_of(toy.trained_sections())
