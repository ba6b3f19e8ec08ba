import re

from playwright.sync_api import expect

from tests.browser.harness import settle


def paste(page, *words):
    """Words are written as `lemma UPOS features head relation`."""
    rows = (
        f"{at}\t_\t{lemma}\t{upos}\t_\t{feats}\t{head}\t{relation}\t_\t_"
        for at, (lemma, upos, feats, head, relation) in enumerate(map(str.split, words), 1)
    )
    page.locator(".st-key-paste textarea").fill("\n".join(rows))
    page.keyboard.press("Control+Enter")
    settle(page)


def test_a_form_is_explained_overridden_and_kept(visit):
    page = visit("/?input=paste")
    rest = "maison NOUN Number=Plur 1 obj", "le DET _ 3 det"
    paste(page, "vouloir VERB Tense=Pres 0 root", "nous PRON _ 1 nsubj", *rest)
    sentence, panel = page.locator(".st-key-realized .sentence"), page.locator(".st-key-why_form")
    sentence.get_by_text("voulons").click()
    reason = panel.locator(".reason", has_text="Number=Plur, Person=1: agrees with its subject “nous”")
    expect(reason.locator(".feature.supplied")).to_have_count(2)
    expect(reason.locator(".count[data-pick]").first).to_have_text(re.compile(r"[\d,]+ of [\d,]+"))
    expect(panel.locator(".feature.typed")).to_have_text("Tense=Pres")
    expect(page.locator(".st-key-form_arcs .is-for", has_text="Person")).to_be_visible()
    expect(panel.locator("tr", has_text="veulent")).to_contain_text("needs Person=3")

    sentence.get_by_text("maisons").click()
    expect(panel.locator(".domain-title")).to_contain_text("maisons")
    panel.get_by_text("Sing", exact=True).click()
    expect(sentence).to_contain_text("la maison")
    expect(panel.locator(".feature.overridden")).to_have_text("Number=Sing")
    settle(page)
    page.reload()
    expect(sentence).to_contain_text("la maison")
    page.get_by_role("button", name="Undo my values").click()
    expect(sentence).to_contain_text("les maisons")

    verb = "vouloir VERB Number=Sing|Tense=Pres 0 root"
    paste(page, verb, "snarquiste NOUN Number=Plur 1 nsubj", *rest, "le DET _ 2 det")
    expect(page.get_by_text("has Number=Sing, but its subject").first).to_be_visible()
    expect(page.locator(".st-key-forms .feature.clashing")).to_have_text("Number=Sing")
    expect(sentence.locator(".guessed")).to_have_text("snarquistes")
