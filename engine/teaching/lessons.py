"""Lessons: a text, a grammar, and tasks whose answers are checked by parsing. No right answer is stored."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from engine.errors import OrdinoError
from engine.irtg.grammar import Grammar
from engine.irtg.parsing import parse
from engine.irtg.reader import read_grammar


class Finding(NamedTuple):
    """One thing that a task asks for, and how the student's grammar stands to it."""

    met: bool
    text: str


@dataclass(frozen=True)
class Goal:
    """What some inputs must give. With nothing else said, they must have a derivation."""

    inputs: Mapping[str, str]
    count: int | None = None
    best: Mapping[str, str] = field(default_factory=dict)
    """Values of the best derivation."""
    loser: str | None = None
    """A rule that no best derivation may use."""

    def check(self, grammar: Grammar) -> Finding:
        first, *others = self.inputs
        is_graph = grammar.interpretation(first).algebra.noun == "graph"
        subject = ("The graph" if is_graph else f"“{self.inputs[first]}”") + (" with its graph" if others else "")
        result = parse(grammar, self.inputs)
        if self.count == 0:
            return Finding(not result.analyses, f"{subject} {'must not be' if result.analyses else 'is not'} derived.")
        if not result.analyses:
            return Finding(False, f"{subject} has no derivation. {result.reason}")
        if self.count is not None and result.count != self.count:
            number = "infinitely many" if result.infinite else result.count
            return Finding(False, f"{subject} has {number} derivations, and should have {self.count}.")
        winners = [each for each, place in zip(result.analyses, result.places, strict=True) if place == 1]
        for name, wanted in self.best.items():
            if wrong := [each.text(name) for each in winners if each.text(name) != wanted]:
                return Finding(False, f"{subject} gives “{wrong[0]}”, and should give “{wanted}”.")
        if any(rule.label == self.loser for each in winners for rule in each.derivation.rules()):
            return Finding(False, f"The best derivation still uses {self.loser}.")
        if self.loser:
            return Finding(True, f"The best derivation does without {self.loser}.")
        if self.best:
            return Finding(True, f"{subject} gives “{'” and “'.join(self.best.values())}”.")
        return Finding(True, f"{subject} is derived{' in one way' if self.count == 1 else ''}.")


class Change(NamedTuple):
    """One part of a solution: text that replaces `find`, or is added at the end."""

    write: str
    find: str = ""


@dataclass(frozen=True)
class Task:
    """A question with choices, or else goals that an edit of the grammar must meet."""

    prompt: str
    hint: str = ""
    moral: str = ""
    """What to take away, once the task is done."""
    asks: Literal["winner", "count"] | None = None
    interpretation: str = ""
    choices: Sequence[str] = ()
    goals: Sequence[Goal] = ()
    weights_only: bool = False
    solution: Sequence[Change] = ()


@dataclass(frozen=True)
class Lesson:
    key: str
    """Its name in links."""
    title: str
    text: str
    grammar: str
    inputs: Mapping[str, str]
    tasks: Sequence[Task]
    guess_first: bool = False
    """Whether the derivations stay hidden until the first question has been answered."""

    def answer(self, task: Task) -> str:
        """The right choice, according to the lesson's own grammar."""
        result = parse(read_grammar(self.grammar), self.inputs)
        return str(result.count) if task.asks == "count" else result.analyses[0].text(task.interpretation)

    def check(self, task: Task, edited: str) -> list[Finding]:
        """How a student's grammar stands to each goal, up to the first that it misses."""
        try:
            grammar = read_grammar(edited)
        except OrdinoError as error:
            return [Finding(False, f"The grammar does not load: {error}")]
        if task.weights_only and _unweighted(grammar) != _unweighted(read_grammar(self.grammar)):
            return [Finding(False, "Change weights only, and leave the rules and their terms as they were.")]
        findings: list[Finding] = []
        for goal in task.goals:
            try:
                findings.append(goal.check(grammar))
            except OrdinoError as error:
                findings.append(Finding(False, f"The grammar cannot be checked: {error}"))
            if not findings[-1].met:
                break
        return findings

    def solved(self, task: Task) -> str:
        """The lesson's grammar with the task's solution."""
        text = self.grammar
        for write, find in task.solution:
            text = text.replace(find, write) if find else f"{text}\n{write}"
        return text


def _unweighted(grammar: Grammar) -> object:
    return grammar.interpretations, grammar.starts, {replace(rule, weight=Decimal(1)) for rule in grammar.rules}


def read_lesson(path: Path) -> Lesson:
    """Read `N-KEY.toml`, and the grammar in `N-KEY.irtg` beside it."""
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    for task in fields["tasks"]:
        task["goals"] = [Goal(**goal) for goal in task.get("goals", ())]
        task["solution"] = [Change(**change) for change in task.get("solution", ())]
    fields["tasks"] = [Task(**task) for task in fields["tasks"]]
    grammar = path.with_suffix(".irtg").read_text(encoding="utf-8")
    return Lesson(key=path.stem.partition("-")[2], grammar=grammar, **fields)
