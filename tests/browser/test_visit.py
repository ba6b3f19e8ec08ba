"""Reload, Back and quick clicks, which lose nothing."""

import re

from playwright.sync_api import expect

from tests.browser.files import go_to, upload
from tests.browser.harness import settle
from tests.pages.test_visit import CATS


def headline(page):
    return page.locator(".st-key-headline .sentence")


def choose(page, source):
    page.locator(".st-key-source").get_by_role("radio", name=source).click()


def reload(page):
    page.reload()
    settle(page)


def test_a_pasted_tree_and_its_rival_outlast_reload_back_and_forward_and_stay_out_of_the_address(visit):
    page = visit("/why")
    choose(page, "Paste")
    page.locator(".st-key-paste textarea").fill(CATS)
    reload(page)  # before the text has been sent
    expect(page.locator(".st-key-why_sentence .sentence")).to_have_text("The cats slept")
    page.locator(".st-key-rival_text input").fill("slept the cats")
    page.keyboard.press("Enter")
    expect(page.locator(".tile")).to_have_text(["Slept", "the", "cats"])
    settle(page)
    assert "cat" not in page.url
    reload(page)
    expect(page.locator(".tile")).to_have_text(["Slept", "the", "cats"])
    choose(page, "Examples")
    expect(page).to_have_url(re.compile("example=enjoy"))
    page.go_back()
    expect(page.locator(".st-key-paste textarea")).to_have_value(CATS)
    expect(page.locator(".st-key-rival_text input")).to_have_value("slept the cats")
    page.go_forward()
    expect(page.locator(".st-key-why_sentence .sentence")).to_contain_text("enjoyed")


def test_one_step_is_one_entry_in_the_history(visit):
    page = visit()
    entries = page.evaluate("history.length")
    assert entries == 2  # the blank page that a tab opens with, and this one
    page.get_by_role("button", name="Next").click()
    expect(headline(page)).to_contain_text("John")
    settle(page)
    go_to(page, "Why this order?")
    expect(page).to_have_url(re.compile(r"why\?example=john"))
    assert page.evaluate("history.length") == entries + 2
    page.go_back()
    expect(headline(page)).to_contain_text("John")
    page.go_back()
    expect(headline(page)).to_contain_text("enjoyed")


def test_the_browser_asks_only_before_an_upload_would_be_lost(visit):
    page, asked = visit(), []
    page.on("dialog", lambda dialog: asked.append(dialog.type))
    choose(page, "Upload")
    settle(page)
    reload(page)
    assert not asked
    upload(page, "upload", "cats.conllu", CATS.encode())
    expect(headline(page)).to_have_text("The cats slept")
    page.locator(".st-key-ranking tbody tr").nth(1).click()
    settle(page)
    reload(page)
    assert asked == ["beforeunload"]


def test_quick_clicks_end_where_the_last_one_points(visit):
    page = visit("/?input=paste")
    page.locator(".st-key-paste textarea").fill(CATS)
    choose(page, "Examples")
    expect(headline(page)).to_contain_text("enjoyed")
    for delay in (0, 30, 90):
        page.evaluate(
            """async (delay) => {
                const sources = document.querySelectorAll(".st-key-source button");
                const named = (name) => [...sources].find((each) => each.innerText === name);
                for (const button of [document.querySelector(".st-key-next button"), named("Upload"), named("Paste")]) {
                    button.click();
                    await new Promise((done) => setTimeout(done, delay));
                }
            }""",
            delay,
        )
        expect(headline(page)).to_have_text("The cats slept")
        settle(page)
        expect(page.locator(".st-key-model input")).to_have_value("English · en")
        choose(page, "Examples")
        expect(page).to_have_url(re.compile("example="))
        settle(page)
