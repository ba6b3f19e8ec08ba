"""The time that each ordering model takes for a sentence of the en_ewt test input: grammar, chart and best order."""

import sys
from time import perf_counter

from benchmarks.data import official_file, sentences
from benchmarks.process import Report
from benchmarks.release import figures
from engine.models import load_model
from engine.processes.collector import collect_seldom
from engine.settings import CHOICES, Settings


def main() -> int:
    collect_seldom()
    report = Report()
    for order in CHOICES["order"]:
        ordering = load_model("en-2019").ordering(order)
        trees = [sentence.tree for sentence in sentences(official_file("en-2019"))]
        ordering.grammar(trees[0], Settings())
        start = perf_counter()
        for grammar in ordering.grammars(trees, Settings()):
            grammar.best(1)
        seconds, [before] = (perf_counter() - start) / len(trees), figures("ordering", f"{order} orders a sentence")
        report.faster(f"{order} orders a sentence", before / 1000, seconds, 1 / 1.2)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
