"""What one visitor has in the Classroom. It lives in their session, so one student's edit reaches no other."""

from dataclasses import dataclass, field

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.irtg.alto import parse_with_alto, why_unavailable
from engine.irtg.grammar import Grammar
from engine.irtg.listing import Listing, list_chart
from engine.irtg.parsing import Parse, Result
from engine.irtg.reader import read_grammar
from engine.teaching.lessons import Lesson, bundled_lessons
from pages.state import handover, links, visit
from pages.views.classroom import sharing

OWN = "own"
"""The key of the visitor's own grammar, among those of the lessons."""
VIEWS = {"steps": "Step by step", "derivation": "Derivation", "chart": "Chart"}
LISTED = 20
_KEY = "classroom_room"


lessons = bundled_lessons


@dataclass
class Desk:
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
class Workings:
    """All that the engine made of a desk. It got as far as the first thing that is None."""

    grammar: Grammar | None = None
    inputs: dict[str, str] = field(default_factory=dict)
    result: Result | None = None
    listing: Listing | None = None
    error: OrdinoError | None = None


@dataclass
class Room:
    key: str
    desks: dict[str, Desk] = field(default_factory=dict)
    view: str = "steps"
    large: bool = False
    packed: str | None = None
    """The grammar that the visitor's link carried."""
    complaint: OrdinoError | None = None
    """Why a link or a file could not be opened; it is shown once."""
    _last: tuple[object, Workings] | None = None

    @property
    def lesson(self) -> Lesson | None:
        return lessons().get(self.key)

    @property
    def desk(self) -> Desk:
        if self.key not in self.desks:
            model = self.lesson or next(iter(lessons().values()))
            self.desks[self.key] = Desk(model.grammar, dict(model.inputs), not model.guess_first)
        return self.desks[self.key]

    @property
    def use_alto(self) -> bool:
        """The switch is the one that the Realize page has."""
        return visit.current().settings.backend == "alto" and not why_unavailable()

    @property
    def following(self) -> str | None:
        """The lesson after this one."""
        keys = list(lessons())
        return keys[keys.index(self.key) + 1] if self.key in keys[:-1] else None

    @property
    def is_pristine(self) -> bool:
        """Whether a link to the lesson would open just what is on the desk."""
        given = {name: text for name, text in self.desk.inputs.items() if text.strip()}
        return self.lesson is not None and (self.desk.text, given) == (self.lesson.grammar, self.lesson.inputs)

    def open(self, text: str, inputs: dict[str, str], key: str = OWN) -> None:
        self.key, self.desks[key] = key, Desk(text, inputs)

    def start_again(self) -> None:
        del self.desks[self.key]

    def workings(self) -> Workings:
        """Only the latest are kept, so stepping parses nothing again."""
        question = self.desk.text, dict(self.desk.inputs), self.use_alto
        if self._last is None or self._last[0] != question:
            self._last = question, _work_out(*question)
        return self._last[1]

    def link(self, packed: str | None) -> dict[str, str | int | None]:
        """The parameters that reopen the page. A place in a grammar that the link does not carry would mean nothing."""
        desk = self.desk if self.lesson or packed else Desk("", {})
        return {
            "lesson": self.key if self.lesson else None,
            "derivation": desk.derivation if desk.derivation > 1 else None,
            "step": desk.step if desk.step > 1 else None,
            "view": None if self.view == "steps" else self.view,
            "large": 1 if self.large else None,
            "grammar": packed,
        }


def _work_out(text: str, inputs: dict[str, str], use_alto: bool) -> Workings:
    workings = Workings()
    try:
        grammar = workings.grammar = read_grammar(text)
        workings.inputs = {name: inputs[name] for name in grammar.interpretations if inputs.get(name, "").strip()}
        if workings.inputs:
            parse = Parse(grammar, workings.inputs)
            workings.listing = list_chart(parse)
            result = parse_with_alto(grammar, workings.inputs, LISTED) if use_alto else parse.result(LISTED)
            if use_alto and not (result.analyses or parse.chart.goals):
                result = parse.result(LISTED)  # alto does not say why there is no parse
            workings.result = result
    except OrdinoError as error:
        workings.error = error.with_traceback(None)  # the traceback would keep the whole chart alive
    return workings


def _follow_link(room: Room) -> None:
    key = links.take("lesson", lessons())
    room.key = key or room.key
    if packed := links.take("grammar"):
        try:
            room.open(*sharing.unpack(packed), key=key or OWN)
            room.packed = packed
        except InputError as error:
            room.complaint = error
    room.view = links.take("view", VIEWS) or room.view
    room.large = links.take("large") == "1"
    derivation, step = links.take_number("derivation"), links.take_number("step")
    room.desk.derivation, room.desk.step = derivation or 1, step or 1
    room.desk.revealed |= bool(derivation or step)


def current() -> Room:
    """The visitor's room, with whatever their link or the Realize page has brought."""
    if _KEY not in st.session_state:
        st.session_state[_KEY] = Room(next(iter(lessons())))
        _follow_link(st.session_state[_KEY])
    room: Room = st.session_state[_KEY]
    if handed := handover.take_grammar():
        room.open(*handed)
    return room
