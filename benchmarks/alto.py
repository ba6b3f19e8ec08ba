"""Ordino against real alto on the same sentence grammars: do the best weights agree, and how long does each take?

    ALTO_JAR=alto.jar ORDINO_TREEBANKS=treebanks python -m benchmarks.alto

alto is timed inside its JVM, from a loaded grammar to the best derivation, after one untimed pass over all the
sentences. The realizer's time also covers pruning the model to that grammar. The status is 1 if a weight differs or a
target is missed. Without alto, only Ordino's times are given.
"""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice
from statistics import mean, median
from typing import TypeVar

from benchmarks.data import sentences, treebank_file
from engine.irtg.alto import why_unavailable
from engine.irtg.grammar import Grammar, same_weight
from engine.irtg.parsing import Parse, parse
from engine.irtg.reader import read_grammar
from engine.models import load_model
from engine.ordering.alto import check_with_alto
from engine.ordering.export import decimal_weight, irtg_text, ud_graph
from engine.ordering.grammar import SentenceGrammar
from engine.processes.collector import collect_seldom
from engine.settings import CHOICES, Settings
from engine.teaching.lessons import bundled_lessons
from engine.ud.tree import Tree

T = TypeVar("T")

LESSON_SECONDS = 0.2
TIMES_AS_FAST = 10


def timed(work: Callable[[], T], seconds: list[float]) -> T:
    start = time.perf_counter()
    result = work()
    seconds.append(time.perf_counter() - start)
    return result


def report(what: str, seconds: Sequence[float]) -> None:
    measures = {"mean": mean(seconds), "median": median(seconds), "max": max(seconds)}
    print(f"{what:<42}" + "   ".join(f"{name} {1000 * value:8.2f} ms" for name, value in measures.items()))


def time_lessons() -> bool:
    seconds: list[float] = []
    for lesson in bundled_lessons().values():
        text, start = lesson.solved(lesson.tasks[-1]), time.perf_counter()
        parse(read_grammar(text), lesson.inputs, 20)
        seconds.append(time.perf_counter() - start)
    report("A lesson: reading, parsing, the 20 best", seconds)
    return max(seconds) < LESSON_SECONDS


def time_realizer(trees: Sequence[Tree], settings: Settings) -> tuple[list[SentenceGrammar], list[float]]:
    ordering = load_model("en-2019").ordering(settings.order)

    def put_in_order(tree: Tree) -> SentenceGrammar:
        grammar = ordering.grammar(tree, settings)
        next(grammar.derivations())
        return grammar

    put_in_order(Tree(trees[0].words))  # the model's tables load when first needed
    seconds: list[float] = []
    grammars = [timed(partial(put_in_order, tree), seconds) for tree in trees]
    report("The realizer: pruning, chart, the best", seconds)
    return grammars, seconds


def compare_general_parser(grammars: Sequence[SentenceGrammar]) -> bool:
    def best(grammar: Grammar, graph: str) -> Decimal:
        return Parse(grammar, {"ud": graph}).best() or Decimal(0)

    seconds: list[float] = []
    agreed = 0
    for grammar in grammars:
        parsed = partial(best, read_grammar(irtg_text(grammar)), ud_graph(grammar.tree))
        wanted = decimal_weight(sum(rule.fixed for rule in next(grammar.derivations()).rules()))
        agreed += same_weight(timed(parsed, seconds), wanted)
    report("The general parser: chart, the best", seconds)
    print(f"  It agrees with the realizer on the best weight of {agreed} of {len(grammars)} sentences.")
    return agreed == len(grammars)


def compare_alto(grammars: Sequence[SentenceGrammar], ours: Sequence[float], is_target: bool) -> bool:
    checks = [check_with_alto(grammar) for grammar in [*grammars, *grammars]][len(grammars) :]
    seconds, agreed = [check.alto_seconds for check in checks], sum(check.agrees for check in checks)
    report("alto, warm: chart, the best", seconds)
    print(f"  It agrees with the realizer on the best weight of {agreed} of {len(grammars)} sentences.")
    ratio = sum(seconds) / sum(ours)
    print(f"The realizer is {ratio:.1f} times as fast as alto." + f" The target is {TIMES_AS_FAST}." * is_target)
    return agreed == len(grammars) and (ratio >= TIMES_AS_FAST or not is_target)


def main() -> int:
    collect_seldom()
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("--sentences", type=int, default=300)
    arguments.add_argument("--dependents", type=int, default=6, help="the most that a head may have")
    arguments.add_argument("--order", choices=CHOICES["order"], default="irtg")
    args = arguments.parse_args()
    trees = (sentence.tree for sentence in sentences(treebank_file("en-2019", "dev")))
    chosen = list(islice((tree for tree in trees if max(map(len, tree.dependents)) <= args.dependents), args.sentences))

    passed = time_lessons()
    print(f"{len(chosen)} sentences of {mean(map(len, chosen)):.1f} words on average, ordered by {args.order}")
    grammars, seconds = time_realizer(chosen, Settings(order=args.order))
    passed &= compare_general_parser(grammars)
    if problem := why_unavailable():
        print(problem)
    else:
        passed &= compare_alto(grammars, seconds, args.order == "irtg")
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
