"""What one visitor has in the Classroom. One student's edit reaches no other."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from itertools import chain
from typing import Literal, NoReturn
from zlib import crc32

from engine.errors import InputError
from engine.files import read_text
from engine.irtg.alto import why_unavailable
from engine.irtg.reader import grammar_text, suggested_inputs
from engine.teaching.grading import Grader
from engine.teaching.lessons import MAX_LESSON_BYTES, Lesson, bundled_lessons, read_lesson_text, write_lesson
from pages import SAMPLE_DATA
from pages.state.binding import File
from pages.state.browser import go_to
from pages.state.links import Link, Parameters, pack, unpack
from pages.state.page import Kept, Linked, PageState
from pages.state.visit import current, workspace
from pages.views.classroom.draft import Draft, Parsed, parse_draft

OWN, TRIAL = "own", "your-lesson"
"""Among the keys of lessons: the visitor's own grammar, and the lesson that she is writing."""
VIEWS = {
    "steps": "Step by step",
    "derivation": "Derivation",
    "chart": "Chart",
    "language": "Language",
    "weights": "Learn weights",
}
TEMPLATE = (SAMPLE_DATA / "lesson-template.toml").read_text(encoding="utf-8")
_MOST_OPENED = 20


def _first_key() -> str:
    return next(iter(bundled_lessons()))


@cache
def _bundled_grader(key: str) -> Grader:
    return Grader(bundled_lessons()[key])


def _key_of(lesson: Lesson) -> str:
    """A later copy of a lesson takes the place of an earlier one. The key is in the address, so it has no text."""
    return f"opened-{crc32(lesson.title.encode(errors='replace')):08x}"


