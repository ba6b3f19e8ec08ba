from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import settle


def enter(page, key, text):
    page.locator(f".st-key-{key} input").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def columns_of(page, form):
    """A word's head and relation in the downloaded parse."""
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CoNLL-U").click()
    rows = (line.split("\t") for line in Path(download.value.path()).read_text(encoding="utf-8").splitlines())
    return next(row[6:8] for row in rows if row[1:2] == [form])


def test_a_sentence_is_typed_an_arc_corrected_and_two_orders_compared(visit):
    page = visit("/why")
    enter(page, "typed_text", "She read the book in the garden.")
    page.get_by_text("Check or correct it").click()
    editor = page.locator(".tree-editor")
    head, relation = columns_of(page, "garden")
    new_head = "book" if head == "2" else "read"

    editor.locator("[data-pick]", has_text="garden").click()
    expect(editor.locator(".for-head")).to_have_text("Now click the new head of “garden”, or change a field below.")
    editor.locator("[data-pick]", has_text=new_head).click()
    settle(page)
    editor.locator('[name="deprel"]').select_option("appos")
    assert columns_of(page, "garden") == [{"read": "2", "book": "4"}[new_head], "appos"]
    page.get_by_role("button", name="Undo").click()
    expect(editor.locator('[name="deprel"]')).to_have_value(relation)
    settle(page)

    enter(page, "rival_text", "She read in the garden the book.")
    verdict = page.locator(".st-key-verdict")
    expect(page.locator(".tile")).to_have_text(["She", "read", "in", "the", "garden", "the", "book", "."])
    expect(verdict.locator(".verdict")).to_contain_text("to 1")
    expect(verdict.locator(".factor[open] .folded .cited").first).to_contain_text("in general")
