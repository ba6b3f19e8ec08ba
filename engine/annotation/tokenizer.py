"""Cutting text into sentences, tokens and words. A biLSTM reads the characters, and says what ends at each."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.annotation.cues import END, Symbols, character_cues, straighten
from engine.annotation.layers import Layers, Matrix, log_softmax

NOTHING, WORD, TOKEN, CONTRACTION = ENDINGS = range(4)
"""What may end at a character: a word inside a token (*do* in *don't*), or a token whose words are looked up (*du*)."""

_WINDOW, _CONTEXT = 240, 30
_WINDOWS_AT_ONCE = 64
_CLITIC = 6
"""A word that is a part of so many tokens joins new ones too."""
_JOINER = "\N{ZERO WIDTH JOINER}"


class Segment(NamedTuple):
    """A token, by its place in the text."""

    start: int
    end: int
    words: tuple[str, ...]
    final: float
    """The log odds that a sentence ends with it."""


@dataclass(frozen=True)
class Tokenizer:
    symbols: Symbols
    layers: Layers
    contractions: Mapping[str, Sequence[str]]
    """The words of those tokens that are not simply their words in a row."""
    spaces_in_words: bool
    """Whether the treebank often has a space inside a word, as for Vietnamese."""

    def segments(self, texts: Sequence[str]) -> Iterator[list[Segment]]:
        """The tokens of each text. A text is not empty, and has single spaces, and those only between tokens."""
        for text, scores in zip(texts, self.scores(texts), strict=True):
            yield list(self._cut(text, scores))

    def scores(self, texts: Sequence[str]) -> list[Matrix]:
        """For each character, a score for each of `ENDINGS`, and the log odds that it ends a sentence."""
        windows, wanted = [], []
        for text in texts:
            numbers = self.symbols.numbers(character_cues(END + text + END))
            for start in range(1, len(text) + 1, _WINDOW):
                first = max(0, start - _CONTEXT)
                windows.append(numbers[first : start + _WINDOW + _CONTEXT])
                wanted.append(slice(start - first, min(start + _WINDOW, len(text) + 1) - first))
        scores: list[Matrix] = []
        for start in range(0, len(windows), _WINDOWS_AT_ONCE):
            batch = windows[start : start + _WINDOWS_AT_ONCE]
            lengths = list(map(len, batch))
            encoded = self.layers.encode(self.layers.embed("cues", np.concatenate(batch)).sum(axis=1), lengths)
            scores += np.split(self.layers.linear("endings", encoded), np.cumsum(lengths)[:-1])
        joined = np.concatenate([each[part] for each, part in zip(scores, wanted, strict=True)])
        return np.split(joined, np.cumsum(list(map(len, texts)))[:-1])

    def _cut(self, text: str, scores: Matrix) -> Iterator[Segment]:
        chances = np.exp(log_softmax(scores[:, :-1]))
        endings = np.where(chances[:, NOTHING] > 0.5, NOTHING, chances[:, WORD:].argmax(axis=1) + WORD).tolist()
        bounds = [0]
        for place, (character, following) in enumerate(pairwise(text + END)):
            if character == " ":
                if bounds[-1] == place:
                    bounds[-1] += 1
                continue
            ending = self._lawful(endings[place], character, following)
            if ending != NOTHING:
                bounds.append(place + 1)
            if ending >= TOKEN:
                words = tuple(text[start:end] for start, end in pairwise(bounds))
                if ending == CONTRACTION:
                    words = self._parts("".join(words)) or words
                elif len(words) > 1 and not self._may_part(words):
                    words = ("".join(words),)
                yield Segment(bounds[0], place + 1, words, float(scores[place, -1]))
                bounds = [place + 1]

    def _lawful(self, ending: int, character: str, following: str) -> int:
        """Overrule the network where no treebank is needed: at spaces, inside one written sign, and around emoji."""
        if following == END or (following == " " and not (self.spaces_in_words and ending == NOTHING)):
            return max(ending, TOKEN)
        if character.isascii() and following.isascii():
            return ending
        before, after = unicodedata.category(character), unicodedata.category(following)
        if after in ("Mn", "Mc", "Me", "Sk") or _JOINER in (character, following):
            return NOTHING
        if "So" in (before, after):
            return NOTHING if before == after else max(ending, TOKEN)
        return ending

    @cached_property
    def _hosts(self) -> Counter[str]:
        """For each word, how many different tokens it is a part of."""
        return Counter(word for words in self.contractions.values() for word in set(words))

    def _may_part(self, words: Sequence[str]) -> bool:
        """A new run of letters is several words only if one of them is a clitic. A name keeps its last letter."""
        token = "".join(words)
        if not token.isalpha() or token.lower() in self.contractions:
            return True
        return any(self._hosts[word.lower()] >= _CLITIC for word in words if len(word) > 1 or not token.istitle())

    def _parts(self, token: str) -> tuple[str, ...]:
        words = tuple(self.contractions.get(straighten(token).lower(), ()))
        return (words[0].capitalize(), *words[1:]) if words and token[0].isupper() else words
