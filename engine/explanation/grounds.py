"""Terms for `maxent`. Two orders differ on hundreds of small, overlapping constraints, but in few moves.

Each constraint is charged to the move that makes or breaks it, and sorted by the most telling property that it asks
about: its *ground*. One move and one ground make a term, for which its clearest constraint speaks.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

from engine.explanation.baseline import Baseline
from engine.explanation.moves import movers, passed, statement
from engine.explanation.placement import Census, census_of
from engine.explanation.terms import THIN, Citation, OddsTerm, cases_of, total
from engine.ordering.maxent.constraints import SIDED, Constraint, Demand, is_plain
from engine.ordering.model import Evidence
from engine.ordering.properties import NONE

if TYPE_CHECKING:
    from engine.ordering.maxent.model import MaxEntModel

_GENERAL = 0.7
"""A constraint that applies to this share of its relations' cases says little more than the relations do."""
_CLEAREST = {"H.upos": 0.95, "A.lemma": 0.7}
"""What is left of a constraint's clarity for naming these. A lemma says more than its last letters do."""


class Kind(IntEnum):
    """What a property speaks of, the most telling first."""

    LENGTH = 0
    WORD = 1
    CONTENTS = 2
    PUNCTUATION = 3
    CONTEXT = 4
    TAGS = 5
    BREVITY = 6
    HINTS = 7
    RELATION = 8


_KINDS = {
    **dict.fromkeys(("size", "weight", "degree"), Kind.LENGTH),
    **dict.fromkeys(("lemma", "ending", "beginning", "tail", "suffix", "shape", "letters", "digits"), Kind.WORD),
    **dict.fromkeys(("upos", "xpos", "xtail", "feats", "case", "verbform", "prontype", "person", "wh"), Kind.TAGS),
    **dict.fromkeys(("punct", "opening", "closing", "inner", "sentence"), Kind.PUNCTUATION),
    "governor": Kind.CONTEXT,
    **dict.fromkeys(("side", "rank"), Kind.HINTS),
    **dict.fromkeys(("rel", "peers"), Kind.RELATION),
}
"""Properties that are not listed speak of what a phrase contains."""
_GROUNDS = {
    Kind.LENGTH: "the length of {phrase} ({length})",
    Kind.WORD: "the word {word}",
    Kind.CONTENTS: "what {phrase} contains",
    Kind.PUNCTUATION: "the punctuation around {word}",
    Kind.CONTEXT: "the kind of phrase that {word} heads",
    Kind.TAGS: "the tags and features of {word}",
    Kind.BREVITY: "the length of {phrase} ({length})",
    Kind.HINTS: "the hints nearby",
}
_SINGLE = {("size", "1"), ("weight", "1"), ("degree", "0"), ("deps", NONE)}


class Application(NamedTuple):
    """A constraint as it applies to two words, and which of some orders meet it."""

    evidence: Evidence
    met: tuple[bool, ...]


def applications(baseline: Baseline, sequences: Sequence[Sequence[int]]) -> list[Application]:
    """All that some of these orders of one domain meet, and others do not."""
    model = cast("MaxEntModel", baseline.ordering)
    met = [set(map(tuple, model.met(baseline.tree, sequence).tolist())) for sequence in sequences]
    return [
        Application(model.entry(row[0])._replace(words=row[1:]), tuple([row in own for own in met]))
        for row in sorted(set.union(*met) - set.intersection(*met))
    ]


def constraint_of(evidence: Evidence) -> Constraint:
    return cast(Constraint, evidence.source)


