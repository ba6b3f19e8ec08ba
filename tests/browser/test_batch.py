from playwright.sync_api import expect

from tests.browser.files import download, go_to, untidy, upload
from tests.browser.harness import settle
from tests.ud.samples import CLEAN, INPUTS


def test_a_thousand_untidy_sentences_give_997_results_and_three_errors(visit):
    kinds = [*CLEAN.strip().split("\n\n"), (INPUTS / "multiword.conllu").read_text(encoding="utf-8").strip()]
    page = visit("/batch")
    upload(page, "batch_upload", "many.conllu", untidy([kinds[number % 3] for number in range(1000)], (3, 500, 999)))
    expect(page.locator(".counts")).to_have_text("997 realized, 3 refused")
    expect(page.locator(".message.error > div")).to_contain_text(["HEAD 9999"] * 3)

    go_to(page, "Models")
    go_to(page, "Batch")
    expect(page.locator(".counts")).to_have_text("997 realized, 3 refused")
    expect(page.locator(".st-key-batch_cancel")).to_have_count(0)
    lines = download(page, "batch_download_text").path().read_text(encoding="utf-8").splitlines()
    assert (len(lines), lines[0]) == (1000, "The otters painted a café.")
    assert [number for number, line in enumerate(lines) if not line] == [3, 500, 999]
    page.get_by_role("tab", name="Scores and errors").click()
    expect(page.locator("table.plain tbody tr")).to_contain_text(["maxent", "ngram", "irtg"])
    expect(page.locator('[data-testid="stVegaLiteChart"] svg').first).to_be_visible()


def test_cancelling_a_long_batch_keeps_and_scores_what_is_done(visit):
    page = visit("/batch")
    upload(page, "batch_upload", "long.conllu", CLEAN.encode() * 10_000)
    expect(page.locator(".st-key-batch_progress")).to_contain_text("sentences done")
    page.locator(".st-key-batch_cancel button:visible").click()
    expect(page.locator(".message.warning")).to_contain_text("Cancelled. Sentences done and kept:")
    expect(page.locator(".tiles")).to_be_visible()
    expect(page.locator(".st-key-batch_rows")).to_contain_text("The otters painted a café.")


def test_markup_stays_text_and_a_row_opens_in_why_against_its_original(visit):
    name = "<img src=x onerror=alert(1)> **b**.conllu"
    inverted = b"\n1 laughed laugh VERB VBD Tense=Past 0 root _ _\n2 Mira Mira PROPN NNP _ 1 nsubj _ _"
    page = visit("/batch")
    upload(page, "batch_upload", name, (INPUTS / "markup_forms.conllu").read_bytes() + inverted)
    for word in ("<unk>", "**b**", "$5", "\\", ":smile:", "l'\"x"):
        expect(page.locator(".st-key-batch_rows")).to_contain_text(word)
    expect(page.locator(".st-key-batch_summary")).to_contain_text(name)
    expect(page.locator(".st-key-batch_summary img")).to_have_count(0)

    expect(page.locator(".st-key-batch_cancel")).to_have_count(0)
    settle(page)
    page.locator(".st-key-batch_rows .why").last.click()
    page.wait_for_url("**/why*")
    expect(page.get_by_test_id("stMain")).to_contain_text(name)
    expect(page.get_by_test_id("stMain")).to_contain_text("laughed Mira", ignore_case=True)
