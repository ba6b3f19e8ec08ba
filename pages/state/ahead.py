"""Reading ahead: while a visitor looks at the page, the server prepares what the next click will need."""

from concurrent.futures import ThreadPoolExecutor

from engine.explanation.baseline import Baseline
from engine.realization import realize
from pages.state.examples import examples
from pages.state.workspace import Workspace

_READER = ThreadPoolExecutor(1, "reading ahead")


def read_ahead(workspace: Workspace) -> None:
    """Try the neighbouring examples that use another ordering model. No further model is opened for this."""
    if workspace.example:
        place = workspace.inputs["examples"].place
        for each in examples()[max(0, place - 1) : place + 2]:
            if each.model == workspace.model_name and each.settings.order != workspace.settings.order:
                _READER.submit(realize, each.sentence, workspace.model, each.settings)


def rank_ahead(baseline: Baseline) -> None:
    """Find the best hundred sentences, among which a rival is ranked."""
    if not baseline.result.settings.lm:
        _READER.submit(lambda: baseline.leading)
