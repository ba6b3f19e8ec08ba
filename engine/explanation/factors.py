"""Which of a linguist's factors a constraint's weight belongs to, and how that reads as a ground.

A property takes the credit only where it makes a difference: the constraint's cases must meet its demand more often, or
less often, than its relations do anyway. Otherwise the weight only restates the usual order of those relations.
"""

from math import asin, sqrt

from engine.explanation.baseline import Baseline
from engine.explanation.terms import THIN, cases_of
from engine.ordering.maxent.constraints import Constraint
from engine.ordering.model import Evidence
from engine.ordering.phrase_facts import NONE, QUESTION
from engine.ordering.properties import PROPERTIES, Columns, Factor

_TELLING = 0.25
"""The least difference between two shares that counts, as Cohen's h."""
_RANKS = {factor: rank for rank, factor in enumerate(Factor)}
_ONE_WORD = {("size", "1"), ("weight", "1"), ("degree", "0"), ("deps", NONE)}
_OF_THE_WORD = {Factor.WORD, Factor.WORD_CLASS, Factor.FEATURES}
_SILENT = {"A.rel", "B.rel", "A.peers", "B.peers", "A.lifted", "H.upos"}
"""Properties that only say which kind of domain this is."""

_GROUNDS = {
    Factor.WH: "the wh-word in {phrase}",
    Factor.PRONOUN: "{word} being a pronoun",
    Factor.LENGTH: "the length of {phrase} ({length})",
    Factor.WORD: "the word {word}",
    Factor.MARKER: "the adposition or subordinator of {word}",
    Factor.DEFINITENESS: "the definiteness of {phrase}",
    Factor.CLAUSE: "the kind of clause that {word} heads",
    Factor.WORD_CLASS: "the word class of {word}",
    Factor.FEATURES: "the features of {word}",
    Factor.CONTENTS: "what the phrase of {word} contains",
    Factor.PUNCTUATION: "the punctuation around {word}",
    Factor.HINTS: "the hints nearby",
}


def makes_a_difference(evidence: Evidence, base_rate: float) -> bool:
    """Whether an entry's share departs from the base rate in the direction of its weight. A few cases count little."""
    share = (evidence.count + THIN * base_rate) / (cases_of(evidence) + THIN)
    difference = 2 * (asin(sqrt(share)) - asin(sqrt(base_rate)))
    return (difference if evidence.weight > 0 else -difference) >= _TELLING


def factor_of(baseline: Baseline, constraint: Constraint, words: dict[str, int]) -> tuple[Factor, int] | None:
    """The most telling of a constraint's properties, as a factor and the word of A, B or H that has it."""
    described = baseline.described
    found = [
        (factor, words[name[0]])
        for name, value in constraint.pattern
        if name not in _SILENT and (factor := _factor(described, words[name[0]], name[0] == "H", name[2:], value))
    ]
    return min(found, key=lambda each: _RANKS[each[0]], default=None)


def _factor(described: Columns, word: int, is_head: bool, name: str, value: str) -> Factor | None:
    """Lacking something says little. What is said of a pronoun or a wh-word mostly amounts to its being one."""
    factor = PROPERTIES[name].factor
    if not is_head and (name, value) in _ONE_WORD:
        factor = Factor.WORD if described["upos"][word] == "PRON" else Factor.LENGTH
    elif value == NONE and factor != Factor.WORD:
        return None
    if is_head and factor != Factor.WORD:
        if factor == Factor.PUNCTUATION:
            ends_clause = name != "opening" and (not word or described["clause"][word] == QUESTION)
            return Factor.CLAUSE if ends_clause else factor
        is_clause = described["upos"][word] in ("VERB", "AUX") or described["subject"][word] != NONE
        return Factor.CLAUSE if is_clause else Factor.CONTENTS
    if factor in _OF_THE_WORD and not is_head:
        if described["whphrase"][word] not in ("", NONE):
            return Factor.WH
        if described["upos"][word] == "PRON":
            return Factor.PRONOUN
    return Factor.DEFINITENESS if name == "case" and "Definite" in value else factor


def ground_of(baseline: Baseline, factor: Factor, word: int, head: int) -> str:
    """A factor as it applies to one member of a domain."""
    size = baseline.tree.sizes[word]
    if factor == Factor.WH and size == 1:
        return f"{baseline.quote(word)} being a wh-word"
    length = f"{size:,} words" if size > 1 else "one word"
    return _GROUNDS[factor].format(word=baseline.quote(word), phrase=baseline.quote(word, head), length=length)


def length_caveat(baseline: Baseline, word: int, other: int, head: int) -> str:
    """Constraints see a length only as a band, such as 10–14 words."""
    sizes, bands = baseline.tree.sizes, baseline.described["size"]
    if other != head and bands[word] == bands[other] and sizes[word] != sizes[other]:
        shorter, longer = sorted((sizes[word], sizes[other]))
        return f"The model cannot tell lengths of {shorter} and {longer} words apart: both count as {bands[word]}."
    return "" if bands[word].isdecimal() else f"The model cannot tell lengths of {bands[word]} words apart."
