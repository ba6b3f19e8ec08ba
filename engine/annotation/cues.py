"""What the networks are told about each character and each word, and the numbers that stand for it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, pairwise

import numpy as np

from engine.annotation.layers import Numbers
from engine.lexicon.spelling import fold

START, END = "\t", "\n"
"""They stand before and after a sentence, as words, and before and after a word, as letters. No word has them."""
LETTERS = 16
"""Of a longer word, the network reads the first five letters and the last ones."""

_STRAIGHT = str.maketrans("’‘ʼ´“”„", "''''\"\"\"")
_RUN = re.compile(r"\w+|\W")


def straighten(text: str) -> str:
    """Make curly quotation marks and apostrophes straight, as most treebanks have them."""
    return text.translate(_STRAIGHT)


class Symbols:
    """Numbers the values of several cues in one series. Each cue has a number of its own for unknown values."""

    def __init__(self, known: Sequence[Sequence[str]]) -> None:
        self.known = known
        self.size = len(known)
        self._numbers = []
        for values in known:
            self._numbers.append({value: number for number, value in enumerate(values, self.size)})
            self.size += len(values)

    @classmethod
    def commonest(cls, cues: Iterable[Iterable[str]], limit: int, least: int = 2) -> "Symbols":
        """Rare values stay unknown, so that training shows what to do with unknown ones."""
        return cls([sorted(value for value, seen in Counter(cue).most_common(limit) if seen >= least) for cue in cues])

    def numbers(self, cues: Iterable[Iterable[str]]) -> Numbers:
        """One column for each cue."""
        columns = enumerate(zip(self._numbers, cues, strict=True))
        return np.stack(
            [np.fromiter((known.get(value, cue) for value in values), np.int64) for cue, (known, values) in columns],
            axis=1,
        )


def character_cues(text: str) -> Iterator[Iterable[str]]:
    """For each character: its Unicode category, itself, itself with the next, and the run of letters that it is in."""
    text = straighten(text)
    lower = [character.lower() for character in text]
    yield map(unicodedata.category, text)
    yield lower
    yield map("".join, pairwise([*lower, END]))
    yield chain.from_iterable([run.lower()] * len(run) for run in _RUN.findall(text))


def word_cues(forms: Sequence[str], cells: Mapping[str, str]) -> Iterator[Iterable[str]]:
    """For each word: itself, its last three letters, its shape, and the cells that it fills in tables of forms."""
    folded = [fold(straighten(form)) for form in forms]
    yield folded
    yield (form[-3:] for form in folded)
    yield map(shape, forms)
    yield (cells.get(form, "") for form in folded)


def shape(form: str) -> str:
    """The first few kinds of character that a word has.

    >>> shape("Anna"), shape("3.14")
    ('LuLl', 'NdPoNd')
    """
    return "".join([kind for kind, _ in groupby(map(unicodedata.category, form))][:3])


def spelling(forms: Iterable[str]) -> Iterator[str]:
    """The letters of each word in turn, `LETTERS` of each."""
    for form in forms:
        letters = START + fold(straighten(form)) + END
        yield from letters.ljust(LETTERS) if len(letters) <= LETTERS else letters[:6] + letters[6 - LETTERS :]
