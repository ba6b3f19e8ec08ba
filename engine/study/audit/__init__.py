"""The likely annotation errors of a treebank, found from its own counts. No sentence is judged by its own words."""

from engine.ordering.treebank import Treebank
from engine.progress import Progress, silent
from engine.study.audit.findings import Finding, finding_of
from engine.study.audit.suspects import suspects
from engine.study.properties import Properties

__all__ = ["Finding", "audit", "caveat"]

_SMALL = 2000


def audit(treebank: Treebank, k: int, progress: Progress = silent) -> list[Finding]:
    """The `k` words that are most likely to be annotated wrongly, the most suspect first."""
    properties = treebank.view(Properties)
    return [finding_of(properties, each) for each in suspects(treebank, k, progress)]


def caveat(treebank: Treebank) -> str | None:
    """A plain warning if there is little to compare each word with."""
    if (size := len(treebank.view(Properties).words)) >= _SMALL:
        return None
    return f"With only {size:,} words to compare, an audit misses much. Give it the treebank's other files too."
