"""Spellings as the inflectors see them, and the edits that turn one into another.

Inflection works in lower case on decomposed letters, so that an accent, or one jamo of a Korean syllable, can change
by itself.

>>> edit = Edit.between("machen", "gemacht")
>>> edit
Edit(cut_front='', add_front='ge', cut_back='en', add_back='t')
>>> edit.apply("sagen"), edit.apply("tun")
('gesagt', None)
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

MAX_LETTERS = 64
"""Longer lemmas are addresses or noise, and are neither learnt from nor inflected."""

_MARKUP = frozenset("@/\\<>{}[]=&*|$")

AGAIN = "↺"
"""Stands for the whole word once more, so that reduplication is one edit for all words."""


@lru_cache(maxsize=8192)
def is_opaque(lemma: str) -> bool:
    """Whether a lemma is a number, an address, markup or the like, whose form is not to be guessed.

    >>> [is_opaque(lemma) for lemma in ("walk", "e-mail", "3.14", "www.example.org", "<b>")]
    [False, False, True, True, True]
    """
    if len(lemma) > MAX_LETTERS or not any(map(str.isalpha, lemma)):
        return True
    return lemma.startswith(("www.", "#")) or not _MARKUP.isdisjoint(lemma)


@lru_cache(maxsize=8192)
def script_of(character: str) -> str:
    """The first word of a character's name in Unicode, which for a letter is its script.

    >>> script_of("α"), script_of("ー")
    ('GREEK', 'KATAKANA')
    """
    return unicodedata.name(character, "UNNAMED").partition(" ")[0].partition("-")[0]


def mark_reduplication(source: str, target: str) -> str:
    """Abbreviate the second of two copies of the source.

    >>> mark_reduplication("buku", "buku-bukunya")
    'buku-↺nya'
    """
    before, first, after = target.partition(source) if len(source) > 1 else (target, "", "")
    return before + first + after.replace(source, AGAIN, 1)


def fold(text: str) -> str:
    """Put text in lower case and take its letters apart."""
    return unicodedata.normalize("NFD", text.lower())


def compose(text: str) -> str:
    """Put decomposed letters together again."""
    return unicodedata.normalize("NFC", text)


def shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    """Count the letters with which both begin."""
    for length, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return length
    return min(len(first), len(second))


def _longest_shared_part(first: str, second: str) -> str:
    best = first[: shared_start(first, second)]
    start = 0
    while start + len(best) < len(first):
        longer = first[start : start + len(best) + 1]
        if longer in second:
            best = longer
        else:
            start += 1
    return best


class Edit(NamedTuple):
    """A change at each end of a word, around a stem that stays."""

    cut_front: str
    add_front: str
    cut_back: str
    add_back: str

    @classmethod
    def between(cls, source: str, target: str) -> "Edit":
        """Find the edit that keeps the longest stem."""
        target = mark_reduplication(source, target)
        if target.startswith(source):
            return _suffixing(target[len(source) :])
        stem = _longest_shared_part(source, target)
        if not stem:
            return cls("", "", source, target)
        cut_front, _, cut_back = source.partition(stem)
        add_front, _, add_back = target.partition(stem)
        return cls(cut_front, add_front, cut_back, add_back)

    def apply(self, word: str) -> str | None:
        """Change a word, if it has what the edit cuts and a stem besides."""
        start, end = len(self.cut_front), len(word) - len(self.cut_back)
        if start < end and word.endswith(self.cut_back) and word.startswith(self.cut_front):
            return self.add_front + word[start:end] + self.add_back.replace(AGAIN, word)
        return None


@lru_cache(maxsize=1024)
def _suffixing(ending: str) -> Edit:
    return Edit("", "", "", ending)
