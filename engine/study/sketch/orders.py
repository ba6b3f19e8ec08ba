"""The order of subject, verb and object, and of each construction, with what changes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from engine.study.properties import Properties, condition
from engine.study.sketch.claims import THIN, Claim, frequency
from engine.study.words import NOWHERE, Cases, Ints, Mask, Words

_NOUNS = ("NOUN", "PROPN")
_NOMINALS = (*_NOUNS, "PRON", "NUM")
_VERBS = ("VERB",)
_SIGNIFICANT = 15.1
"""The G statistic that chance passes once in ten thousand times. Hundreds of conditions are tried."""
_LEAST_CASES = 5
_LEAST_SHIFT = 0.25
_MOST_CONDITIONS = 4
_CONDITIONS = ("upos", "relation", "lemma", "length", "marker.lemma", "head.relation", "head.lemma")
_OWN_FEATURES = ("PronType", "Case", "Definite", "Poss", "Reflex", "VerbForm", "Degree", "NumType", "Polarity")
_HEAD_FEATURES = ("VerbForm", "Mood", "Voice")


class Construction(NamedTuple):
    """A universal relation under a head with one of these tags, or under any."""

    dependent: str
    head: str
    relation: str
    head_tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.dependent} and {self.head} ({self.relation})"


CONSTRUCTIONS = (
    Construction("subject", "verb", "nsubj", head_tags=_VERBS),
    Construction("object", "verb", "obj", head_tags=_VERBS),
    Construction("indirect object", "verb", "iobj", head_tags=_VERBS),
    Construction("oblique", "verb", "obl", head_tags=_VERBS),
    Construction("adverb", "verb", "advmod", head_tags=_VERBS),
    Construction("auxiliary", "verb", "aux"),
    Construction("copula", "predicate", "cop"),
    Construction("adposition", "noun", "case", head_tags=_NOMINALS),
    Construction("genitive or other nominal modifier", "noun", "nmod", head_tags=_NOUNS),
    Construction("adjective", "noun", "amod", head_tags=_NOUNS),
    Construction("determiner", "noun", "det", head_tags=_NOUNS),
    Construction("numeral", "noun", "nummod", head_tags=_NOUNS),
    Construction("relative or other modifying clause", "noun", "acl", head_tags=_NOUNS),
    Construction("adverb", "adjective", "advmod", head_tags=("ADJ",)),
    Construction("subordinator", "clause", "mark"),
    Construction("complement clause", "verb", "ccomp", head_tags=_VERBS),
    Construction("subjectless complement", "verb", "xcomp", head_tags=_VERBS),
    Construction("adverbial clause", "main clause", "advcl"),
)


@dataclass(frozen=True, kw_only=True)
class BasicOrder(Claim):
    """The commonest of the six orders, with the cases of each."""

    order: str
    orders: dict[str, Cases]
    clauses: str
    """Which clauses were counted."""
    dominant: bool
    """Whether it is more than twice as common as the next, as the World Atlas of Language Structures asks."""


@dataclass(frozen=True, kw_only=True)
class Order(Claim):
    """A construction's commoner order, and the conditions under which the other is far more common than usual."""

    construction: Construction
    before: Cases
    after: Cases
    conditions: tuple[Claim, ...]


