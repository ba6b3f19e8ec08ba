import re
from urllib.parse import parse_qsl

import pytest

from engine.teaching.lessons import bundled_lessons, read_lesson_text
from pages import SAMPLE_DATA
from pages.state.links import pack, unpack
from pages.views.classroom.state import TEMPLATE, VIEWS
from pages.views.realize.state import RealizeState
from tests.irtg.grammars import DATA, text_of
from tests.pages.harness import go_to, link, markup, open_page, reload, run, shared_link, text, visit_of

PAIRS = text_of("S! -> pair(S,S) [0.5] [string] *(?1,?2)\nS -> ha [string] ha")


def classroom(**link):
    return open_page("classroom", **link)


def click(app, key):
    return run(app.button(key=key).click())


def edit(app, grammar):
    return run(app.text_area(key="grammar_text").set_value(grammar))


def grammar(app):
    return app.text_area(key="grammar_text").value


def upload(app, name, data):
    return run(app.file_uploader(key="grammar_file").set_value((name, data, "text/plain")))


def test_buttons_step_forward_and_back():
    app = classroom()
    assert "Step 1 of 6" in text(app)
    assert app.button(key="step_back").disabled
    for key in ("step_next", "step_next", "step_next", "step_next", "step_back"):
        click(app, key)
    assert "Step 4 of 6 Rename the source <root> to <dep>." in text(app)
    assert shared_link(app) == {"lesson": "john-sleeps", "step": "4"}


@pytest.mark.parametrize("key", bundled_lessons())
def test_each_lesson_can_be_solved_on_the_page(key):
    number = len(bundled_lessons()[key].tasks)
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
    run(app.radio[0].set_value(bundled_lessons()["elsewhere"].tasks[0].choices[guess]))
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


@pytest.mark.parametrize("packed", [pack(PAIRS)[:-9], "%%", "é", "AAAA"])
def test_a_damaged_link_says_so_and_opens_the_first_lesson(packed):
    shown = text(classroom(grammar=packed, step="-1", view="x"))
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
        assert app.text_area(key="grammar_text").value == bundled_lessons()["john-sleeps"].grammar
        assert app.text_input(key="input_0").value == ""


def test_a_file_opens_with_the_input_on_its_first_line():
    app = upload(classroom(), "pairs.irtg", f"\ufeff// string: ha ha\n{PAIRS}".replace("\n", "\r\n").encode())
    assert "pair(ha, ha)" in text(app)


def test_a_bad_file_gets_its_line_and_loses_nothing():
    app = upload(edit(classroom(), PAIRS), "wide.irtg", (PAIRS + "é").encode("cp1252"))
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
    marked_up = text_of(
        f"{word}! -> {word} [string] {word} [tree] {word} [graph] '(n<i> / \"<i>w</i>\" :<i> m)' "
        f'[features] "[{word}: {word}]" [set] {word} // {{"<i>w</i>": ["<i>"]}}'
    )
    app = classroom(
        grammar=pack(marked_up.replace("tree:", "'<i>':").replace("[tree]", "['<i>']"), "string", "<i>w</i>"),
        view=view,
    )
    if view == "weights":
        run(app.text_area(key="corpus").set_value("<i>w</i>\n<i>"))
    assert "<i>w</i>" in text(app)
    assert "<i>" not in markup(app)


def test_a_link_to_a_lesson_that_is_not_here_says_so():
    assert "The lesson in this link is not here" in text(classroom(lesson="opened-0"))


@pytest.mark.parametrize("action", ["start_again", "solve_1", "file", "realize"])
def test_whatever_replaces_a_students_text_can_be_undone(action):
    app = classroom(lesson="own" if action == "realize" else "john-sleeps")
    run(edit(app, PAIRS).text_input(key="input_0").set_value("ha ha"))
    if action == "file":
        upload(app, "john-sleeps (1).irtg", b"// another")
    elif action == "realize":
        visit_of(app).state(RealizeState).tab = "grammar"
        go_to(run(go_to(app, "realize").button(key="classroom").click()), "classroom")
    else:
        click(app, action)
    replacement = grammar(app)
    assert replacement != PAIRS
    app = click(reload(app, "classroom"), "grammar_undo")
    assert (grammar(app), app.text_input(key="input_0").value) == (PAIRS, "ha ha")
    assert grammar(click(app, "grammar_redo")) == replacement


