import csv

from playwright.sync_api import expect

from pages import SAMPLE_DATA
from tests.browser.files import download, upload
from tests.browser.harness import settle


def test_a_typed_pair_is_told_which_words_disagree(visit):
    page = visit("/pairs")
    for name, verb in (("a", "is"), ("b", "are")):
        page.get_by_label(f"Sentence {name}").fill(f"The keys to the cabinet {verb} here.")
        page.keyboard.press("Enter")
        settle(page)
    expect(page.locator(".st-key-pair_verdict")).to_contain_text("Sentence b is better")
    expect(page.locator(".st-key-pair_verdict")).to_contain_text("“is” disagrees with “keys”")
    expect(page.locator(".st-key-pair_tree svg").last).to_contain_text("nsubj")


def test_a_list_goes_from_a_spreadsheet_to_a_plot(visit):
    saved = (SAMPLE_DATA / "pairs.csv").read_text(encoding="utf-8").replace(",", ";").replace("6.", "6,")
    page = visit("/pairs?source=list")
    upload(page, "pairs_upload", "study.csv", (saved + "Only one;;;;\n").replace("\n", "\r\n").encode("utf-8-sig"))
    expect(page.locator(".tally")).to_contain_text("Of 11 pairs")
    expect(page.locator(".message.warning")).to_contain_text("line 12: the cell of sentence b is empty")
    expect(page.locator(".st-key-pair_verdict")).to_contain_text("She turned off it")
    page.locator(".st-key-pairs_rows tr", has_text="cabinet").click()
    expect(page.locator(".st-key-pair_verdict")).to_contain_text("disagrees with “keys”")
    settle(page)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".st-key-pair_verdict")).to_contain_text("cello")

    with download(page, "pairs_download").path().open(encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file))
    assert (first["topic"], first["rating_a"], first["better"]) == ("particle", "6,8", "a")
    page.get_by_role("tab", name="Ratings").click()
    expect(page.locator(".correlation")).to_contain_text("over 10 pairs")
    expect(page.locator('[data-testid="stVegaLiteChart"] .mark-symbol path')).to_have_count(10)
    page.locator(".st-key-pairs_disagreements tbody tr").first.click()
    expect(page.locator(".st-key-pair_verdict")).to_be_visible()
