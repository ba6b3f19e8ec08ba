from playwright.sync_api import expect

from tests.browser.harness import settle
from tests.ud.samples import CLEAN, INPUTS


def upload(page, name, content):
    page.locator(".st-key-batch_upload input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def go_to(page, title):
    page.get_by_role("link", name=title).click()
    settle(page)


def test_a_thousand_untidy_sentences_give_997_results_and_three_errors(visit):
    kinds = [*CLEAN.strip().split("\n\n"), (INPUTS / "multiword.conllu").read_text(encoding="utf-8").strip()]
    blocks = [kinds[number % 3] for number in range(1000)]
    for number in (3, 500, 999):
        blocks[number] = blocks[number].replace("\t0\troot", "\t99\troot")
    page = visit("/batch")
    upload(page, "many.conllu", "\n\n".join(blocks).replace("\n", "\r\n").encode("utf-8-sig"))
    expect(page.locator(".counts")).to_have_text("997 realized, 3 refused")
    expect(page.locator(".message.error > div")).to_contain_text(["HEAD 99"] * 3)

    go_to(page, "Models")
    go_to(page, "Batch")
    expect(page.locator(".counts")).to_have_text("997 realized, 3 refused")
    expect(page.locator(".st-key-batch_cancel")).to_have_count(0)
    with page.expect_download() as download:
        page.locator(".st-key-batch_download_text button:visible").click()
    lines = download.value.path().read_text(encoding="utf-8").splitlines()
    assert (len(lines), lines[0]) == (1000, "The otters painted a café.")
    assert [number for number, line in enumerate(lines) if not line] == [3, 500, 999]
    page.get_by_role("tab", name="Scores and errors").click()
    expect(page.locator("table.plain tbody tr")).to_contain_text(["maxent", "ngram", "irtg"])
    expect(page.locator('[data-testid="stVegaLiteChart"] svg').first).to_be_visible()


def test_a_row_opens_in_why_against_its_original(visit):
    page = visit("/batch")
    upload(page, "marked.conllu", b"1 laughed laugh VERB VBD Tense=Past 0 root _ _\n2 Mira Mira PROPN NNP _ 1 nsubj _ _")
    expect(page.locator(".tiles")).to_be_visible()
    settle(page)
    page.locator(".st-key-batch_rows .why").click()
    page.wait_for_url("**/why*")
    expect(page.get_by_test_id("stMain")).to_contain_text("marked.conllu")
    expect(page.get_by_test_id("stMain")).to_contain_text("laughed Mira", ignore_case=True)


def test_markup_in_words_and_names_stays_text(visit):
    name = "<img src=x onerror=alert(1)> **b**.conllu"
    page = visit("/batch")
    upload(page, name, (INPUTS / "markup_forms.conllu").read_bytes())
    for word in ("<unk>", "**b**", "$5", "\\", ":smile:", "l'\"x"):
        expect(page.locator(".st-key-batch_rows")).to_contain_text(word)
    expect(page.locator(".st-key-batch_summary")).to_contain_text(name)
    expect(page.locator(".st-key-batch_summary img")).to_have_count(0)


def test_a_model_goes_out_and_comes_back_as_a_file(visit):
    page = visit("/models")
    page.locator('.st-key-models_list [data-pick="fr"]').click()
    expect(page.locator(".st-key-models_sheet .title")).to_have_text("French")
    settle(page)
    with page.expect_download() as download:
        page.locator(".st-key-models_download button:visible").click()
    assert download.value.suggested_filename == "fr.ordino"
    page.get_by_role("tab", name="Upload a model").click()
    settle(page)
    page.locator(".st-key-models_file input[type=file]").set_input_files(download.value.path())
    expect(page.locator(".message.success")).to_contain_text("fr-2 is uploaded")
    expect(page.locator(".st-key-models_remove")).to_be_visible()
    expect(visit("/models").locator(".st-key-models_list")).not_to_contain_text("fr-2")
