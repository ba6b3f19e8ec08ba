"""A child process that runs functions for its parent: the one mechanism behind `--jobs`, the pages' jobs and alto.

The child ends as soon as its input closes, so it never outlives its parent, however that ends. `multiprocessing` does
not promise this, and would run the main module again, which under Streamlit is the app.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO, Any, Self

from engine.errors import OrdinoError
from engine.processes.collector import collect_seldom

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_LOW_PRIORITY = 10


class ChildError(OrdinoError):
    """A child process ended, or failed, before it had done its work."""


class Child:
    """Runs the functions that it is given, one after another. They, their arguments and their results are pickled."""

    def __init__(self, *, low_priority: bool = False, quiet: bool = False) -> None:
        """What the child prints goes to standard error, unless it is `quiet`."""
        paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve({low_priority})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(paths)},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin
        self._replies = _listen(self._process.stdout, at_end=self._process.wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., Any], *arguments: object, seconds: float = inf) -> Any:
        """`submit`, then wait for the `result`."""
        self.submit(function, *arguments)
        return self.result(seconds)

    def submit(self, function: Callable[..., Any], *arguments: object) -> None:
        """Queue a call, without waiting for it."""
        with suppress(OSError):  # a dead child shows in the result
            _write(self._requests, (function, arguments))

    def result(self, seconds: float = inf, on_message: Callable[[Any], object] | None = None) -> Any:
        """What the oldest call returns, or its `OrdinoError`. `on_message` gets what it passes to `send_to_parent`.

        Raises `TimeoutError` after `seconds`, and `ChildError` if the child has gone.
        """
        deadline = monotonic() + seconds
        # A server's threads outlive its main one, and must not hold up its exit.
        while threading.main_thread().is_alive():
            try:
                reply = self._replies.get(timeout=0.1)
            except Empty:
                if monotonic() > deadline:
                    raise TimeoutError from None
                continue
            if reply is None:
                self._replies.put(None)
                break
            kind, value = pickle.loads(reply)
            if kind == "raised":
                raise value
            if kind == "returned":
                return value
            if on_message:
                on_message(value)
        raise ChildError("a worker process was stopped before it had finished, perhaps for want of memory")

    def kill(self) -> None:
        """End the child at once. Any thread may call this."""
        self._process.kill()

    def stop(self) -> None:
        """End the child, and wait until it has gone."""
        self.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()


def _write(pipe: IO[bytes], content: object) -> None:
    """Pickle twice, so that the listening thread need not import what the content is made of."""
    pickle.dump(pickle.dumps(content), pipe)
    pipe.flush()


def _listen(pipe: IO[bytes], at_end: Callable[[], object]) -> "SimpleQueue[bytes | None]":
    """All that arrives on a pipe, and then None. A thread reads it, so that the writer never has to wait."""
    arrived: SimpleQueue[bytes | None] = SimpleQueue()

    def listen() -> None:
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                arrived.put(pickle.load(pipe))
        arrived.put(None)
        at_end()

    threading.Thread(target=listen, name="ordino-pipe", daemon=True).start()
    return arrived


@cache
def _to_parent() -> IO[bytes]:
    """Take standard output over, and send whatever else is printed to standard error."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return pipe


def send_to_parent(message: object) -> None:
    """In a child: hand the parent a message before the call has ended."""
    _write(_to_parent(), ("sent", message))


def _serve(low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl-C reaches children too
    requests = _listen(os.fdopen(os.dup(0), "rb"), at_end=lambda: os._exit(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    replies = _to_parent()
    if low_priority and hasattr(os, "nice"):
        os.nice(_LOW_PRIORITY)
    collect_seldom()
    with suppress(BrokenPipeError):
        for request in iter(requests.get, None):
            _write(replies, _perform(request))
    os._exit(0)


def _perform(request: bytes) -> tuple[str, object]:
    try:
        function, arguments = pickle.loads(request)
        return "returned", function(*arguments)
    except OrdinoError as error:
        return "raised", error
    except BrokenPipeError:
        raise
    except Exception:
        traceback.print_exc()
        return "raised", ChildError("the work failed unexpectedly; the terminal or the server's log has the details")
