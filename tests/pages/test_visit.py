"""The input, the settings and the links that Realize shares with the other pages."""

import json
from unittest.mock import patch

import pytest

from engine.models import load_model
from pages import SAMPLE_DATA
from pages.state.inputs import Input
from tests.pages.harness import (
    go_to,
    link,
    markup,
    open_page,
    paste,
    reload,
    remembered,
    run,
    shared_link,
    text,
    visit_of,
)

CATS = """\
1 _ sleep VERB _ Tense=Past|VerbForm=Fin 0 root _ _
2 _ cat NOUN _ Number=Plur 1 nsubj _ _
3 _ the DET _ _ 2 det _ _
"""
FRENCH = "1 _ maison NOUN _ Gender=Fem|Number=Sing 0 root _ _\n2 _ petit ADJ _ Gender=Fem|Number=Sing 1 amod _ _\n"
BROKEN = "1 _ go VERB _ _ 7 root _ _\n"


def state(app):
    return visit_of(app).workspace


def upload(app, content, name="trees.conllu"):
    run(app.segmented_control(key="source").set_value("upload"))
    return run(app.file_uploader(key="upload").set_value((name, content, "text/plain")))


def test_an_example_brings_its_own_settings():
    app = run(open_page().button(key="next").click())
    assert (state(app).example.key, state(app).settings.tags) == ("john-sleeps", "upos")


def test_own_input_starts_with_constraints_and_the_model_that_knows_it():
    app = paste(open_page(), FRENCH)
    assert (state(app).model_name, state(app).settings.order) == ("fr", "maxent")
    assert "read as typed tree" in text(app)


def test_a_model_that_does_not_fit_is_pointed_out():
    app = run(paste(open_page(), FRENCH).selectbox(key="model").set_value("ko"))
    assert "the model fr (French) knows 100%" in text(app)
    assert state(run(app.button(key="better").click())).model_name == "fr"


def test_editing_pasted_text_keeps_the_settings_even_through_a_mistake():
    app = run(paste(open_page(), CATS).segmented_control(key="setting_order").set_value("ngram"))
    paste(app, CATS.replace("1 nsubj", "9 nsubj"))
    assert state(paste(app, CATS.replace("cat", "dog"))).settings.order == "ngram"
    assert "The dogs slept" in text(app)


def test_each_input_keeps_its_own_settings():
    app = run(paste(open_page(), FRENCH).segmented_control(key="source").set_value("examples"))
    assert (state(app).model_name, state(app).settings.order) == ("en-2019", "irtg")


def test_an_example_can_be_copied_for_editing():
    app = run(open_page(example="athlete").segmented_control(key="source").set_value("paste"))
    assert "\tathlete\t" in run(app.button(key="copy").click()).text_area(key="paste").value


def test_a_broken_sentence_is_refused_alone_with_line_and_cause():
    app = upload(open_page(), f"{BROKEN}\n{CATS}".encode())
    assert "Sentence 1 is refused: line 1: HEAD 7" in text(app)
    assert "The cats slept" in text(run(app.button(key="next").click()))


def test_a_file_that_is_no_text_gets_a_message():
    assert "photo.png cannot be read:" in text(upload(open_page(), b"\x89PNG\r\n\x1a\n\xff\xfe", "photo.png"))


def test_a_file_name_stays_text():
    assert "&lt;img src=x&gt;" in markup(upload(open_page(), CATS.encode(), "<img src=x>"))


def test_the_layout_can_be_overridden():
    app = paste(open_page(), "1 cat _ NOUN _ Number=Plur 2 nsubj _ _\n2 sleep _ VERB _ _ 0 root _ _")
    assert "a sentence has no lemmas" in text(app)
    assert "Cats sleep" in text(run(app.selectbox(key="layout").set_value("sr19")))


def test_input_and_settings_survive_a_change_of_page():
    app = run(upload(open_page(), CATS.encode()).segmented_control(key="setting_order").set_value("ngram"))
    go_to(go_to(app, "models"), "realize")
    assert app.segmented_control(key="setting_order").value == "ngram"
    assert "The cats slept" in text(app)


def test_hints_are_announced_and_can_be_turned_off():
    app = open_page(example="list")
    assert "hints from the original order" in text(app)
    run(app.toggle(key="setting_hints").set_value(False))
    assert "hints off" in text(app)
    assert not any(word.hint for word in state(app).sentence.tree.words)


def test_a_link_reopens_example_settings_and_step():
    first = open_page(example="athlete", tab="grammar")
    run(first.segmented_control(key="setting_order").set_value("irtg"))
    run(first.toggle(key="setting_adapt").set_value(True))
    assert link(first) == {"example": "athlete", "order": "irtg", "adapt": "yes", "tab": "grammar"}
    assert text(open_page(**link(first))) == text(first)


