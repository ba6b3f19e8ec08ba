from itertools import pairwise
from pathlib import Path

import pytest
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


def test_the_example_shows_without_scrolling(visit):
    page = visit()
    expect(headline(page)).to_have_text("I really enjoyed reading it.")
    expect(page.locator(".st-key-graph .node")).to_have_count(6)
    expect(page.locator(".st-key-rules tbody tr").last).to_be_in_viewport(ratio=1)


def test_a_click_selects_a_derivation_and_the_address_keeps_it(visit):
    page = visit()
    page.locator(".st-key-ranking tbody tr").nth(1).click()
    expect(headline(page)).to_have_text("I enjoyed really reading it.")
    settle(page)
    page.reload()
    expect(headline(page)).to_have_text("I enjoyed really reading it.")


def test_a_word_chosen_by_keyboard_shows_its_domains_evidence(visit):
    page = visit("/?order=maxent")
    page.locator(".st-key-arcs [data-pick]", has_text="reading").press("Enter")
    expect(page.locator(".st-key-evidence .member.head")).to_have_text("read")


def test_an_upload_is_realized_and_survives_a_change_of_page(visit):
    page = visit()
    upload(page, "clean.conllu")
    sentence = headline(page).inner_text()
    assert "enjoyed" not in sentence
    for title in ("Models", "Realize"):
        page.get_by_role("link", name=title).click()
        settle(page)
    expect(headline(page)).to_have_text(sentence)


def test_a_broken_file_gets_its_line_and_cause(visit):
    page = visit()
    upload(page, "head_out_of_range.conllu")
    expect(page.locator(".st-key-input .message")).to_contain_text("HEAD")
    expect(page.locator(".st-key-input .message")).to_contain_text("is refused: line ")


def test_markup_in_words_stays_text_on_every_tab(visit):
    page = visit()
    upload(page, "markup_forms.conllu")
    words = ["<unk>", "**b**", "$5", "\\", "a:b", ":smile:", "=1+1", "l'\"x"]
    expect(page.locator(".st-key-graph .node")).to_have_count(14)
    for tab, part in [
        ("Derivation", ".st-key-headline"),
        ("Derivation", ".st-key-graph"),
        ("Derivation", ".st-key-arcs"),
        ("Derivation", ".st-key-derivation_tree"),
        ("Pruned grammar", ".st-key-pruned_rules"),
        ("Inflection", ".st-key-forms"),
        ("Three models", ".st-key-tabs"),
        ("Export", ".st-key-preview"),
    ]:
        open_tab(page, tab)
        for word in words:
            expect(page.locator(part)).to_contain_text(word)
    assert page.locator("unk").count() == 0


def test_the_draggable_graph_draws_without_the_network(visit):
    page = visit(theme="dark")
    page.get_by_text("Drag", exact=True).click()
    expect(page.frame_locator(".st-key-panels iframe").locator("canvas")).to_be_visible()


def test_a_download_holds_the_figure(visit):
    page = visit("/?tab=export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "ordino-enjoy-arcs.svg"
    assert "model:en-2019" in download.value.path().read_text(encoding="utf-8")


def test_arabic_runs_from_the_right(visit):
    page = visit("/?example=ar-verb-first")
    for part in (".st-key-headline .sentence .words", ".st-key-ranking .words"):
        expect(page.locator(part).first).to_have_css("direction", "rtl")
    first, *_, last = page.locator(".st-key-arcs [data-pick]").all()
    assert first.bounding_box()["x"] > last.bounding_box()["x"]


@pytest.mark.parametrize("example", ["long", "hi-postpositions", "ja-relative", "ko-relative"])
def test_words_in_the_diagram_neither_overlap_nor_leave_the_page_nor_shrink_out_of_sight(visit, example):
    page = visit(f"/?example={example}", width=820)
    measure = "words => words.map(word => word.getBoundingClientRect().toJSON())"
    boxes = page.locator(".st-key-arcs [data-pick] text:first-of-type").evaluate_all(measure)
    assert all(one["right"] < two["left"] or one["bottom"] < two["top"] for one, two in pairwise(boxes))
    assert max(box["right"] for box in boxes) < 820
    assert min(box["height"] for box in boxes) >= 14
