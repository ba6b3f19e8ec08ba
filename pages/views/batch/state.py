"""One visitor's batch: its files, its job, and the results so far. It belongs to no widget, so it outlives the page."""

from dataclasses import dataclass, field
from threading import Semaphore

import streamlit as st

from engine.errors import OrdinoError
from engine.evaluation.comparison import Evaluation
from engine.jobs.batch import REALIZING, Message, Outcome, Scored, run_batch, score_batch
from engine.jobs.uploads import FileReport, Files
from engine.models import Model
from engine.processes.job import Job, Step
from engine.realization import signature
from engine.settings import Order, Settings
from engine.ud.sentence import Layout, Refusal
from pages.state import visit

_PLACES = Semaphore(2)
"""How many large batches the server works on at once."""
_SMALL_BYTES = 30_000
"""Up to this size, the work takes less time than starting a process for it."""
_STARTING = Step("Loading the model", 0)


@dataclass
class Batch:
    """Files, with the model and settings that they were started with."""

    files: Files
    model_name: str
    model: Model
    settings: Settings
    layout: Layout | None

    reports: list[FileReport] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    relations: set[str] = field(default_factory=set)
    evaluations: dict[Order, Evaluation] = field(default_factory=dict)
    step: Step = _STARTING
    running: bool = True
    cut_short: bool = False
    """Whether it was cancelled before every sentence was done."""
    error: OrdinoError | None = None

    def __post_init__(self) -> None:
        self._places = _PLACES if self.files.size > _SMALL_BYTES else None
        self.job: Job[Message] = Job(
            run_batch, self.files.uploads, self.model, self.settings, self.layout, places=self._places
        )

    @property
    def signature(self) -> str:
        return signature(self.model, self.settings)

    @property
    def outdated(self) -> bool:
        """Whether the visitor has chosen another model or other settings since."""
        chosen = visit.current()
        return chosen.model is not self.model or chosen.settings != self.settings

    @property
    def refused(self) -> int:
        return sum(isinstance(outcome.source, Refusal) for outcome in self.outcomes)

    @property
    def realizing(self) -> bool:
        """Whether more sentences may still come."""
        return self.running and not self.cut_short and self.step.name in (_STARTING.name, REALIZING)

    @property
    def stage(self) -> tuple[bool, bool, int]:
        """Changes whenever the page has something new to show besides the progress."""
        return self.running, self.realizing, len(self.evaluations)

    def update(self, patience: float = 0) -> None:
        """Take in what the job has done, after waiting at most `patience` seconds for its end."""
        self.running = not self.job.wait(patience)
        self.error = self.error or self.job.error
        for message in self.job.take():
            match message:
                case FileReport():
                    self.reports.append(message)
                case Step():
                    self.step = message
                case Scored():
                    self.evaluations[message.order] = message.evaluation
                case list():
                    self.outcomes += message
                    self.relations.update(*(outcome.relations for outcome in message))

    def cancel(self) -> None:
        """Stop, keep what is done, and score that."""
        self.update()
        if not self.running:
            return
        was_scoring = self.cut_short
        self.cut_short |= self.realizing
        self.job.cancel()
        self.update(patience=2)
        comparisons = [outcome.comparison for outcome in self.outcomes if outcome.comparison]
        if comparisons and not self.evaluations and not was_scoring:
            counts = self.refused, len(self.outcomes)
            self.job = Job(score_batch, comparisons, self.settings.order, self.signature, *counts, places=self._places)
            self.step, self.running = Step("Scoring", 1), True


def current() -> Batch | None:
    """This visitor's batch, if there is one."""
    batch: Batch | None = st.session_state.get("batch")
    return batch


def replace_with(batch: Batch | None) -> None:
    """Put another batch, or none, in the place of this visitor's."""
    if old := current():
        old.job.cancel()
    st.session_state["batch"] = batch
    for key in ("batch_page", "batch_relation", "batch_sort", "batch_show"):
        st.session_state.pop(key, None)
