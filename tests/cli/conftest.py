from typing import NamedTuple

import pytest

from engine.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def ordino(capsys):
    """Run a command in this process."""

    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run
