"""Check answers against a lesson's goals by parsing, so that any right grammar passes, whatever its names."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from engine import files
from engine.errors import InputError, OrdinoError
from engine.irtg.estimation import Training
from engine.irtg.grammar import Grammar, Rule
from engine.irtg.limits import Budget
from engine.irtg.parsing import Analysis, Result, parse
from engine.irtg.reader import grammar_text, read_grammar
from engine.irtg.tokens import listed
from engine.teaching.comparison import Reference, quoted
from engine.teaching.lessons import Goal, Lesson, Task, Variant

MAX_COUNTED = 2000
"""Sentences whose derivations one goal may count."""
_TIES = 20
"""The number of best derivations that are looked at."""


class Finding(NamedTuple):
    """One goal in words, and what shows that an answer misses it."""

    goal: str
    counterexample: str | None

    @property
    def met(self) -> bool:
        return self.counterexample is None


@dataclass(frozen=True)
class Mark:
    """How one file stands to all the goals of a lesson."""

    file: str
    findings: Sequence[Finding]
    error: str | None = None
    """Why the file is no grammar."""

    @property
    def met(self) -> int:
        return sum(finding.met for finding in self.findings)

    @property
    def score(self) -> float:
        return self.met / len(self.findings)

    def to_json(self) -> dict[str, object]:
        goals = [{"goal": each.goal, "met": each.met, "counterexample": each.counterexample} for each in self.findings]
        return {"file": self.file, "goals": goals, "score": self.score, "error": self.error}


def _derivations(count: int | None) -> str:
    return {None: "infinitely many derivations", 0: "no derivation", 1: "one derivation"}.get(
        count, f"{count} derivations"
    )


def _subject(goal: Goal) -> str:
    (name, text), *others = goal.inputs.items()
    subject = f"The [{name}] input" if text.startswith("(") and len(text) > 40 else quoted(text)
    return f"{subject}, with its {listed(f'[{name}]' for name, _ in others)}," if others else subject


def describe(goal: Goal) -> str:
    """A goal in a sentence."""
    if goal.likelihood is not None:
        return f"The corpus has a log-likelihood of at least {goal.likelihood:g}."
    if goal.compare and goal.count is not None:
        return f"Each sentence of up to {goal.words} words has {_derivations(goal.count)}."
    if goal.compare:
        return f"Up to {goal.words} words, no sentence is missing and none is wrong."
    claims = [] if goal.count is None else [f"has {_derivations(goal.count)}"]
    claims += [f"gives {quoted(text)}" for text in goal.best.values()]
    claims += [f"has a best derivation without {goal.loser}"] if goal.loser else []
    return f"{_subject(goal)} {listed(claims or ['is derived'])}."


def _wrong_count(subject: str, result: Result, count: int | None) -> str | None:
    if not result.analyses:
        return None if count == 0 else f"{subject} has no derivation. {result.reason}"
    if count == 0:
        return f"{subject} should not be derived, but {result.analyses[0].tree} gives it."
    if count is not None and result.count != count:
        return f"{subject} has {_derivations(result.count)}, and should have {count}."
    return None


def _gives(analysis: Analysis, name: str, text: str) -> bool:
    algebra = analysis.grammar.interpretation(name).algebra
    if analysis.fault(name):
        return False
    return algebra.appearance(analysis.value(name)) == algebra.appearance(algebra.read(text))


def _check_inputs(goal: Goal, answer: Grammar) -> str | None:
    result = parse(answer, goal.inputs, _TIES, unifying=True)
    if wrong := _wrong_count(_subject(goal), result, goal.count):
        return wrong
    if (goal.best or goal.loser) and (cycle := next((each for each in result.notices if each.line), None)):
        return f"See {cycle}"
    for winner in (each for each, place in zip(result.analyses, result.places, strict=True) if place == 1):
        for name, wanted in goal.best.items():
            if not _gives(winner, name, wanted):
                return f"{_subject(goal)} gives {quoted(winner.text(name))}, and should give {quoted(wanted)}."
        if any(rule.label == goal.loser for rule in winner.derivation.rules()):
            return f"The best derivation, {winner.tree}, still uses {goal.loser}."
    return None


def _check_weights(task: Task, given: Grammar, answer: Grammar) -> str | None:
    """What an answer has changed that its task does not let it change."""

    def weights(grammar: Grammar) -> dict[Rule, Rule]:
        return {replace(rule, weight=Decimal(1)): rule for rule in grammar.rules}

    before, after = weights(given), weights(answer)
    if (given.interpretations, given.starts, before.keys()) != (answer.interpretations, answer.starts, after.keys()):
        return "Change weights only, and leave the rules and their terms as they were."
    changed = [rule for shape, rule in after.items() if rule.weight != before[shape].weight]
    if negative := next((rule for rule in changed if rule.weight < 0), None):
        return f"The rule {negative.label} has a negative weight, and a weight must be 0 or more."
    if task.max_changes and len(changed) > task.max_changes:
        return f"The weights of {listed(rule.label for rule in changed)} have changed, and only {task.max_changes} may."
    return None


class Grader:
    """Checks answers to one lesson. A fault in the lesson's own grammars is an InputError when it is made."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._references: dict[int, Reference] = {}
        """By the identity of the goal."""
        budget = Budget()
        for number, task in enumerate(lesson.tasks, 1):
            try:
                self._prepare(task, budget)
            except OrdinoError as error:
                raise InputError(f"in task {number}: {error}") from None

    def _read(self, what: str, variant: Variant) -> Grammar:
        try:
            return read_grammar(self.lesson.variant(variant))
        except InputError as error:
            raise InputError(f"the {what} does not load: {error}") from None

    def _prepare(self, task: Task, budget: Budget) -> None:
        if task.weights_only or any(goal.likelihood is not None for goal in task.goals):
            self._read("grammar", [])
        for goal in (goal for goal in task.goals if goal.compare):
            variants = {"reference": goal.reference, "solution": task.solution, "allowed grammar": goal.allowed}
            required, *allowed = (self._read(what, each) for what, each in variants.items() if each is not None)
            reference = self._references[id(goal)] = Reference.of(required, allowed, goal.compare, goal.words, budget)
            if goal.count is not None and len(reference.required) > MAX_COUNTED:
                raise InputError(
                    f"a goal counts the derivations of more than {MAX_COUNTED:,} sentences. Lower its words."
                )

    def _check_likelihood(self, least: float, answer: Grammar) -> str | None:
        ((name, corpus),) = self.lesson.corpus.items()
        given, training = (Training(each, name, corpus.splitlines()) for each in (self._read("grammar", []), answer))
        expected = {error.line for error in given.left_out}
        if lost := next((error for error in training.left_out if error.line not in expected), None):
            return lost.message
        reached = training.iteration(0).log_likelihood
        return None if reached >= least else f"The log-likelihood is {reached:.3f}, which is below {least:g}."

    def _check_counts(self, goal: Goal, answer: Grammar) -> str | None:
        for text in dict.fromkeys(sentence.texts[0] for sentence in self._references[id(goal)].required):
            if wrong := _wrong_count(
                quoted(text), parse(answer, {goal.compare[0]: text}, 1, unifying=True), goal.count
            ):
                return wrong
        return None

    def _counterexample(self, goal: Goal, answer: Grammar) -> str | None:
        try:
            if goal.likelihood is not None:
                return self._check_likelihood(goal.likelihood, answer)
            if goal.inputs:
                return _check_inputs(goal, answer)
            if goal.count is not None:
                return self._check_counts(goal, answer)
            return self._references[id(goal)].counterexample(answer, Budget())
        except OrdinoError as error:
            return f"The grammar cannot be checked: {error}"

    def _findings(self, task: Task, answer: Grammar) -> list[Finding]:
        forbidden = _check_weights(task, self._read("grammar", []), answer) if task.weights_only else None
        return [Finding(describe(goal), forbidden or self._counterexample(goal, answer)) for goal in task.goals]

    def check(self, task: Task, text: str) -> list[Finding]:
        """How a grammar stands to each goal of one task, or InputError if it does not load."""
        return self._findings(task, read_grammar(text))

    def mark(self, source: files.Source) -> Mark:
        """Check a file against all the tasks. One that cannot be read meets no goal."""
        tasks = self.lesson.tasks
        if not (goals := [goal for task in tasks for goal in task.goals]):
            raise InputError("the lesson has no goals, so there is nothing to mark")
        try:
            answer = read_grammar(grammar_text(source))
        except OrdinoError as error:
            findings = [Finding(describe(goal), "The grammar does not load.") for goal in goals]
            return Mark(files.name_of(source), findings, str(error))
        return Mark(files.name_of(source), [finding for task in tasks for finding in self._findings(task, answer)])

    def faults(self) -> Iterator[str]:
        """What the lesson's writer should know before anyone is marked."""
        if all(task.solution is None for task in self.lesson.tasks):  # with one, the task may be to repair it
            try:
                read_grammar(self.lesson.grammar)
            except InputError as error:
                yield f"The grammar does not load: {error}"
        for number, task in enumerate(self.lesson.tasks, 1):
            try:
                yield from (f"Task {number}: {fault}" for fault in self._faults(task))
            except OrdinoError as error:
                yield f"Task {number} cannot be tried: {error}"

    def _faults(self, task: Task) -> Iterator[str]:
        if task.asks and (right := self.lesson.answer(task)) not in task.choices:
            yield f"the right answer, {quoted(right)}, is not among the choices."
        if task.withheld:
            yield "this is the students' copy, which lacks some goals. Mark with your own."
        if task.solution is not None:
            for finding in self._findings(task, self._read("solution", task.solution)):
                if not finding.met:
                    yield f"the solution misses a goal. {finding.counterexample}"
        with suppress(InputError):  # the task may be to repair it
            if task.goals and all(finding.met for finding in self.check(task, self.lesson.grammar)):
                yield "the grammar meets every goal before it is changed."
