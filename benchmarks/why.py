"""How fast the page "Why this order?" answers a click.

    ORDINO_TREEBANKS=FOLDER python -m benchmarks.why

A real Chromium clicks every word of some examples, from 6 to 40 words long, under each ordering model. The time runs
from the click until the server has finished and the word shows as chosen. It then opens counts of the English model,
until their sentences show. The last release and this code each have a server on loopback, and take turns.
"""

import sys
from collections import defaultdict
from itertools import chain, product
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.process import Report
from benchmarks.release import released
from engine.settings import CHOICES
from tests.browser.harness import PATIENCE, browsing, serving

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
        page.get_by_role("dialog").get_by_role("button", name="Close").click()
        page.locator(".cases").wait_for(state="detached")
        page.wait_for_timeout(100)
    return seconds


def _open(page: Page, address: str) -> Page:
    page.goto(address)
    page.wait_for_selector(".st-key-why_panels .scrolls", timeout=PATIENCE * 1000)
    page.wait_for_timeout(1000)
    return page


def _slow(seconds: list[float]) -> float:
    """The 95th percentile."""
    return quantiles(seconds, n=20, method="inclusive")[-1]


def main() -> int:
    clicks: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    with serving(root=released()) as before, serving() as now, browsing() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        for order, example in product(CHOICES["order"], _EXAMPLES):
            for server, seconds in zip((before, now), clicks[f"a word, {order}"], strict=True):
                seconds += _words(_open(page, f"{server.url}/why?example={example}&order={order}"))
        for server, seconds in zip((before, now), clicks["a count"], strict=True):
            first, *later = _counts(_open(page, f"{server.url}/why?example=pick-up-heavy"))
            print(f"the first count, which opens the treebank: {first:.1f} s")
            seconds += later
    for what, both in clicks.items():
        figures = (f"{len(each)} clicks, median {median(each):.3f} s, 95% within {_slow(each):.3f} s" for each in both)
        print(f"{what}: the release has {'; now '.join(figures)}")
    old, new = (_slow([*chain.from_iterable(each)]) for each in zip(*clicks.values(), strict=True))
    report = Report()
    report.faster("all clicks, 95th percentile", old, new, 2)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
