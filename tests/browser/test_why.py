import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOT, serving, settle

MARKUP = Path(__file__).parents[1] / "data" / "inputs" / "markup_forms.conllu"
LEMMA, HEAD = 1, 3
"""Columns of the table of words."""


@pytest.fixture(scope="module")
def french_only(browser, tmp_path_factory):
    """A server with an empty cache, and with the French treebank alone if ../shared has it."""
    folder = tmp_path_factory.mktemp("treebanks")
    (folder / "fr-2019").symlink_to(ROOT.parent / "shared" / "treebanks" / "fr")
    with serving({"ORDINO_TREEBANKS": str(folder), "XDG_CACHE_HOME": str(folder)}) as running:
        yield running


def verdict(page):
    return page.locator(".st-key-verdict .verdict")


def tiles(page):
    return page.locator(".tile")


def type_rival(page, words):
    page.locator(".st-key-rival_text input").fill(words)
    page.keyboard.press("Enter")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def edit(page, row, column, text):
    """The table is drawn on a canvas, so a cell is reached by keyboard from the first one."""
    page.locator('[data-testid="stDataFrame"]').click(position={"x": 18, "y": 48})
    for key in ["ArrowDown"] * (row - 1) + ["ArrowRight"] * column:
        page.wait_for_timeout(150)
        page.keyboard.press(key)
    expect(page.locator(f'#glide-cell-{column}-{row - 1}[aria-selected="true"]')).to_be_attached()
    page.keyboard.press("Enter")
    page.locator("#portal").locator("textarea, input").fill(text)
    page.wait_for_timeout(150)
    page.keyboard.press("Enter")


def test_a_click_on_a_word_opens_its_tableau_and_a_reload_keeps_it(visit):
    page = visit("/why?example=fr-petit-rouge")
    page.locator(".st-key-why_arcs [data-pick]", has_text="rouge").click()
    expect(verdict(page)).to_contain_text("“rouge” follows “livre”")
    page.locator(".st-key-why_sentence .sentence").get_by_text("petit").click()
    expect(verdict(page)).to_contain_text("because of the word “petit”")
    expect(page.locator(".st-key-verdict .sum")).to_be_in_viewport()
    expect(page.locator(".tableau th").last).to_be_in_viewport(ratio=1)

    before = verdict(page).inner_text()
    page.locator(".tableau tbody tr[data-pick]:not(.selected)").last.click()
    expect(verdict(page)).not_to_have_text(before)
    settle(page)
    after = verdict(page).inner_text()
    page.reload()
    expect(verdict(page)).to_have_text(after)
    with page.expect_download() as download:
        page.get_by_role("button", name="Tableau as LaTeX").click()
    assert "un petit livre rouge" in Path(download.value.path()).read_text(encoding="utf-8")


def test_a_rival_is_typed_dragged_or_picked_and_one_that_fails_gets_its_reason(visit):
    page = visit("/why?order=maxent")
    type_rival(page, "really i ENJOYED reading it")
    expect(tiles(page)).to_have_text(["Really", "I", "enjoyed", "reading", "it", "."])
    settle(page)

    tiles(page).first.drag_to(tiles(page).nth(4), target_position={"x": 22, "y": 10}, steps=4)
    expect(tiles(page)).to_have_text(["I", "enjoyed", "reading", "it", "really", "."])
    expect(verdict(page)).to_contain_text("“really” precedes “enjoyed”")
    settle(page)

    tiles(page).nth(4).press("ArrowLeft")
    expect(page.locator(".hosts")).to_contain_text("lifted to “enjoyed”")
    expect(page.locator(".rival-arcs .crossing")).to_have_count(1)

    type_rival(page, "I enjoyed reading it")
    expect(page.locator(".obstacle")).to_contain_text("“really” is missing")
    settle(page)

    page.get_by_text("or pick one").click()
    page.locator(".menu tr", has_text="3rd").click()
    expect(verdict(page)).to_contain_text("the rival ranks 3rd")
    expect(page.locator(".menu table")).to_be_hidden()


def test_an_edit_changes_the_order_and_one_that_breaks_the_tree_is_undone(visit):
    page = visit("/why?example=fr-petit-rouge&tab=what-if")
    after = page.locator(".ranking.after tbody tr").first
    edit(page, 5, LEMMA, "français")
    expect(after).to_contain_text("un livre")
    expect(page.locator(".forms")).to_contain_text("petit → français")
    settle(page)

    edit(page, 6, HEAD, "7")
    expect(page.locator(".st-key-outcome")).to_contain_text("cycle: word 6 (“livre”) → word 7 (“rouge”)")
    page.get_by_role("button", name="Undo").click()
    expect(after).to_contain_text("français")


