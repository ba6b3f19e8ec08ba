"""Reading, replacing and downloading files."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import files
from engine.errors import InputError, OrdinoError

TEXT = "café\n東京\n"


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_content_decides_how_a_file_is_read_and_not_its_name(pack, encoding, tmp_path):
    (path := tmp_path / "any.gz").write_bytes(pack(TEXT.replace("\n", "\r\n").encode(encoding)))
    assert files.read_text(path, 100) == TEXT


@given(st.text("aé東\r\n", max_size=30), st.integers(0, 30))
def test_lines_do_not_depend_on_where_a_chunk_ends(text, before_end):
    text = "x" * ((1 << 16) - before_end) + text
    assert list(files.read_lines(io.BytesIO(text.encode()))) == text.splitlines()


def test_a_bad_line_spoils_no_other():
    lines = list(files.read_lines(io.BytesIO(b"caf\xe9\n" + b"x" * 300_000 + b"\ntea")))
    assert list(map(files.fault_of, lines)) == [
        "byte 0xE9 is not UTF-8; save the file as UTF-8",
        "the line is longer than the limit of 100,000 characters",
        None,
    ]


def workbook():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("sheet.xml", TEXT)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"tea\ncaf\xe9", "line 2, column 4: byte 0xE9 is not UTF-8"),
        (TEXT.encode("utf-16-le"), "line 1: not UTF-8 text"),
        (workbook(), "line 1: not UTF-8 text"),
        (TEXT.encode("utf-16")[:-1], "UTF-16 file is damaged or cut short"),
        (gzip.compress(TEXT.encode())[:-9], "compressed file is damaged or cut short"),
        (gzip.compress(b"x" * (2 << 20)), "larger than the limit of 1 MB"),
    ],
    ids=range(6),
)
def test_a_text_that_cannot_be_read_is_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        files.read_text(io.BytesIO(content), 1 << 20)


def test_a_failed_writing_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), files.writing(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_link_is_followed_and_a_private_file_stays_private(tmp_path):
    (target := tmp_path / "target").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    files.write_bytes(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_a_pipe_is_written_directly(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        files.write_bytes(pipe, b"new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


def test_a_name_that_ends_in_gz_is_packed(tmp_path):
    with files.writing(tmp_path / "out.txt.gz") as file:
        file.write(TEXT)
    assert gzip.decompress((tmp_path / "out.txt.gz").read_bytes()).decode() == TEXT


def test_an_output_that_is_an_input_under_another_name_is_refused(tmp_path):
    (path := tmp_path / "in").write_text("old")
    (tmp_path / "out").hardlink_to(path)
    with pytest.raises(OrdinoError, match="is an input too"):
        files.check_output(tmp_path / "out", [None, "no such file", path])


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(404 if self.path == "/missing" else 200)
        self.send_header("Content-Length", "9" if self.path == "/cut" else "4")
        self.end_headers()
        self.wfile.write(b"tree")

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Site) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_download_reports_its_progress_and_is_fetched_once(site):
    shares = []
    first = files.download(f"{site.address}/whole", lambda step, share: shares.append(share))
    assert files.download(f"{site.address}/whole") == first == files.cached(f"{site.address}/whole")
    assert (first.read_bytes(), site.asked, shares[-1]) == (b"tree", ["/whole"], 1)


def reject(path):
    raise InputError("it is no treebank")


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("missing", {}, "the server answers 404"),
        ("cut", {}, "broke off"),
        ("whole", {"limit": 3}, "it is larger than"),
        ("whole", {"check": reject}, "it is no treebank"),
    ],
)
def test_a_failed_download_leaves_nothing_in_the_cache(site, name, options, reason):
    with pytest.raises(OrdinoError, match=reason):
        files.download(f"{site.address}/{name}", **options)
    assert not list(files.cached(site.address).parent.iterdir())
