"""How fast the Realize page answers a change of sentence, and how much memory the server takes.

    python -m benchmarks.page

A real Chromium steps through all the examples, in all eleven languages, on a server of its own on loopback. The time
runs from the click until the server has finished and the new arc diagram is on the page. The first round loads the
models; the later ones find them loaded but their sentences forgotten, since a visitor's cache holds only the last few.
"""

from statistics import median, quantiles

import psutil
from playwright.sync_api import Page

from pages.shared.examples import examples
from tests.browser.harness import browsing, serving, settle

_TIMED_CLICK = """async (button) => {
    const diagram = () => document.querySelector(".st-key-arcs svg")?.getAttribute("aria-label");
    const state = () => document.querySelector('[data-testid="stApp"]').dataset.testScriptState;
    const before = diagram(), start = performance.now();
    document.querySelector(`.st-key-${button} button`).click();
    while (!diagram() || diagram() === before || state() !== "notRunning") await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def _round(page: Page, button: str) -> list[float]:
    """Seconds for each step from one end of the examples to the other."""
    seconds = []
    for _ in examples()[1:]:
        seconds.append(page.evaluate(_TIMED_CLICK, button))
        page.wait_for_timeout(300)
    return seconds


def _report(name: str, seconds: list[float]) -> None:
    slow = quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"{name}: median {median(seconds):.2f} s, 95% within {slow:.2f} s, slowest {max(seconds):.2f} s")


def main() -> None:
    with serving() as server, browsing() as browser:
        process = psutil.Process(server.pid)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.url)
        settle(page)
        print(f"server memory at the first example: {process.memory_info().rss / 1e6:.0f} MB")
        _report("change of sentence, loading each model on the way", _round(page, "next"))
        before = sum(process.cpu_times()[:2])
        loaded = _round(page, "previous") + _round(page, "next")
        _report("change of sentence, once loaded", loaded)
        print(f"server CPU time for each change: {(sum(process.cpu_times()[:2]) - before) / len(loaded):.3f} s")
        print(f"server memory with all twelve models: {process.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