def basic_order(properties: Properties) -> BasicOrder | None:
    """Count main clauses whose subject and object are nouns. Where those are few, count more kinds of clause."""
    words = properties.words
    subject, patient = (words.dependent(words.universal.among(name)) for name in ("nsubj", "obj"))
    clauses = (subject != NOWHERE) & (patient != NOWHERE) & words.upos.among("VERB", "AUX")
    nominal = clauses & words.upos.among(*_NOUNS)[subject] & words.upos.among(*_NOUNS)[patient]
    kinds = {
        "main clauses whose subject and object are nouns": nominal & (words.head == NOWHERE),
        "clauses whose subject and object are nouns": nominal,
        "main clauses with a subject and an object": clauses & (words.head == NOWHERE),
        "clauses with a subject and an object": clauses,
    }
    counted = next((name for name, chosen in kinds.items() if chosen.sum() >= THIN), list(kinds)[-1])
    if not len(verbs := np.flatnonzero(kinds[counted])):
        return None
    cases = words.cases(subject[verbs], verbs, patient[verbs])
    sequences = np.argsort(words.place[cases.rows], axis=1)
    found = {"".join("SVO"[at] for at in each): (sequences == each).all(axis=1) for each in permutations(range(3))}
    first, second, *_ = ranked = sorted(found, key=lambda name: -found[name].sum())
    dominant = bool(found[first].sum() > 2 * found[second].sum())
    spelt = "–".join({"S": "subject", "V": "verb", "O": "object"}[letter] for letter in first)
    text = "The basic order is" if dominant else "No order dominates. The commonest is"
    return BasicOrder(
        text=f"{text} {spelt} ({first})",
        holds=cases[found[first]],
        fails=cases[~found[first]],
        order=first,
        orders={name: cases[found[name]] for name in ranked if found[name].any()},
        clauses=counted,
        dominant=dominant,
    )


def _tagged(words: Words, tags: tuple[str, ...]) -> Mask:
    return words.upos.where(lambda tag: not tags or tag in tags)


def orders(properties: Properties) -> Iterator[Order]:
    """The order of each construction that the treebank has."""
    words = properties.words
    for each in CONSTRUCTIONS:
        chosen = words.universal.among(each.relation) & _tagged(words, each.head_tags)[words.head]
        if not len(rows := np.flatnonzero(chosen)):
            continue
        cases, before = words.cases(rows, words.head[rows]), words.precedes[rows]
        usual, other = ("before", "after") if before.mean() >= 0.5 else ("after", "before")
        keeps = before == (usual == "before")
        yield Order(
            text=f"The {each.dependent} {frequency(keeps.mean())} comes {usual} the {each.head}",
            holds=cases[keeps],
            fails=cases[~keeps],
            construction=each,
            before=cases[before],
            after=cases[~before],
            conditions=tuple(
                Claim(
                    text=f"With {text}, it {frequency(1 - keeps[met].mean())} comes {other}",
                    holds=cases[met & ~keeps],
                    fails=cases[met & keeps],
                )
                for text, met in _conditions(properties, rows, ~keeps)
            ),
        )


def _conditions(properties: Properties, rows: Ints, unusual: Mask) -> Iterator[tuple[str, Mask]]:
    """The conditions that go with the rarer order, the surest first. Each is judged on what those before it leave."""
    names = (*_CONDITIONS, *_OWN_FEATURES, *(f"head.{name}" for name in _HEAD_FEATURES))
    columns = {name: properties[name].take(rows) for name in names}
    left, base = np.ones(len(rows), np.bool_), float(unusual.mean())
    for _ in range(_MOST_CONDITIONS):
        if unusual[left].sum() < _LEAST_CASES:
            return
        found = []
        for rank, (name, column) in enumerate(columns.items()):
            total, met = (np.bincount(column.codes[left], each) for each in (None, unusual[left]))
            surprise = _g_statistic(met, total, float(unusual[left].mean()))
            surprise[(met < _LEAST_CASES) | (met < total * (base + _LEAST_SHIFT))] = 0
            code = int(surprise[1:].argmax()) + 1 if len(surprise) > 1 else 0
            found.append((surprise[code] if code else 0, -rank, name, code))
        best, _, name, code = max(found)
        if best < _SIGNIFICANT:
            return
        yield condition(name, columns[name].values[code]), columns[name].codes == code
        left &= columns[name].codes != code


def _g_statistic(met: Ints, total: Ints, share: float) -> NDArray[np.float64]:
    """How far counts are from an expected share."""
    share = min(share, 1 - 1e-9)
    cells = ((met, total * share), (total - met, total * (1 - share)))
    return np.asarray(2 * sum(xlogy(seen, seen) - xlogy(seen, due) for seen, due in cells))