def test_the_language_is_listed_without_an_input_and_in_its_tab():
    shown = text(classroom(lesson="adjunction", view="language"))
    assert "The language is infinite." in shown
    assert "potatoes often boil S(NP(potatoes),VP(Adv(often),VP(V(boil))))" in shown
    app = run(classroom(lesson="agreement").text_input(key="input_0").set_value(""))
    assert "12 derivations, inside weight 12. 6 of them unify." in text(app)
    assert "clash" in text(app)
    assert "clash" not in text(run(app.toggle(key="unifying").set_value(True)))


def test_weights_are_learnt_step_by_step_and_solve_their_lesson():
    app = classroom(lesson="learning-weights", view="weights")
    assert "Iteration 0 The log-likelihood is −33.586" in text(app)
    assert "VP -> object(NP) 0.4 6.00 0.778" in text(app)
    assert "line 7: “owls hoot” is left out." in text(app)
    for _ in range(3):
        click(app, "step_next")
    assert (link(app)["iteration"], markup(app).count("<circle")) == ("3", 4)
    assert "Solved." in text(click(click(app, "use_weights"), "check_1"))
    assert "nothing to learn from" in text(run(app.text_area(key="corpus").set_value("bats")))


def test_a_teacher_goes_from_a_lesson_to_a_link_and_a_table_of_marks():
    teacher = classroom(teacher="1")
    assert "its solutions meet their goals" in text(teacher)
    address = next(block.value for block in teacher.code if block.value.startswith("?"))
    student = classroom(**dict(parse_qsl(address[1:])))
    assert "solve_1" not in [button.key for button in student.button]
    lesson = read_lesson_text(TEMPLATE)
    half = lesson.grammar.replace("V -> hoots", "X -> hoots")
    student = reload(edit(student, half), "classroom")
    assert "2 more goals are checked when your answer is marked" in text(click(student, "check_1"))
    assert "Ann hoot" not in visit_of(student).dump()["ClassroomState"]["opened"]

    answers = {"half": half, "right": lesson.solved(lesson.tasks[0]), "essay": "Dear teacher"}
    files = [(f"{name}.irtg", content.encode(), "text/plain") for name, content in answers.items()]
    shown = text(run(teacher.file_uploader(key="answers").set_value(files)))
    assert "half.irtg 50% ✓✓✗✗ ✗“Ann hoot” should not be derived" in shown
    assert "right.irtg 100% ✓✓✓✓ essay.irtg 0% ✗✗✗✗ It cannot be read: line 1, column 1" in shown


def test_a_lesson_is_tried_with_all_its_goals_and_shared_without_the_withheld_ones():
    app = click(classroom(teacher="1"), "try_lesson")
    assert "“Ann hoot” should not be derived" in text(click(app, "check_1"))
    assert "handout" not in link(app)
    assert re.findall("Ann hoot|N_SG", unpack(shared_link(app)["handout"])[0]) == []


def test_a_lesson_in_two_files_opens_in_the_editor_and_a_faulty_one_says_where():
    paths = [SAMPLE_DATA / "lessons" / f"7-wrapping.{ending}" for ending in ("irtg", "toml")]
    files = [(path.name, path.read_bytes(), "text/plain") for path in paths]
    app = run(classroom(teacher="1").file_uploader(key="lesson_file").set_value(files))
    assert read_lesson_text(app.text_area(key="lesson_source").value) == bundled_lessons()["wrapping"]
    assert "line 1, column 9" in text(run(app.text_area(key="lesson_source").set_value("title = Owls")))
    assert click(app, "lesson_undo").text_area(key="lesson_source").value == TEMPLATE


def test_a_lesson_from_a_file_loads_no_image():
    app = upload(classroom(), "plurals.toml", TEMPLATE.replace("A state", "![owl](owl.png) A state").encode())
    assert [each.value[:8] for each in app.markdown if "owl.png" in each.value] == ["!\\[owl]("]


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
