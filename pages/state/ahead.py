"""Reading ahead: while a visitor looks at one example, the server unpacks what *Previous* and *Next* will need."""

from concurrent.futures import ThreadPoolExecutor

from pages.state.examples import examples
from pages.state.workspace import Workspace

_READER = ThreadPoolExecutor(1, "reading ahead")


def read_ahead(workspace: Workspace) -> None:
    """Unpack the other ordering models that the neighbouring examples use. No further model is opened for this."""
    if workspace.example:
        place = workspace.inputs["examples"].place
        for each in examples()[max(0, place - 1) : place + 2]:
            if each.model == workspace.model_name and each.settings.order != workspace.settings.order:
                _READER.submit(workspace.model.ordering, each.settings.order)
