"""A teacher's own lesson: reading it, the students' copy, and the comparison of languages."""

import io
from pathlib import Path

import pytest

from engine.errors import InputError
from engine.irtg.limits import Budget
from engine.teaching.comparison import Reference
from engine.teaching.grading import Grader
from engine.teaching.lessons import read_lesson, read_lesson_text, write_lesson
from tests.irtg.grammars import grammar_of

TEMPLATE = (Path(__file__).parents[2] / "sample_data" / "lesson-template.toml").read_text(encoding="utf-8")
BALANCED = "S! -> more(S) [string] *(a,*(?1,b))\nS -> end [string] *(a,b)"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lesson_as_windows_saves_it_is_the_same(encoding):
    assert read_lesson(io.BytesIO(TEMPLATE.replace("\n", "\r\n").encode(encoding))) == read_lesson_text(TEMPLATE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Plurals"', "“Plurals”", "line 1, column 9: the lesson is not TOML"),
        ('title = "Plurals"', "", "the key title is missing"),
        ("count = 0 },", "cuont = 0 },", "in task 1, goal 2: there is no key “cuont” here. Did you mean count?"),
        ("count = 0 },", 'count = "none" },', "in task 1, goal 2, count: it should be a valid integer"),
        ('write = "N_SG', 'wirte = "N_SG', "in task 1, solution 1: there is no key “wirte”"),
        ("words = 6", "words = 600", "in task 1, goal 4, words: it should be less than or equal to 30"),
        ("words = 6", 'loser = "x"', "in task 1, goal 4: loser only has a meaning beside inputs"),
        ('find = "N -> Ann"', 'find = "N -> Bob"', "a change is to find “N -> Bob”, which is not in the grammar"),
        ('compare = ["string"], words = 6', "likelihood = -3", "task 1 has a likelihood, so the lesson needs a corpus"),
        ("(N_SG, V_SG)", "(N_SG, V_SG", "in task 1: the solution does not load: line 9, column 23"),
        ('compare = ["string"]', 'compare = ["text"]', "in task 1: the grammar has no interpretation “text”"),
        ('"owls hoot" }\n', "[" * 5000, "nested too deeply"),
    ],
)
def test_a_fault_in_a_lesson_is_named_with_its_place(old, new, message):
    with pytest.raises(InputError) as caught:
        Grader(read_lesson_text(TEMPLATE.replace(old, new)))
    assert message in str(caught.value)


def test_the_writer_is_told_of_a_solution_that_fails_and_a_task_that_is_none():
    def faults(text):
        return " ".join(Grader(read_lesson_text(text)).faults())

    assert faults(TEMPLATE) == ""
    assert "the solution misses a goal. “Ann hoot” should not be" in faults(TEMPLATE.replace("N_SG -> Ann", "N -> Ann"))
    assert "before it is changed" in faults(TEMPLATE.partition('  { inputs = { string = "owls hoots')[0] + "]")
    assert "the students' copy" in faults(write_lesson(read_lesson_text(TEMPLATE).hand_out()))


def test_what_is_withheld_is_not_in_the_students_copy():
    lesson = read_lesson_text(TEMPLATE)
    bare, solved = write_lesson(lesson.hand_out()), write_lesson(lesson.hand_out(with_solutions=True))
    assert [word in bare for word in ("owls hoots", "Ann hoot", "N_SG", "compare")] == [True, False, False, False]
    assert [word in solved for word in ("owls hoots", "Ann hoot", "N_SG", "compare")] == [True, False, True, True]
    assert [read_lesson_text(text).tasks[0].withheld for text in (bare, solved)] == [2, 1]


@pytest.mark.parametrize(
    ("rules", "counterexample"),
    [
        ("X! -> x(Y) [string] *(?1,b)\nY -> y(X) [string] *(a,?1)\nY -> z [string] a\nX -> same(X) [string] ?1", None),
        (BALANCED + "\nS -> b [string] b", "“b” should not be derived."),
        ("S! -> one [string] *(a,b)\nS -> long [string] *(b,*(b,*(b,*(b,b))))", "“a a b b” is missing."),
        (BALANCED + "\nS -> far [string] *(b,*(b,*(b,*(b,*(b,*(b,*(b,*(b,b))))))))", None),
        (
            "S! -> all(S,S,S,S) [string] *(*(?1,?2),*(?3,?4))\n" + BALANCED + "\nS -> c [string] c",
            "“c” should not be derived.",
        ),
        ("S! -> none(S) [string] ?1", "“a b” is missing."),
    ],
)
def test_the_shortest_difference_between_two_languages_is_found(rules, counterexample):
    reference = Reference.of(grammar_of(BALANCED), [], ["string"], 8, Budget())
    assert reference.counterexample(grammar_of(rules), Budget()) == counterexample


def test_an_answer_whose_translation_doubles_without_end_is_still_marked():
    given = "S! -> a [string] a [other] b"
    reference = Reference.of(grammar_of(given), [], ["string", "other"], 3, Budget())
    doubling = grammar_of(given + "\nS -> top(X) [string] ?1 [other] b\nX -> x(X) [string] ?1 [other] *(?1,?1)\nX -> a")
    assert reference.counterexample(doubling, Budget()) is None


def test_a_grammar_that_does_not_load_is_a_fault_unless_a_solution_repairs_it():
    (fault,) = Grader(read_lesson_text('title = "Owls"\ngrammar = "S -> a"')).faults()
    assert fault.startswith("The grammar does not load: line 1, column 1")
