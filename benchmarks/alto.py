"""Ordino against real alto on the same sentence grammars: do the best weights agree, and how long does each take?

    ALTO_JAR=alto.jar ORDINO_TREEBANKS=treebanks python -m benchmarks.alto

Both engines start from a pruned grammar. alto's time, taken inside a warm JVM, covers reading the grammar, parsing and
finding the best derivation. The status is 1 if any weight differs. Without alto, only Ordino's times are given.
"""

import os
import sys
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from pathlib import Path
from statistics import mean, median

from engine.irtg.grammar import same_weight
from engine.irtg.lessons import read_lesson
from engine.irtg.parsing import Parse, parse
from engine.irtg.reader import read_grammar
from engine.models.catalogue import load_model
from engine.ordering.alto import AltoTimeout, check_with_alto, why_unavailable
from engine.ordering.export import decimal_weight, irtg_text, ud_graph
from engine.ordering.grammar import SentenceGrammar
from engine.settings import CHOICES, Settings
from engine.ud.reading import read
from engine.ud.sentence import Sentence

_LESSONS = Path(__file__).parents[1] / "sample_data" / "lessons"
_WARM_UP = 30


def report(what: str, seconds: Sequence[float]) -> None:
    figures = (f"{name} {1000 * measure(seconds):8.2f} ms" for name, measure in (("mean", mean), ("median", median)))
    print(f"{what:<44}{'   '.join(figures)}   max {1000 * max(seconds):8.2f} ms")


def time_lessons() -> None:
    seconds = []
    for lesson in map(read_lesson, sorted(_LESSONS.glob("*.toml"))):
        text = lesson.solved(lesson.tasks[-1])
        start = time.perf_counter()
        parse(read_grammar(text), lesson.inputs, 20)
        seconds.append(time.perf_counter() - start)
    report("Ordino, reading and parsing a lesson", seconds)


def compare_general_parser(grammars: Sequence[SentenceGrammar]) -> int:
    seconds, agreed = [], 0
    for grammar in grammars:
        text, graph = irtg_text(grammar), ud_graph(grammar.tree)
        start = time.perf_counter()
        weight = Parse(read_grammar(text), {"ud": graph}).best() or Decimal(0)
        seconds.append(time.perf_counter() - start)
        agreed += same_weight(weight, decimal_weight(sum(rule.fixed for rule in next(grammar.derivations()).rules())))
    report("Ordino's general parser, from .irtg text", seconds)
    return agreed


def compare_alto(grammars: Sequence[SentenceGrammar]) -> int:
    checks = []
    for grammar in [*grammars[:_WARM_UP], *grammars]:
        try:
            checks.append(check_with_alto(grammar))
        except AltoTimeout as error:
            sys.exit(f"{error}: {ud_graph(grammar.tree)}")
    checks = checks[-len(grammars) :]
    report("Ordino's realizer, chart and best derivation", [check.builtin_seconds for check in checks])
    report("alto, from .irtg text", [check.alto_seconds for check in checks])
    return sum(check.agrees for check in checks)


def main() -> int:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("--sentences", type=int, default=300)
    arguments.add_argument("--dependents", type=int, default=6, help="the most that a head may have")
    arguments.add_argument("--order", choices=CHOICES["order"], default="irtg")
    args = arguments.parse_args()
    if not (files := sorted(Path(os.environ.get("ORDINO_TREEBANKS", ""), "en-2019").glob("*dev*"))):
        sys.exit("Set ORDINO_TREEBANKS to a folder that holds en-2019/ with its dev file.")
    trees = (sentence.tree for sentence in read(files[0]) if isinstance(sentence, Sentence))
    chosen = list(islice((tree for tree in trees if max(map(len, tree.dependents)) <= args.dependents), args.sentences))
    ordering, settings = load_model("en-2019").ordering(args.order), Settings(order=args.order)
    ordering.grammar(chosen[0], settings)
    grammars, seconds = [], []
    for tree in chosen:
        start = time.perf_counter()
        grammars.append(ordering.grammar(tree, settings))
        seconds.append(time.perf_counter() - start)

    print(f"{len(chosen)} sentences of {mean(map(len, chosen)):.1f} words on average, ordered by {args.order}")
    time_lessons()
    report("Ordino, making the sentence grammar", seconds)
    agreed = {"the general parser": compare_general_parser(grammars)}
    if problem := why_unavailable():
        print(problem)
    else:
        agreed["alto"] = compare_alto(grammars)
    for engine, count in agreed.items():
        print(f"The realizer and {engine} agree on the best weight of {count} of {len(grammars)} sentences.")
    return int(min(agreed.values()) < len(grammars))


if __name__ == "__main__":
    sys.exit(main())
