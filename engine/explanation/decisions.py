"""Terms for `maxent`. Two orders differ on hundreds of small, overlapping constraints, but in few *decisions*.

A decision is how two members of a domain stand to each other, or whether one stands at the domain's edge. All the
constraints on one decision make one term. Within it they are sorted into *grounds*, by the most telling property that
they ask about, and each ground is shown by its strongest well-attested constraint.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, cast

from engine.explanation.differences import Difference, differences
from engine.explanation.inquiry import Inquiry, Rules
from engine.explanation.terms import THIN, Citation, Ground, Term
from engine.ordering.constraints import Constraint, Demand
from engine.ordering.model import Evidence
from engine.ordering.properties import NONE

_LENGTH, _WORD, _TAGS, _DEPENDENTS = "length", "the word", "tags and features", "dependents"
_SPELLING, _HINTS, _HEAD, _RELATION = "spelling", "hints", "the head and its phrase", "the relation in general"
_KINDS = {
    **dict.fromkeys(("size", "weight"), _LENGTH),
    "lemma": _WORD,
    **dict.fromkeys(("upos", "xpos", "xtail", "feats", "case", "verbform", "prontype", "wh"), _TAGS),
    **dict.fromkeys(("ending", "beginning", "tail", "shape"), _SPELLING),
    **dict.fromkeys(("side", "rank"), _HINTS),
    **dict.fromkeys(("rel", "peers"), _RELATION),
}
"""What a dependent's property speaks of. Those not listed speak of its own dependents."""
_SHORT = "short"
_PRIORITY = (_LENGTH, _WORD, _SHORT, _TAGS, _DEPENDENTS, _SPELLING, _HINTS, _HEAD, _RELATION)
_OBSCURE = {"xtail", "tail", "beginning", "shape", "peers", "core", "deps", "opening", "closing"}
_EDGES = {Demand.FIRST: "first", Demand.LAST: "last"}


class Decision(NamedTuple):
    """Two words, or one word and an edge of the domain."""

    words: tuple[int, ...]
    edge: str = ""


def by_decision(found: Sequence[Difference]) -> dict[Decision, list[Difference]]:
    """Group constraints by the decision that they speak of."""
    groups = defaultdict(list)
    for each in found:
        edge, words = _EDGES.get(_constraint(each.evidence).demand, ""), each.evidence.words
        groups[Decision(words[:1] if edge else tuple(sorted(words[:2])), edge)].append(each)
    return groups


def reorders(decision: Decision, sequences: Sequence[Sequence[int]]) -> bool:
    """Whether the decision's two words stand both ways round among these orders."""
    return len({tuple(sorted(decision.words, key=sequence.index)) for sequence in sequences}) > 1


def statement(inquiry: Inquiry, decision: Decision, sequences: Sequence[Sequence[int]]) -> str:
    """Say what the first of some orders of a domain does, and another does not."""
    best, head = sequences[0], min(sequences[0])
    if decision.edge:
        word = decision.words[0]
        does = "comes" if best[0 if decision.edge == "first" else -1] == word else "does not come"
        return f"{inquiry.quote(word, head)} {does} {decision.edge}"
    left, right = sorted(decision.words, key=best.index)
    first, second = inquiry.quote(left, head), inquiry.quote(right, head)
    if reorders(decision, sequences):
        return f"{second} follows {first}" if left == head else f"{first} precedes {second}"
    adjacent = [sequence.index(right) - sequence.index(left) == 1 for sequence in sequences]
    if adjacent[0] and not all(adjacent):
        return f"{second} stands directly after {first}"
    if any(adjacent) and not adjacent[0]:
        return f"{second} is kept apart from {first}"
    middle = best.index(head)
    sides = "both precede" if best.index(right) < middle else "both follow" if best.index(left) > middle else "flank"
    return f"{first} and {second} {sides} {inquiry.quote(head)}"


def constraint_terms(inquiry: Inquiry, best: Rules, rival: Rules) -> list[Term]:
    """One term for each decision on which two orders of a domain differ."""
    sequences = best[0].sequence, rival[0].sequence
    terms = []
    for decision, group in by_decision(differences(inquiry, (best, rival))).items():
        citations = [Citation(evidence, ours - theirs) for evidence, (ours, theirs) in group]
        citations.sort(key=lambda citation: -abs(citation.value))
        swapped = reorders(decision, sequences)
        grounds = _grounds(inquiry, citations, swapped)
        label, value = statement(inquiry, decision, sequences), sum(ground.value for ground in grounds)
        terms.append(Term(label, value, decision.words, tuple(citations), grounds, swapped))
    return terms


def _constraint(evidence: Evidence) -> Constraint:
    return cast(Constraint, evidence.source)


def _grounds(inquiry: Inquiry, citations: Sequence[Citation], swapped: bool) -> tuple[Ground, ...]:
    groups = defaultdict(list)
    for citation in citations:
        groups[_ground_of(inquiry, citation.evidence)].append(citation)
    grounds = []
    for label, group in groups.items():
        value = sum(citation.value for citation in group)
        example = max(group, key=lambda each: (each.value * value > 0, eloquence(each.evidence, swapped)))
        grounds.append(Ground(label, value, (example,)))
    return tuple(sorted(grounds, key=lambda ground: -abs(ground.value)))


def _ground_of(inquiry: Inquiry, evidence: Evidence) -> str:
    """The most telling property that a constraint asks about. Being one word long says less than which word it is."""
    kinds = {}
    for name, value in _constraint(evidence).pattern:
        role, asked = name.split(".")
        if role == "H":
            kind = _RELATION if value == NONE or asked == "upos" else _HEAD
        elif (asked, value) in (("size", "1"), ("weight", "1"), ("deps", NONE)):
            kind = _SHORT
        else:
            kind = _RELATION if value == NONE and asked != "lemma" else _KINDS.get(asked, _DEPENDENTS)
        kinds[kind] = role
    kind = min(kinds, key=_PRIORITY.index, default=_RELATION)
    if kind == _WORD:
        return f"the word {inquiry.quote(evidence.words[kinds[kind] == 'B'])}"
    return _LENGTH if kind == _SHORT else kind


def eloquence(evidence: Evidence, swapped: bool) -> float:
    """How well a constraint speaks for others like it: strong, borne out by many cases, and short to state.

    Where two words change places, one about their order says more than one about their being neighbours.
    """
    constraint, cases = _constraint(evidence), evidence.count + (evidence.against or 0)
    agreeing = evidence.count if evidence.weight > 0 else cases - evidence.count
    score = abs(evidence.weight) ** 0.5 * (agreeing / (cases + THIN)) ** 2
    for name, value in constraint.pattern:
        if name[2:] != "rel" or name[0] == "H":
            score *= 0.3 if value == NONE or name[2:] in _OBSCURE else 0.9 if name == "H.upos" else 0.7
    if "rel" not in constraint.conditions("A"):
        score *= 0.5
    if swapped and constraint.demand not in (Demand.PRECEDES, Demand.FOLLOWS):
        score *= 0.6
    return float(score if evidence.weight > 0 else score * 0.3)
