"""Machines unlike the developer's: a server, a read-only installation, and Windows."""

import errno
import io
import os
import sys
from pathlib import Path

import pytest
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server.server_util import is_url_from_allowed_origins

from engine.cli import main
from engine.ordering.search.compiled import compiled


def test_a_server_asks_no_outside_service_for_its_address(ordino, monkeypatch):
    started = []
    monkeypatch.setattr(cli, "main", lambda arguments, prog_name: started.extend(arguments))
    monkeypatch.setattr(net_util, "get_external_ip", lambda: pytest.fail("Streamlit would send a request"))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    ordino("app", "--host", "0.0.0.0")
    assert "--browser.serverAddress" in started
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")


def test_code_is_compiled_where_nothing_can_be_cached(monkeypatch):
    def refuse(locator):
        raise PermissionError

    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", refuse)
    assert compiled(lambda number: number + 1)(1) == 2


def test_standard_output_has_lf_on_windows_too(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), newline="\r\n"))
    main(["scramble", "sample_data/enjoy.conllu"])
    assert written.getvalue().endswith(b"_\n\n")


def test_a_closed_pipe_ends_quietly_on_windows_too(ordino, monkeypatch):
    def write(args):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("engine.cli.scramble.run", write)
    with Path(os.devnull).open("w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        run = ordino("scramble", "any")
        monkeypatch.undo()
    assert (run.status, run.err) == (0, "")
