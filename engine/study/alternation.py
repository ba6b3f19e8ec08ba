"""An alternation is a choice between two orders: of two dependents of one head, or of a dependent and its head.

Each place in a treebank where that choice is made is a token.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import combinations
from typing import Literal, NamedTuple, get_args

import numpy as np

from engine.errors import OrdinoError
from engine.study.words import NOWHERE, Column, Ints, Mask, Words, universal
from engine.ud.tree import Tree

Side = Literal["same", "before", "after", "any"]
SIDES: tuple[Side, ...] = get_args(Side)
HEAD = "head"
ANY_SUBTYPE = ":*"
MAX_TOKENS = 500_000


@dataclass(frozen=True)
class Alternation:
    """Each filter lists the values that it allows, with commas between them. An empty one allows all.

    >>> print(Alternation("obj", "obl:*", head="VERB", side="after"))
    obj and obl:* under VERB, both after the head
    """

    first: str
    second: str = HEAD
    head: str = ""
    """The head's tag."""
    side: Side = "same"
    """Where two dependents must stand, seen from their head."""
    first_upos: str = ""
    second_upos: str = ""
    first_lemma: str = ""
    second_lemma: str = ""
    head_lemma: str = ""

    def __post_init__(self) -> None:
        if not self.first.strip() or not self.second.strip() or self.first.lower() == HEAD:
            raise OrdinoError("the first member must be a relation, and the second a relation or head")
        if self.side not in SIDES:
            raise OrdinoError(f"the side is one of {', '.join(SIDES)}, not {self.side!r}")
        if self.with_head and self.side in ("before", "after"):
            raise OrdinoError("a dependent's side of its head is what this study asks about, so it cannot be a filter")

    @classmethod
    def between(cls, tree: Tree, order: Sequence[int], other: Sequence[int]) -> "Alternation | None":
        """The choice in which two orders of a tree differ, punctuation aside. Of several, the one nearest the root."""
        places = [{word: place for place, word in enumerate(each)} for each in (order, other)]

        def precedes(first: int, second: int) -> set[bool]:
            return {each[first] < each[second] for each in places}

        def precedence(word: int) -> tuple[bool, int]:
            """The shares are by the first member's length, so that is the one whose length is likely to vary."""
            return tree.words[word].upos not in ("NOUN", "PROPN", "PRON"), -tree.sizes[word]

        for head, word in enumerate(tree.words):
            dependents = [each for each in tree.dependents[head] if tree.words[each].deprel != "punct"]
            for first, second in [*((each, head) for each in dependents), *combinations(dependents, 2)]:
                if len(precedes(first, second)) > 1:
                    first, second = (first, head) if second == head else sorted((first, second), key=precedence)
                    return cls(
                        tree.words[first].deprel, HEAD if second == head else tree.words[second].deprel, word.upos
                    )
        return None

    @property
    def with_head(self) -> bool:
        return self.second.lower() == HEAD

    @property
    def names(self) -> tuple[str, str]:
        """What to call the two members."""
        first, second = (each.replace(ANY_SUBTYPE, "") for each in (self.first, self.second))
        if self.with_head:
            return first, "the head"
        return (f"{first} 1", f"{second} 2") if first == second else (first, second)

    def __str__(self) -> str:
        def member(relation: str, *filters: str) -> str:
            return f"{relation} ({'; '.join(filter(None, filters))})" if any(filters) else relation

        first = member(self.first, self.first_upos, self.first_lemma)
        if self.with_head:
            return f"{first} and its {member(HEAD, self.head, self.second_upos, self.head_lemma, self.second_lemma)}"
        second = member(self.second, self.second_upos, self.second_lemma)
        side = {"same": "on the same side of", "any": "on any side of"}.get(self.side, f"both {self.side}")
        return f"{first} and {second} under {member(self.head or 'any head', self.head_lemma)}, {side} the head"


READY = {
    "Particle placement": Alternation("obj", "compound:prt", head="VERB"),
    "Adjective position": Alternation("amod", head="NOUN", first_upos="ADJ"),
    "Heavy-NP shift": Alternation("obj", "obl:*", head="VERB"),
    "Subject inversion": Alternation("nsubj:*", head="VERB"),
    "Adverb position": Alternation("advmod", head="VERB"),
}


