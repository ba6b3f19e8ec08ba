"""Limits on grammars and parses. They count work and not time, so a result never depends on the machine."""

from engine.errors import OrdinoError

MAX_GRAMMAR_BYTES = 5 << 20
MAX_CORPUS_BYTES = 10 << 20
MAX_CORPUS_EDGES = 1_000_000
"""Rules in all the charts of a corpus, which are kept while weights are learnt."""
MAX_ITERATIONS = 1000
MAX_STEPS = 1_000_000
"""Attempts to combine parts of an input, plus rules put into its chart."""
EVALUATION_STEPS = 10
"""What evaluating a term costs, in those steps."""
MAX_NESTING = 250
"""Levels of brackets in a term, a tree or a graph."""
MAX_VALUE = 20_000
"""Rules in a derivation, and symbols in its term. A rule that uses a variable twice doubles them at each use."""
MAX_COUNT = 10**4000
"""Derivations that are counted exactly. Python does not print much longer numbers."""
MAX_DERIVATIONS = 1000


class LimitError(OrdinoError):
    """A parse is larger than Ordino allows."""


def check_k(k: int) -> None:
    if not 1 <= k <= MAX_DERIVATIONS:
        raise LimitError(f"the number of derivations must be from 1 to {MAX_DERIVATIONS:,}")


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
