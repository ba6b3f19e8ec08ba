"""Several children at once, and how a command that has them ends."""

import os
import signal
import subprocess
import sys
from itertools import count, islice

import psutil
import pytest

from engine.processes.pool import map_in_children
from tests.ordering.toy import treebank_text

PATIENCE = 120
# A shell starts background jobs with Ctrl-C ignored, and that would be inherited.
COMMAND = (
    "import signal as s; s.signal(2, s.default_int_handler); from engine.cli import main; raise SystemExit(main())"
)


def with_pid(number):
    return number, os.getpid()


def test_results_keep_their_order_and_closing_ends_the_children():
    numbers = count()
    results = map_in_children(with_pid, numbers, 3)
    found, pids = zip(*islice(results, 20), strict=True)
    results.close()
    assert (found, len(set(pids))) == (tuple(range(20)), 3)
    assert next(numbers) <= 26
    assert not any(map(psutil.pid_exists, pids))


def ctrl_c_twice(command, workers):
    os.killpg(command.pid, signal.SIGINT)
    os.killpg(command.pid, signal.SIGINT)


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (ctrl_c_twice, 130, "interrupted"),
        (lambda command, workers: command.terminate(), 143, "interrupted"),
        (lambda command, workers: workers[0].kill(), 2, "a worker process was stopped"),
    ],
    ids=["Ctrl-C twice", "SIGTERM", "a killed worker"],
)
def test_a_stopped_command_leaves_a_message_the_old_output_and_no_process(tmp_path, stop, status, message):
    (source := tmp_path / "trees").write_text(treebank_text(100) * 100, encoding="utf-8")
    (output := tmp_path / "out").write_text("old")
    arguments = [sys.executable, "-c", COMMAND, "realize", source, "--jobs", "2", "-o", output]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, start_new_session=True) as command:
        try:
            while len(workers := psutil.Process(command.pid).children()) < 2:
                with pytest.raises(subprocess.TimeoutExpired):
                    command.wait(0.05)
            stop(command, workers)
            _, errors = command.communicate(timeout=PATIENCE)
        finally:
            command.kill()
    assert (command.returncode, message in errors, "Traceback" in errors) == (status, True, False)
    assert (output.read_text(), sorted(tmp_path.iterdir())) == ("old", [output, source])
    assert not psutil.wait_procs(workers, PATIENCE)[1]
