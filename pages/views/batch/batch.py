"""One visitor's batch: its files, its job, and the results so far. It belongs to no widget, so it outlives the page."""

from dataclasses import InitVar, dataclass, field
from threading import Semaphore

from engine.errors import OrdinoError
from engine.evaluation.comparison import Evaluation
from engine.jobs.batch import REALIZING, Message, Outcome, Scored, run_batch, score_batch
from engine.jobs.uploads import FileReport, Files
from engine.processes.job import Job, Step
from engine.realization import signature
from engine.settings import Order, Settings
from engine.ud.sentence import Layout, Refusal
from pages.state.models import Models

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
    """Empty where each file gets the model that fits it."""
    models: InitVar[Models]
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
    cancelled: bool = False
    error: OrdinoError | None = None

    def __post_init__(self, models: Models) -> None:
        """A batch keeps only the names of its models, so one that the visitor removes can leave memory."""
        listed = [self.model_name] if self.model_name else list(models)[::-1]
        self.names = {models[name].name: name for name in listed}
        """Each model's name in the menu, by the name on its card."""
        self.signatures = {card: signature(models[name], self.settings) for card, name in self.names.items()}
        self._places = _PLACES if self.files.size > _SMALL_BYTES else None
        model, own = (models[self.model_name], []) if self.model_name else (None, list(models.own.values()))
        self.job: Job[Message] = Job(
            run_batch, self.files.uploads, model, self.settings, self.layout, own, places=self._places
        )

    @property
    def used(self) -> list[str]:
        """The models of its files, by the names on their cards."""
        return list(dict.fromkeys(report.model for report in self.reports if report.model))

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
        """Stop, keep what is done, and score that. A second click changes nothing."""
        self.update()
        if self.cancelled or not self.running:
            return
        self.cancelled, self.cut_short = True, self.realizing
        self.job.cancel()
        self.update(patience=2)
        comparisons = [outcome.comparison for outcome in self.outcomes if outcome.comparison]
        if comparisons and not self.evaluations:
            counts = self.refused, len(self.outcomes)
            joint = " + ".join(self.signatures[card] for card in self.used)
            self.job = Job(score_batch, comparisons, self.settings.order, joint, *counts, places=self._places)
            self.step, self.running = Step("Scoring", 1), True