class Tokens(NamedTuple):
    """The rows of each token's two members. In a study of a dependent and its head, the second is the head."""

    first: Ints
    second: Ints


def _listed(text: str) -> list[str]:
    return [each.strip().lower() for each in text.split(",") if each.strip()] or [text.strip()]


def is_named(relation: str, names: str) -> bool:
    """Whether a list of relations has this one.

    >>> is_named("obl:arg", "obl"), is_named("obl:arg", "obj, obl:*"), is_named("obl", "obl:*")
    (False, True, True)
    """
    return not {relation, universal(relation) + ANY_SUBTYPE}.isdisjoint(_listed(names))


def _allowed(column: Column, text: str) -> Mask:
    values = set(_listed(text))
    return column.where(lambda value: values == {""} or value.lower() in values)


def find_tokens(words: Words, alternation: Alternation) -> Tokens:
    """All the tokens, in the order of the text."""
    heads = _allowed(words.upos, alternation.head) & _allowed(words.lemma, alternation.head_lemma)
    attached = (words.head != NOWHERE) & heads[words.head]
    firsts = attached & words.relation.where(lambda each: is_named(each, alternation.first))
    firsts &= _allowed(words.upos, alternation.first_upos) & _allowed(words.lemma, alternation.first_lemma)
    seconds = _allowed(words.upos, alternation.second_upos) & _allowed(words.lemma, alternation.second_lemma)
    if alternation.with_head:
        first = np.flatnonzero(firsts & seconds[words.head])
        second = words.head[first]
    else:
        seconds &= attached & words.relation.where(lambda each: is_named(each, alternation.second))
        first, second = sisters(words, firsts, seconds)
        left, other = words.precedes[first], words.precedes[second]
        sides = {"same": left == other, "before": left & other, "after": ~left & ~other, "any": left | ~left}
        first, second = first[sides[alternation.side]], second[sides[alternation.side]]
    order = np.lexsort((words.place[second], words.place[first]))
    return Tokens(first[order], second[order])


def sisters(words: Words, firsts: Mask, seconds: Mask) -> Tokens:
    """Each pair of a first and a second dependent of one head.

    Two words that could each be either are paired once, with the first in alphabetical order first.
    """
    first, second = np.flatnonzero(firsts), np.flatnonzero(seconds)
    second = second[np.argsort(words.head[second], kind="stable")]
    starts = np.searchsorted(words.head[second], words.head[first])
    counts = np.searchsorted(words.head[second], words.head[first], side="right") - starts
    if counts.sum() > MAX_TOKENS:
        raise OrdinoError(f"there are more than {MAX_TOKENS:,} such pairs; narrow the study with a filter")
    first = np.repeat(first, counts)
    second = second[np.arange(len(first)) + np.repeat(starts - np.cumsum(counts) + counts, counts)]
    kept = (first < second) | ~(firsts[second] & seconds[first])
    return Tokens(first[kept], second[kept])


def remarks(words: Words, alternation: Alternation) -> list[str]:
    """What may be amiss with the relations and tags that an alternation names."""
    found = []
    relations = sorted(filter(None, words.relation.values))
    names = alternation.first if alternation.with_head else f"{alternation.first},{alternation.second}"
    for name in dict.fromkeys(_listed(names)):
        subtypes = [each for each in relations if universal(each) == name and not is_named(each, names)]
        if subtypes:
            found.append(f"{name} leaves out {', '.join(subtypes)}; write {name}{ANY_SUBTYPE} to include subtypes.")
        elif not any(is_named(each, name) for each in relations):
            close = get_close_matches(name, relations, 1)
            found.append(f"The treebank has no relation {name}" + (f"; did you mean {close[0]}?" if close else "."))
    tags = {tag.lower() for tag in words.upos.values} | {""}
    for text in (alternation.head, alternation.first_upos, alternation.second_upos):
        found += (f"The treebank has no tag {tag.upper()}." for tag in _listed(text) if tag not in tags)
    return found