def constraint_terms(baseline: Baseline, best: Sequence[int], rival: Sequence[int]) -> list[OddsTerm]:
    """Compare two orders of a domain."""
    head, moving = min(best), movers(baseline.tree, best, rival)
    census = census_of(baseline.result.model)
    others = {mover: passed(best, rival, mover, moving) for mover in moving}
    nearest = {
        word: min(moving, key=lambda mover: min(abs(each.index(mover) - each.index(word)) for each in (best, rival)))
        for word in best
    }
    groups: dict[tuple[int, str], list[Citation]] = defaultdict(list)
    for evidence, (in_best, _) in applications(baseline, (best, rival)):
        first, second = evidence.words
        involved = (first, second, head) if constraint_of(evidence).demand in SIDED else (first, second)
        mover = next((word for word in involved if word in others), nearest[first])
        ground = _ground(baseline, evidence, census, (mover, others[mover]))
        groups[mover, ground].append(Citation(evidence, evidence.weight if in_best else -evidence.weight, in_best))

    terms = []
    for (mover, ground), citations in groups.items():
        value, pair = total(citations), {mover, others[mover]}
        citations.sort(key=lambda citation: -abs(citation.value))
        example = max(citations, key=lambda each: (each.value * value > 0, clarity(each.evidence, pair)))
        choice = statement(baseline, best, mover, others[mover])
        if not any(name.endswith(".lemma") for each in citations for name, _ in constraint_of(each.evidence).pattern):
            ground = re.sub("^the word ", "the spelling of ", ground)
        terms.append(OddsTerm(ground, value, choice, (head, mover), tuple(citations), (example,)))
    return terms


@lru_cache(maxsize=1 << 14)
def _most_telling(pattern: tuple[tuple[str, str], ...]) -> tuple[Kind, str]:
    """The kind of a pattern's most telling property, and whose it is. Lacking something says little."""
    found = [(Kind.RELATION, "A")]
    for name, value in pattern:
        role, asked = name[0], name[2:]
        kind = _KINDS.get(asked, Kind.CONTENTS)
        if role != "H" and (asked, value) in _SINGLE:
            kind = Kind.BREVITY
        elif (value == NONE and kind != Kind.WORD) or name == "H.upos":
            kind = Kind.RELATION
        elif role == "H" and asked != "lemma" and kind != Kind.PUNCTUATION:
            kind = Kind.CONTEXT
        found.append((kind, role))
    return min(found)


def _ground(baseline: Baseline, evidence: Evidence, census: Census, pair: tuple[int, int]) -> str:
    words, (first, second) = baseline.tree.words, evidence.words
    head, pattern = words[first].head or 0, constraint_of(evidence).pattern
    kind, role = _most_telling(pattern)
    word = {"A": first, "B": second, "H": head}[role]
    if pattern[0][0] != "A.rel":
        general = kind == Kind.BREVITY
    else:
        usual = census.occurrences([words[each].deprel for each in evidence.words if each != head])
        general = cases_of(evidence) >= _GENERAL * usual and f"{role}.lemma" not in dict(pattern)
    if general or kind == Kind.RELATION:
        return f"{' and '.join(dict.fromkeys(words[each].deprel for each in pair if each != head))} in general"
    if word not in (*pair, head) and kind not in (Kind.LENGTH, Kind.HINTS):
        return f"the sister {baseline.quote(word, head)}"
    size = baseline.tree.sizes[word]
    length = f"{size:,} words" if size > 1 else "one word"
    return _GROUNDS[kind].format(word=baseline.quote(word), phrase=baseline.quote(word, head), length=length)


def clarity(evidence: Evidence, pair: set[int]) -> float:
    """How well a constraint speaks for others like it: strong, borne out by many cases, and short to state.

    Best is one about the order of `pair`, the two words that change places.
    """
    constraint, cases = constraint_of(evidence), cases_of(evidence)
    agreeing = evidence.count if evidence.weight > 0 else cases - evidence.count
    score = abs(evidence.weight) ** 0.25 * agreeing / (cases + THIN)
    for name, value in constraint.pattern:
        if name not in ("A.rel", "B.rel"):
            score *= _CLEAREST.get(name, 0.6 if is_plain(name[2:], value) else 0.2)
    if constraint.pattern[0][0] != "A.rel":
        score *= 0.4
    if set(evidence.words) != pair:
        score *= 0.3
    if constraint.demand not in (Demand.PRECEDES, Demand.FOLLOWS):
        score *= 0.7 if constraint.demand in SIDED else 0.5
    return float(score if evidence.weight > 0 else score * 0.4)
