"""A stand-in for a treebank's source: a server on loopback, and a bundled toy model whose card names it."""

from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread

from engine import Model, load_model
from engine.models import catalogue
from engine.models.archive import Archive, pack
from engine.training.bundled import SOURCES
from tests.explanation.samples import SENTENCES, toy_model
from tests.ordering import toy

WITH_MORE = toy.treebank_text(SENTENCES + 60).encode()
"""The toy model's training sentences, and then others."""
_NUMBERS = count()


@dataclass
class Source:
    body: bytes = WITH_MORE
    status: int = 200
    lacking: int = 0
    """How many more bytes it promises than it sends."""
    silent: bool = False
    requests: list = field(default_factory=list)
    url: str = ""
    model: Model = None


def without_sentences(**card):
    archive = Archive(toy_model().to_bytes())
    sections = {name: archive[name] for name in archive if name != "sentences"}
    return Model(pack(replace(archive.card, **card), sections, compress=False))


@contextmanager
def serving(folder, monkeypatch):
    source, over = Source(), Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            source.requests.append(self.path)
            if source.silent:
                over.wait()
                return
            self.send_response(source.status)
            self.send_header("Content-Length", str(len(source.body) + source.lacking))
            self.end_headers()
            self.wfile.write(source.body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,)).start()
        source.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        try:
            yield source
        finally:
            over.set()
            server.shutdown()


@contextmanager
def bundled_source(folder, monkeypatch):
    with serving(folder, monkeypatch) as source:
        name = f"toy-{next(_NUMBERS)}"
        without_sentences(name=name).save(folder / f"{name}{catalogue.SUFFIX}")
        listed = {"path": "more/toy/train.conllu", "downloads": [f"{source.url}/train.conllu"]}
        monkeypatch.setitem(SOURCES, name, {"files": [listed]})
        monkeypatch.setattr(catalogue, "BUNDLED", folder)
        monkeypatch.delenv("ORDINO_TREEBANKS", raising=False)
        source.model = load_model(name)
        yield source
