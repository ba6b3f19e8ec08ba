import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import settle

INPUTS = Path(__file__).parents[1] / "data" / "inputs"


def step(page):
    return page.locator(".step-text")


def editor(page):
    return page.locator(".st-key-grammar_text textarea")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def test_a_lesson_is_stepped_through_from_a_link_on_a_fresh_server(fresh_server, visit):
    page = visit("/classroom?lesson=john-sleeps&step=3&large=1", fresh_server())
    result = page.locator(".stage .drawn .result")
    expect(step(page)).to_contain_text("Step 3 of 6")
    expect(page.locator(".rule-card mark b")).to_have_text("merge")
    page.keyboard.press("ArrowRight")
    expect(step(page)).to_contain_text("Rename the source <root> to <dep>.")
    expect(result.locator("text")).to_have_text(["John", "<dep>"])
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(step(page)).to_contain_text("Step 6 of 6")
    expect(result.locator("text")).to_have_text(["nsubj", "sleeps", "<root>", "John"])
    expect(result).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Back").click()
    expect(step(page)).to_contain_text("Step 5 of 6")
    settle(page)
    page.reload()
    expect(step(page)).to_contain_text("Step 5 of 6")


def test_a_student_types_an_answer_checks_it_and_saves_it(visit):
    page = visit("/classroom?lesson=elsewhere&step=2")
    edited = editor(page).input_value().replace("8.14e-06", "1e-12")
    editor(page).fill(edited)
    editor(page).press("ArrowLeft")
    expect(step(page)).to_contain_text("Step 2 of")
    page.get_by_role("button", name="Check my grammar").click()
    expect(page.locator(".st-key-tasks .message")).to_contain_text("Solved.")
    settle(page)
    page.locator(".derivation-list tr", has_text="flat(").click()
    expect(page.locator(".derivation-list .selected")).to_contain_text("4.88e-17")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert Path(download.value.path()).read_text(encoding="utf-8") == edited


def test_markup_in_a_sentence_grammars_words_stays_text_in_every_view(visit):
    page = visit("/?tab=grammar")
    page.get_by_role("radio", name="Upload").click()
    page.locator(".st-key-upload input[type=file]").set_input_files(INPUTS / "markup_forms.conllu")
    expect(page.locator(".st-key-headline")).to_contain_text("<unk>")
    settle(page)
    page.get_by_role("button", name="Open in Classroom").click()
    expect(step(page)).to_contain_text("Step 1 of")
    settle(page)
    expect(page.locator(".derivation-list")).to_contain_text("<unk>")
    page.keyboard.press("End")
    for tab, part in [
        ("Step by step", ".derivation-list"),
        ("Step by step", ".st-key-step_figure"),
        ("Derivation", ".st-key-derivation_figure"),
        ("Chart", ".chart-items"),
    ]:
        open_tab(page, tab)
        for word in ["**b**", "$5", "a:b", ":smile:", "=1+1"]:
            expect(page.locator(part)).to_contain_text(word)
    page.locator(".st-key-input_0 input").fill("<unk> <b>bold</b> **b**")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-work_panel .message")).to_contain_text("<b>bold</b>")
    assert page.locator("unk, .message b").count() == 0


def test_save_has_the_text_that_was_typed_a_moment_ago(visit):
    page = visit("/classroom?lesson=two-languages")
    editor(page).press("Control+End")
    page.keyboard.type("// Zoë")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert download.value.suggested_filename == "two-languages.irtg"
    assert Path(download.value.path()).read_text(encoding="utf-8").endswith("de\n// Zoë")
    editor(page).press("Control+End")
    page.keyboard.type(" wrote this")
    page.get_by_role("button", name="Start again").click()
    expect(editor(page)).not_to_have_value(re.compile("Zoë"))
    page.get_by_role("button", name="Undo").click()
    expect(editor(page)).to_have_value(re.compile("// Zoë wrote this$"))


def test_errors_and_notices_are_marked_at_their_columns(visit):
    page = visit("/classroom?lesson=wrapping")
    text = editor(page).input_value()
    editor(page).fill(text.replace("[german] sah", "[german] *CONC11*(a, *WRAP21*(a, b))"))
    editor(page).press("Control+Enter")
    expect(page.locator(".editor-copy .notice mark")).to_have_text("*WRAP21*")
    editor(page).fill(text.replace('/ Marie)"', '/ Marie)" )'))
    editor(page).press("Control+Enter")
    expect(page.locator(".editor-copy .error mark")).to_have_text(")")
    page.locator(".place").click()
    assert editor(page).evaluate("area => area.value.slice(area.selectionStart)") == ")\n"
    assert editor(page).evaluate(
        "area => [area.scrollWidth - area.clientWidth, area.scrollHeight - area.copy.offsetHeight]"
    ) == [0, 0]


def test_a_projector_shows_the_input_and_the_step_in_large_type_and_the_menu_keeps_no_keys(visit):
    page = visit("/classroom?large=1", width=1280, height=720)
    page.locator(".st-key-lesson").get_by_role("combobox").click()
    page.get_by_role("option", name="3. John loves").click()
    expect(step(page)).to_contain_text("Step 1 of 19")
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(step(page)).to_contain_text("Step 2 of 19")
    page.keyboard.press("End")
    expect(step(page)).to_contain_text("Step 19 of 19")
    settle(page)
    for part in (".st-key-input_1 input", ".rule-card", ".stage .drawn .result"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    sizes = """() => [...document.querySelectorAll(".stage text, .stage .origin, .stage .literal")]
        .map((each) => parseFloat(getComputedStyle(each).fontSize) * each.currentCSSZoom)"""
    assert min(page.evaluate(sizes)) >= 16
    labels = [
        each.bounding_box()
        for each in page.locator(".drawn .result text").filter(has_text=re.compile("subj|obj")).all()
    ]
    assert labels[0]["x"] + labels[0]["width"] + 8 < labels[1]["x"]
