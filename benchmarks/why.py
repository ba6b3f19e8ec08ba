"""How fast the page "Why this order?" answers a click.

    ORDINO_TREEBANKS=FOLDER python -m benchmarks.why

A real Chromium clicks every word of some examples, from 6 to 40 words long, under each ordering model, on a server of
its own on loopback. The time runs from the click until the server has finished and the word shows as chosen. With
`ORDINO_TREEBANKS`, it then opens counts of the English model, until their sentences show.
"""

import os
import sys
from statistics import median, quantiles

import psutil
from playwright.sync_api import Page

from benchmarks.process import Report
from benchmarks.release import figures
from engine.settings import CHOICES
from tests.browser.harness import browsing, serving, settle

_EXAMPLES = ("enjoy", "fr-petit-rouge", "pick-up-heavy", "long")
_WORDS = ".st-key-why_sentence .sentence [data-pick]"
_TIMED_CLICK = """async ([selector, place, awaited]) => {
    const target = document.querySelectorAll(selector)[place], start = performance.now();
    const done = () => document.querySelector(awaited.replace("PICK", target.dataset.pick))
        && document.querySelector('[data-testid="stApp"]').dataset.testScriptState === "notRunning";
    target.click();
    while (!done()) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def _words(page: Page) -> list[float]:
    """Seconds for a click on each word, from the last to the first."""
    seconds = []
    for place in reversed(range(page.locator(_WORDS).count())):
        seconds.append(page.evaluate(_TIMED_CLICK, [_WORDS, place, '.sentence .picked[data-pick="PICK"]']))
        page.wait_for_timeout(100)
    return seconds


def _counts(page: Page) -> list[float]:
    """Seconds for a click on each count in the chart."""
    seconds, selector = [], ".st-key-verdict .cited .count[data-pick]"
    for place in range(page.locator(selector).count()):
        seconds.append(page.evaluate(_TIMED_CLICK, [selector, place, ".cases li"]))
        page.keyboard.press("Escape")
        page.locator(".cases").wait_for(state="detached")
    return seconds


def _slow(what: str, seconds: list[float]) -> float:
    """The 95th percentile."""
    print(f"{what}: {len(seconds)} clicks, median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    return quantiles(seconds, n=20, method="inclusive")[-1]


def main() -> int:
    report, slow = Report(), {}
    with serving() as server, browsing() as browser:
        process = psutil.Process(server.pid)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        for order in CHOICES["order"]:
            seconds, spent = [], 0.0
            for example in _EXAMPLES:
                page.goto(f"{server.url}/why?example={example}&order={order}")
                settle(page)
                before = sum(process.cpu_times()[:2])
                seconds += _words(page)
                spent += sum(process.cpu_times()[:2]) - before
            slow[order] = _slow(f"words, {order}", seconds)
            print(f"  server CPU time for each: {spent / len(seconds):.3f} s")
        if os.environ.get("ORDINO_TREEBANKS"):
            page.goto(f"{server.url}/why?example=pick-up-heavy")
            settle(page)
            first, *later = _counts(page)
            print(f"the first count, which reads and indexes the treebank: {first:.1f} s")
            slow["a count"] = _slow("later counts", later)
            print(f"server memory: {process.memory_info().rss / 1e6:.0f} MB")
    for (what, now), before in zip(slow.items(), figures("why", "95th percentile"), strict=True):
        report.faster(f"{what}, 95th percentile", before, now, 2)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
