"""The sets of features that a treebank gives to each word class and lemma, with their counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.agreement.features import NEVER_SUPPLIED, NONE, parse, rank, unparse
from engine.lexicon.spelling import fold
from engine.lexicon.tags import Tags
from engine.sections import stored
from engine.sections.section import Section

Known = frozenset[tuple[str, str]]
"""A word's features so far. Those that it has been found to lack have the value `NONE`."""

_CONTRADICTION = 3
_FAMILIAR = 5
"""A lemma with this many tokens speaks for itself."""


class Counts(NamedTuple):
    """How often a feature has each value, `NONE` among them."""

    values: Mapping[str, int]
    total: int

    @classmethod
    def of(cls, feature: str, cells: Iterable[tuple[Tags, int]]) -> "Counts":
        values: dict[str, int] = {}
        for cell, count in cells:
            value = parse(cell.feats).get(feature, NONE)
            values[value] = values.get(value, 0) + count
        return cls(values, sum(values.values()))

    @property
    def present(self) -> int:
        """The tokens that have the feature."""
        return self.total - self.values.get(NONE, 0)


@lru_cache(maxsize=8192)
def plain(feats: str) -> str:
    """Drop the features that are never supplied."""
    return unparse({name: value for name, value in parse(feats).items() if name not in NEVER_SUPPLIED})


class Inventory:
    """Counts of cells, that is of whole sets of tags, by folded lemma."""

    def __init__(self, rows: Iterable[tuple[str, Tags, int]]) -> None:
        self.lemmas: dict[tuple[str, str], dict[Tags, int]] = {}
        totals: dict[Tags, int] = defaultdict(int)
        for lemma, cell, count in rows:
            self.lemmas.setdefault((lemma, cell.upos), {})[cell] = count
            totals[cell] += count
        classes: dict[str, Counter[Tags]] = defaultdict(Counter)
        for cell, count in totals.items():
            classes[cell.upos][cell] = count
        self.classes = dict(classes)
        self.features = {
            upos: sorted({name for cell in cells for name in parse(cell.feats)}, key=partial(rank, upos))
            for upos, cells in classes.items()
        }
        self.fitting = lru_cache(maxsize=8192)(self._fitting)
        self.in_class = lru_cache(maxsize=32768)(self._in_class)
        self.completeness = lru_cache(maxsize=32768)(self._completeness)
        self._fuller = lru_cache(maxsize=8192)(self._find_fuller)

    def _fitting(self, upos: str, xpos: str, known: Known) -> frozenset[Tags]:
        """The cells that have what is known or, if none has, those that come closest."""

        def misfit(cell: Tags) -> int:
            values = parse(cell.feats)
            wrong = (name for name, value in known if values.get(name, NONE) != value)
            return sum(_CONTRADICTION if name in values else 1 for name in wrong) + (xpos not in ("", cell.xpos))

        misfits = {cell: misfit(cell) for cell in self.classes.get(upos, ())}
        least = min(misfits.values(), default=0)
        return frozenset(cell for cell, each in misfits.items() if each == least)

    def _in_class(self, upos: str, xpos: str, known: Known, feature: str) -> Counts:
        """A feature's values among the fitting cells."""
        cells, fitting = self.classes.get(upos, Counter()), self.fitting(upos, xpos, known)
        return Counts.of(feature, (item for item in cells.items() if item[0] in fitting))

    def _find_fuller(self, tags: Tags) -> tuple[frozenset[Tags], frozenset[Tags]]:
        """The cells with just these features, and those with more."""
        said = parse(plain(tags.feats)).items()
        cells = [cell for cell in self.classes.get(tags.upos, ()) if said <= parse(cell.feats).items()]
        cells = [cell for cell in cells if cell.xpos == tags.xpos] or cells
        same = frozenset(cell for cell in cells if len(parse(cell.feats)) == len(said))
        return same, frozenset(cells) - same

    def _completeness(self, word: tuple[str, str, str, str]) -> float:
        """How often the treebank says no more than this about a lemma with its tags, from 0 to 1."""
        lemma, tags = fold(word[0]), Tags(*word[1:])
        same, fuller = self._fuller(tags)
        if not fuller:
            return float(bool(same))
        own = self.lemmas.get((lemma, tags.upos), {})
        stops, goes_on = (sum(count for cell, count in own.items() if cell in cells) for cells in (same, fuller))
        if stops + goes_on < _FAMILIAR and stops <= goes_on:
            stops, goes_on = (sum(self.classes[tags.upos][cell] for cell in cells) for cells in (same, fuller))
        return stops / (stops + goes_on)

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """Its share of a section's data and arrays."""
        number = {cell: index for index, cell in enumerate(cell for cells in self.classes.values() for cell in cells)}
        rows = [(lemma, *item) for (lemma, _), cells in self.lemmas.items() for item in cells.items()]
        data = {name: [getattr(cell, name) for cell in number] for name in Tags._fields}
        arrays = {
            "cells": np.array([number[cell] for _, cell, _ in rows], np.uint32),
            "tokens": np.array([count for _, _, count in rows], np.uint32),
        }
        return {**data, "lemmas": [lemma for lemma, _, _ in rows]}, arrays

    @classmethod
    def from_section(cls, section: Section) -> "Inventory":
        cells = [Tags(*row) for row in stored.table(section, *Tags._fields)]
        lemmas = stored.list_of(str, section, "lemmas")
        numbers = stored.indices(section, "cells", (len(lemmas),), len(cells)).tolist()
        counts = stored.indices(section, "tokens", (len(lemmas),), 2**32).tolist()
        stored.require(all(counts), "a cell with no count")
        return cls(zip(lemmas, map(cells.__getitem__, numbers), counts, strict=True))
