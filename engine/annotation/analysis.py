"""Tags, lemmas, heads and relations for given words: a biLSTM with a biaffine scorer (Dozat and Manning 2017)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.annotation.cues import END, LETTERS, START, Symbols, spelling, word_cues
from engine.annotation.layers import Layers, Matrix, Numbers, leaky, log_softmax
from engine.annotation.lemmas import Lemmatizer
from engine.annotation.sentence import AnnotatedWord
from engine.annotation.spanning import best_heads
from engine.lexicon.tags import Tags, values

WIDTH = 4
"""How many letters of a word the convolution sees at once."""
REACH = 8
"""Arcs longer than this share one score for their length."""
_IMPOSSIBLE = -1e4


@dataclass(frozen=True)
class Inventory:
    """All that the network can read and can say."""

    cues: Symbols
    letters: Symbols
    cells: Mapping[str, str]
    """For each form in the tables of forms, a name for the set of cells that it fills."""
    tags: Sequence[Tags]
    relations: Sequence[str]
    """The first is `root`."""
    lemmatizer: Lemmatizer

    @cached_property
    def attributes(self) -> Matrix:
        """Which values each set of tags has. The network scores values, so that rare sets learn from common ones."""
        pairs = [values(tags).items() for tags in self.tags]
        numbers = {pair: number for number, pair in enumerate(sorted({pair for each in pairs for pair in each}))}
        matrix = np.zeros((len(numbers) + 1, len(self.tags)), np.float32)
        for column, each in enumerate(pairs):
            matrix[[len(numbers), *(numbers[pair] for pair in each)], column] = 1
        return matrix

    def numbers(self, forms: Sequence[str]) -> tuple[Numbers, Numbers]:
        """A row of cues and a row of letters for each form."""
        letters = self.letters.numbers([spelling(forms)]).reshape(-1, LETTERS)
        return self.cues.numbers(word_cues(forms, self.cells)), letters


@dataclass(frozen=True)
class Analysis:
    """The log probabilities for one sentence. Each array has a row for each word."""

    forms: Sequence[str]
    inventory: Inventory
    layers: Layers
    tags: Matrix
    rules: Matrix
    arcs: Matrix
    """A column for each head, by its ID."""
    as_dependent: Matrix
    as_head: Matrix
    """It has one more row, the first, for what stands above the root."""

    def relations(self, heads: Sequence[int]) -> Matrix:
        """A column for each relation, given the ID of each word's head."""
        above = self.as_head[list(heads)]
        scores = self.layers.linear("relations", np.hstack([self.as_dependent, above, self.as_dependent * above]))
        is_root = np.arange(scores.shape[1]) == 0
        return log_softmax(np.where((np.array(heads) == 0)[:, None] == is_root, scores, _IMPOSSIBLE))

    def _without_doubles(self, heads: Sequence[int], relations: Matrix) -> Matrix:
        """A head has one object at most. Of two, the one with the better second choice takes that."""
        if "obj" in self.inventory.relations:
            column = self.inventory.relations.index("obj")
            objects = np.flatnonzero(relations.argmax(axis=1) == column).tolist()
            taken = set()
            for word in sorted(objects, key=lambda word: -relations[word, column]):
                if heads[word] in taken:
                    relations[word, column] = _IMPOSSIBLE
                taken.add(heads[word])
        return relations

    def words(self) -> tuple[AnnotatedWord, ...]:
        """The words of the best tree."""
        heads = best_heads(self.arcs)
        relations = self._without_doubles(heads, self.relations(heads))
        chances = np.exp(self.arcs[np.arange(len(heads)), heads] + relations.max(axis=1)).tolist()
        tags = [self.inventory.tags[number] for number in self.tags.argmax(axis=1)]
        names = [self.inventory.relations[number] for number in relations.argmax(axis=1)]
        lemmas = map(
            self.inventory.lemmatizer.lemma, self.forms, [own.upos for own in tags], self.rules, self._stand_out()
        )
        return tuple(
            AnnotatedWord(form, lemma, own.upos, own.xpos, own.feats, head, name, round(chance, 3))
            for form, lemma, own, head, name, chance in zip(
                self.forms, lemmas, tags, heads, names, chances, strict=True
            )
        )

    def _stand_out(self) -> list[bool]:
        """Which words have a capital, though they follow a word without one."""
        return [False, *(before.islower() and form.istitle() for before, form in pairwise(self.forms))]


def analyses(sentences: Sequence[Sequence[str]], inventory: Inventory, layers: Layers) -> Iterator[Analysis]:
    """Run the network on the forms of several sentences at once."""
    distinct: dict[str, int] = {}
    running = [distinct.setdefault(form, len(distinct)) for forms in sentences for form in (START, *forms, END)]
    cues, letters = inventory.numbers(list(distinct))
    windows = sliding_window_view(layers.embed("letters", letters), WIDTH, axis=1)
    filtered = layers.linear("filters", windows.reshape(len(letters) * windows.shape[1], -1))
    spelt = np.tanh(filtered.reshape(len(letters), windows.shape[1], -1).max(axis=1))
    words = np.hstack([layers.embed("cues", cues).sum(axis=1), spelt])[running]
    encoded = layers.encode(words, [len(forms) + 2 for forms in sentences])

    tagging = leaky(layers.linear("tagging", np.hstack([encoded, words])))
    tags = log_softmax(layers.linear("attributes", tagging) @ inventory.attributes)
    rules = log_softmax(layers.linear("rules", tagging))
    seeking, offering, as_dependent, as_head = np.split(leaky(layers.linear("roles", encoded)), 4, axis=1)
    queries, by_distance = layers.linear("biaffine", seeking), layers.linear("distances", seeking)
    start = 0
    for forms in sentences:
        end = start + len(forms) + 1
        own, heads, ids = slice(start + 1, end), slice(start, end), np.arange(len(forms) + 1)
        distances = ids - ids[1:, None]
        arcs = queries[own] @ offering[heads].T
        arcs += np.take_along_axis(by_distance[own], distances.clip(-REACH, REACH) + REACH, axis=1)
        arcs = log_softmax(np.where(distances == 0, _IMPOSSIBLE, arcs))
        yield Analysis(forms, inventory, layers, tags[own], rules[own], arcs, as_dependent[own], as_head[heads])
        start = end + 1
