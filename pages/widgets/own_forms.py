"""The upload for a table of the visitor's own forms, which holds on every page."""

from dataclasses import dataclass, field
from io import BytesIO

from engine import read_forms
from engine.errors import InputError
from pages.state.binding import File
from pages.state.page import PageState
from pages.state.visit import current, workspace
from pages.widgets import display
from pages.widgets.glossary import HELP
from pages.widgets.uploader import uploader


@dataclass
class OwnFormsState(PageState):
    """What became of the last file. The table itself is among the workspace's settings."""

    name: str = ""
    faults: list[str] = field(default_factory=list)

    @property
    def at_risk(self) -> bool:
        return bool(self.name)

    def take(self, files: list[File]) -> None:
        """A file that cannot be read leaves the earlier table in use."""
        if not files:
            self.name, self.faults = "", []
            workspace().change(forms=None)
            return
        name, content = files[0]
        try:
            table, faults = read_forms(BytesIO(content))
        except InputError as error:
            self.faults = [f"{name} cannot be used: {error}"]
            return
        self.name, self.faults = name, [f"A row is left out: {fault}" for fault in faults]
        workspace().change(forms=table)


def own_forms_uploader() -> None:
    """Take a table, and name the rows that could not be read."""
    state = current().state(OwnFormsState)
    uploader("Your own forms", "own_forms", [state.name] if state.name else [], state.take, help=HELP["own forms"])
    display.notices(state.faults, "warning")
