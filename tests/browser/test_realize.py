import re
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import settle

INPUTS = Path(__file__).parents[1] / "data" / "inputs"


def headline(page):
    return page.locator(".st-key-headline .sentence")


def upload(page, name):
    page.get_by_role("radio", name="Upload").click()
    page.locator(".st-key-upload input[type=file]").set_input_files(INPUTS / name)
    expect(page.locator(".st-key-input .caption")).to_contain_text(name)
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def open_example(page, title):
    page.locator(".st-key-sentence input").fill(title)
    page.get_by_role("option", name=title).click()
    settle(page)


def test_the_example_shows_without_scrolling_and_a_click_is_kept_in_the_address(visit):
    page = visit()
    expect(headline(page)).to_have_text("I really enjoyed reading it.")
    expect(page.locator(".st-key-graph .node")).to_have_count(6)
    expect(page.locator(".rules tbody tr").last).to_be_in_viewport(ratio=1)
    page.locator(".st-key-ranking tbody tr").nth(1).click()
    expect(headline(page)).to_have_text("I enjoyed really reading it.")
    expect(page).to_have_url(re.compile("derivation=2"))


def test_a_word_chosen_by_keyboard_shows_its_evidence_and_the_figure_downloads(visit):
    page = visit("/?order=maxent")
    page.locator(".arcs [data-pick]", has_text="reading").press("Enter")
    expect(page.locator(".evidence .member.head").first).to_have_text("read")
    open_tab(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "ordino-enjoy-arcs.svg"
    assert "model:en-2019|order:maxent" in download.value.path().read_text(encoding="utf-8")


def test_an_upload_is_realized_with_its_broken_sentence_named_and_survives_a_change_of_page(visit):
    page = visit()
    upload(page, "head_out_of_range.conllu")
    expect(page.locator(".st-key-input .message")).to_contain_text("is refused: line 7: HEAD 9")
    page.get_by_role("button", name="Next").click()
    expect(headline(page)).to_have_text("Mira laughed.")
    for title, mark in (("Classroom", ".st-key-grammar_text"), ("Realize", ".st-key-headline")):
        page.get_by_role("link", name=title).click()
        expect(page.locator(mark)).to_be_visible()
    expect(headline(page)).to_have_text("Mira laughed.")


def test_markup_in_words_stays_text_on_every_tab(visit):
    page = visit()
    upload(page, "markup_forms.conllu")
    words = ["<unk>", "**b**", "$5", "\\", "a:b", ":smile:", "=1+1", "l'\"x"]
    expect(page.locator(".st-key-graph .node")).to_have_count(14)
    for tab, part in [
        ("Derivation", ".st-key-headline"),
        ("Derivation", ".st-key-graph"),
        ("Derivation", ".arcs"),
        ("Derivation", ".derivation-tree"),
        ("Pruned grammar", ".st-key-pruned_rules"),
        ("Inflection", ".st-key-forms"),
        ("Three models", ".st-key-comparison"),
        ("Export", ".st-key-preview"),
    ]:
        page.get_by_role("tab", name=tab).click()
        for word in words:
            expect(page.locator(part)).to_contain_text(word)
    assert page.locator("unk").count() == 0


def test_the_dark_theme_reaches_the_draggable_graph_and_the_menus(visit):
    page = visit(theme="dark")
    page.get_by_text("Drag", exact=True).click()
    drawing = page.frame_locator(".st-key-panels iframe")
    expect(drawing.locator("canvas")).to_be_visible()
    expect(drawing.locator("#mynetwork")).to_have_css("background-color", "rgb(21, 24, 30)")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_test_id("stPopoverBody")).to_have_css("color-scheme", "dark")


def test_arabic_runs_from_the_right(visit):
    page = visit("/?example=ar-verb-first")
    for part in (".st-key-headline .sentence .words", ".st-key-ranking .words", ".evidence .members"):
        expect(page.locator(part).first).to_have_css("direction", "rtl")
    first, *_, last = page.locator(".arcs [data-pick]").all()
    assert first.bounding_box()["x"] > last.bounding_box()["x"]


def test_on_a_tablet_words_neither_overlap_nor_leave_the_page_nor_shrink_out_of_sight(visit):
    page = visit("/?example=long", width=820)
    words = page.locator(".arcs [data-pick] text:first-of-type")
    for title, word in [("", "station"), ("Postpositions", "भारत"), ("chain of", "道路"), ("Possessor and", "매우")]:
        if title:
            open_example(page, title)
        expect(words.filter(has_text=word)).to_be_visible()
        boxes = words.evaluate_all("words => words.map(word => word.getBoundingClientRect().toJSON())")
        assert all(one["right"] < two["left"] or one["bottom"] < two["top"] for one, two in pairwise(boxes))
        assert max(box["right"] for box in boxes) < 820
        assert min(box["height"] for box in boxes) >= 14


def test_large_type_shows_the_papers_example_whole_on_a_projector(visit):
    page = visit("/?large=1", width=1280, height=720)
    expect(page.locator(".st-key-graph .node")).to_have_count(6)
    for part in (".sentence", ".node", ".st-key-projected_rules tr", ".st-key-projected_ranking tbody tr"):
        for each in page.locator(".st-key-projected").locator(part).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    labels = page.locator(".st-key-projected").locator("svg text, td, sub")
    assert min(labels.evaluate_all("all => all.map(each => each.getBoundingClientRect().height)")) >= 16
