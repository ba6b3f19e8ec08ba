"""The bundled lessons: each task is unsolved at first, any right answer solves it, and no wrong one does."""

from functools import cache

import pytest

from engine.errors import InputError
from engine.irtg.estimation import Training
from engine.irtg.parsing import parse
from engine.irtg.reader import read_grammar, with_weights
from engine.teaching.grading import Grader
from engine.teaching.lessons import bundled_lessons, read_lesson_text, write_lesson
from tests.irtg.grammars import DATA
from tests.teaching.answers import RIGHT, WRONG, answer

LESSONS = bundled_lessons()


@cache
def grader(key):
    return Grader(LESSONS[key])


def counterexamples(key, text):
    """What the lesson's last task finds wrong."""
    return [finding.counterexample for finding in grader(key).check(LESSONS[key].tasks[-1], text) if not finding.met]


def test_the_keys_that_links_use_are_stable():
    keys = "john-sleeps figure-1 marys-cat elsewhere spurious-ambiguity two-languages wrapping"
    assert list(LESSONS) == [*keys.split(), "adjunction", "learning-weights", "referring", "agreement"]


@pytest.mark.parametrize("key", LESSONS)
def test_a_task_is_solved_by_its_solution_and_not_before(key):
    lesson = LESSONS[key]
    assert list(grader(key).faults()) == []
    solved = read_grammar(lesson.solved(lesson.tasks[-1]))
    assert parse(solved, lesson.inputs).analyses
    assert solved.notices == ()
    assert read_lesson_text(write_lesson(lesson)).model_dump() == lesson.model_dump()


@pytest.mark.parametrize("key", LESSONS)
def test_another_right_answer_passes(key):
    text = answer(key, *RIGHT[key])
    assert read_grammar(text) != read_grammar(LESSONS[key].solved(LESSONS[key].tasks[-1]))
    assert counterexamples(key, text) == []


@pytest.mark.parametrize(("key", "number"), [(key, n) for key in LESSONS for n in range(max(3, len(WRONG[key])))])
def test_a_wrong_answer_is_told_what_is_wrong(key, number):
    changes, complaint = WRONG[key][number]
    assert complaint in " ".join(counterexamples(key, answer(key, *changes)))


def test_listing_the_test_sentences_solves_nothing():
    text = (DATA / "faults" / "wrapping_by_listing.irtg").read_text(encoding="utf-8")
    assert counterexamples("wrapping", text) == ["“dat Jan Jan zag zwemmen” is missing."]


def test_the_solutions_do_what_their_tasks_say():
    assert parse(read_grammar(answer("spurious-ambiguity", True)), {"string": "ants carry"}).count == 1
    language = parse(read_grammar(answer("marys-cat", True)), {}, 100)
    assert language.count == 24
    assert not any("black Mary" in each.text("string") for each in language.analyses)


def test_three_iterations_solve_the_lesson_on_weights_and_two_do_not():
    lesson = LESSONS["learning-weights"]
    training = Training(read_grammar(lesson.grammar), "string", lesson.corpus["string"].splitlines())
    texts = [with_weights(lesson.grammar, training.iteration(number).weights, 4) for number in (2, 3)]
    assert [len(counterexamples("learning-weights", text)) for text in texts] == [1, 0]


@pytest.mark.parametrize(
    ("key", "right"), [("elsewhere", "I really enjoyed reading it ."), ("spurious-ambiguity", "3")]
)
def test_the_parser_answers_a_question(key, right):
    assert LESSONS[key].answer(LESSONS[key].tasks[0]) == right


def test_each_repair_of_figure_1_is_prompted_by_a_message():
    text = LESSONS["figure-1"].grammar
    prompts = ["line 5, column 1: there is no algebra", "line 10, column 28: in the graph", "no start", "No rule puts"]
    for change, prompt in zip(LESSONS["figure-1"].tasks[0].solution, prompts, strict=True):
        try:
            message = counterexamples("figure-1", text)[0]
        except InputError as error:
            message = str(error)
        assert prompt in message
        text = text.replace(change.find, change.write)
    assert counterexamples("figure-1", text) == []


@pytest.mark.parametrize(("weight", "loses"), [("1.98e-10", False), ("1.97e-10", True), ("0", True)])
def test_the_flat_rule_loses_below_the_product_of_the_other_two(weight, loses):
    assert (not counterexamples("elsewhere", answer("elsewhere", False, "8.14e-06", weight))) == loses
