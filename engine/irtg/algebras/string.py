"""Strings of words under concatenation. An input's parts are its spans.

>>> StringAlgebra().evaluate(Term("*", (Term("John"), Term("sleeps"))))
('John', 'sleeps')
"""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import ClassVar

from engine.errors import InputError
from engine.irtg.algebras.base import Algebra, Decomposition, Value, composed
from engine.irtg.limits import Budget
from engine.irtg.term import Term, bottom_up

CONCATENATE = "*"
STAR = "__*__"
"""How a grammar writes the word `*`."""
_REMARKS = 4

Words = tuple[str, ...]
Span = tuple[int, ...]
"""A start and an end; for a pair of strings, two of each."""


def split_words(text: str) -> Words:
    """Split at ASCII white space, as alto does."""
    return tuple(re.findall(r"\S+", text, re.ASCII))


class Spans(Decomposition[Span]):
    def __init__(self, words: Words) -> None:
        self.words = words
        self.atoms = [f"the word “{word}”" for word in words]
        self.places: dict[str, list[Span]] = {}
        for place, word in enumerate(words):
            self.places.setdefault(composed(self.symbol_for(word)), []).append((place, place + 1))

    def symbol_for(self, word: str) -> str:
        return STAR if word == CONCATENATE else word

    def constant(self, symbol: str) -> Iterable[Span]:
        return self.places.get(composed(symbol), ())

    def join(self, symbol: str, left: Span, right: Span) -> Span | None:
        return left[0], right[1]

    def meeting_points(self, symbol: str, side: int, part: Span) -> Collection[Hashable]:
        return (part[1 - side],)

    def needs_finish(self, symbol: str) -> bool:
        return False

    def cover(self, part: Span) -> int:
        return sum((1 << end) - (1 << start) for start, end in zip(part[::2], part[1::2], strict=True))

    def is_whole(self, part: Span) -> bool:
        return part == (0, len(self.words))

    def describe(self, part: Span) -> str:
        spans = zip(part[::2], part[1::2], strict=True)
        return " … ".join(f"{' '.join(self.words[start:end]) or 'ε'} [{start}–{end}]" for start, end in spans)

    def uncovered(self, symbols: Collection[tuple[str, int]]) -> list[str]:
        words = dict(zip(self.atoms, self.words, strict=True))
        lexicon = {symbol.casefold(): symbol for symbol, arity in sorted(symbols) if not arity}
        missing = list(dict.fromkeys(super().uncovered(symbols)))
        return [atom + _remark(words[atom], lexicon) for atom in missing[:_REMARKS]] + missing[_REMARKS:]


def _remark(word: str, lexicon: Mapping[str, str]) -> str:
    """The likely slip behind an unknown word."""
    if odd := [character for character in word if not character.isprintable()]:
        return f" (it holds the invisible U+{ord(odd[0]):04X}; only plain spaces divide words)"
    close = get_close_matches(word.casefold(), lexicon, n=1, cutoff=0.75)
    return f" (the grammar has “{lexicon[close[0]]}”)" if close else ""


class SentenceAlgebra(Algebra[Value]):
    """An algebra whose inputs are sentences."""

    noun = "string"

    def words(self, symbol: str) -> int:
        """The number of words in a constant."""
        return len(split_words(self.write(self.apply(symbol, ()))))

    def appearance(self, value: Value) -> Hashable:
        return split_words(composed(self.write(value)))


class StringAlgebra(SentenceAlgebra[Words]):
    """`*` concatenates two strings."""

    class_name = "de.up.ling.irtg.algebra.StringAlgebra"
    arities: ClassVar[Mapping[str, int]] = {CONCATENATE: 2, STAR: 0}

    def read(self, text: str) -> Words:
        return split_words(text)

    def write(self, value: Words) -> str:
        return " ".join(value)

    def to_json(self, value: Words) -> object:
        return list(value)

    def check(self, symbol: str, arity: int) -> None:
        if symbol == CONCATENATE and self.arities.get(symbol, arity) != arity:
            repair = "Nest it: *(a,*(b,c))." if arity else f"The word * is written {STAR}."
            raise InputError(f"* joins exactly two strings, and here it has {arity}. {repair}")

    def apply(self, symbol: str, arguments: Sequence[Words]) -> Words:
        return tuple(chain(*arguments)) if arguments else (CONCATENATE if symbol == STAR else symbol,)

    def evaluate(self, term: Term) -> Words:
        return tuple(self.apply(node.symbol, ())[0] for node in bottom_up(term) if not node.children)

    def size(self, value: Words) -> int:
        return len(value)

    def decompose(self, value: Words, budget: Budget) -> Spans:
        return Spans(value)


class WideStringAlgebra(StringAlgebra):
    """Any symbol with arguments concatenates them; the custom is `conc2`, `conc3`, ..."""

    class_name = "de.up.ling.irtg.algebra.WideStringAlgebra"
    arities: ClassVar[Mapping[str, int]] = {"conc2": 2, STAR: 0}

    def has_operation(self, symbol: str) -> bool:
        return True
