"""What the visitor has on the page Models: the open card, the form for training, and the training itself."""

import re
from dataclasses import dataclass, field, replace
from threading import Semaphore
from typing import Literal, NoReturn

from engine.errors import InputError, OrdinoError
from engine.jobs.training import Remark, train_on_uploads
from engine.jobs.uploads import Files, Upload
from engine.models import Card, Model
from engine.processes.job import Job
from engine.training.releases import Release
from pages.state.binding import File
from pages.state.browser import go_to
from pages.state.links import Link, Parameters
from pages.state.models import MAX_OWN
from pages.state.page import Kept, Linked, PageState
from pages.state.visit import current, workspace
from pages.state.watching import Watch

_PLACES = Semaphore(1)
"""The server trains for one visitor at a time."""


@dataclass
class Training(Watch[Remark | bytes]):
    """One visitor's latest training. It goes on while they use other pages."""

    remarks: list[Remark] = field(default_factory=list)
    model: Model | None = None
    """The result, until it is among the visitor's models."""
    cancelled: bool = False

    def update(self) -> None:
        """Take in what the job has done."""
        for message in self.news():
            if isinstance(message, Remark):
                self.remarks.append(message)
            else:
                self.model = Model(message)


@dataclass
class ModelsState(PageState):
    """Files stay in the form when the visitor goes to another page."""

    tab: Linked[Literal["cards", "train", "upload"]] = "cards"
    card: Kept[str] = ""
    """The name of the model whose card is open."""
    with_sentences: str = ""
    """The name of a model whose download is to hold its training sentences."""
    language: Kept[str] = ""
    name: Kept[str] = ""
    credit: Kept[str] = ""
    licence: Kept[str] = ""
    parser: Kept[bool] = True
    source: Card = field(default_factory=Card)
    """What is known of a treebank that was chosen by its name."""
    treebank: list[File] = field(default_factory=list)
    dev: list[File] = field(default_factory=list)
    training: Training | None = None
    releases_taken: int = 0
    arrived: tuple[str, str] | None = None
    """The name of the latest own model, and how it came."""
    refused_file: tuple[str, OrdinoError] | None = None

    @property
    def shown(self) -> str:
        """The model whose card is open or, before any is chosen, the one in use."""
        return self.card if self.card in current().models else workspace().model_name

    def follow(self, link: Link) -> None:
        super().follow(link)
        self.card = current().models.named_by(link.text("card")) or ""

    def link(self) -> Parameters:
        return {"card": current().models.key(self.shown), **super().link()}

    @property
    def at_risk(self) -> bool:
        return bool(self.treebank or self.dev or (self.training and (self.training.job or self.training.model)))

    @property
    def busy(self) -> bool:
        return bool(self.training and self.training.job)

    def update(self) -> None:
        if not (training := self.training):
            return
        visit, was_busy = current(), self.busy
        training.update()
        if training.model and not training.job and len(visit.models.own) < MAX_OWN:
            self._adopt(training.model, "is trained")
            training.model = None
        if was_busy and not self.busy and not self._is_open:
            if self.arrived:
                visit.notify(f"Your model {self.arrived[0]} is trained. It is now in the menu of models.", "success")
            else:
                visit.notify("Training has ended. The page Models says how.", "warning")

    @property
    def _is_open(self) -> bool:
        return current().open_page is self

    def cancel(self) -> None:
        if self.training and self.training.job:
            self.training.job.cancel()
            self.training.job, self.training.cancelled = None, True

    def train(self) -> None:
        """Start on the files in the form, unless a training is under way."""
        if self.busy or not self.treebank:
            return
        self.arrived = None
        try:
            training, dev = _unpacked(self.treebank), _unpacked(self.dev)
        except InputError as error:
            self.training = Training(error=error)
            return
        card = replace(
            self.source,
            name=self.name.strip() or _default_name(training[0].name),
            language=self.language.strip(),
            contributors=self.credit.strip(),
            licence=self.licence.strip(),
        )
        self.training = Training(Job(train_on_uploads, training, dev, card, self.parser, places=_PLACES))

    def take_treebank(self, files: list[File]) -> None:
        self.treebank, self.source = files, Card()

    def take_release(self, release: Release) -> None:
        """Fill in the form from a treebank of Universal Dependencies."""
        training, dev = release.splits()
        self.treebank, self.dev, self.source = release.uploads(training), release.uploads(dev), release.card
        self.language, self.credit, self.licence = self.source.language, self.source.contributors, self.source.licence
        self.name, self.releases_taken = "", self.releases_taken + 1

    def take_model_file(self, files: list[File]) -> None:
        self.refused_file = None
        for name, content in files:
            try:
                model = Model(content)
                model.check()
                self._adopt(model, "is uploaded")
            except OrdinoError as error:
                self.refused_file = name, OrdinoError(str(error))

    def _adopt(self, model: Model, how: str) -> None:
        """Keep a model, and turn to its card. Another page that is open goes on with the model that it has."""
        self.card, self.tab = current().models.add(model, model.name[:40]), "cards"
        self.arrived = self.card, how
        if self._is_open:
            workspace().choose_model(self.card)


def open_training() -> NoReturn:
    """Go from another page to the form for training."""
    current().state(ModelsState).tab = "train"
    go_to("models")


def _default_name(file_name: str) -> str:
    """`cy_ccg` for `cy_ccg-ud-train.conllu.gz`."""
    return re.sub(r"([-_]ud)?[-_]train.*", "", file_name.partition(".")[0])[:40] or "mine"


def _unpacked(given: list[File]) -> list[Upload]:
    files = Files.of(given)
    for report in files.rejected:
        raise InputError(f"{report.name}: {report.error}")
    return list(files.uploads)
