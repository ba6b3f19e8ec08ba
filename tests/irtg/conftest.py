import pytest

from engine.irtg.alto import why_unavailable


@pytest.fixture
def alto():
    if problem := why_unavailable():
        pytest.skip(problem)
