"""The server's memory. An open model takes up to 250 MB, so only those stay that are in use, or were used last."""

import ctypes
import gc
import platform
from functools import cache
from threading import Lock

from engine.models.catalogue import close_bundled

KEPT_OPEN = 2
"""How many bundled models stay open when no visitor's results hold them."""
_CLOSINGS_TO_COLLECT = 2
"""Parts of a model refer back to themselves, and leave only in a full collection, which takes a fifth of a second."""
_THRESHOLDS = 10_000, 10, 20
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE_BLOCK = 2 << 20

_recent: list[str] = []
_closed: set[str] = set()
_lock = Lock()


def note_use(name: str) -> None:
    """Count a bundled model as used last, and close the one that it pushes out."""
    with _lock:
        _recent[:] = [*(each for each in _recent if each != name), name]
        if len(_recent) > KEPT_OPEN:
            close_bundled(closed := _recent.pop(0))
            _closed.add(closed)
        _closed.discard(name)


def collect_closed() -> None:
    """Free what is left of closed models. Call this when a visitor has let go of one, and not at every click."""
    if len(_closed) >= _CLOSINGS_TO_COLLECT:
        _closed.clear()
        gc.collect()


@cache
def tune_memory() -> None:
    """Set the collector and the allocator for a server.

    A full collection walks all the open models, and so holds up a click. Each click runs in a new thread, to which
    glibc would give a heap of its own, whose freed memory the others cannot use.
    """
    gc.set_threshold(*_THRESHOLDS)
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
