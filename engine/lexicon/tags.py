"""The tags that select a form, and how far apart two sets of them are."""

from functools import lru_cache
from typing import NamedTuple

from engine.ud.tree import Word

TYPO = "Typo=Yes"
_INFLECTIONAL = frozenset(
    {"Case", "Degree", "Gender", "Mood", "Number", "Number[psor]", "Person", "Person[psor]", "Tense", "VerbForm"}
)
_SPECIAL = frozenset({"Abbr", "Style", "Foreign", "Reflex", "Polite", "Polarity", "Variant", "Definite"})
"""A word that has one of these is written differently from one that has not."""


class Tags(NamedTuple):
    """A cell of a paradigm.

    >>> print(Tags("NOUN", "NNS", "Number=Plur"))
    NOUN NNS Number=Plur
    """

    upos: str
    xpos: str
    feats: str

    @classmethod
    def of(cls, word: Word) -> "Tags":
        """Take a word's tags."""
        return cls(word.upos, word.xpos, word.feats)

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def features(feats: str) -> list[str]:
    """Split FEATS into its `Name=Value` pairs."""
    return feats.split("|") if feats else []


@lru_cache(maxsize=8192)
def values(tags: Tags) -> dict[str, str]:
    """Map each attribute that has a value, UPOS and XPOS among them, to that value. The result is shared: read only."""
    pairs = [("UPOS", tags.upos), ("XPOS", tags.xpos), *(pair.partition("=")[::2] for pair in features(tags.feats))]
    return {name: value for name, value in pairs if value}


@lru_cache(maxsize=65536)
def differences(first: Tags, second: Tags) -> tuple[str, ...]:
    """Name the attributes in which two sets of tags differ.

    >>> differences(Tags("NOUN", "", "Case=Gen|Number=Sing"), Tags("NOUN", "", "Gender=Fem|Number=Sing"))
    ('Case', 'Gender')
    """
    return tuple(sorted({name for name, _ in values(first).items() ^ values(second).items()}))


@lru_cache(maxsize=8192)
def as_standard(tags: Tags) -> Tags:
    """Drop `Typo=Yes`: a word is always spelt rightly."""
    return tags._replace(feats="|".join(pair for pair in features(tags.feats) if pair != TYPO))


@lru_cache(maxsize=65536)
def stands_for(cell: Tags, tags: Tags) -> bool:
    """Whether a cell's forms will do for other tags, since it only says a little more, or a little less.

    >>> stands_for(Tags("DET", "", "Number=Sing"), Tags("DET", "", "Gender=Fem|Number=Sing"))
    True
    >>> stands_for(Tags("ADJ", "", ""), Tags("ADJ", "", "Gender=Fem|Number=Plur"))
    False
    """
    has, wants = values(cell), values(tags)
    if any(set(has[name].split(",")).isdisjoint(wants[name].split(",")) for name in has.keys() & wants.keys()):
        return False
    lacks, adds = wants.keys() - has.keys(), has.keys() - wants.keys()
    return (
        lacks & _INFLECTIONAL <= {"Gender"}
        and _INFLECTIONAL.isdisjoint(adds - {"Gender"})
        and _SPECIAL.isdisjoint(lacks | adds)
    )
