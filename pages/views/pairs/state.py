"""What the visitor has on the page Pairs: two typed sentences, or a list, with her corrections of their trees."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from threading import Semaphore
from typing import Literal, NoReturn

from engine.errors import OrdinoError
from engine.jobs.pairs import MAX_PAIRS, judge_rows
from engine.judgement.table import PairRow, read_pairs
from engine.judgement.verdict import Judgement, judge_pair, sample_of
from engine.models import Model
from engine.models.text import model_for_text
from engine.processes.job import Job
from pages import SAMPLE_DATA
from pages.state.binding import File
from pages.state.browser import go_to
from pages.state.corrections import Correction, corrected
from pages.state.page import Kept, Linked, PageState
from pages.state.visit import current

SAMPLE_LIST = SAMPLE_DATA / "pairs.csv"
_EXAMPLE = read_pairs(SAMPLE_LIST)[0]
_PLACES = Semaphore(2)
"""How many long lists the server works on at once."""
_SHORT_LIST = 50
"""Up to this many pairs take less time than starting a process for them."""


def with_corrections(first: Judgement, corrections: Sequence[Correction], model: Model) -> Judgement:
    """Judge a pair again, once its tree is corrected."""
    if not (corrections and first.pair):
        return first
    return judge_pair(first.row, replace(first.pair, parsed=corrected(first.pair.parsed, corrections)), model)


@dataclass
class PairList:
    """A list that is being judged, or has been."""

    rows: Sequence[PairRow]
    model_name: str
    job: Job[Judgement]
    running: bool = True
    first: list[Judgement] = field(default_factory=list)
    """With the parser's own trees."""
    judgements: list[Judgement] = field(default_factory=list)
    corrections: dict[int, list[Correction]] = field(default_factory=dict)

    def update(self, patience: float = 0) -> None:
        self.running = not self.job.wait(patience)
        new = self.job.take()
        self.first += new
        self.judgements += new

    def correct(self, place: int, correction: Correction | None, model: Model) -> None:
        """Add a correction to a row or, without one, undo its last."""
        made = self.corrections.get(place, [])
        self.corrections[place] = made = [*made, correction] if correction else made[:-1]
        self.judgements[place] = with_corrections(self.first[place], made, model)


@dataclass
class PairsState(PageState):
    """The page has its own model, so nothing that is chosen on another page changes its verdicts."""

    source: Linked[Literal["typed", "list"]] = "typed"
    tab: Linked[Literal["pairs", "ratings"]] = "pairs"
    a: Kept[str] = _EXAMPLE.a
    b: Kept[str] = _EXAMPLE.b
    corrections: Kept[list[Correction]] = field(default_factory=list)
    chosen: Kept[str] = ""
    """The name of the model that the visitor asked for; without one, the language of the text chooses it."""

    upload: File | None = None
    problem: OrdinoError | None = None
    """Why the upload cannot be judged."""
    listed: PairList | None = None
    opened: int = 0
    """The place of the row whose explanation is shown."""

    @property
    def model_name(self) -> str:
        return self.chosen if self.chosen in current().models else ""

    def model_for(self, text: str) -> str:
        models = current().models
        return self.model_name or models.name_of(model_for_text(text, models.own.values()))

    def choose_model(self, name: str) -> None:
        self.chosen, self.corrections = name, []
        self.take([self.upload] if self.upload else [])

    def type(self, name: str, text: str) -> None:
        setattr(self, name, text)
        self.corrections = []

    def take(self, given: list[File]) -> None:
        """Start on a list in place of any earlier one."""
        self.cancel()
        self.upload, self.problem, self.listed, self.opened = given[0] if given else None, None, None, 0
        if not self.upload:
            return
        try:
            rows = read_pairs(io.BytesIO(self.upload[1]), MAX_PAIRS)
            name = self.model_for(sample_of(rows))
        except OrdinoError as error:
            self.problem = error.with_traceback(None)
        else:
            places = _PLACES if len(rows) > _SHORT_LIST else None
            self.listed = PairList(rows, name, Job(judge_rows, rows, current().models[name], places=places))

    def correct_opened(self, correction: Correction | None = None) -> None:
        if self.listed:
            self.listed.correct(self.opened, correction, current().models[self.listed.model_name])

    def open(self, place: int) -> None:
        if self.listed and 0 <= place < len(self.listed.judgements):
            self.opened, self.tab = place, "pairs"

    @property
    def at_risk(self) -> bool:
        return self.listed is not None

    def cancel(self) -> None:
        if self.listed:
            self.listed.job.cancel()

    def release(self, model_name: str) -> None:
        if self.listed and self.listed.model_name == model_name:
            self.take([])


def open_in_pairs(a: str, b: str, model_name: str = "") -> NoReturn:
    """Judge two sentences on this page."""
    state = current().state(PairsState)
    state.source, state.a, state.b, state.chosen, state.corrections = "typed", a, b, model_name, []
    go_to("pairs")
