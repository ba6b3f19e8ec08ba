"""Constraints: what they can say, when they are met, and how they read.

A *template* names some properties of a dependent A, perhaps of a sister B, and of their head H: `A.rel A.lemma H.upos`.
A *pattern* gives those properties values. A *constraint* is a pattern with a *demand* on the order.

>>> print(Constraint((("A.rel", "advmod"), ("A.lemma", "really"), ("H.upos", "VERB")), Demand.PRECEDES))
advmod “really” precedes its VERB head
>>> print(Constraint((("A.rel", "amod"), ("A.lemma", "big"), ("B.rel", "amod")), Demand.PRECEDES_ON_LEFT))
before the head, amod “big” precedes amod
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


SIDED = {Demand.PRECEDES_ON_LEFT, Demand.FOLLOWS_ON_LEFT, Demand.PRECEDES_ON_RIGHT, Demand.FOLLOWS_ON_RIGHT}
"""The demands that only concern two sisters on one side of their head."""

_DEMANDS = {
    Demand.PRECEDES: "{a} precedes {b}",
    Demand.FOLLOWS: "{a} follows {b}",
    Demand.DIRECTLY_BEFORE: "{a} stands directly before {b}",
    Demand.DIRECTLY_AFTER: "{a} stands directly after {b}",
    Demand.PRECEDES_ON_LEFT: "before {h}, {a} precedes {b}",
    Demand.FOLLOWS_ON_LEFT: "before {h}, {a} follows {b}",
    Demand.PRECEDES_ON_RIGHT: "after {h}, {a} precedes {b}",
    Demand.FOLLOWS_ON_RIGHT: "after {h}, {a} follows {b}",
    Demand.FIRST: "{a} comes first in the phrase of {b}",
    Demand.LAST: "{a} comes last in the phrase of {b}",
}

_QUALIFIERS = {
    "rel": ("itself {}", ""),
    "ending": ("ending in “{}”", ""),
    "tail": ("ending in “{}”", ""),
    "suffix": ("ending in “{}”", ""),
    "beginning": ("beginning with “{}”", ""),
    "letters": ("of {} letters", ""),
    "digits": ("with digits as in “{}”", ""),
    "shape": ("{}", ""),
    **dict.fromkeys(("upos", "xpos"), ("tagged “{}”", "")),
    "xtail": ("with a tag ending in {}", ""),
    **dict.fromkeys(("feats", "case", "verbform", "prontype", "person"), ("{}", "")),
    "size": ("{} words long", ""),
    "weight": ("{} words long", ""),
    "degree": ("with {} dependents", ""),
    "marker": ("marked by “{}”", "with no adposition or subordinator"),
    "cc": ("with the conjunction “{}”", "with no conjunction"),
    "det": ("with the determiner “{}”", "with no determiner"),
    "aux": ("with the auxiliary “{}”", "with no auxiliary"),
    "subject": ("whose subject is {}", "with no subject"),
    "adverb": ("with the adverb “{}”", "with no adverb"),
    "modifier": ("modified by “{}”", "with no adjective, numeral or compound"),
    "deps": ("whose dependents are {}", "with no dependents"),
    "core": ("with {}", "with no argument, auxiliary or subordinator"),
    "wh": ("a wh-{}", "with no wh-word"),
    "punct": ("with the punctuation “{}”", "with no punctuation"),
    "inner": ("with “{}” somewhere in its phrase", "with no punctuation anywhere in its phrase"),
    "opening": ("with “{}” before it", "with no punctuation before it"),
    "closing": ("with “{}” after it", "with no punctuation after it"),
    "sentence": ("in a sentence punctuated by “{}”", "in a sentence without punctuation"),
    "governor": ("whose own head is {}", "the root"),
    "side": ("hinted to the {}", ""),
    "rank": ("hinted as {}", ""),
    "peers": ("{} of its relation", ""),
}
"""How each property reads with a value, and with NONE. Lemmas, and tags that begin with a letter, need no wording."""
_WORDING = {
    "1 words long": "one word",
    "with 0 dependents": "with no dependents",
    "with 1 dependents": "with one dependent",
    "only of its relation": "the only one",
    "several of its relation": "one of several",
    "itself root": "the root",
}
_LISTS = {"feats", "case", "verbform", "prontype", "person", "deps", "core"}
_ROUNDABOUT = {
    *("xtail", "tail", "ending", "beginning", "letters", "digits", "shape", "feats", "degree"),
    *("deps", "core", "inner", "opening", "punct", "side", "rank", "peers"),
}


def is_plain(name: str, value: str) -> bool:
    """Whether a property is one that a grammarian would think of, and not a stand-in for one."""
    return name not in _ROUNDABOUT and (value != NONE or name == "lemma")


class Constraint(NamedTuple):
    """A pattern, such as `(("A.rel", "amod"), ("H.upos", "NOUN"))`, and its demand."""

    pattern: tuple[tuple[str, str], ...]
    demand: Demand

    def conditions(self, role: str) -> dict[str, str]:
        """The properties asked of `A`, `B` or `H`, with their values."""
        return {name[2:]: value for name, value in self.pattern if name[0] == role}

    def condition(self) -> str:
        """A pattern with the head, in words and without its demand."""
        head = self.conditions("H")
        return _phrase(self.conditions("A")) + f" under the {_phrase(head, 'head')}" * bool(set(head) - {"upos"})

    def __str__(self) -> str:
        first, second, head = map(self.conditions, "ABH")
        wording = _DEMANDS[self.demand]
        if not second:
            return wording.format(a=_phrase(first), b=f"its {_phrase(head, 'head')}")
        governor = f"the {_phrase(head, 'head')}"
        text = wording.format(a=_phrase(first), b=_phrase(second), h=governor)
        return f"under {governor}, {text}" if head and "{h}" not in wording else text


def _phrase(conditions: dict[str, str], noun: str = "") -> str:
    """Put one member into words: its tag and relation, its lemma, and the rest in brackets."""
    rest = dict(conditions)
    tags = [rest.pop(name) for name in ("upos", "xpos") if rest.get(name, "")[:1].isalpha()]
    words = [*tags, noun or rest.pop("rel", "dependent")]
    if "lemma" in rest:
        words.append(f"“{rest.pop('lemma')}”")
    qualifiers = []
    for name, value in rest.items():
        present, absent = _QUALIFIERS[name]
        listed = ", ".join(value.replace("|", " ").split()) if name in _LISTS else value
        qualifier = absent if absent and value == NONE else present.format(listed)
        qualifiers.append(_WORDING.get(qualifier, qualifier))
    return " ".join(words) + (f" ({', '.join(qualifiers)})" if qualifiers else "")
