"""Ordino against real alto on the same sentence grammars: do the best weights agree, and how long does each take?

    ALTO_JAR=alto.jar ORDINO_TREEBANKS=treebanks python -m benchmarks.alto

Times are those for which the parsing thread ran, so alto's compiler and collector threads do not count.
alto is timed inside its JVM, from a loaded grammar to the best derivation, after one untimed pass over all the
sentences. The realizer's time also covers pruning the model to that grammar. The status is 1 if a weight differs or a
target is missed. Without alto, only Ordino's times are given.
"""

import gc
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice
from statistics import mean, median
from typing import TypeVar

from benchmarks.data import sentences, treebank_file
from engine.irtg.alto import ask_alto, why_unavailable
from engine.irtg.grammar import Grammar, same_weight
from engine.irtg.parsing import Parse, parse
from engine.irtg.reader import read_grammar
from engine.models import load_model
from engine.ordering.export import decimal_weight, irtg_text, ud_graph
from engine.ordering.grammar import SentenceGrammar
from engine.processes.collector import collect_seldom
from engine.settings import CHOICES, Settings
from engine.teaching.lessons import bundled_lessons
from engine.ud.tree import Tree

T = TypeVar("T")

LESSON_SECONDS = 0.2
REALIZER_TIMES, PARSER_TIMES = 10, 2


def timed(work: Callable[[], T], seconds: list[float]) -> T:
    start = time.thread_time()
    result = work()
    seconds.append(time.thread_time() - start)
    return result


def report(what: str, seconds: Sequence[float]) -> None:
    measures = {"mean": mean(seconds), "median": median(seconds), "max": max(seconds)}
    print(f"{what:<42}" + "   ".join(f"{name} {1000 * value:8.2f} ms" for name, value in measures.items()))


def time_lessons() -> bool:
    seconds: list[float] = []
    for lesson in bundled_lessons().values():
        text, start = lesson.solved(lesson.tasks[-1]), time.thread_time()
        parse(read_grammar(text), lesson.inputs, 20)
        seconds.append(time.thread_time() - start)
    report("A lesson: reading, parsing, the 20 best", seconds)
    return max(seconds) < LESSON_SECONDS


def time_realizer(trees: Sequence[Tree], settings: Settings) -> tuple[list[SentenceGrammar], list[float]]:
    ordering = load_model("en-2019").ordering(settings.order)

    def put_in_order(tree: Tree) -> SentenceGrammar:
        grammar = ordering.grammar(tree, settings)
        grammar.best(1)
        return grammar

    put_in_order(Tree(trees[0].words))  # the model's tables load when first needed
    seconds: list[float] = []
    grammars = [timed(partial(put_in_order, tree), seconds) for tree in trees]
    report("The realizer: pruning, chart, the best", seconds)
    return grammars, seconds


def best_weight(grammar: Grammar, inputs: Mapping[str, str]) -> Decimal:
    return Parse(grammar, inputs).best() or Decimal(0)


def agreement(weights: Sequence[Decimal], wanted: Sequence[Decimal]) -> bool:
    agreed = sum(map(same_weight, weights, wanted))
    print(f"  It agrees with the realizer on the best weight of {agreed} of {len(wanted)} sentences.")
    return agreed == len(wanted)


def ratio(who: str, ours: Sequence[float], altos: Sequence[float], target: float | None) -> bool:
    times = sum(altos) / sum(ours)
    print(f"{who} is {times:.1f} times as fast as alto." + (f" The target is {target}." if target else ""))
    return not target or times >= target


def compare(grammars: Sequence[SentenceGrammar], realizer: Sequence[float], has_targets: bool) -> bool:
    """The two parsers take turns at each sentence, so that a change in the machine's load falls on both."""
    problems = [(read_grammar(irtg_text(grammar)), {"ud": ud_graph(grammar.tree)}) for grammar in grammars]
    wanted = [decimal_weight(sum(rule.fixed for rule in next(each.derivations()).rules())) for each in grammars]
    missing = why_unavailable()
    for problem in [] if missing else problems:
        ask_alto(*problem, 1)
    gc.collect()  # or else the parser would pay for walking all these grammars
    ours: list[float] = []
    weights, answers = [], []
    for problem in problems:
        weights.append(timed(partial(best_weight, *problem), ours))
        answers += [] if missing else [ask_alto(*problem, 1)]
    report("The general parser: chart, the best", ours)
    passed = agreement(weights, wanted)
    if missing:
        print(missing)
        return passed
    altos = [answer.processor_seconds for answer in answers]
    report("alto, warm: chart, the best", altos)
    passed &= agreement([answer.trees[0][1] if answer.trees else Decimal(0) for answer in answers], wanted)
    passed &= ratio("The realizer", realizer, altos, REALIZER_TIMES if has_targets else None)
    return ratio("The general parser", ours, altos, PARSER_TIMES if has_targets else None) and passed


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
    passed &= compare(grammars, seconds, args.order == "irtg")
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
