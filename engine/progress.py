"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called at least every few seconds with the step in hand and the share done, from 0 to 1. It may raise to cancel."""


def silent(step: str, share: float) -> None:
    """Report to nobody."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Give one part of the work its own scale from 0 to 1."""
    return lambda step, share: progress(step, start + share * (end - start))
