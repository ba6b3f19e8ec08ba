"""Constraints: what they can say, when they are met, and how they read.

A *template* names some properties of a dependent A, perhaps of a sister B, and of their head H: `A.rel A.lemma H.upos`.
A *pattern* gives those properties values. A *constraint* is a pattern with a *demand* on the order.

>>> print(Constraint((("A.rel", "advmod"), ("A.lemma", "really"), ("H.upos", "VERB")), Demand.PRECEDES))
advmod “really” precedes its VERB head
>>> print(Constraint((("A.rel", "amod"), ("A.lemma", "big"), ("B.rel", "amod")), Demand.PRECEDES_ON_LEFT))
left of the head, amod “big” precedes amod
"""

from enum import IntEnum
from typing import NamedTuple

from engine.ordering.properties import NONE


class Demand(IntEnum):
    """What a constraint asks of A in relation to the other member: B if the pattern has one, or else the head."""

    PRECEDES = 0
    DIRECTLY_BEFORE = 1
    DIRECTLY_AFTER = 2
    PRECEDES_ON_LEFT = 3
    FOLLOWS_ON_LEFT = 4
    PRECEDES_ON_RIGHT = 5
    FOLLOWS_ON_RIGHT = 6
    FIRST = 7
    LAST = 8
    FOLLOWS = 9
    """Not trained apart: it is how a negative weight for PRECEDES is shown and scored."""


_DEMANDS = {
    Demand.PRECEDES: "{a} precedes {b}",
    Demand.FOLLOWS: "{a} follows {b}",
    Demand.DIRECTLY_BEFORE: "{a} stands directly before {b}",
    Demand.DIRECTLY_AFTER: "{a} stands directly after {b}",
    Demand.PRECEDES_ON_LEFT: "left of {h}, {a} precedes {b}",
    Demand.FOLLOWS_ON_LEFT: "left of {h}, {a} follows {b}",
    Demand.PRECEDES_ON_RIGHT: "right of {h}, {a} precedes {b}",
    Demand.FOLLOWS_ON_RIGHT: "right of {h}, {a} follows {b}",
    Demand.FIRST: "{a} comes first in the phrase of {b}",
    Demand.LAST: "{a} comes last in the phrase of {b}",
}

# How each property reads with a value, and with NONE.
_QUALIFIERS = {
    "rel": ("itself {}", ""),
    "ending": ("ending in “{}”", ""),
    "tail": ("ending in “{}”", ""),
    "beginning": ("beginning with “{}”", ""),
    "xtail": ("tag ending in {}", ""),
    "size": ("{} words long", ""),
    "weight": ("{} words long", ""),
    "marker": ("marked by “{}”", "no adposition or subordinator"),
    "cc": ("with the conjunction “{}”", "no conjunction"),
    "det": ("with the determiner “{}”", "no determiner"),
    "aux": ("with the auxiliary “{}”", "no auxiliary"),
    "subject": ("with a {} subject", "no subject"),
    "adverb": ("with the adverb “{}”", "no adverb"),
    "deps": ("with the dependents {}", "no dependents"),
    "core": ("with {}", "no arguments, auxiliary or subordinator"),
    "wh": ("a wh-{}", "no wh-word"),
    "punct": ("with the punctuation “{}”", "no punctuation"),
    "opening": ("with “{}” on its left", "no punctuation on its left"),
    "closing": ("with “{}” on its right", "no punctuation on its right"),
    "side": ("hinted to the {}", ""),
    "rank": ("hinted {}", ""),
    "peers": ("{} of its relation", ""),
    "degree": ("with {} dependents", ""),
}
_WORDING = {
    "1 words long": "one word",
    "with 1 dependents": "with one dependent",
    "only of its relation": "the only one",
    "several of its relation": "one of several",
    "itself root": "the root",
}


class Constraint(NamedTuple):
    """A pattern, such as `(("A.rel", "amod"), ("H.upos", "NOUN"))`, and its demand."""

    pattern: tuple[tuple[str, str], ...]
    demand: Demand

    def conditions(self, role: str) -> dict[str, str]:
        """The properties asked of `A`, `B` or `H`, with their values."""
        return {name[2:]: value for name, value in self.pattern if name[0] == role}

    def __str__(self) -> str:
        first, second, head = map(self.conditions, "ABH")
        wording = _DEMANDS[self.demand]
        if not second:
            return wording.format(a=_phrase(first), b=f"its {_phrase(head, 'head')}")
        governor = f"the {_phrase(head, 'head')}"
        text = wording.format(a=_phrase(first), b=_phrase(second), h=governor)
        return f"{text}, under {governor}" if head and "{h}" not in wording else text


def _phrase(conditions: dict[str, str], noun: str = "") -> str:
    """Put one member into words: its tag and relation, its lemma, and the rest in brackets."""
    rest = dict(conditions)
    tags = [rest.pop(name) for name in ("upos", "xpos") if name in rest]
    words = [*tags, noun or rest.pop("rel", "dependent")]
    if "lemma" in rest:
        words.append(f"“{rest.pop('lemma')}”")
    qualifiers = []
    for name, value in rest.items():
        present, absent = _QUALIFIERS.get(name, ("{}", ""))
        qualifier = absent if absent and value == NONE else present.format(value)
        qualifiers.append(_WORDING.get(qualifier, qualifier))
    return " ".join(words) + (f" ({', '.join(qualifiers)})" if qualifiers else "")