@dataclass
class ClassroomState(PageState):
    """A draft for each lesson that has been opened, and one for the visitor's own grammar."""

    key: Kept[str] = field(default_factory=_first_key)
    drafts: Kept[dict[str, Draft]] = field(default_factory=dict)
    opened: Kept[dict[str, Lesson]] = field(default_factory=dict)
    """The lessons that came from files and links, and under TRIAL, the one that was last tried."""
    view: Linked[Literal["steps", "derivation", "chart", "language", "weights"]] = "steps"
    large: Linked[bool] = False
    unifying: Linked[bool] = False
    teacher: Linked[bool] = False
    carried: Kept[dict[str, str]] = field(default_factory=dict)
    """The packed `grammar` and `handout` that the visitor's links last had."""
    writing: Kept[Draft] = field(default_factory=lambda: Draft(TEMPLATE))
    with_solutions: Kept[bool] = False
    marked: Kept[str] = TRIAL
    """The key of the lesson that answers are marked against."""
    answers: list[File] = field(default_factory=list)

    @property
    def at_risk(self) -> bool:
        return bool(self.answers)

    def update(self) -> None:
        """What the browser has kept may name a lesson that it had no room for."""
        self.key = self.key if self.key in (OWN, *self.lessons) else _first_key()
        self.marked = self.marked if self.marked in bundled_lessons() else TRIAL

    @property
    def lessons(self) -> dict[str, Lesson]:
        return bundled_lessons() | self.opened

    @property
    def lesson(self) -> Lesson | None:
        return self.lessons.get(self.key)

    @property
    def draft(self) -> Draft:
        if self.key not in self.drafts:
            model = self.lesson or bundled_lessons()[_first_key()]
            self.drafts[self.key] = Draft(model.grammar, dict(model.inputs), not model.guess_first)
        return self.drafts[self.key]

    @property
    def use_alto(self) -> bool:
        """The switch is the one that the Realize page has."""
        return workspace().settings.backend == "alto" and not why_unavailable()

    @property
    def following(self) -> str | None:
        """The key of the lesson after this one."""
        keys = list(bundled_lessons())
        return keys[keys.index(self.key) + 1] if self.key in keys[:-1] else None

    def file_name(self, key: str) -> str:
        """What the grammar of a lesson is saved as."""
        return f"{file_stem(self.opened[key]) if key in self.opened else 'grammar' if key == OWN else key}.irtg"

    def parsed(self) -> Parsed:
        """Only the latest is kept, so stepping parses nothing again."""
        question = self.draft.text, dict(self.draft.inputs), self.use_alto, self.unifying
        return current().remember("classroom", question, lambda: parse_draft(*question))

    def grader(self, lesson: Lesson) -> Grader:
        if key := next((key for key, each in bundled_lessons().items() if each is lesson), None):
            return _bundled_grader(key)
        return current().remember("grader", lesson, lambda: Grader(lesson), size=2)

    def open_grammar(self, text: str, inputs: Mapping[str, str] | None, key: str = OWN) -> None:
        if key == OWN and key not in self.drafts:
            self.drafts[key] = Draft(text, dict(inputs or {}))
        self.key, self.teacher = key, False
        self.draft.replace(text, inputs)
        self.draft.revealed = True

    def open_lesson(self, lesson: Lesson, key: str | None = None) -> None:
        """What has been done in an earlier copy stays, unless the grammar is another; and that can be undone."""
        self.key, self.teacher = key or _key_of(lesson), False
        if self.key not in self.opened and len(self.opened) >= _MOST_OPENED:
            self.key = _first_key()
            raise InputError(f"{_MOST_OPENED} lessons are open, which is the limit. Open this one in a new tab.")
        earlier, self.opened[self.key] = self.opened.get(self.key), lesson
        if earlier and earlier.model_dump() != lesson.model_dump():
            self.draft.checked.clear()
            self.draft.guesses.clear()
            if (earlier.grammar, earlier.inputs) != (lesson.grammar, lesson.inputs):
                self.draft.replace(lesson.grammar, lesson.inputs)

    def open_file(self, name: str, content: bytes) -> None:
        """A lesson, or a grammar. One that was saved from a lesson goes back into that lesson."""
        if ".toml" in name.lower():
            self.open_lesson(read_lesson_text(read_text(BytesIO(content), MAX_LESSON_BYTES)))
            return
        text, saved = grammar_text(BytesIO(content)), re.sub(r" ?\(\d+\)", "", name)
        key = next((key for key in (self.key, *self.lessons) if self.file_name(key) == saved), OWN)
        self.open_grammar(text, suggested_inputs(text) if key == OWN else None, key)

    def _packed_grammar(self) -> str:
        return pack(self.draft.text, *chain(*self.draft.inputs.items()))

    def _packed_lesson(self) -> str:
        return pack(write_lesson(self.opened[self.key].hand_out(self.with_solutions or self.key != TRIAL)))

    def follow(self, link: Link) -> None:
        """A link's grammar is opened once, so that a reload or Back does not undo the edits made to it."""
        grammar, handout, asked = link.text("grammar"), link.text("handout"), link.text("lesson")
        self.key = link.text("lesson", [*self.lessons, OWN]) or _first_key()
        try:
            if handout:
                self.open_lesson(read_lesson_text(unpack(handout)[0]))
                self.carried["handout"] = handout
            elif asked and asked != self.key:
                raise InputError("The lesson in this link is not here. Ask for its file, or for the link under Share.")
            if grammar:
                text, *rest = unpack(grammar)
                self.key = self.key if asked or handout else OWN
                if grammar != self.carried.get("grammar"):
                    self.open_grammar(text, dict(zip(rest[::2], rest[1::2], strict=False)), self.key)
                self.carried["grammar"] = grammar
        finally:
            super().follow(link)
            derivation, step = link.get("derivation", int, 0), link.get("step", int, 0)
            self.draft.derivation, self.draft.step = derivation or 1, step or 1
            self.draft.iteration = link.get("iteration", int, 0)
            self.draft.revealed |= bool(derivation or step)

    def link(self) -> Parameters:
        """What a link has brought stays in the address for as long as it is what the page shows."""
        draft, carried = self.draft, {}
        with suppress(InputError):
            if self.key in self.opened and self.carried.get("handout") == self._packed_lesson():
                carried["handout"] = self.carried["handout"]
            if "grammar" in self.carried and self.carried["grammar"] == self._packed_grammar():
                carried["grammar"] = self.carried["grammar"]
        return {
            "lesson": self.key,
            "derivation": draft.derivation if draft.derivation > 1 else None,
            "step": draft.step if draft.step > 1 else None,
            "iteration": draft.iteration or None,
            **super().link(),
            **carried,
        }

    def shared(self) -> Parameters:
        """A lesson travels as the students' copy, so no link has a hidden goal."""
        lesson, given = self.lesson, {name: text for name, text in self.draft.inputs.items() if text.strip()}
        is_pristine = lesson is not None and (self.draft.text, given) == (lesson.grammar, lesson.inputs)
        return {
            "handout": self._packed_lesson() if self.key in self.opened else None,
            "grammar": None if is_pristine else self._packed_grammar(),
        }


def file_stem(lesson: Lesson) -> str:
    return "-".join(re.findall(r"\w+", lesson.title.lower()))[:60] or "lesson"


def open_in_classroom(grammar: str, inputs: Mapping[str, str]) -> NoReturn:
    """Go from another page to `.irtg` text, with an input for some of its interpretations."""
    current().state(ClassroomState).open_grammar(grammar, inputs)
    go_to("classroom")
