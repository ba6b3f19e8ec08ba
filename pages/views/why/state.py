"""What the visitor has asked and tried on "Why this order?". Each sentence keeps its own question and edits."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NoReturn

from engine.errors import InputError
from engine.ud.editing import Table
from pages.state.browser import go_to
from pages.state.links import Link, Parameters, adapter, pack, unpack
from pages.state.page import Kept, Linked, PageState
from pages.state.visit import current, workspace

_MOST_UNDONE = 100


@dataclass
class Question:
    """Words are held by their IDs in the input, so a question outlasts a change of model or settings."""

    word: int | None = None
    around: int | None = None
    """The head of the domain on show; without it, the domain that matters most against the rival."""
    order: tuple[int, ...] = ()
    """A rival that was picked or dragged."""
    typed: str = ""
    """A rival that was typed. It gives way to a clicked word or a picked order, and Back returns to it."""

    @property
    def rival(self) -> tuple[int, ...] | str:
        """An order, or typed words; without either, the closest loser is meant."""
        return self.order or (self.typed if self.word is None else "")

    @property
    def in_field(self) -> str:
        """What the field for a rival shows."""
        return self.rival if isinstance(self.rival, str) else ""


@dataclass
class Edits:
    """A tree's table as it was at first, and after each edit."""

    history: list[Table]

    def push(self, table: Table) -> None:
        self.history = [self.history[0], *self.history[1:][-_MOST_UNDONE:], table]

    def undo(self) -> None:
        self.history = self.history[:-1] or self.history


@dataclass
class WhyState(PageState):
    """Questions are held by the key of their sentence, and edits by that of its tree."""

    shows_input = True

    tab: Linked[Literal["why", "what-if"]] = "why"
    questions: Kept[dict[str, Question]] = field(default_factory=dict)
    edits: Kept[dict[str, Edits]] = field(default_factory=dict)
    followed: Link | None = None
    """A link whose question has yet to be fitted to the sentence."""
    drawn: Table = ()
    """The table that the widget was given. It reports its edits against that."""
    reported: Table = ()
    """The table that the widget shows now."""
    drawings: int = 0

    def follow(self, link: Link) -> None:
        super().follow(link)
        self.followed = link
        with suppress(InputError, ValueError):
            first, last = (adapter(Table).validate_json(each) for each in unpack(link.text("edits") or "")[:2])
            self.edits.setdefault(workspace().tree_key, Edits([first])).push(last)

    def link(self) -> Parameters:
        question = self.questions.get(workspace().sentence_key, Question())
        rival = "-".join(map(str, question.order)) or None
        return {**super().link(), "word": question.word, "around": question.around, "rival": rival}

    def shared(self) -> Parameters:
        key, added = workspace().sentence_key, {}
        if isinstance(rival := self.questions.get(key, Question()).rival, str) and rival:
            added["typed"] = pack(rival)
        if (edits := self.edits.get(workspace().tree_key)) and edits.history[0] != edits.history[-1]:
            added["edits"] = pack(*(adapter(Table).dump_json(edits.history[at]).decode() for at in (0, -1)))
        return added


def open_in_why(rival: Sequence[int] = ()) -> NoReturn:
    """Show the sentence in hand on "Why this order?", perhaps against an order of its words' IDs."""
    state = current().state(WhyState)
    state.tab = "why"
    if rival:
        question = state.questions.setdefault(workspace().sentence_key, Question())
        question.word, question.around, question.order = None, None, tuple(rival)
    go_to("why")
