"""How fast the Realize page answers a change of sentence, and how much memory the server takes.

    python -m benchmarks.page

A real Chromium steps through all the examples, in all eleven languages, on a server of its own on loopback. The time
runs from the click until the server has finished and the new sentence is on the page. The first round loads the
models; the later ones find them loaded but their sentences forgotten, since a visitor's cache holds only the last few.
Memory is the peak, after a last round that asks all three ordering models about every example.
"""

import sys
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import Page

from benchmarks.process import Report
from pages.shared.examples import examples
from tests.browser.harness import browsing, serving, settle

_TIMED_CLICK = """async (button) => {
    const shown = () => document.querySelector(".st-key-ranking .words")?.textContent;
    const state = () => document.querySelector('[data-testid="stApp"]').dataset.testScriptState;
    const before = shown(), start = performance.now();
    document.querySelector(`.st-key-${button} button`).click();
    while (!shown() || shown() === before || state() !== "notRunning") await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def _round(page: Page, button: str) -> list[float]:
    """Seconds for each step from one end of the examples to the other."""
    seconds = []
    for _ in examples()[1:]:
        seconds.append(page.evaluate(_TIMED_CLICK, button))
        page.wait_for_timeout(300)
    return seconds


def _peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main() -> int:
    report = Report()
    with serving() as server, browsing() as browser:
        process = psutil.Process(server.pid)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.url)
        settle(page)
        print(f"server memory at the first example: {_peak_megabytes(server.pid):.0f} MB")
        print(f"slowest change of sentence that loads a model: {max(_round(page, 'next')):.2f} s")
        before = sum(process.cpu_times()[:2])
        loaded = _round(page, "previous") + _round(page, "next")
        print(f"server CPU time for each change: {(sum(process.cpu_times()[:2]) - before) / len(loaded):.3f} s")
        report.under("change of sentence, median", median(loaded), 0.5, "s")
        report.under("change of sentence, 95th percentile", quantiles(loaded, n=20)[-1], 0.5, "s")
        page.get_by_role("tab", name="Three models").click()
        settle(page)
        _round(page, "previous")
        report.under("server memory with every model used", _peak_megabytes(server.pid), 1000, "MB")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
