"""The lessons: each task is unsolved at first, is solved by its solution, and is not fooled by a near miss."""

import pytest

from engine.irtg.parsing import parse
from engine.irtg.reader import read_grammar
from pages.views.classroom.state import lessons

EDITS = [pytest.param(each, task, id=key) for key, each in lessons().items() for task in each.tasks if not task.asks]


def verdict(key, text):
    """The last finding on the lesson's last task."""
    return lessons()[key].check(lessons()[key].tasks[-1], text)[-1]


def test_the_keys_that_links_use_are_stable():
    keys = "john-sleeps figure-1 marys-cat elsewhere spurious-ambiguity two-languages wrapping"
    assert list(lessons()) == keys.split()


@pytest.mark.parametrize(("lesson", "task"), EDITS)
def test_a_task_is_solved_by_its_solution_and_not_before(lesson, task):
    assert not lesson.check(task, lesson.grammar)[-1].met
    assert [finding.met for finding in lesson.check(task, lesson.solved(task))] == [True] * len(task.goals)
    solved = read_grammar(lesson.solved(task))
    assert parse(solved, lesson.inputs).analyses
    assert solved.notices == ()


@pytest.mark.parametrize(
    ("key", "answer"), [("elsewhere", "I really enjoyed reading it ."), ("spurious-ambiguity", "3")]
)
def test_a_questions_answer_is_among_its_choices(key, answer):
    lesson = lessons()[key]
    assert lesson.answer(lesson.tasks[0]) == answer
    assert answer in lesson.tasks[0].choices


def test_each_repair_of_figure_1_is_prompted_by_a_message():
    lesson = lessons()["figure-1"]
    text = lesson.grammar
    prompts = ["line 5: there is no algebra", "line 10: in the graph", "no start state", "No rule puts the parts"]
    for (write, find), prompt in zip(lesson.tasks[0].solution, prompts, strict=True):
        assert prompt in verdict("figure-1", text).text
        text = text.replace(find, write)
    assert verdict("figure-1", text).met


@pytest.mark.parametrize(("weight", "loses"), [("1.98e-10", False), ("1.9764e-10", False), ("1.97e-10", True)])
def test_the_flat_rule_loses_below_the_product_of_the_other_two(weight, loses):
    assert verdict("elsewhere", lessons()["elsewhere"].grammar.replace("8.14e-06", weight)).met == loses


ADJECTIVE = """NOUN -> adjective(NOUN, ADJ) [string] *(?2, ?1)
[ud] f_d(merge(merge(?1, "(r<root> :amod (d<d>))"), r_d(?2)))"""


@pytest.mark.parametrize(
    ("key", "old", "new", "complaint"),
    [
        ("john-sleeps", "/ Mary", "/ John", "No rule covers the node “Mary”"),
        ("john-sleeps", "[ud]", "[graph]", "does not load"),
        ("john-sleeps", "string", "text", "cannot be checked"),
        ("marys-cat", "ADJ -> black", f"{ADJECTIVE}\nADJ -> black", "must not be derived"),
        ("elsewhere", ":advmod <b>", ":other <b>", "Change weights only"),
        ("spurious-ambiguity", "BARE", "V", "has 3 derivations, and should have 1"),
        ("two-languages", "[japanese] *(?2, ?1)", "[japanese] *(?1, ?2)", "should give “Ken ga Kyoto de hon o yomu”"),
    ],
)
def test_a_near_miss_is_told_what_is_wrong(key, old, new, complaint):
    lesson = lessons()[key]
    finding = verdict(key, lesson.solved(lesson.tasks[-1]).replace(old, new))
    assert not finding.met
    assert complaint in finding.text
