"""The properties of every word of a treebank in one array, for training and for finding what a count counted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.ordering.properties import NAMES, Properties, describe
from engine.ordering.treebank import Treebank


@dataclass(frozen=True)
class WordTable:
    """One row for each word, of numbers into a sorted vocabulary in which 0 is the unknown value."""

    vocabulary: list[str]
    words: NDArray[np.int32]
    starts: NDArray[np.int64]
    """Each sentence's first row."""

    @classmethod
    def of(cls, treebank: Treebank) -> "WordTable":
        trees = [sentence.tree for sentence in treebank.sentences]
        seen = {"": 0}
        numbers = (seen.setdefault(value, len(seen)) for tree in trees for word in describe(tree) for value in word)
        words = np.fromiter(numbers, np.int32).reshape(-1, len(NAMES))
        vocabulary = sorted(seen)
        renumber = np.argsort([seen[value] for value in vocabulary]).astype(np.int32)
        return cls(vocabulary, renumber[words], np.cumsum([0, *map(len, trees)]))

    def meeting(self, conditions: dict[str, str]) -> NDArray[np.bool_]:
        """Which words have all these properties."""
        meets = np.ones(len(self.words), np.bool_)
        for name, value in conditions.items():
            meets &= self.words[:, NAMES.index(name)] == (
                self.vocabulary.index(value) if value in self.vocabulary else -1
            )
        return meets

    def properties(self, sentence: int, word: int) -> Properties:
        return Properties(*map(self.vocabulary.__getitem__, self.words[self.starts[sentence] + word].tolist()))
