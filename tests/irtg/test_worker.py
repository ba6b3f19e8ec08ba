"""The child process around alto: time limit, restart, turns and shutdown. None of this needs the jar."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.irtg import alto, alto_worker
from engine.irtg.alto import AltoError, AltoTimeout, AltoUnavailable, Worker, parse_with_alto, why_unavailable
from engine.realization import realize
from engine.settings import Settings
from engine.ud.tree import Tree, Word
from tests.irtg.grammars import grammar_of
from tests.irtg.stand_in import fail_to_start, start

PATIENCE = 60
NO_TREES = {"trees": [], "infinite": False, "seconds": 0, "processor_seconds": 0}
PARENT = """
import sys, threading, time
from engine.irtg.alto import Worker
from tests.irtg.stand_in import start
threading.Thread(target=Worker(start).ask, args=({"touch": sys.argv[1], "sleep": 600}, 600)).start()
time.sleep(600)
"""
"""Like a server: a thread waits for a long parse, and the main thread gets the signal."""


@pytest.fixture
def worker():
    running = Worker(start)
    yield running
    running.stop()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def test_one_process_serves_every_request_whatever_it_prints(worker):
    first, second = worker.ask({"word": "猫\n"}, PATIENCE), worker.ask({}, PATIENCE)
    assert first["request"] == {"word": "猫\n"}
    assert first["pid"] == second["pid"]


@pytest.mark.parametrize(
    ("message", "limit", "error", "cause"),
    [
        ({"sleep": 600}, 0.2, AltoTimeout, "more than 0.2 s"),
        ({"raise": "java.lang.OutOfMemoryError"}, PATIENCE, AltoTimeout, "out of memory"),
        ({"exit": True}, PATIENCE, AltoError, "stopped before it had answered"),
    ],
)
def test_a_runaway_parse_is_killed_and_the_worker_restarts(worker, message, limit, error, cause):
    before = worker.ask({}, PATIENCE)["pid"]
    with pytest.raises(error, match=cause):
        worker.ask(message, limit)
    assert not is_running(before)
    assert worker.ask({"n": 2}, PATIENCE)["request"] == {"n": 2}


def test_an_exception_is_reported_and_the_worker_stays_warm(worker):
    before = worker.ask({}, PATIENCE)["pid"]
    with pytest.raises(AltoError, match="alto failed: NullPointerException"):
        worker.ask({"raise": "NullPointerException"}, PATIENCE)
    assert worker.ask({}, PATIENCE)["pid"] == before


def test_a_worker_that_cannot_start_says_what_it_needs():
    with pytest.raises(AltoUnavailable, match=r"did not start.*Java 11 or later"):
        Worker(fail_to_start).ask({}, PATIENCE)


def test_visitors_at_once_get_their_own_answers_though_one_runs_out_of_time(worker):
    requests = [{"visitor": number, "sleep": 600 if number == 3 else 0.01} for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        futures = [pool.submit(worker.ask, each, 0.3 if each["visitor"] == 3 else PATIENCE) for each in requests]
    assert isinstance(futures.pop(3).exception(), AltoTimeout)
    assert [future.result()["request"] for future in futures] == requests[:3] + requests[4:]


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGINT), (os.kill, signal.SIGKILL)],
    ids=["Ctrl-C", "the parent alone is interrupted", "the parent is killed"],
)
def test_nothing_outlives_the_parent(tmp_path, send, number):
    mark = tmp_path / "pid"
    # A shell starts background jobs with Ctrl-C ignored, and that would be inherited.
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + PARENT
    parent = subprocess.Popen([sys.executable, "-c", script, mark], start_new_session=True, stderr=subprocess.DEVNULL)
    try:
        assert eventually(lambda: mark.exists() and mark.read_text())
        send(parent.pid, number)
        parent.wait(PATIENCE)
        assert eventually(lambda: not is_running(int(mark.read_text())))
    finally:
        parent.kill()
        parent.wait()


@pytest.mark.parametrize(("order", "notice"), [("irtg", "fell back to binary rules"), ("maxent", "built-in parser")])
def test_a_realization_past_the_time_limit_falls_back_and_says_so(worker, monkeypatch, order, notice):
    monkeypatch.setattr(alto, "_worker", lambda: worker)
    monkeypatch.setattr(alto, "TIME_LIMIT", 0.1)
    subject, thing = Word("she", "PRON", "PRP", deprel="nsubj", head=0), Word("it", "PRON", "PRP", deprel="obj", head=0)
    tree = Tree([Word("see", "VERB", "VBD"), subject, thing])
    result = realize(tree, "en-2019", Settings(order=order, backend="alto", inflect="none"))
    assert [tree.words[word].lemma for word in result.best.order] == ["she", "see", "it"]
    assert notice in str(result.notices[0])
    assert [len(rule.dependents) for rule in result.best.rules] == ([1, 1] if order == "irtg" else [2])


def test_without_java_or_the_jar_the_message_says_what_to_get(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ALTO_JAR", str(tmp_path / "alto.jar"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert all(part in why_unavailable() for part in ("Java 11", alto.RELEASES, "ALTO_JAR", "names no file"))
    with pytest.raises(AltoUnavailable):
        parse_with_alto(grammar_of("S! -> a [string] a"), {"string": "a"})


def test_alto_is_given_only_what_our_writers_made(monkeypatch):
    sent = []
    monkeypatch.setattr(alto, "_worker", lambda: Worker(start))
    monkeypatch.setattr(Worker, "ask", lambda _, request, limit: sent.append(request) or NO_TREES)
    feature = "feature f: de.up.ling.irtg.maxent.RuleNameFeature(a) /* a remark */\n"
    parse_with_alto(grammar_of(feature + "S° -> a [string] a [graph] '(n/a)'"), {"string": " a ", "graph": "(x/a)"})
    assert sent[0]["inputs"] == [("graph", "(n1 / a)"), ("string", "a")]
    assert sent[0]["grammar"].partition("\n\n")[2] == 'S! -> a\n[string] a\n[graph] "(n/a)"\n'
    assert "feature" not in sent[0]["grammar"]


def test_java_that_is_only_on_the_path_is_given_to_jpype(monkeypatch, tmp_path):
    (java := tmp_path / "java").write_text("#!/bin/sh\necho '    java.home = /opt/my java' >&2\n")
    java.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("JAVA_HOME", "")
    seen = []
    monkeypatch.setattr("jpype.startJVM", lambda *_, **__: seen.append(os.environ["JAVA_HOME"]))
    monkeypatch.setattr("jpype.JClass", str)
    alto_worker.start_alto("alto.jar")
    assert seen == ["/opt/my java"]
