"""A lesson: a text, a grammar, and tasks with the goals that an answer must meet. It is written in TOML.

>>> lesson = read_lesson_text('''title = "Owls"
... grammar = "…"
... tasks = [{ prompt = "Add bats.", goals = [{ inputs = { string = "bats" }, hidden = true }] }]''')
>>> lesson.hand_out().tasks[0].goals, lesson.hand_out().tasks[0].withheld
([], 1)
"""

import re
import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from engine import files
from engine.errors import InputError
from engine.irtg.parsing import parse
from engine.irtg.reader import grammar_text, read_grammar
from engine.irtg.tokens import excerpt, listed

MAX_LESSON_BYTES = 1 << 20
MAX_TASKS = 20
MAX_GOALS = 50
MAX_WORDS = 30


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, dict) else ():
            if key not in cls.model_fields:
                close = get_close_matches(key, cls.model_fields, n=1)
                repair = f"Did you mean {close[0]}?" if close else f"The keys are {listed(cls.model_fields)}."
                raise ValueError(f"there is no key “{excerpt(key)}” here. {repair}")
        return table


class Change(_Table):
    """Text that replaces `find` in the lesson's grammar, or is added at its end."""

    find: str = ""
    write: str


Variant = str | list[Change]
"""A whole grammar, or the changes that make it out of the lesson's."""


class Goal(_Table):
    """What some inputs must give, or how the whole language or the lesson's corpus must come out."""

    inputs: dict[str, str] = {}
    """With nothing else said, they must have a derivation."""
    count: int | None = Field(None, ge=0)
    """The number of derivations of the inputs; with `compare`, of each sentence."""
    best: dict[str, str] = {}
    """Values of the best derivation."""
    loser: str | None = None
    """A rule that no best derivation may use."""
    compare: list[str] = []
    """The interpretations in which the language must be that of the reference. The first is a string."""
    words: int = Field(8, ge=1, le=MAX_WORDS)
    """The length of the longest sentences that are compared."""
    reference: Variant | None = None
    """The grammar whose sentences must all be derived, if that is not the solution."""
    allowed: Variant | None = None
    """A grammar whose sentences may be derived too."""
    likelihood: float | None = Field(None, allow_inf_nan=False)
    """The least log-likelihood of the lesson's corpus."""
    hidden: bool = False

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if bool(self.inputs) + bool(self.compare) + (self.likelihood is not None) != 1:
            raise ValueError("a goal has just one of inputs, compare and likelihood")
        needs = {"best": "inputs", "loser": "inputs", "words": "compare", "reference": "compare", "allowed": "compare"}
        for key in sorted(self.model_dump(exclude_defaults=True).keys() & needs.keys()):
            if not getattr(self, needs[key]):
                raise ValueError(f"{key} only has a meaning beside {needs[key]}")
        return self


class Task(_Table):
    """A question with choices, or else goals that an edit of the grammar must meet."""

    prompt: str
    hint: str = ""
    moral: str = ""
    """What to take away, once the task is done."""
    asks: Literal["winner", "count"] | None = None
    interpretation: str = ""
    choices: list[str] = []
    weights_only: bool = False
    max_changes: int | None = Field(None, ge=1)
    """The number of weights that may change."""
    withheld: int = Field(0, ge=0)
    """In a copy for students, the number of goals that were taken out."""
    solution: Variant | None = None
    goals: list[Goal] = []

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if self.asks and (self.goals or not self.choices):
            raise ValueError("a task that asks has choices, and no goals")
        if self.asks == "winner" and not self.interpretation:
            raise ValueError("a task that asks for the winner names an interpretation")
        if self.max_changes and not self.weights_only:
            raise ValueError("max_changes counts weights, so it needs weights_only = true")
        if self.solution is None and any(goal.compare and goal.reference is None for goal in self.goals):
            raise ValueError("a goal that compares needs a solution in its task, or a reference of its own")
        return self


