"""Limits on grammars and parses. They count work and not time, so a result never depends on the machine."""

from engine.errors import OrdinoError

MAX_STEPS = 1_000_000
"""Attempts to combine parts of an input, plus rules put into its chart."""
MAX_NESTING = 250
"""Levels of brackets in a term, a tree or a graph."""
MAX_VALUE = 20_000
"""Symbols in the term of a whole derivation. A rule that uses a variable twice doubles them at each use."""
MAX_DERIVATIONS = 1000


class LimitError(OrdinoError):
    """A parse is larger than Ordino allows."""


class Budget:
    """The steps that one parse may still take."""

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self.limit = steps
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitError(
                f"the chart is too large: it passed the limit of {self.limit:,} steps. "
                "Try a shorter input, or a grammar with less ambiguity."
            )
