"""Ending a command in good order, whichever signal asks for it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_GRACE = 2.0
"""Seconds after one signal in which another is passed over, so that cleaning up is not itself cut short."""


@contextmanager
def interruptible() -> Iterator[None]:
    """Turn Ctrl-C, SIGTERM and SIGHUP into a `KeyboardInterrupt` whose argument is the signal's number."""
    last = -inf

    def interrupt(number: int, frame: object) -> None:
        nonlocal last
        if monotonic() - last > _GRACE:
            last = monotonic()
            raise KeyboardInterrupt(number)

    numbers = _SIGNALS if threading.current_thread() is threading.main_thread() else []
    before = {each: signal.signal(each, interrupt) for each in numbers if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in before.items():
            # After an interruption the process is on its way out, and a second Ctrl-C would only add a traceback.
            signal.signal(number, signal.SIG_IGN if number == signal.SIGINT and last > -inf else handler)
