"""All the words of a treebank as columns, so that a question about them is a few operations on arrays.

A row is a word. A sentence's rows are in its tree's canonical order, so a phrase is a range of rows.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.ordering.model import Case
from engine.ordering.treebank import Treebank
from engine.ud.sentence import Sentence
from engine.ud.tree import Word

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

NOWHERE = -1
"""The row of a word that does not exist, such as the root's head."""


@dataclass(frozen=True)
class Column:
    """A text for each row, as numbers into `values`. Number 0 is the empty text.

    >>> tags = Column.of(["NOUN", "VERB", "NOUN"])
    >>> tags.among("NOUN").tolist(), tags.take(np.array([1, NOWHERE])).texts()
    ([True, False, True], ['VERB', ''])
    """

    codes: Ints
    values: Sequence[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Column":
        numbers = {text: number for number, text in enumerate(dict.fromkeys(chain([""], texts)))}
        return cls(np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts)), list(numbers))

    def __getitem__(self, row: int) -> str:
        return self.values[self.codes.item(row)]

    def texts(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    def take(self, rows: Ints) -> "Column":
        return Column(np.where(rows == NOWHERE, 0, self.codes[rows]), self.values)

    def map(self, change: Callable[[str], str]) -> "Column":
        changed = Column.of(list(map(change, self.values)))
        return Column(changed.codes[self.codes], changed.values)

    def where(self, test: Callable[[str], object]) -> Mask:
        return np.array([bool(test(value)) for value in self.values])[self.codes]

    def among(self, *values: str) -> Mask:
        return self.where(values.__contains__)


def universal(relation: str) -> str:
    """A relation without its subtype."""
    return relation.partition(":")[0]


def combine(*codes: Ints) -> Ints:
    """Number the distinct combinations of several columns' codes from 0."""
    keys = np.zeros(len(codes[0]), np.int64)
    for each in codes:
        size = int(each.max(initial=0)) + 1
        if int(keys.max(initial=0)) * size >= 1 << 62:
            keys = combine(keys)
        keys = keys * size + each
    return np.asarray(pd.factorize(keys)[0], np.int64)


class Words:
    """The columns of a treebank. Get them with `treebank.view(Words)`, which builds them once."""

    def __init__(self, treebank: Treebank) -> None:
        self.sentences: Sequence[Sentence] = treebank.sentences
        trees = [sentence.tree for sentence in self.sentences]
        self.starts: Ints = np.cumsum([0, *map(len, trees)])
        """Each sentence's first row, and then the number of rows."""
        self.sentence: Ints = np.repeat(np.arange(len(trees)), np.diff(self.starts))
        self.rows: Ints = np.arange(len(self.sentence))
        offset = self.starts[self.sentence]

        words = list(chain.from_iterable(tree.words for tree in trees))
        self.lemma, self.upos, self.xpos, self.feats, self.relation = (
            Column.of(list(map(itemgetter(field), words))) for field in range(Word._fields.index("head"))
        )
        heads = np.array([NOWHERE if word.head is None else word.head for word in words], np.int64)
        self.head: Ints = np.where(heads == NOWHERE, NOWHERE, heads + offset)

        references = [sentence.reference for sentence in self.sentences if sentence.reference]
        self.in_order: Ints = np.fromiter(chain.from_iterable(each.order for each in references), np.int64) + offset
        """The rows as their words stand in the text."""
        self.place: Ints = np.argsort(self.in_order)
        """Each word's place in the text of the whole treebank."""

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def form(self) -> Column:
        """Where a file has no forms, lemmas stand in."""
        written = (
            each.reference.forms or [each.tree.words[word].lemma for word in each.reference.order]
            for each in self.sentences
            if each.reference
        )
        return Column.of(list(chain.from_iterable(written))).take(self.place)

    @cached_property
    def universal(self) -> Column:
        return self.relation.map(universal)

    @cached_property
    def precedes(self) -> Mask:
        """Whether each word stands before its head."""
        return np.asarray((self.place < self.place[self.head]) & (self.head != NOWHERE))

    def _over_phrases(self, reduce: np.ufunc, values: Ints) -> Ints:
        bounds = np.column_stack([self.rows, self.rows + self.size]).ravel()
        return np.asarray(reduce.reduceat(np.append(values, 0), bounds)[::2], np.int64)

    @cached_property
    def size(self) -> Ints:
        """The number of rows in each word's phrase, which is the word with all that depends on it."""
        sizes, ancestors = np.ones(len(self), np.int64), self.head
        while len(ancestors := ancestors[ancestors != NOWHERE]):
            np.add.at(sizes, ancestors, 1)
            ancestors = self.head[ancestors]
        return sizes

    @cached_property
    def length(self) -> Ints:
        """The number of words in each phrase, punctuation aside."""
        return self._over_phrases(np.add, (~self.universal.among("punct")).astype(np.int64))

    @cached_property
    def edges(self) -> tuple[Ints, Ints]:
        """The first and the last place of each phrase."""
        return self._over_phrases(np.minimum, self.place), self._over_phrases(np.maximum, self.place)

    def at(self, places: Ints) -> Ints:
        """For each word, the row at the given place, if that is in its own sentence."""
        rows = self.in_order[places.clip(0, len(self) - 1)]
        return np.where((self.place[rows] == places) & (self.sentence[rows] == self.sentence), rows, NOWHERE)

    def dependent(self, chosen: Mask) -> Ints:
        """For each word, the first of its dependents that is chosen."""
        rows = np.flatnonzero(chosen & (self.head != NOWHERE))
        heads, first = np.unique(self.head[rows], return_index=True)
        found = np.full(len(self), NOWHERE)
        found[heads] = rows[first]
        return found

    def feature(self, name: str) -> Column:
        """Each word's value of one feature."""
        return self.feats.map(lambda feats: _features(feats).get(name, ""))

    @cached_property
    def feature_names(self) -> list[str]:
        """The commonest first."""
        names: Counter[str] = Counter()
        for feats, count in zip(self.feats.values, np.bincount(self.feats.codes).tolist(), strict=False):
            names.update({name: count for name, value in _features(feats).items() if value and name[:1].isupper()})
        return [name for name, _ in names.most_common()]

    def id_of(self, row: int) -> int:
        """A word's ID in its file."""
        sentence = self.sentence.item(row)
        return self.sentences[sentence].ids[row - self.starts.item(sentence)]

    def cases(self, *rows: Ints) -> "Cases":
        """The cases in which the words at the same index of each array take part."""
        return Cases(self, np.column_stack(rows))


def _features(feats: str) -> dict[str, str]:
    return dict(pair.partition("=")[::2] for pair in feats.split("|"))


@dataclass(frozen=True, eq=False)
class Cases:
    """What a count counted. Each line of `rows` holds the words of one case."""

    words: Words
    rows: Ints

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Mask) -> "Cases":
        return Cases(self.words, self.rows[chosen])

    def shortest(self, limit: int) -> list[Case]:
        """The cases in the shortest sentences."""
        return self._ranked(self._lengths(), limit)

    def examples(self, limit: int) -> list[Case]:
        """Cases to quote, each from another sentence: short, but long enough to be more than a heading."""
        ranked = self._ranked(np.abs(self._lengths() - 7), 20 * limit)
        return list({case.sentence: case for case in ranked}.values())[:limit]

    def _lengths(self) -> Ints:
        return np.diff(self.words.starts)[self.words.sentence[self.rows[:, 0]]]

    def _ranked(self, costs: Ints, limit: int) -> list[Case]:
        chosen: Iterable[list[int]] = self.rows[np.argsort(costs, kind="stable")[:limit]].tolist()
        found = []
        for rows in chosen:
            sentence = self.words.sentence.item(rows[0])
            start = self.words.starts.item(sentence)
            found.append(Case(sentence, tuple(row - start for row in rows if row != NOWHERE)))
        return found
