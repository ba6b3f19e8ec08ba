"""Python's cycle collector, set for the processes that are Ordino's own. Importing the library leaves it alone."""

import atexit
import gc
from functools import cache

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


@cache
def collect_seldom() -> None:
    """Models and results stay alive, and by default the collector walks them again and again, and once more at exit."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
