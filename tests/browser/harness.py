"""A real server on loopback and a real Chromium, for tests, benchmarks and the manual's screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PATIENCE = 90
"""Seconds to wait for anything. A busy machine is slow, and no test measures speed."""

_FLAGS = "gpu quic background-networking component-update sync"
_ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_IDLE = """() => document.querySelector('[data-testid="stApp"]')?.dataset.testScriptState === "notRunning"
    && document.querySelector('.st-key-run_seen, [data-testid="stException"]')
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')"""


@dataclass(frozen=True)
class Server:
    """A running app."""

    url: str
    pid: int
    log: Path


@contextmanager
def serving(environment: Mapping[str, str] | None = None, root: Path = ROOT) -> Iterator[Server]:
    """Run the app in `root` on a free loopback port, with these further environment variables."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}", "--server.headless=true"]
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder) / "server.log").open("w") as output:
        variables = {**os.environ, **(environment or {})}
        process = subprocess.Popen(command, cwd=root, env=variables, stdout=output, stderr=output)
        try:
            server = Server(f"http://127.0.0.1:{port}", process.pid, log)
            _wait_for(server, process)
            yield server
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _wait_for(server: Server, process: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{server.url}/_stcore/health", timeout=5).close()
        except OSError:
            time.sleep(0.2)
        else:
            return
    raise RuntimeError(f"the server did not start:\n{server.log.read_text()}")


@contextmanager
def browsing() -> Iterator[Browser]:
    """Run the system's Chromium, headless and with a fresh profile. It can reach nothing but loopback."""
    flags = ["--no-first-run", "--no-proxy-server", _ONLY_LOOPBACK, *(f"--disable-{flag}" for flag in _FLAGS.split())]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Page) -> None:
    """Wait until the page has answered the last click and stayed still for a moment."""
    for _ in range(2):
        page.wait_for_timeout(200)
        page.wait_for_function(_IDLE, timeout=PATIENCE * 1000)
