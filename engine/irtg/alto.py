"""Real alto (Gontrum et al. 2017) as a second engine.

One warm JVM runs in a child process, since a parse cannot be interrupted, only killed. It serves one request at a
time, and is given only text that Ordino's own writers made.
"""

import os
import shutil
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from engine.errors import OrdinoError
from engine.irtg import alto_worker
from engine.irtg.algebras.graph import GraphAlgebra
from engine.irtg.algebras.sets import SetAlgebra, write_model
from engine.irtg.alto_worker import Message
from engine.irtg.grammar import Grammar, Rule, same_weight, weight_of
from engine.irtg.kbest import Derivation
from engine.irtg.limits import check_k
from engine.irtg.parsing import Analysis, Parse, Result, read_inputs
from engine.irtg.term import Term, fold
from engine.irtg.tokens import excerpt
from engine.irtg.writer import write_grammar
from engine.processes.child import Child, ChildError

RELEASES = "https://github.com/coli-saar/alto/releases"
TIME_LIMIT = 20.0
"""Seconds for one parse. Waiting for a turn and starting the JVM do not count."""
_START_LIMIT = 60.0


class AltoError(OrdinoError):
    """alto failed."""


class AltoUnavailable(AltoError):
    """Java or alto is missing."""


class AltoTimeout(AltoError):
    """A parse ran out of time or memory, and was killed."""


def why_unavailable() -> str | None:
    """What to install before alto can be used; None if all seems to be there. This starts nothing."""
    jar = os.environ.get("ALTO_JAR")
    missing = []
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        missing.append("install Java 11 or later from https://adoptium.net")
    if find_spec("jpype") is None:
        missing.append("run “pip install jpype1”")
    if not (jar and Path(jar).is_file()):
        now = " (it now names no file)" if jar else ""
        missing.append(f"download alto-VERSION-all.jar from {RELEASES} and set ALTO_JAR to its path{now}")
    return f"To use alto, {', then '.join(missing)}, and start Ordino again." if missing else None


class Worker:
    """A child process that answers requests in turn. It starts when first asked, and again after it has been killed."""

    def __init__(self, start: alto_worker.Start) -> None:
        self._start = start
        self._lock = threading.Lock()
        self._child: Child | None = None

    def ask(self, request: Message, time_limit: float) -> Message:
        with self._lock:
            try:
                reply: Message = self._running().call(alto_worker.answer, request, seconds=time_limit)
                if reply.get("exhausted"):
                    raise AltoTimeout("alto ran out of memory and was stopped")
            except BaseException as error:
                self.stop()
                if isinstance(error, TimeoutError):
                    raise AltoTimeout(f"alto took more than {time_limit:g} s and was stopped") from None
                if isinstance(error, ChildError):
                    raise AltoError("alto stopped before it had answered") from None
                raise
        if "error" in reply:
            raise AltoError(f"alto failed: {excerpt(reply['error'], 300)}")
        return reply

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.stop()

    def _running(self) -> Child:
        if self._child is None or not self._child.alive:
            self._child = Child(quiet=True)
            if cause := self._child.call(alto_worker.prepare, self._start, seconds=_START_LIMIT):
                raise AltoUnavailable(
                    f"alto did not start: {excerpt(cause, 300)}. "
                    f"It needs Java 11 or later, and ALTO_JAR must name alto-VERSION-all.jar from {RELEASES}"
                )
        return self._child


_workers: dict[tuple[int, str], Worker] = {}


def _worker() -> Worker:
    """This process's worker; a forked process gets its own."""
    if problem := why_unavailable():
        raise AltoUnavailable(problem)
    jar = os.environ["ALTO_JAR"]
    return _workers.setdefault((os.getpid(), jar), Worker(partial(alto_worker.start_alto, jar)))


class Answer(NamedTuple):
    trees: list[tuple[Term, Decimal]]
    """Distinct derivation trees with alto's weights, best first."""
    infinite: bool
    seconds: float
    """The time to parse and list the trees, once the grammar has been read."""
    processor_seconds: float
    """The part of that time in which the parsing thread ran."""


def ask_alto(grammar: Grammar, inputs: Mapping[str, str], k: int, unifying: bool = False) -> Answer:
    algebras = {name: interpretation.algebra for name, interpretation in grammar.interpretations.items()}
    texts = [(name, algebras[name].write(value)) for name, value in read_inputs(grammar, inputs).items()]
    # alto finds no parse if it intersects a string before a graph.
    texts.sort(key=lambda pair: not isinstance(algebras[pair[0]], GraphAlgebra))
    request = {
        "grammar": write_grammar(grammar),
        "models": {name: write_model(each.model) for name, each in algebras.items() if isinstance(each, SetAlgebra)},
        "inputs": texts,
        "unifying": grammar.feature_interpretations if unifying else [],
        "k": k,
    }
    reply = _worker().ask(request, TIME_LIMIT)

    def tree(labels: Sequence[str]) -> Term:
        built: list[Term] = []
        for label in reversed(labels):
            built.append(Term(label, tuple(built.pop() for _ in grammar.by_label[label][0].children)))
        return built[0]

    trees = [(tree(labels), Decimal(repr(weight))) for labels, weight in reply["trees"]]
    return Answer(trees, reply["infinite"], reply["seconds"], reply["processor_seconds"])


def _derive(grammar: Grammar, tree: Term) -> Derivation[Rule]:
    """The rules behind a tree of labels; the best ones, if rules share labels."""

    def by_state(node: Term, below: list[dict[str, Derivation[Rule]]]) -> dict[str, Derivation[Rule]]:
        best: dict[str, Derivation[Rule]] = {}
        for rule in grammar.by_label[node.symbol]:
            children = tuple(each[state] for state, each in zip(rule.children, below, strict=True) if state in each)
            if len(children) == len(below):
                found = Derivation(rule, children, rule.cost + sum(child.cost for child in children), ())
                if rule.state not in best or weight_of(found) > weight_of(best[rule.state]):
                    best[rule.state] = found
        return best

    return max((each for state, each in fold(tree, by_state).items() if state in grammar.starts), key=weight_of)


def parse_with_alto(grammar: Grammar, inputs: Mapping[str, str], k: int = 10, unifying: bool = False) -> Result:
    """Like `parse`. alto's totals count matches and not trees, so the count is only known once all are listed."""
    check_k(k)
    answer = ask_alto(grammar, inputs, k, unifying)
    analyses = [Analysis(grammar, _derive(grammar, tree), weight) for tree, weight in answer.trees]
    count = len(analyses) if len(analyses) < k and not answer.infinite else None
    return Result(
        analyses,
        answer.infinite,
        count,
        reason=None if analyses else "alto found no derivation.",
        is_language=not inputs,
    )


@dataclass(frozen=True)
class Check:
    """The best weight, None for no parse, and each engine's time from a loaded grammar to its best derivation."""

    builtin_weight: Decimal | None
    builtin_seconds: float
    alto_weight: Decimal | None
    alto_seconds: float

    @property
    def agrees(self) -> bool:
        if self.builtin_weight is None or self.alto_weight is None:
            return self.builtin_weight is self.alto_weight
        return same_weight(self.builtin_weight, self.alto_weight)


def check_with_alto(grammar: Grammar, inputs: Mapping[str, str]) -> Check:
    """Parse with both engines."""
    start = time.perf_counter()
    ours = Parse(grammar, inputs).best()
    seconds = time.perf_counter() - start
    answer = ask_alto(grammar, inputs, 1)
    return Check(ours, seconds, answer.trees[0][1] if answer.trees else None, answer.seconds)
