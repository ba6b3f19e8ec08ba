"""How fast the English treebank opens, and a study of it answers: `python -m benchmarks.study`.

Times are CPU seconds in this process, after the imports and the loading of the model. The cache starts empty.
"""

import os
import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory
from time import process_time
from typing import TypeVar

from benchmarks.data import TREEBANKS, treebank_file
from benchmarks.process import Report
from engine import load_model
from engine.explanation.examples import find_cases
from engine.ordering.model import Query
from engine.ordering.treebank import Treebank
from engine.processes.collector import collect_seldom
from engine.render.study_figures import effects_plot, shares_plot
from engine.settings import Settings
from engine.study.alternation import READY
from engine.study.opening import open_file
from engine.study.results import Study
from engine.training import sources

T = TypeVar("T")


def main() -> int:
    report, model = Report(), load_model("en")
    model.check()
    collect_seldom()

    def timed(what: str, limit: float, work: Callable[[], T]) -> T:
        start = process_time()
        result = work()
        report.under(what, process_time() - start, limit, "s")
        return result

    def answer(study: Study) -> tuple[str, str]:
        return effects_plot([study]), shares_plot([study], "first_length")

    path = treebank_file("en", "train")
    timed("opening the training file of EWT", 5, lambda: open_file(path))
    treebank = Treebank(timed("the same from the cache", 0.5, lambda: open_file(path)))
    for name, alternation in READY.items():
        timed(f"a study: {name}", 2, lambda: answer(Study(name, treebank, alternation)))  # noqa: B023

    [entry] = model.ordering("maxent").browse(Query(relation="obj", limit=1), Settings())[1]
    for how, limit in (("", 5), (" from the cache", 0.5)):
        sources._opened.cache_clear()
        opened = timed(f"opening all the training data of en{how}", limit, lambda: sources.training_sentences(model))
        assert opened
        timed("  its first count", 2, lambda: find_cases(model, "maxent", entry.source, opened))  # noqa: B023
    return report.missed


if __name__ == "__main__":
    with TemporaryDirectory() as cache:
        os.environ.update(XDG_CACHE_HOME=cache, ORDINO_TREEBANKS=str(TREEBANKS))
        sys.exit(main())
