"""One ranking of all the words whose head, relation, side or features surprise."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.ordering.treebank import Treebank
from engine.progress import Progress, portion, silent
from engine.study.audit import contexts
from engine.study.audit.heads import judge_heads
from engine.study.audit.labels import Judged, judge
from engine.study.properties import Properties
from engine.study.words import NOWHERE, Ints

MAX_FEATURES = 60
"""Only so many features are judged, the commonest first."""
_UNPREDICTABLE = ("Abbr", "ExtPos", "Foreign", "Style", "Typo")
"""These mark a word as an exception, so it is no sign of an error that they surprise."""

# What is added to the log odds of an error, as tuned on dev files with planted errors.
_HEAD = 0.5
_SIDE = -3.0
"""A rare order is more often the writer's choice than the annotator's error."""
_ABSENT_FEATURE = -4.0
_PUNCTUATION = -3.0
_SAME_SENTENCE = -3.0
"""One error makes the words around it look wrong too."""


class Suspect(NamedTuple):
    """A word whose annotation looks wrong."""

    log_odds: float
    row: int
    label: str
    """What looks wrong: `head`, `relation`, `side`, or the name of a feature."""
    better: int
    """The row of a better head, or the code of a better value."""


def _shifted(judged: Judged, shift: float | Ints) -> Judged:
    return judged._replace(log_odds=(judged.log_odds + shift).astype(np.float32))


def _judgements(properties: Properties, progress: Progress) -> Iterator[tuple[str, Judged]]:
    words = properties.words
    dependents = np.flatnonzero(words.head != NOWHERE)
    yield "head", _shifted(judge_heads(properties, dependents, portion(progress, 0, 0.5)), _HEAD)
    progress("Checking relations", 0.5)
    yield "relation", judge(properties, words.relation, dependents, contexts.RELATION)
    yield "side", _shifted(judge(properties, properties["side"], dependents, contexts.SIDE), _SIDE)
    names = [name for name in words.feature_names if name not in _UNPREDICTABLE][:MAX_FEATURES]
    for done, name in enumerate(names):
        progress("Checking features", 0.65 + 0.35 * done / len(names))
        values = properties[name]
        rows = np.flatnonzero(np.isin(words.upos.codes, words.upos.codes[values.codes > 0]))
        judged = judge(properties, values, rows, contexts.of_feature(name))
        yield name, _shifted(judged, _ABSENT_FEATURE * ((values.codes[judged.rows] == 0) | (judged.better == 0)))


def suspects(treebank: Treebank, k: int, progress: Progress = silent) -> list[Suspect]:
    """The `k` most suspect words, each once. A word is suspect only if something else is likelier in its place."""
    properties = treebank.view(Properties)
    words = properties.words
    found: list[Suspect] = []
    for label, (rows, better, log_odds) in _judgements(properties, progress):
        shifted = log_odds + _PUNCTUATION * words.universal.among("punct")[rows]
        found += (
            Suspect(shifted.item(at), rows.item(at), label, better.item(at)) for at in np.flatnonzero(shifted > 0)
        )
    by_word: dict[int, Suspect] = {}
    sentences = set()
    for each in sorted(found, reverse=True):
        sentence = words.sentence.item(each.row)
        shift = _SAME_SENTENCE if sentence in sentences else 0
        known = by_word.setdefault(each.row, each._replace(log_odds=each.log_odds + shift))
        if known.label == "side" and each.label in ("head", "relation"):  # these explain the side, and mend it
            by_word[each.row] = each._replace(log_odds=known.log_odds)
        sentences.add(sentence)
    return sorted(by_word.values(), reverse=True)[:k]
