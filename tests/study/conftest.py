import pytest

from tests.cli.conftest import ordino  # noqa: F401
from tests.study import language


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def invented():
    return language.treebank(600)


@pytest.fixture
def invented_file(tmp_path):
    (path := tmp_path / "invented.conllu").write_text(language.text(150), encoding="utf-8")
    return path
