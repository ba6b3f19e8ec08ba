"""How fast the Realize page answers a change of sentence, and how much memory the server takes.

    python -m benchmarks.page

A real Chromium steps through all the examples, in all eleven languages, and back, on a server of its own on loopback.
The time runs from the click until the server has finished and the new sentence is on the page. A step to another
language loads its model, and is counted apart. Memory is the peak, after a last round that asks all three ordering
models about every example.
"""

import sys
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.process import Report
from benchmarks.release import figures
from pages.state.examples import examples
from tests.browser.harness import browsing, serving, settle

_TIMED_CLICK = """async (button) => {
    const shown = () => document.querySelector(".st-key-ranking .words")?.textContent;
    const state = () => document.querySelector('[data-testid="stApp"]').dataset.testScriptState;
    const before = shown(), start = performance.now();
    document.querySelector(`.st-key-${button} button`).click();
    while (!shown() || shown() === before || state() !== "notRunning") await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def _round(page: Page, button: str) -> tuple[list[float], list[float]]:
    """Seconds for the steps from one end of the examples to the other: those that keep the model, and the others."""
    kept: list[float] = []
    changed: list[float] = []
    for before, after in pairwise(examples()[:: 1 if button == "next" else -1]):
        (kept if before.model == after.model else changed).append(page.evaluate(_TIMED_CLICK, button))
        page.wait_for_timeout(300)
    return kept, changed


def _peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main() -> int:
    report = Report()
    with serving() as server, browsing() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.url)
        settle(page)
        print(f"server memory at the first example: {_peak_megabytes(server.pid):.0f} MB")
        (there, loading), (back, _) = _round(page, "next"), _round(page, "previous")
        print(f"change of language: median {median(loading):.2f} s, slowest {max(loading):.2f} s")
        loaded = there + back
        print(f"change of sentence, median: {median(loaded):.2f} s")
        page.get_by_role("tab", name="Three models").click()
        settle(page)
        _round(page, "next")
        megabytes = _peak_megabytes(server.pid)
    slow, memory = "change of sentence, 95th percentile", "server memory with every model used"
    report.faster(slow, figures("page", slow)[0], quantiles(loaded, n=20)[-1], 2)
    report.under(memory, megabytes, figures("page", memory)[0], "MB")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
