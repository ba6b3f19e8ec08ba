"""Which differences between two sets of tags tend to leave a word's form as it is.

In Arabic as written, case seldom shows and number nearly always does. So the plural of another case says more about a
missing plural than the singular of the same case does.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from math import prod

import numpy as np

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.tags import Tags, differences, values
from engine.sections import stored
from engine.sections.section import Section

_UNKNOWN = 0.15
"""The chance that a form stays the same across a difference that the lexicon has no evidence on."""
_JOINT = 0.15
"""How much two cells count as evidence if they differ in two attributes, and not in one."""
_TELLING = 30
"""A contrast tells two cells apart if a smaller percentage of lemmas has one form for both."""
_MAX_CELLS = 60
_LEAST = 1e-9


def _contrasts(first: Tags, second: Tags) -> list[tuple[str, str]]:
    """Name each difference by its attribute, and by the attribute with both values."""
    upos = first.upos if first.upos == second.upos else ""
    return [
        (f"{upos} {name}", " ".join([upos, name, *sorted(values(tags).get(name, "") for tags in (first, second))]))
        for name in differences(first, second)
    ]


class Syncretism:
    """For each contrast, the percentage of lemmas that have one form on both sides of it."""

    VERSION = 1

    def __init__(self, percentages: Mapping[str, int]) -> None:
        self.percentages = percentages
        self.chance = lru_cache(maxsize=65536)(self._chance)

    @classmethod
    def learn(cls, lexicon: Lexicon) -> "Syncretism":
        """Compare the cells of each paradigm."""
        pairs: Counter[tuple[Tags, Tags, bool]] = Counter(
            (first, second, not paradigm[first].keys().isdisjoint(paradigm[second]))
            for paradigm in lexicon.paradigms.values()
            for first, second in combinations(list(paradigm)[:_MAX_CELLS], 2)
            if len(differences(first, second)) <= 2
        )
        met: dict[str, float] = {}
        alike: dict[str, float] = {}
        attributes = {}
        for (first, second, same), lemmas in pairs.items():
            contrasts = _contrasts(first, second)
            weight = lemmas * _JOINT ** (len(contrasts) - 1)
            for attribute, contrast in contrasts:
                attributes[contrast] = attribute
                for key in (attribute, contrast):
                    met[key] = met.get(key, 0) + weight
                    alike[key] = alike.get(key, 0) + weight * same
        chances = {key: (alike[key] + _UNKNOWN) / (met[key] + 1) for key in attributes.values()}
        for contrast, attribute in attributes.items():
            if met[contrast] >= 1:
                chances[contrast] = (alike[contrast] + chances[attribute]) / (met[contrast] + 1)
        return cls({key: max(1, round(100 * chance)) for key, chance in sorted(chances.items())})

    def section(self) -> Section:
        """Store the table."""
        percentages = np.array(list(self.percentages.values()), np.uint8)
        return Section(self.VERSION, {"contrasts": list(self.percentages)}, {"percentages": percentages})

    @classmethod
    def from_section(cls, section: Section) -> "Syncretism":
        """Read what `section` stored."""
        contrasts = stored.list_of(str, section, "contrasts")
        percentages = stored.indices(section, "percentages", (len(contrasts),), 101).tolist()
        stored.require(all(percentages), "a percentage of 0")
        return cls(dict(zip(contrasts, percentages, strict=True)))

    def tells_apart(self, first: Tags, second: Tags) -> bool:
        """Whether two cells differ in a feature that is seen to change most forms, as Welsh `Mutation` does."""
        contrasts = zip(differences(first, second), _contrasts(first, second), strict=True)
        return any(
            self.percentages.get(contrast, 100) < _TELLING
            for name, (_, contrast) in contrasts
            if name not in ("XPOS", "Gender")
        )

    def _chance(self, first: Tags, second: Tags) -> float:
        """Estimate the chance that a lemma has one form for both sets of tags."""
        known = self.percentages
        chance = prod(
            known.get(contrast, known.get(attribute, 100 * _UNKNOWN)) / 100
            for attribute, contrast in _contrasts(first, second)
        )
        return max(chance, _LEAST)