def test_markup_in_words_stays_text_from_a_count_to_its_sentences(french_only, visit):
    """With no English treebank, the dialog takes an upload: here the markup file, which is not the model's."""
    page = visit("/why", french_only)
    page.get_by_text("Upload", exact=True).click()
    page.locator(".st-key-upload input[type=file]").set_input_files(MARKUP)
    sentence = page.locator(".st-key-why_sentence .sentence")
    sentence.get_by_text("**b**").click()
    expect(page.locator(".domain-title")).to_contain_text("of <unk>")
    for model in ("N-grams", "Rules", "Constraints"):
        page.locator(".st-key-setting_order").get_by_text(model).click()
        settle(page)
        for word in ("<unk>", "**b**", ":smile:", "\\", "l'\"x"):
            for place in (sentence, page.locator(".draggable"), page.locator(".orders tbody tr").first):
                expect(place).to_contain_text(word, ignore_case=True)
    type_rival(page, "<img src=x onerror=alert(1)> **b**")
    expect(page.locator(".obstacle")).to_contain_text("“<img”")
    assert page.locator(".st-key-why_panels").locator("img, unk").count() == 0

    sentence.get_by_text("Mira").click()
    page.locator(".st-key-verdict .cited .count[data-pick]:visible").first.click()
    dialog = page.get_by_role("dialog")
    dialog.locator("input[type=file]").set_input_files(MARKUP)
    expect(dialog).to_contain_text("it is not a file that the model en was trained on")
    page.keyboard.press("Escape")

    open_tab(page, "What if?")
    expect(page.locator(".ranking tbody tr").first).to_contain_text("**b**")


def test_a_count_on_the_grammar_page_opens_its_sentences(shared, french_only, visit):
    page = visit("/grammar?model=fr-2019", french_only)
    count = page.locator(".conditions tr", has_text="amod “grand”").locator(".count")
    examples = count.inner_text().split()[0]
    count.click()
    expect(page.get_by_role("dialog")).to_contain_text(f"Examples ({examples})")
    expect(page.locator(".cases li").first.locator("mark:not(.head)")).to_contain_text("grand", ignore_case=True)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".cases li")).to_have_count(int(examples))


def test_the_toolbar_and_the_link_keep_up_with_clicks_that_draw_only_the_answers(visit):
    page = visit("/why?example=pick-up-heavy&order=irtg")
    for word in ("table", "brother", "up", "She"):
        page.locator(".st-key-why_sentence .sentence").get_by_text(word, exact=True).click()
        expect(page.locator(".sentence .picked")).to_have_text(word)
    page.get_by_role("button", name="Share").click()
    expect(page.locator('[data-testid="stPopoverBody"] code')).to_contain_text("word=1&")
    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Weigh it with constraints").click()
    expect(page.get_by_role("radio", name="Constraints")).to_be_checked()
    page.locator(".st-key-why_sentence .sentence").get_by_text("table").click()
    settle(page)
    page.get_by_role("button", name="Previous").click()
    expect(page.locator(".st-key-pager")).to_contain_text("7 of")


def test_a_click_on_a_word_also_empties_a_typed_rival_and_leaves_the_other_tab(visit):
    page = visit("/why?example=fr-petit-rouge")
    sentence, field = page.locator(".st-key-why_sentence .sentence"), page.locator(".st-key-rival_text input")
    type_rival(page, "rouge livre")
    expect(page.locator(".obstacle")).to_contain_text("missing")
    sentence.get_by_text("petit").click()
    expect(field).to_have_value("")
    open_tab(page, "What if?")
    sentence.get_by_text("rouge").click()
    expect(verdict(page)).to_contain_text("“rouge” follows “livre”")


def test_the_buttons_under_a_verdict_lead_to_the_other_pages(visit):
    page = visit("/why?example=pick-up-heavy")
    page.get_by_role("button", name="Study this choice").click()
    expect(page).to_have_url(re.compile("/study"))
    page.go_back()
    expect(verdict(page)).to_contain_text("“up” precedes")
    expect(page.locator(".tableau th").last).to_be_in_viewport(ratio=1)
    settle(page)
    type_rival(page, "She pick up")
    page.get_by_role("button", name="Judge the two as a pair").click()
    expect(page).to_have_url(re.compile("/pairs"))
