"""Reading ahead: while a visitor looks at the page, the server prepares what the next click will need."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from heapq import nlargest
from operator import attrgetter
from weakref import WeakKeyDictionary, ref

from engine.explanation.baseline import Baseline
from engine.explanation.contest import contest
from engine.models import Model
from engine.realization import realize
from pages.state.examples import examples
from pages.state.workspace import Workspace

_READER = ThreadPoolExecutor(1, "reading ahead")
_TRIED: WeakKeyDictionary[Model, set[int]] = WeakKeyDictionary()
_DOMAINS_AHEAD, _WIDEST_AHEAD = 10, 10
"""So many domains, with at most so many members, take about half a second."""


def read_ahead(workspace: Workspace) -> None:
    """Try the neighbouring examples, which unpacks the tables that they need. No further model is opened for this."""
    if workspace.example:
        place, tried = workspace.inputs["examples"].place, _TRIED.setdefault(workspace.model, set())
        tried.add(place)
        for at, each in enumerate(examples()):
            if abs(at - place) == 1 and at not in tried and each.model == workspace.model_name:
                tried.add(at)
                _READER.submit(realize, each.sentence, workspace.model, each.settings)


def explain_ahead(baseline: Baseline) -> None:
    """Find the sentences among which a rival is ranked, and weigh the best orders of the widest domains.

    Each step is left out if the visitor has gone on to another sentence by then.
    """
    steps: list[Callable[[Baseline], object]] = [] if baseline.result.settings.lm else [attrgetter("leading")]
    if baseline.explainer.two_sided:
        sizes = {head: size for head in baseline.rules if (size := len(baseline.sequences[head])) <= _WIDEST_AHEAD}
        steps += [partial(_weigh, head) for head in nlargest(_DOMAINS_AHEAD, sizes, sizes.__getitem__)]
    for step in steps:
        _READER.submit(_take, step, ref(baseline))


def _take(step: Callable[[Baseline], object], wanted: ref[Baseline]) -> None:
    if baseline := wanted():
        step(baseline)


def _weigh(head: int, baseline: Baseline) -> None:
    for candidate in contest(baseline, head).candidates:
        if candidate.sequence != baseline.sequences[head]:
            baseline.terms(baseline.rules[head], candidate.rules)
