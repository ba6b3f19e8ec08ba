"""The properties of every word of a treebank in arrays, for training and for finding what a count counted."""

from collections.abc import Iterable, Mapping
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from engine.ordering.domain import is_lifted
from engine.ordering.properties import NAMES, Description, when_lifted
from engine.ordering.treebank import Domain, Treebank

_TREES_AT_ONCE = 200


class WordTable:
    """One row for each word, and after those a second for each lifted word. A column is filled when first needed."""

    def __init__(self, treebank: Treebank) -> None:
        self._trees = [sentence.tree for sentence in treebank.sentences]
        self.starts = list(accumulate(map(len, self._trees), initial=0))
        """Each sentence's first row."""
        lifted = (
            self.starts[domain.sentence] + word
            for domain in (treebank.domains if treebank.lifted else ())
            for word in domain.sequence
            if is_lifted(domain.tree, word, domain.head)
        )
        self._lifted = {row: number for number, row in enumerate(lifted, self.starts[-1])}
        self._columns: dict[str, tuple[list[str], NDArray[np.int32]]] = {}

    def rows(self, domain: Domain, words: Iterable[int]) -> list[int]:
        """The rows that describe some members of a domain."""
        start, lifted = self.starts[domain.sentence], self._lifted
        return [start + word if word == domain.head else lifted.get(start + word, start + word) for word in words]

    def columns(self, names: Iterable[str]) -> list[tuple[list[str], NDArray[np.int32]]]:
        """For each property, its values and each row's number among them."""
        names = list(names)
        missing: dict[str, list[str]] = {name: [] for name in names if name not in self._columns}
        for start in range(0, len(self._trees) if missing else 0, _TREES_AT_ONCE):
            described = Description(*self._trees[start : start + _TREES_AT_ONCE])
            for name, column in missing.items():
                column += described[name]
        for name, column in missing.items():
            column += [when_lifted(name, column[row]) for row in self._lifted]
            numbers = {value: number for number, value in enumerate(dict.fromkeys(column))}
            self._columns[name] = list(numbers), np.fromiter(map(numbers.__getitem__, column), np.int32, len(column))
        return [self._columns[name] for name in names]

    def matrix(self) -> tuple[list[str], NDArray[np.int32]]:
        """A sorted vocabulary, in which 0 is the unknown value, and all columns as numbers into it."""
        columns = self.columns(NAMES)
        vocabulary = sorted({"", *(value for values, _ in columns for value in values)})
        number = {value: place for place, value in enumerate(vocabulary)}
        renumbered = [np.array([number[value] for value in values], np.int32)[rows] for values, rows in columns]
        return vocabulary, np.column_stack(renumbered)

    def meeting(self, conditions: Mapping[str, str]) -> NDArray[np.bool_]:
        """Which rows have all these properties."""
        meets = np.ones(self.starts[-1] + len(self._lifted), np.bool_)
        for (values, rows), value in zip(self.columns(conditions), conditions.values(), strict=True):
            meets &= rows == (values.index(value) if value in values else -1)
        return meets
