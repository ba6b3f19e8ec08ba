"""Retake the manual's screenshots, in a real Chromium: `python -m docs.screenshots`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page

from tests.browser.harness import browsing, serving, settle

_PAGES = {
    "typed": "/?text=She+turned+off+it.",
    "realize": "/",
    "why": "/why?example=pick-up-light",
    "grammar": "/grammar?model=fr&relation=amod&head=NOUN",
    "classroom": "/classroom?step=5",
    "arabic": "/?example=ar-construct",
}
_SCRIPTS = ("hi-verb-last", "zh-relative", "ja-auxiliaries", "ko-relative")
_HEIGHT = 860


def _picture(part: Page | Locator) -> Image.Image:
    return Image.open(io.BytesIO(part.screenshot())).convert("RGB")


def _save(picture: Image.Image, name: str) -> None:
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(Path(__file__).parent / "images" / f"{name}.png", optimize=True)


def main() -> None:
    with serving() as server, browsing() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": _HEIGHT})

        page.add_init_script("sessionStorage.clear()")  # so that no picture shows what was typed for another
        page.on("dialog", lambda dialog: dialog.accept())

        def go_to(path: str) -> None:
            page.goto(server.url + path)
            settle(page)

        for name, path in _PAGES.items():
            page.emulate_media(color_scheme="dark" if name == "arabic" else "light")
            go_to(path)
            page.wait_for_timeout(2000)  # Graphviz draws after the page has settled
            _save(_picture(page), name)

        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 1280, "height": 720})
        go_to("/?large=1")
        page.locator(".st-key-graph .node").first.wait_for()
        _save(_picture(page), "projector")

        page.set_viewport_size({"width": 1440, "height": _HEIGHT})
        go_to("/batch")
        page.get_by_role("button", name="Try it on the examples").click()
        page.wait_for_selector(".tiles")
        page.locator(".st-key-batch_progress").wait_for(state="detached")
        settle(page)
        _save(_picture(page), "batch")

        figures = []
        for example in _SCRIPTS:
            go_to(f"/?example={example}")
            figures.append(_picture(page.locator(".arcs")))
        width, height = figures[0].width, max(figure.height for figure in figures) + 16
        sheet = Image.new("RGB", (2 * width, 2 * height), figures[0].getpixel((0, 0)))
        for at, figure in enumerate(figures):
            sheet.paste(figure, (at % 2 * width, (at // 2 + 1) * height - figure.height - 8))
        _save(sheet, "scripts")


if __name__ == "__main__":
    main()
