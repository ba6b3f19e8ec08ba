"""A study in a real browser, from an upload to the sentences of a bar and the table for R."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.harness import settle
from tests.study import language


def test_a_bar_opens_its_sentences_and_the_csv_has_every_token(visit, tmp_path):
    (path := tmp_path / "mine.conllu").write_text(language.text(80))
    page = visit("/study?first=obj&second=obl:*")
    page.get_by_role("button", name="Add a treebank").click()
    page.locator(".st-key-study_files input[type=file]").set_input_files(path)
    expect(page.locator(".study-answer")).to_contain_text("of 80 tokens")
    page.keyboard.press("Escape")
    settle(page)

    page.locator('.st-key-study_effects [data-pick="first_pronoun"]').click()
    bar = page.locator('.st-key-study_shares [data-pick="0:yes"]')
    count = int(re.search(r"%(\d+) of", bar.text_content())[1])
    bar.click()
    expect(page.locator(".cases li")).to_have_count(min(20, count))
    page.keyboard.press("Escape")

    with page.expect_download() as download:
        page.get_by_role("button", name="All tokens as CSV").click()
    with download.value.path().open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), sum(row["first_pronoun"] == row["first_precedes"] == "1" for row in rows)) == (80, count)
