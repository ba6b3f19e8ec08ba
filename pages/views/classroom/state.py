"""What one visitor has in the Classroom. One student's edit reaches no other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NoReturn

from engine.errors import InputError, OrdinoError
from engine.irtg.alto import parse_with_alto, why_unavailable
from engine.irtg.grammar import Grammar
from engine.irtg.listing import Listing, list_chart
from engine.irtg.parsing import Parse, Result
from engine.irtg.reader import read_grammar
from engine.teaching.lessons import Lesson, bundled_lessons
from pages.state.browser import go_to
from pages.state.links import Link, Parameters
from pages.state.page import Kept, Linked, PageState
from pages.state.visit import current, workspace
from pages.views.classroom import sharing

OWN = "own"
"""The key of the visitor's own grammar, among those of the lessons."""
VIEWS = {"steps": "Step by step", "derivation": "Derivation", "chart": "Chart"}
LISTED = 20


lessons = bundled_lessons


@dataclass
class Draft:
    """One grammar as the visitor has left it. Derivations and steps count from 1, as in links."""

    text: str
    inputs: dict[str, str]
    revealed: bool = True
    derivation: int = 1
    step: int = 1
    node: int | None = None
    guesses: dict[int, str | None] = field(default_factory=dict)
    checked: dict[int, str] = field(default_factory=dict)
    """For each task, the text of the grammar when it was last checked."""

    def choose_derivation(self, number: int) -> None:
        self.derivation, self.step, self.node = number, 1, None

    def edit(self, text: str) -> None:
        self.text = text
        self.choose_derivation(1)

    def enter(self, name: str, text: str) -> None:
        self.inputs[name] = text
        self.choose_derivation(1)


@dataclass
class Parsed:
    """All that the engine made of a draft. It got as far as the first thing that is None."""

    grammar: Grammar | None = None
    inputs: dict[str, str] = field(default_factory=dict)
    result: Result | None = None
    listing: Listing | None = None
    error: OrdinoError | None = None


@dataclass
class ClassroomState(PageState):
    """A draft for each lesson that has been opened, and one for the visitor's own grammar."""

    key: Kept[str] = field(default_factory=lambda: next(iter(lessons())))
    drafts: Kept[dict[str, Draft]] = field(default_factory=dict)
    view: Linked[Literal["steps", "derivation", "chart"]] = "steps"
    large: Linked[bool] = False
    packed: Kept[str | None] = None
    """The grammar that the visitor's link carried."""
    complaint: OrdinoError | None = None
    """Why a link or a file could not be opened; it is shown once."""
    _last: tuple[object, Parsed] | None = None

    @property
    def lesson(self) -> Lesson | None:
        return lessons().get(self.key)

    @property
    def draft(self) -> Draft:
        if self.key not in self.drafts:
            model = self.lesson or next(iter(lessons().values()))
            self.drafts[self.key] = Draft(model.grammar, dict(model.inputs), not model.guess_first)
        return self.drafts[self.key]

    @property
    def use_alto(self) -> bool:
        """The switch is the one that the Realize page has."""
        return workspace().settings.backend == "alto" and not why_unavailable()

    @property
    def following(self) -> str | None:
        """The lesson after this one."""
        keys = list(lessons())
        return keys[keys.index(self.key) + 1] if self.key in keys[:-1] else None

    @property
    def is_pristine(self) -> bool:
        """Whether a link to the lesson would open just what is in the draft."""
        given = {name: text for name, text in self.draft.inputs.items() if text.strip()}
        return self.lesson is not None and (self.draft.text, given) == (self.lesson.grammar, self.lesson.inputs)

    def open(self, text: str, inputs: dict[str, str], key: str = OWN) -> None:
        self.key, self.drafts[key] = key, Draft(text, inputs)

    def start_again(self) -> None:
        del self.drafts[self.key]

    def parsed(self) -> Parsed:
        """Only the latest are kept, so stepping parses nothing again."""
        question = self.draft.text, dict(self.draft.inputs), self.use_alto
        if self._last is None or self._last[0] != question:
            self._last = question, _parse(*question)
        return self._last[1]

    def follow(self, link: Link) -> None:
        """A link's grammar is opened once, so that a reload or Back does not undo the edits made to it."""
        super().follow(link)
        packed = link.text("grammar")
        self.key = link.text("lesson", [*lessons(), OWN]) or (OWN if packed else next(iter(lessons())))
        if packed and packed != self.packed:
            try:
                self.open(*sharing.unpack(packed), key=self.key)
                self.packed = packed
            except InputError as error:
                self.complaint = error
        derivation, step = link.get("derivation", int, 0), link.get("step", int, 0)
        self.draft.derivation, self.draft.step = derivation or 1, step or 1
        self.draft.revealed |= bool(derivation or step)

    def link(self) -> Parameters:
        draft = self.draft
        is_as_linked = self.packed is not None and sharing.pack(draft.text, draft.inputs) == self.packed
        return {
            "lesson": self.key,
            "derivation": draft.derivation if draft.derivation > 1 else None,
            "step": draft.step if draft.step > 1 else None,
            **super().link(),
            "grammar": self.packed if is_as_linked else None,
        }


def _parse(text: str, inputs: dict[str, str], use_alto: bool) -> Parsed:
    parsed = Parsed()
    try:
        grammar = parsed.grammar = read_grammar(text)
        parsed.inputs = {name: inputs[name] for name in grammar.interpretations if inputs.get(name, "").strip()}
        if parsed.inputs:
            parse = Parse(grammar, parsed.inputs)
            parsed.listing = list_chart(parse)
            result = parse_with_alto(grammar, parsed.inputs, LISTED) if use_alto else parse.result(LISTED)
            if use_alto and not (result.analyses or parse.chart.goals):
                result = parse.result(LISTED)  # alto does not say why there is no parse
            parsed.result = result
    except OrdinoError as error:
        parsed.error = error.with_traceback(None)  # the traceback would keep the whole chart alive
    return parsed


def open_in_classroom(grammar: str, inputs: Mapping[str, str]) -> NoReturn:
    """Go from another page to `.irtg` text, with an input for some of its interpretations."""
    current().state(ClassroomState).open(grammar, dict(inputs))
    go_to("classroom")
