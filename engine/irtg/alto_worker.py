"""The child process that holds the JVM. It answers each line of JSON on standard input with one on standard output.

It runs as a script and imports nothing of Ordino, so that it starts quickly.
"""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

Message = dict[str, Any]

_JVM_OPTIONS = ("-Dfile.encoding=UTF-8", "-Djava.awt.headless=true", "-Xrs", "-Xmx1g", "-XX:+UseSerialGC")
"""Graph text goes through the default charset, and without -Xrs the JVM would take over Ctrl-C."""
_REPEATS = 20_000
"""alto lists a tree once for each way that it matches. After this many repeats the list is taken to have ended."""


def serve(start: Callable[[], Callable[[Message], Message]]) -> None:
    """Call `start`, report that, and answer requests with the function that it returns until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever Java prints must stay out of the replies
    requests: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        os._exit(0)  # at once: a running parse cannot be interrupted

    def send(message: Message) -> None:
        print(json.dumps(message), file=replies, flush=True)

    threading.Thread(target=listen, daemon=True).start()
    try:
        answer = start()
    except Exception as error:
        send({"error": str(error)})
        os._exit(1)
    send({})
    while True:
        request = json.loads(requests.get())
        try:
            send(answer(request))
        except Exception as error:
            send({"error": str(error), "exhausted": "OutOfMemoryError" in str(error)})


def _chart(grammar: Any, inputs: list[list[str]]) -> Any:
    chart = grammar.getAutomaton()
    for name, text in inputs:
        interpretation = grammar.getInterpretation(name)
        algebra, value = interpretation.getAlgebra(), grammar.parseString(name, text)
        if algebra.getClass().getSimpleName() == "TreeAlgebra":
            # alto's lazy decomposition of a tree misses a leaf that occurs twice.
            chart = chart.intersect(interpretation.invhom(algebra.decompose(value).asConcreteTreeAutomaton()))
        else:
            chart = chart.intersect(interpretation.parse(value))
    return chart


def _best_trees(chart: Any, k: int) -> list[tuple[list[str], float]]:
    """The k best distinct trees, each as its labels with parents first, and their weights."""
    found: dict[str, tuple[list[str], float]] = {}
    iterator = chart.sortedLanguageIterator()
    for _ in range(k + _REPEATS):
        if len(found) == k or not iterator.hasNext():
            break
        weighted = iterator.next()
        if (text := str(weighted.getTree())) not in found:
            nodes = chart.getSignature().resolve(weighted.getTree()).getAllNodes()
            found[text] = [str(node.getLabel()) for node in nodes], float(weighted.getWeight())
    return list(found.values())


def _start_alto() -> Callable[[Message], Message]:
    import jpype

    jpype.startJVM(*_JVM_OPTIONS, classpath=[sys.argv[1]], convertStrings=True, interrupt=False)
    irtg = jpype.JClass("de.up.ling.irtg.InterpretedTreeAutomaton")

    def answer(request: Message) -> Message:
        grammar = irtg.fromString(request["grammar"])
        start = time.perf_counter()
        chart = _chart(grammar, request["inputs"]).reduceTopDown()
        trees = _best_trees(chart, request["k"])
        seconds = time.perf_counter() - start
        return {"trees": trees, "infinite": bool(trees and chart.isCyclic()), "seconds": seconds}

    return answer


if __name__ == "__main__":
    serve(_start_alto)