class Lesson(_Table):
    title: str
    text: str = ""
    grammar: str
    guess_first: bool = False
    """Whether the derivations stay hidden until the first question has been answered."""
    inputs: dict[str, str] = {}
    corpus: dict[str, str] = Field({}, max_length=1)
    """The name of an interpretation, and inputs to learn weights from, one in each line."""
    tasks: list[Task] = Field([], max_length=MAX_TASKS)

    @model_validator(mode="after")
    def _check_tasks(self) -> Self:
        if sum(len(task.goals) for task in self.tasks) > MAX_GOALS:
            raise ValueError(f"the lesson has more than {MAX_GOALS} goals, which is the limit")
        if self.guess_first and not (self.tasks and self.tasks[0].asks):
            raise ValueError("guess_first needs a first task that asks")
        for number, task in enumerate(self.tasks, 1):
            if not self.corpus and any(goal.likelihood is not None for goal in task.goals):
                raise ValueError(f"task {number} has a likelihood, so the lesson needs a corpus")
            for variant in (task.solution, *(each for goal in task.goals for each in (goal.reference, goal.allowed))):
                self.variant(variant or [])
        return self

    def variant(self, variant: Variant) -> str:
        """The text of a solution or a reference."""
        if isinstance(variant, str):
            return variant
        text = self.grammar
        for change in variant:
            if change.find not in text:
                raise ValueError(f"a change is to find “{excerpt(change.find)}”, which is not in the grammar")
            if len(text) + text.count(change.find or text) * len(change.write) > MAX_LESSON_BYTES:
                raise ValueError(f"a change makes the grammar larger than the limit of {MAX_LESSON_BYTES >> 20} MB")
            text = text.replace(change.find, change.write) if change.find else f"{text}\n{change.write}"
        return text

    def solved(self, task: Task) -> str:
        """The lesson's grammar with the task's solution."""
        return self.variant(task.solution or [])

    def answer(self, task: Task) -> str:
        """The right choice, according to the lesson's own grammar."""
        result = parse(read_grammar(self.grammar), self.inputs, unifying=True)
        if task.asks == "count":
            return "infinitely many" if result.infinite else str(result.count)
        return result.analyses[0].text(task.interpretation) if result.analyses else "none"

    def hand_out(self, with_solutions: bool = False) -> "Lesson":
        """The students' copy. Without solutions it has no goal that compares, since a reference is a solution too."""
        tasks = []
        for task in self.tasks:
            goals = [goal for goal in task.goals if not goal.hidden and (with_solutions or not goal.compare)]
            withheld = task.withheld + len(task.goals) - len(goals)
            solution = task.solution if with_solutions else None
            tasks.append(task.model_copy(update={"goals": goals, "withheld": withheld, "solution": solution}))
        return self.model_copy(update={"tasks": tasks})


def write_lesson(lesson: Lesson) -> str:
    """One file with the grammar inside. It has none of the comments of the file that was read."""
    return tomli_w.dumps(lesson.model_dump(exclude_defaults=True), multiline_strings=True)


def with_grammar(text: str, grammar: str) -> str:
    """The text of a lesson whose grammar was in a file of its own, with that grammar inside."""
    return tomli_w.dumps({"grammar": grammar}, multiline_strings=True) + text


def _explain(invalid: ValidationError) -> InputError:
    error = max(invalid.errors(), key=lambda each: (each["type"] == "value_error", len(each["loc"])))
    place: list[str] = []
    for step in error["loc"]:
        if isinstance(step, int):
            place[-1] = f"{place[-1].removesuffix('s')} {step + 1}"
        elif step != "str" and "[" not in step:  # pydantic names the branch of a union too
            place.append(step)
    if error["type"] == "missing":
        cause = f"the key {place.pop()} is missing"
    elif error["type"] == "value_error":
        cause = str(error["ctx"]["error"])
    else:
        cause = re.sub(r"^\w+", "it", error["msg"]).replace("dictionary", "table").partition(" or instance")[0]
    return InputError(f"in {', '.join(place)}: {cause}" if place else cause)


def read_lesson_text(text: str, beside: Path | None = None) -> Lesson:
    """Read a lesson, or raise InputError. One without a grammar inside takes it from the file `beside`."""
    if len(text) > MAX_LESSON_BYTES:
        raise InputError(f"the lesson is larger than the limit of {MAX_LESSON_BYTES >> 20} MB")
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise InputError("the lesson's brackets are nested too deeply") from None
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", str(error), re.DOTALL)
        cause = f"the lesson is not TOML: {found[1] if found else error}. Text goes in straight quotes."
        if found and found[2]:
            raise InputError(cause, int(found[2]), int(found[3])) from None
        raise InputError.at(cause, text, len(text.rstrip())) from None
    if "grammar" not in table and beside and beside.is_file():
        table["grammar"] = grammar_text(beside)
    try:
        return Lesson.model_validate(table)
    except ValidationError as invalid:
        raise _explain(invalid) from None


def read_lesson(source: files.Source) -> Lesson:
    """Read `NAME.toml`. Its grammar is inside it, or in `NAME.irtg` beside it."""
    beside = Path(source).with_suffix(".irtg") if isinstance(source, str | Path) and Path(source).name else None
    return read_lesson_text(files.read_text(source, MAX_LESSON_BYTES), beside)


@cache
def bundled_lessons() -> dict[str, Lesson]:
    """The lessons `N-KEY.toml` that come with Ordino, by their keys, in the order of their numbers."""
    engine = Path(__file__).parents[1]
    shipped = engine / "_app" / "sample_data"
    folder = (shipped if shipped.exists() else engine.parent / "sample_data") / "lessons"
    paths = sorted(folder.glob("*.toml"), key=lambda path: (path.name.find("-"), path.name))
    return {path.stem.partition("-")[2]: read_lesson(path) for path in paths}
