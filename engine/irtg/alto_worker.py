"""What runs in the child process that holds the JVM."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]
Start = Callable[[], Callable[[Message], Message]]
"""Starts an engine, and returns the function that answers requests with it."""

_JVM_OPTIONS = ("-Dfile.encoding=UTF-8", "-Djava.awt.headless=true", "-Xrs", "-Xmx1g", "-XX:+UseSerialGC")
"""Graph text goes through the default charset, and without -Xrs the JVM would take over Ctrl-C."""
_REPEATS = 20_000
"""alto lists a tree once for each way that it matches. After this many repeats the list is taken to have ended."""

_started: list[Callable[[Message], Message]] = []


def prepare(start: Start) -> str | None:
    """Start the engine, or say why it did not."""
    try:
        _started.append(start())
    except Exception as error:  # JPype's own, and any of Java's
        return str(error) or type(error).__name__
    return None


def answer(request: Message) -> Message:
    try:
        return _started[0](request)
    except Exception as error:
        return {"error": str(error), "exhausted": "OutOfMemoryError" in str(error)}


def java_home() -> str | None:
    """Where the `java` on PATH is installed, since JPype does not look on PATH. It may be a script, so it is asked."""
    if not (java := shutil.which("java")):
        return None
    told = subprocess.run([java, "-XshowSettings:properties", "-version"], capture_output=True, check=False).stderr
    return os.fsdecode(found[1]).strip() if (found := re.search(rb"java\.home = (.*)", told)) else None


def _chart(grammar: Any, inputs: list[list[str]]) -> Any:
    chart = grammar.getAutomaton()
    for name, text in inputs:
        interpretation = grammar.getInterpretation(name)
        algebra, value = interpretation.getAlgebra(), grammar.parseString(name, text)
        if algebra.getClass().getSimpleName() in ("TreeAlgebra", "TreeWithAritiesAlgebra"):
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


def start_alto(jar: str) -> Callable[[Message], Message]:
    import jpype

    if not os.environ.get("JAVA_HOME") and (home := java_home()):
        os.environ["JAVA_HOME"] = home
    jpype.startJVM(*_JVM_OPTIONS, classpath=[jar], convertStrings=True, interrupt=False)
    irtg = jpype.JClass("de.up.ling.irtg.InterpretedTreeAutomaton")

    def parse(request: Message) -> Message:
        grammar = irtg.fromString(request["grammar"])
        for name, model in request["models"].items():
            grammar.getInterpretation(name).getAlgebra().setOptions(model)
        start, processor_start = time.perf_counter(), time.thread_time()
        chart = _chart(grammar, request["inputs"])
        for name in request["unifying"]:
            chart = grammar.getInterpretation(name).filterNull(chart.reduceTopDown())
        chart = chart.reduceTopDown()
        trees = _best_trees(chart, request["k"])
        times = {"seconds": time.perf_counter() - start, "processor_seconds": time.thread_time() - processor_start}
        return {"trees": trees, "infinite": bool(trees and chart.isCyclic()), **times}

    return parse
