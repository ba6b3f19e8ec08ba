"""Judge a list of pairs for the page Pairs, as the work of an `engine.processes.job.Job`."""

from collections.abc import Callable, Sequence

from engine.judgement.table import PairRow
from engine.judgement.verdict import Judgement, judge_row
from engine.models import Model

MAX_PAIRS = 2000
"""On a server that others share. The command line takes more."""


def judge_rows(send: Callable[[Judgement], None], rows: Sequence[PairRow], model: Model) -> None:
    """Send the judgement of each row in turn."""
    for row in rows:
        send(judge_row(row, model))
