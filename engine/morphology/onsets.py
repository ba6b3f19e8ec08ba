"""Forms that depend on how the next word sounds, as *a* and *an* do. A treebank has no sounds, but it shows the effect.

One form of some frequent lemma stands before certain first letters, and another before the rest. That divides the
letters in two. Every form that keeps to one side then tells on which side its neighbours are, whatever their spelling.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, permutations
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.learning.choice import Option
from engine.sections import stored
from engine.sections.section import Section

_SEED = 15
"""Each of the two forms that divide the letters must have this many tokens."""
_NARROW, _AVOIDING = 0.85, 0.06
"""The shares of neighbours with the rarer letters, at or beyond which a form keeps to one side."""
_PRIOR = 1.2
"""How many words of its own a beginning needs to outweigh a shorter beginning."""
_TOKENS = 2
"""No word counts for more tokens than this."""
_ELIDING = 8
"""With more forms than this that keep to a side, a language is taken to have rare ones too."""
_WEIGHT = 2.0
_FLOOR = 0.02
_END = " "

Word = tuple[str, str]
"""A folded lemma and its UPOS or, for an adjective, all its tags."""


def onset_key(lemma: str, folded: str) -> str:
    """How a neighbour is looked up. An abbreviation may be read letter by letter, so it stays in capitals."""
    return (folded.upper() if len(lemma) > 1 and lemma.isupper() else folded) + _END


@dataclass(frozen=True)
class Onsets:
    """Side 0 is that of the rarer letters."""

    sides: Mapping[str, int]
    """The side that a form keeps to."""
    neighbours: Sequence[str]
    """Sorted."""
    counts: NDArray[np.int64]
    """For each neighbour, its tokens on each side."""

    @classmethod
    def learn(cls, pairs: Iterable[tuple[Word, str, str]]) -> "Onsets":
        """Learn from each word with its form and the key of its neighbour."""
        following: dict[Word, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for word, form, neighbour in pairs:
            if neighbour[0].isalnum():
                following[word][form][neighbour] += 1
        varying = {word: forms for word, forms in following.items() if len(forms) > 1}
        letters = _dividing_letters(varying.values())
        sides: dict[str, int] = {}
        counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for _, forms in sorted(varying.items()):
            found = {form: side for form, seen in forms.items() if (side := _side(seen, letters)) is not None}
            if set(found.values()) == {0, 1}:
                for form, side in found.items():
                    sides[form] = side
                    for neighbour, count in forms[form].items():
                        counts[neighbour][side] += count
        for (_, upos), forms in sorted(varying.items()):
            sides = _rare_sides(forms, letters) | sides if upos.startswith("ADJ") and len(sides) > _ELIDING else sides
        neighbours = sorted(counts)
        table = np.array([counts[each] for each in neighbours], np.int64).reshape(-1, 2)
        return cls(sides, neighbours, table.clip(max=255))

    @cached_property
    def _sums(self) -> list[list[float]]:
        shares = self.counts * (_TOKENS / self.counts.sum(axis=1, keepdims=True).clip(_TOKENS))
        return [list(accumulate(column, initial=0.0)) for column in shares.T.tolist()]

    @cached_property
    def _vowels(self) -> frozenset[str]:
        """The first letters of side 0, which in most languages are the vowels."""
        balance: Counter[str] = Counter()
        for neighbour, (rarer, other) in zip(self.neighbours, self.counts.tolist(), strict=True):
            balance[neighbour[0]] += rarer - other
        return frozenset(+balance)

    def _shape(self, neighbour: str) -> tuple[str | bool, ...]:
        return neighbour[0], *(letter in self._vowels for letter in neighbour[1:3])

    @cached_property
    def _by_shape(self) -> Mapping[tuple[str | bool, ...], list[int]]:
        words: dict[tuple[str | bool, ...], list[int]] = defaultdict(lambda: [0, 0])
        for neighbour, side in zip(self.neighbours, self.counts.argmax(axis=1).tolist(), strict=True):
            words[self._shape(neighbour)][side] += 1
        return dict(words)

    def chance(self, neighbour: str, left_out: int | None = None) -> float:
        """The probability of side 0, by ever longer beginnings of the word. Training leaves out a token of one side."""
        place = bisect_left(self.neighbours, neighbour)
        alone = left_out is not None and neighbour in self.neighbours[place : place + 1]
        alone = alone and self.counts[place].sum() <= _TOKENS
        chance, before = 0.5, None
        for length in range(len(neighbour) + 1):
            start = neighbour[:length]
            span = bisect_left(self.neighbours, start), bisect_left(self.neighbours, start + "\U0010ffff")
            if span != before:
                seen = [
                    sums[span[1]] - sums[span[0]] - (alone and side == left_out) for side, sums in enumerate(self._sums)
                ]
                chance = (max(seen[0], 0) + _PRIOR * chance) / (max(sum(seen), 0) + _PRIOR)
            if length == 2 and span[0] == span[1]:  # no word begins so: go by the first letter and the syllable's shape
                rarer, other = self._by_shape.get(self._shape(neighbour), (0, 0))
                return (rarer + _PRIOR * chance) / (rarer + other + _PRIOR)
            before = span
        return chance

    def weigh(
        self, forms: Sequence[str], options: Sequence[Option], neighbour: str, left_out: int | None = None
    ) -> Sequence[Option]:
        """Where forms of both sides compete, let the neighbour decide between them, and not their frequency."""
        sides = list(map(self.sides.get, forms))
        if not neighbour[0].isalnum() or not {0, 1} <= set(sides):
            return options
        chance = self.chance(neighbour, left_out)
        tops = [max(option.prior for option, own in zip(options, sides, strict=True) if own == side) for side in (0, 1)]
        shifts = [
            max(tops) - top + _WEIGHT * log(max(share, _FLOOR))
            for top, share in zip(tops, (chance, 1 - chance), strict=True)
        ]
        return [
            option if side is None else option._replace(prior=option.prior + shifts[side])
            for option, side in zip(options, sides, strict=True)
        ]

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """Its share of a section's data and arrays."""
        data = {"sided": list(self.sides), "neighbours": list(self.neighbours)}
        return data, {"sides": np.array(list(self.sides.values()), np.uint8), "onsets": self.counts.astype(np.uint8)}

    @classmethod
    def from_section(cls, section: Section) -> "Onsets":
        sided = stored.list_of(str, section, "sided")
        sides = stored.indices(section, "sides", (len(sided),), 2).tolist()
        neighbours = stored.list_of(str, section, "neighbours")
        return cls(
            dict(zip(sided, sides, strict=True)),
            neighbours,
            stored.indices(section, "onsets", (len(neighbours), 2), 256),
        )