@pytest.mark.parametrize("name", ["example", "model", "lm", "order", "hints", "k", "tab", "derivation"])
def test_a_link_cannot_name_a_path(name, tmp_path):
    load_model("fr").save(tmp_path / "model")
    assert link(open_page(**{name: str(tmp_path / "model")})) == {"example": "enjoy"}


def test_one_visitors_input_reaches_no_other():
    paste(open_page(), CATS)
    assert list(state(open_page()).inputs) == ["examples"]


def test_a_long_file_is_read_as_the_visitor_nears_its_end():
    opened = Input.read("long", "\n".join([CATS] * 300).encode())
    assert not opened.whole
    opened.turn_to(len(opened.sentences) - 1)
    assert (len(opened.sentences), opened.whole) == (300, True)


def test_a_tree_in_another_script_is_no_edit_of_the_one_before():
    arabic = (SAMPLE_DATA / "examples" / "ar.conllu").read_text(encoding="utf-8").split("\n\n")[0]
    assert state(paste(paste(open_page(), CATS), arabic)).model_name == "ar"


def test_a_reload_keeps_a_pasted_tree_with_its_place_and_settings_and_the_address_holds_none_of_it():
    app = run(paste(open_page(), f"{CATS}\n{CATS.replace('cat', 'dog')}").button(key="next").click())
    run(app.segmented_control(key="setting_order").set_value("ngram"))
    assert link(app) == {"input": "paste", "sentence": "2", "model": "en", "order": "ngram"}
    assert text(reload(app)) == text(app) and "The dogs slept" in text(app)


def test_the_address_of_an_own_input_tells_a_colleague_to_ask_for_a_shared_link():
    assert "“Share” makes a link" in text(open_page(**link(paste(open_page(), CATS))))


@pytest.mark.parametrize("conllu", [CATS, FRENCH, (SAMPLE_DATA / "examples" / "fr.conllu").read_text(encoding="utf-8")])
def test_share_opens_the_same_view_of_an_own_sentence(conllu):
    app = run(
        upload(open_page(tab="inflection"), conllu.encode()).segmented_control(key="setting_order").set_value("ngram")
    )
    other = open_page(**shared_link(app))
    assert remembered(other, "results").to_json()["derivations"] == remembered(app, "results").to_json()["derivations"]
    assert state(other).given.reference == state(app).given.reference
    assert link(other)["tab"] == "inflection"


def test_a_sentence_too_long_for_a_link_is_offered_as_a_file():
    noise = "".join(f"# note = {number**9}\n" for number in range(1000, 1800))
    app = paste(open_page(), noise + CATS)
    assert "too large for a link" in text(app)
    assert [button.label for button in app.get("download_button")] == ["Download the file"]


def test_a_link_to_an_absent_model_says_so():
    assert "The model that this link names is not here" in text(open_page(model="own-12345678"))


@pytest.mark.parametrize("value", ["7", '"x"', "[[]]", '{"lm": "/etc", "order": "x"}', "{"])
def test_whatever_the_browser_sends_back_opens_the_example_and_no_language_model(value):
    kept = {kind: dict.fromkeys(fields, value) for kind, fields in visit_of(open_page()).dump().items()}
    with patch("pages.state.browser.NOTHING_STORED", json.dumps({"kept": kept})):
        app = open_page()
    assert "I really enjoyed reading it." in text(app) and state(app).settings.lm is None


def test_a_value_that_the_browser_repeats_from_an_older_view_is_no_event():
    app = open_page()
    older = app.text_input(key="run_seen").value
    paste(app, FRENCH)
    app.text_input(key="run_seen").set_value(older)
    assert state(run(app.selectbox(key="model").set_value("en-2019"))).model_name == "fr"
    assert state(run(app.selectbox(key="model").set_value("en-2019"))).model_name == "en-2019"


def test_a_click_on_next_that_was_meant_for_another_input_does_nothing():
    app = run(upload(open_page(), f"{CATS}\n{CATS}".encode()).segmented_control(key="source").set_value("examples"))
    state(app).choose_source("upload")
    assert state(run(app.button(key="next").click())).input.place == 0


def test_own_forms_win_on_every_input_and_a_bad_row_gets_its_line():
    table = "cat\tkittehs\tN;PL\nnonsense\nsleep\tslumbered\tV;PST\n"
    app = run(open_page().file_uploader(key="own_forms").set_value(("forms.tsv", table.encode(), "text/plain")))
    assert "A row is left out: line 2" in text(app)
    assert "The kittehs slumbered" in text(paste(app, CATS))
    assert "The cats slept" in text(run(go_to(go_to(app, "models"), "realize").button(key="own_forms_remove").click()))
