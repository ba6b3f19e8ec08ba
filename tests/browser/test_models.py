from playwright.sync_api import expect

from tests.browser.files import download, go_to, upload
from tests.browser.harness import settle
from tests.ud.samples import CLEAN

NAME = "<img src=x onerror=alert(1)> **b**"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def test_a_treebank_becomes_a_model_that_travels_as_a_file(visit):
    page = visit("/models")
    open_tab(page, "Train your own")
    upload(page, "models_treebank", "otters.conllu", CLEAN.encode() * 6)
    page.locator(".st-key-models_language input").fill(NAME)
    page.keyboard.press("Enter")
    settle(page)
    page.get_by_text("Train a parser too").click()
    settle(page)
    page.locator(".st-key-models_train button:visible").click()
    expect(page.locator(".st-key-models_progress")).to_be_visible()
    expect(page.locator(".message.success")).to_contain_text("otters is trained")
    expect(page.locator(".st-key-models_sheet .title")).to_have_text(NAME)
    settle(page)
    saved = download(page, "models_download")
    assert saved.suggested_filename == "otters.ordino"
    content = saved.path().read_bytes()
    go_to(page, "Realize")
    expect(page.locator(".st-key-headline")).to_contain_text("I really enjoyed reading it.")

    other = visit("/models")
    expect(other.locator(".st-key-models_list")).not_to_contain_text("otters")
    open_tab(other, "Upload a model")
    upload(other, "models_file", "cut.ordino", content[: len(content) // 2])
    expect(other.locator(".message.error")).to_contain_text("cut.ordino cannot be used: the model file is cut short")
    upload(other, "models_file", "whole.ordino", content)
    expect(other.locator(".message.success")).to_contain_text("otters is uploaded")
    other.locator('.st-key-models_list [data-pick="fr"]').click()
    expect(other.locator(".st-key-models_sheet .title")).to_have_text("French")