def _first_letters(seen: Mapping[str, int]) -> Counter[str]:
    letters: Counter[str] = Counter()
    for neighbour, count in seen.items():
        letters[neighbour[0].lower()] += count
    return letters


def _dividing_letters(paradigms: Iterable[Mapping[str, Counter[str]]]) -> frozenset[str]:
    """Find the most frequent pair of forms between which the next letter nearly always decides."""
    best, found = 0, frozenset[str]()
    for forms in paradigms:
        frequent = [_first_letters(seen) for seen in forms.values() if seen.total() >= _SEED and len(seen) >= _SEED / 2]
        for one, other in permutations(frequent, 2):
            letters = frozenset(letter for letter in one if one[letter] > other[letter])
            own, others = (sum(each[letter] for letter in letters) / each.total() for each in (one, other))
            support = min(one.total(), other.total())
            if (
                own >= _NARROW
                and others <= _AVOIDING
                and 2 * len(letters & (one + other).keys()) < len(one + other)
                and support > best
            ):
                best, found = support, letters
    return found


def _rare_sides(forms: Mapping[str, Counter[str]], letters: frozenset[str]) -> dict[str, int]:
    """For two forms of one cell of an adjective, one token without a counterexample is enough."""
    met = {form: {neighbour[0].lower() in letters for neighbour in seen} for form, seen in forms.items()}
    sides = {form: int(own == {False}) for form, own in met.items() if len(own) == 1}
    return sides if sorted(sides.values()) == [0, 1] and len(forms) == 2 else {}


def _side(seen: Counter[str], letters: frozenset[str]) -> int | None:
    share = sum(count for neighbour, count in seen.items() if neighbour[0].lower() in letters) / seen.total()
    if share >= _NARROW and len(seen) >= 4:
        return 0
    return 1 if share <= _AVOIDING and len(seen) >= 8 else None
