"""One server and one Chromium for all browser tests. Every page fails on a request that leaves the app, or a crash."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.harness import CHROMIUM, PATIENCE, browsing, serving, settle

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium (on Debian: apt-get install chromium)")
    with browsing() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serving() as running:
        yield running


@pytest.fixture
def fresh_server(browser):
    """`fresh_server(NAME="value")` starts a server that nobody has visited, with those environment variables."""
    with ExitStack() as stack:
        yield lambda **environment: stack.enter_context(serving(environment))


@pytest.fixture
def visit(browser, request):
    """`visit("/why?example=athlete")` opens a page as a new visitor, and returns it once it has settled."""
    opened, outside, crashes = [], [], []

    def answer(dialog):
        """Asked whether to leave, the visitor does. Any other dialog comes from a user's text that ran as a script."""
        if dialog.type != "beforeunload":
            crashes.append(f"a script ran: {dialog.message}")
        dialog.accept()

    def open_page(path="/", server=None, width=1440, height=900, theme="light"):
        server = server or request.getfixturevalue("server")
        context = browser.new_context(viewport={"width": width, "height": height}, color_scheme=theme)
        context.set_default_timeout(PATIENCE * 1000)

        def note(request):
            if not request.url.startswith((f"{server.url}/", "data:", "blob:")):
                outside.append(request.url)

        context.on("request", note)
        page = context.new_page()
        page.on("dialog", answer)
        opened.append((page, server, server.log.stat().st_size))
        page.goto(server.url + path)
        settle(page)
        return page

    yield open_page
    for page, server, start in opened:
        if not page.is_closed():
            crashes += page.locator('[data-testid="stException"]').all_inner_texts()
        if "Traceback" in (logged := server.log.read_bytes()[start:].decode(errors="replace")):
            crashes.append(logged)
        page.context.close()
    assert not outside, f"requests left the app: {outside}"
    assert not crashes, "\n".join(crashes)
