"""A seeded random walk over all pages: it types, clicks quickly, reloads and goes back, and loses nothing."""

from random import Random

from playwright.sync_api import expect

from tests.browser.harness import settle

STEPS = 24
FIELDS = {
    "/?input=paste": ("paste", "Paste", "1 _ sleep VERB _ _ 0 root _ _\n2 _ {} NOUN _ _ 1 nsubj _ _"),
    "/why?input=paste": ("paste", "Paste", "1 _ laugh VERB _ _ 0 root _ _\n2 _ {} NOUN _ _ 1 nsubj _ _"),
    "/batch?source=paste": ("batch_paste", "Paste", "1 _ {} NOUN _ _ 0 root _ _"),
    "/classroom": ("grammar_text", None, "// {}"),
    "/models?tab=train": ("models_language", "Train your own", "{}"),
}
"""By an address that shows it: a field's key, the control that reveals it, and what is typed into it."""

CLICK_QUICKLY = """async (clicks) => {
    for (const [share, pause] of clicks) {
        const controls = document.querySelectorAll(
            "[data-testid=stMain] :is([role=tab], button[role=radio], .st-key-next button, .st-key-previous button)");
        controls[Math.floor(share * controls.length)]?.click();
        await new Promise((done) => setTimeout(done, pause));
    }
}"""


def field(page, key):
    return page.locator(f".st-key-{key}").locator("textarea, input")


def follow(page, link):
    link.click()
    settle(page)


def type_somewhere(page, random, typed, word):
    """The text is left unsent, for the next step to cope with."""
    address = random.choice(list(FIELDS))
    key, control, text = FIELDS[address]
    follow(page, page.locator(f'header a[href$="{address.partition("?")[0]}"]').first)
    if control:
        follow(page, page.locator("[role=tab], button[role=radio]").filter(has_text=control))
    typed[key] = address, text.format(word)
    field(page, key).fill(typed[key][1])


def test_a_random_walk_loses_no_text_and_shows_no_traceback(visit):
    page, random, typed = visit(), Random(1), {}
    home, menu = page.url.partition("/?")[0], page.locator("header a[href]:visible")
    others = {
        "click": lambda: page.evaluate(
            CLICK_QUICKLY, [[random.random(), random.choice([0, 40, 90])] for _ in range(3)]
        ),
        "reload": page.reload,
        "back": lambda: page.evaluate("navigation.canGoBack && history.back()"),
        "forward": lambda: page.evaluate("history.forward()"),
    }
    unvisited = random.sample(range(menu.count()), menu.count())
    for step in range(STEPS):
        if step % 3 == 0:
            type_somewhere(page, random, typed, f"word{step}")
        elif step % 3 == 1 and unvisited:
            follow(page, menu.nth(unvisited.pop()))
        name = random.choice(list(others))
        others[name]()
        settle(page)
        assert not page.get_by_test_id("stException").count(), (step, name)
        assert "word" not in page.url.replace("word=", "")
    assert len(typed) >= 3
    for key, (address, text) in typed.items():
        page.goto(home + address)
        expect(field(page, key)).to_have_value(text)
