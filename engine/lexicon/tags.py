"""The tags that select a form, and how far apart two sets of them are."""

from functools import lru_cache
from typing import NamedTuple

from engine.ud.tree import Word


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
