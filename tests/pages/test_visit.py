"""The input, the settings and the links that Realize shares with the other pages."""

import pytest

from engine.models import load_model
from pages.state.inputs import Input
from tests.pages.harness import go_to, link, markup, open_page, paste, run, text, visit_of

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
    assert "the file has no lemmas" in text(app)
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
