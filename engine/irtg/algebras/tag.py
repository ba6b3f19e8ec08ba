"""The string algebra of tree-adjoining grammar (Koller and Kuhlmann 2012): strings, and pairs that wrap round others.

The digits in an operation's name give the number of parts of each argument.

>>> algebra = TagStringAlgebra()
>>> algebra.apply("*WRAP21*", [(("rumours",), ("about", "ghosts")), (("spread",),)])
(('rumours', 'spread', 'about', 'ghosts'),)
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import chain, combinations_with_replacement
from typing import ClassVar

from engine.irtg.algebras.base import EvaluationError
from engine.irtg.algebras.string import SentenceAlgebra, Span, Spans, Words, split_words
from engine.irtg.limits import Budget

Strings = tuple[Words, ...]
"""One string, or a pair."""

EMPTY = {"*E*": 1, "*EE*": 2}
"""The constants that are so many empty strings."""

LAYOUTS = {
    "*CONC11*": [[(0, 0), (1, 0)]],
    "*CONC12*": [[(0, 0), (1, 0)], [(1, 1)]],
    "*CONC21*": [[(0, 0)], [(0, 1), (1, 0)]],
    "*WRAP21*": [[(0, 0), (1, 0), (0, 1)]],
    "*WRAP22*": [[(0, 0), (1, 0)], [(1, 1), (0, 1)]],
}
"""For each string of an operation's result, its pieces: which argument, and which string of that."""


def _parts(symbol: str, side: int) -> int:
    return int(symbol[-3 + side])


class _SpanPairs(Spans):
    def symbol_for(self, word: str) -> str:
        return word

    def constant(self, symbol: str) -> Iterable[Span]:
        if symbol not in EMPTY:
            return super().constant(symbol)
        gaps = combinations_with_replacement(range(len(self.words) + 1), EMPTY[symbol])
        return (tuple(sorted(places * 2)) for places in gaps)

    def meeting_points(self, symbol: str, side: int, part: Span) -> Collection[Hashable]:
        """One point: every position at which a piece of this argument touches a piece of the other."""
        if len(part) != 2 * _parts(symbol, side):
            return ()
        seams = []
        for pieces in LAYOUTS[symbol]:
            for place, (argument, string) in enumerate(pieces):
                if argument == side and place > 0:
                    seams.append(part[2 * string])
                if argument == side and place < len(pieces) - 1:
                    seams.append(part[2 * string + 1])
        return (tuple(seams),)

    def join(self, symbol: str, left: Span, right: Span) -> Span | None:
        spans = (left, right)
        ends: list[int] = []
        for pieces in LAYOUTS[symbol]:
            (first, first_string), (last, last_string) = pieces[0], pieces[-1]
            ends += spans[first][2 * first_string], spans[last][2 * last_string + 1]
        return tuple(ends)


class TagStringAlgebra(SentenceAlgebra[Strings]):
    class_name = "de.up.ling.irtg.algebra.TagStringAlgebra"
    is_partial = True
    arities: ClassVar[Mapping[str, int]] = dict.fromkeys(LAYOUTS, 2) | dict.fromkeys(EMPTY, 0)

    def read(self, text: str) -> Strings:
        return (split_words(text),)

    def write(self, value: Strings) -> str:
        return " … ".join(" ".join(words) for words in value)

    def to_json(self, value: Strings) -> object:
        return {"left": list(value[0]), "right": list(value[1]) if len(value) == 2 else None}

    def apply(self, symbol: str, arguments: Sequence[Strings]) -> Strings:
        if symbol in EMPTY:
            return ((),) * EMPTY[symbol]
        if symbol not in LAYOUTS:
            if arguments:
                raise EvaluationError(f"{symbol} is a word, and takes no arguments")
            return ((symbol,),)
        for side, place in enumerate(("first", "second")):
            if len(arguments[side]) != _parts(symbol, side):
                wanted = "a single string" if _parts(symbol, side) == 1 else "a pair of strings"
                raise EvaluationError(f"the {place} argument of {symbol} must be {wanted}")
        return tuple(tuple(chain(*(arguments[side][string] for side, string in row))) for row in LAYOUTS[symbol])

    def size(self, value: Strings) -> int:
        return sum(map(len, value))

    def outline(self, value: Strings) -> Strings:
        return ((),) * len(value)

    def words(self, symbol: str) -> int:
        return 0 if symbol in EMPTY else super().words(symbol)

    def decompose(self, value: Strings, budget: Budget) -> Spans:
        return _SpanPairs(value[0])
