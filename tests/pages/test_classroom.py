import pytest

from pages.views.classroom import sharing
from pages.views.classroom.state import VIEWS, lessons
from tests.irtg.grammars import DATA, text_of
from tests.pages.harness import go_to, markup, open_page, run, shared_link, text

PAIRS = text_of("S! -> pair(S,S) [0.5] [string] *(?1,?2)\nS -> ha [string] ha")


def classroom(**link):
    return open_page("classroom", **link)


def click(app, key):
    return run(app.button(key=key).click())


def edit(app, grammar):
    return run(app.text_area(key="grammar_text").set_value(grammar))


def upload(app, name, data):
    return run(app.file_uploader[0].set_value((name, data, "text/plain")))


def test_buttons_step_forward_and_back():
    app = classroom()
    assert "Step 1 of 6" in text(app)
    assert app.button(key="step_back").disabled
    for key in ("step_next", "step_next", "step_next", "step_next", "step_back"):
        click(app, key)
    assert "Step 4 of 6 Rename the source <root> to <dep>." in text(app)
    assert shared_link(app) == {"lesson": "john-sleeps", "step": "4"}


@pytest.mark.parametrize("key", lessons())
def test_each_lesson_can_be_solved_on_the_page(key):
    number = len(lessons()[key].tasks)
    app = classroom(lesson=key, step="999")
    assert "Not yet." in text(click(app, f"check_{number}"))
    click(app, f"solve_{number}")
    assert "Not yet." not in text(app)
    assert "Solved." in text(click(app, f"check_{number}"))
    assert "Step 1 of" in text(app)


def test_a_solved_lesson_leads_to_the_next_and_keeps_its_edit():
    app = click(click(click(classroom(), "solve_1"), "check_1"), "next_lesson_1")
    assert "The grammar does not load. line 5" in text(app)
    run(app.selectbox(key="lesson").set_value("john-sleeps"))
    assert "snores" in app.text_area(key="grammar_text").value
    assert "snores" not in click(app, "start_again").text_area(key="grammar_text").value


@pytest.mark.parametrize(("guess", "verdict"), [(0, "No. Count"), (1, "Right.")])
def test_derivations_stay_hidden_until_the_guess(guess, verdict):
    app = classroom(lesson="elsewhere")
    assert "3.972e-10" not in text(app)
    run(app.radio[0].set_value(app.radio[0].options[guess]))
    assert verdict in text(app)
    assert "3.972e-10" in text(app)


@pytest.mark.parametrize(
    ("view", "shown"),
    [("steps", "The rule carry has no children"), ("derivation", "term *(ants, *(can,"), ("chart", "Dead ends: 1.")],
)
def test_a_link_opens_a_view_of_a_derivation(view, shown):
    assert shown in text(classroom(lesson="spurious-ambiguity", derivation="3", view=view))


def test_a_teachers_own_grammar_travels_in_a_link():
    app = edit(run(classroom().selectbox(key="lesson").set_value("own")), PAIRS)
    click(run(app.text_input(key="input_0").set_value("ha ha ha")), "step_next")
    student = classroom(**shared_link(app))
    assert student.text_area(key="grammar_text").value == PAIRS
    assert "2 derivations, inside weight 0.5" in text(student)
    assert "Step 2 of 5" in text(student)


@pytest.mark.parametrize("packed", [sharing.pack(PAIRS, {})[:-9], "%%", "é", "AAAA"])
def test_a_damaged_link_says_so_and_opens_the_first_lesson(packed):
    shown = text(classroom(grammar=packed, lesson="../absent", step="-1", view="x"))
    assert "link is damaged" in shown
    assert "Step 1 of 6" in shown


def test_a_grammar_too_large_for_a_link_says_so():
    app = edit(classroom(), PAIRS + "".join(f"\nS -> w{number**5} [string] w{number**7}" for number in range(600)))
    assert "too large for a link" in text(app)


def test_one_students_edit_reaches_no_other():
    first, second = classroom(), classroom()
    edit(first, PAIRS)
    run(first.text_input(key="input_0").set_value("ha"))
    for app in (run(second), classroom()):
        assert app.text_area(key="grammar_text").value == lessons()["john-sleeps"].grammar
        assert app.text_input(key="input_0").value == ""


def test_a_file_opens_with_the_input_on_its_first_line():
    app = upload(classroom(), "pairs.irtg", f"\ufeff// string: ha ha\n{PAIRS}".replace("\n", "\r\n").encode())
    assert "pair(ha,ha)" in text(app)


def test_a_bad_file_gets_its_line_and_loses_nothing():
    app = upload(edit(classroom(), PAIRS), "wide.irtg", PAIRS.encode("utf-16"))
    assert "save the file as UTF-8" in text(app)
    assert app.text_area(key="grammar_text").value == PAIRS
    assert "line 6" in text(upload(app, "extra.irtg", (DATA / "inputs" / "extra_bracket.irtg").read_bytes()))


def test_no_parse_says_why_above_the_dead_ends():
    shown = text(run(classroom(lesson="two-languages").text_input(key="input_0").set_value("Ken books")))
    assert "No parse. No rule puts the parts together" in shown
    assert "NP books [1–2] dead end" in shown


def test_a_sentence_grammar_stays_through_edits_and_changes_of_page():
    app = run(open_page(tab="grammar").button(key="classroom").click())
    for page in ("classroom", "realize", "classroom"):
        go_to(app, page)
    assert "I really enjoy read it ." in text(click(app, "step_next"))


@pytest.mark.parametrize("view", VIEWS)
def test_markup_in_any_name_stays_text(view):
    word = "'<i>w</i>'"
    grammar = text_of(f"{word}! -> {word} [string] {word} [tree] {word} [graph] '(n<i> / \"<i>w</i>\" :<i> m)'")
    app = classroom(
        grammar=sharing.pack(grammar.replace("tree:", "'<i>':").replace("[tree]", "['<i>']"), {"string": "<i>w</i>"}),
        view=view,
    )
    assert "<i>w</i>" in text(app)
    assert "<i>" not in markup(app)


def test_without_alto_the_switch_says_what_to_get(monkeypatch):
    monkeypatch.delenv("ALTO_JAR", raising=False)
    app = classroom(backend="alto")
    assert app.toggle(key="alto").disabled
    assert "github.com/coli-saar/alto/releases" in text(app)
    assert "Step 1 of 6" in text(app)


def test_altos_derivations_show_in_the_same_views(alto):
    app = run(classroom(lesson="elsewhere", step="2").toggle(key="alto").set_value(True))
    assert "3 derivations, from alto" in text(app)
    assert "Step 2 of 20" in text(app)
    assert "same best weight" in text(click(app, "check_with_alto"))
    assert "No rule covers the word “we”" in text(run(app.text_input(key="input_0").set_value("we")))
