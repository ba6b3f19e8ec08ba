"""What the visitor has on the page Batch: the input, its model and settings, and how the rows are listed."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine.jobs.uploads import Files
from engine.settings import Settings
from engine.ud.sentence import Layout
from pages.state.binding import File
from pages.state.page import Kept, Linked, PageState
from pages.state.settings import KeptSettings
from pages.state.visit import current, workspace
from pages.views.batch.batch import Batch

Sort = Literal["File order", "Closest call", "Worst", "Most surprising"]


@dataclass
class BatchState(PageState):
    """A batch has its own model and settings, so nothing that is chosen on another page changes it."""

    source: Linked[Literal["upload", "paste"]] = "upload"
    tab: Linked[Literal["sentences", "scores", "problems"]] = "sentences"
    pasted: Kept[str] = ""
    chosen: str = ""
    """The name of the model that the visitor asked for; without one, each file gets the model that fits it."""
    settings: Kept[KeptSettings] = field(default_factory=Settings)
    uploads: list[File] = field(default_factory=list)
    batch: Batch | None = None
    taken_over: int | None = None
    """The hash of the last file that was taken over from Realize."""

    sort: Sort = "File order"
    relation: str | None = None
    only_different: bool = False
    page: int = 1
    picked: int | None = None
    """The place of a row whose *Why?* has just been clicked."""

    @property
    def model_name(self) -> str:
        return self.chosen if self.chosen in current().models else ""

    @property
    def outdated(self) -> bool:
        """Whether the visitor has chosen another model or other settings since the batch was started."""
        return bool(self.batch and (self.batch.model_name, self.batch.settings) != (self.model_name, self._with_forms))

    @property
    def _with_forms(self) -> Settings:
        return replace(self.settings, forms=workspace().settings.forms)

    def choose_model(self, name: str) -> None:
        self.chosen = name

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def upload(self, given: list[File]) -> None:
        self.take(given)
        self.uploads = given

    def run_pasted(self) -> None:
        if self.pasted.strip():
            self.take([("pasted.txt", self.pasted.encode(errors="replace"))])

    @property
    def file_from_realize(self) -> File | None:
        """A file that was uploaded on Realize, unless it has been run here."""
        given = workspace().inputs.get("upload")
        return (given.name, given.content) if given and hash(given.content) != self.taken_over else None

    def take_over(self) -> None:
        """Start on the file from Realize."""
        if file := self.file_from_realize:
            self.source, self.taken_over = "upload", hash(file[1])
            self.upload([file])

    def take(self, given: list[File]) -> None:
        """Start on new files at once, with the models that fit them."""
        self.chosen, self.uploads = "", []
        if given:
            self.start(Files.of(given), None)
        else:
            self.cancel()
            self.batch = None

    def start(self, files: Files, layout: Layout | None) -> None:
        """Run these files in place of any earlier batch."""
        self.cancel()
        self.batch = Batch(files, self.model_name, current().models, self._with_forms, layout)
        self.sort, self.relation, self.only_different, self.page = "File order", None, False, 1

    def run_again(self) -> None:
        if self.batch:
            self.start(self.batch.files, self.batch.layout)

    def list_by(self, name: str, value: object) -> None:
        """Change how the rows are sorted or filtered, and go back to their first page."""
        setattr(self, name, value)
        self.page = 1

    @property
    def at_risk(self) -> bool:
        return self.batch is not None

    def cancel(self) -> None:
        if self.batch:
            self.batch.job.cancel()
