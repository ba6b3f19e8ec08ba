r"""A log-linear choice among a few options: the one learner behind agreement, lifts, forms, casing and spacing.

An option has *aspects* (it ends in -n), its context has *cues* (the next word begins with “a”), and each pair of an
aspect and a cue may have a weight. Both are named by keys, which model files store and which must therefore stay as
they are. A key is a kind, then any values, parted by tabs. Its wording is kept apart, and may change freely.

>>> from engine.learning.fitting import Example, train_chooser
>>> options = [Option(("a",)), Option(("an",))]
>>> chooser = train_chooser([Example(options, ["before\to"], 1), Example(options, ["before\tk"], 0)] * 20)
>>> chooser.best([Choice(options, ["before\to"]), Choice(options, ["before\tk"])])
[1, 0]
>>> in_words(chooser.reason(options[1], options[0], ["before\to"]), {"before": "the next word begins with “{}”"})
'the next word begins with “o”'
"""

import math
from collections.abc import Generator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.sections import stored
from engine.sections.section import Section

ALWAYS = "always"
"""A cue for every context, which gives each aspect a weight of its own."""
MEASURE = ""
"""The aspect under which the weights of measures are kept."""
_TELLING = 0.25
"""The least weight that is worth giving as a reason."""

T = TypeVar("T")


class Option(NamedTuple):
    """One thing that may be chosen."""

    aspects: tuple[str, ...]
    prior: float = 0.0
    """Its log weight before anything is learnt."""
    measures: tuple[tuple[str, float], ...] = ()
    """Named numbers whose weights do not depend on the context."""


class Choice(NamedTuple):
    """Options in a context."""

    options: Sequence[Option]
    cues: Sequence[str]


class Weight(NamedTuple):
    """What one aspect adds to an option's log weight, given one cue."""

    aspect: str
    cue: str
    value: float
    chosen: int = 0
    """In how many of the examples `offered` the option taken had the aspect."""
    offered: int = 0
    """How many examples had the cue, and options both with and without the aspect. 0 unless counts were kept."""


Chain = Generator[Choice, list[float], T]
"""Choices that depend on each other. It yields one at a time, is sent the scores, and returns its result."""


def in_words(key: str, wordings: Mapping[str, str]) -> str:
    """Word a key by the template of its kind."""
    kind, *values = key.split("\t")
    return wordings[kind].format(*values) if key else ""


def probabilities(scores: Sequence[float]) -> list[float]:
    """Turn log weights into shares of 1."""
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


class Chooser:
    """The weights. A pair is numbered by its aspect in the high half of 64 bits, and its cue in the low."""

    def __init__(
        self,
        aspects: Sequence[str] = (),
        cues: Sequence[str] = (),
        pairs: Sequence[int] | NDArray[np.int64] = (),
        weights: Sequence[float] | NDArray[np.floating[Any]] = (),
        counts: NDArray[np.uint32] | None = None,
    ) -> None:
        order = np.argsort(np.asarray(pairs, np.int64), kind="stable")
        self._aspects = {aspect: number for number, aspect in enumerate(aspects)}
        self._cues = {cue: number for number, cue in enumerate(cues)}
        stored.require((len(self._aspects), len(self._cues)) == (len(aspects), len(cues)), "a key is listed twice")
        # A last pair that nothing matches gives every search a place to end.
        self._pairs = np.append(np.asarray(pairs, np.int64)[order], np.iinfo(np.int64).max)
        self._weights = np.append(np.asarray(weights, np.float64)[order], 0.0)
        self._counts = None if counts is None else counts[:, order]
        self._by_cue: dict[str, dict[str, float]] = {}

    @cached_property
    def _measures(self) -> dict[str, float]:
        return {each.cue: each.value for each in self.weights(MEASURE)}

    def scores(self, choices: Sequence[Choice]) -> list[list[float]]:
        """Give each option of each choice its log weight. Many choices at once are much faster than one by one."""
        aspect_number, cue_number, measured = self._aspects.get, self._cues.get, self._measures.get
        cues: list[int] = []
        priors: list[float] = []
        # For each aspect of each option: the option, the aspect, and where the choice's cues begin and end.
        rows: list[int] = []
        for options, named in choices:
            start = len(cues)
            cues += [number for number in map(cue_number, named) if number is not None]
            for aspects, prior, measures in options:
                for name, value in measures:
                    prior += measured(name, 0.0) * value
                for aspect in map(aspect_number, aspects):
                    if aspect is not None:
                        rows += (len(priors), aspect, start, len(cues))
                priors.append(prior)
        option, high, starts, ends = np.array(rows, np.int64).reshape(-1, 4).T
        sizes = ends - starts
        within = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        wanted = np.repeat(high << 32, sizes) + np.array(cues, np.int64)[within]
        found = self._pairs.searchsorted(wanted)
        weights = self._weights.take(found) * (self._pairs.take(found) == wanted)
        totals = iter((np.bincount(np.repeat(option, sizes), weights, len(priors)) + np.array(priors)).tolist())
        return [[next(totals) for _ in choice.options] for choice in choices]

    def table(self, aspects: Sequence[str]) -> dict[str, tuple[float, ...]]:
        """For each cue, its weights for a few aspects. Where the options are always the same, this beats `scores`."""
        columns = [map(self.weights_by_cue(aspect).get, self._cues, repeat(0.0)) for aspect in aspects]
        return dict(zip(self._cues, zip(*columns, strict=True), strict=True))

    def best(self, choices: Sequence[Choice]) -> list[int]:
        """Choose an option in each; the first of those that tie."""
        return [scores.index(max(scores)) for scores in self.scores(choices)]

    def follow(self, chains: Sequence[Chain[T]]) -> list[T]:
        """Run several chains in step, so that their choices are scored together."""
        results: dict[int, T] = {}
        answers: dict[int, Any] = dict.fromkeys(range(len(chains)))
        while answers:
            asked = {}
            for number, scores in answers.items():
                try:
                    asked[number] = chains[number].send(scores)
                except StopIteration as end:
                    results[number] = end.value
            answers = dict(zip(asked, self.scores(list(asked.values())), strict=True)) if asked else {}
        return [results[number] for number in range(len(chains))]

    @cached_property
    def _cue_names(self) -> list[str]:
        return list(self._cues)

    @property
    def aspects(self) -> list[str]:
        """The aspects that have a weight."""
        return [aspect for aspect in self._aspects if aspect != MEASURE]

    def weights(self, aspect: str, cues: Sequence[str] | None = None) -> list[Weight]:
        """The weights of an aspect: all of them, or those for some cues."""
        if aspect not in self._aspects:
            return []
        first = self._aspects[aspect] << 32
        if cues is None:
            places = np.arange(*self._pairs.searchsorted([first, first + (1 << 32)]))
        else:
            wanted = np.array([first + self._cues[cue] for cue in cues if cue in self._cues], np.int64)
            places = self._pairs.searchsorted(wanted)
            places = places[self._pairs[places] == wanted]
        counts = [()] * len(places) if self._counts is None else self._counts[:, places].T.tolist()
        found = zip((self._pairs[places] - first).tolist(), self._weights[places].tolist(), counts, strict=True)
        return [Weight(aspect, self._cue_names[cue], value, *counted) for cue, value, counted in found]

    def margins(self, winner: Option, loser: Option, cues: Sequence[str]) -> dict[str, float]:
        """How much each cue favours the winner."""
        margins = dict.fromkeys(cues, 0.0)
        for sign, own, other in ((1, winner, loser), (-1, loser, winner)):
            for aspect in own.aspects:
                if aspect in self._aspects and aspect not in other.aspects:
                    weights = self.weights_by_cue(aspect)
                    for cue in filter(weights.__contains__, list(margins)):
                        margins[cue] += sign * weights[cue]
        return margins

    def weights_by_cue(self, aspect: str) -> dict[str, float]:
        """All the weights of one aspect. The result is shared: read only."""
        if aspect in self._by_cue:
            return self._by_cue[aspect]
        first = self._aspects.get(aspect, -1) << 32
        span = slice(*self._pairs.searchsorted([first, first + (1 << 32)]))
        cues = map(self._cue_names.__getitem__, (self._pairs[span] - first).tolist())
        return self._by_cue.setdefault(aspect, dict(zip(cues, self._weights[span].tolist(), strict=True)))

    def weights_by_aspect(self, cue: str) -> dict[str, float]:
        """All the weights for one cue."""
        places = np.flatnonzero(self._pairs & 0xFFFFFFFF == self._cues.get(cue, -1))
        aspects = map(list(self._aspects).__getitem__, (self._pairs[places] >> 32).tolist())
        return dict(zip(aspects, self._weights[places].tolist(), strict=True))

    def reason(self, winner: Option, loser: Option, cues: Sequence[str]) -> str:
        """The cue that favours the winner most, if any does so clearly."""
        margins = self.margins(winner, loser, [cue for cue in cues if cue != ALWAYS])
        strongest = max(margins, key=margins.__getitem__, default="")
        return strongest if margins.get(strongest, 0.0) >= _TELLING else ""

    def section(self, version: int, **more: Any) -> Section:
        """Store the weights, and any further JSON values of the part that owns them."""
        pairs = self._pairs[:-1]
        arrays: dict[str, NDArray[Any]] = {
            "sizes": np.bincount(pairs >> 32, minlength=len(self._aspects)).astype(np.uint32),
            "cues": (pairs & 0xFFFFFFFF).astype(np.uint32),
            "weights": self._weights[:-1].astype(np.float16),
        }
        if self._counts is not None:
            arrays["counts"] = self._counts
        return Section(version, {"aspects": list(self._aspects), "cues": list(self._cues), **more}, arrays)

    @classmethod
    def from_section(cls, section: Section) -> "Chooser":
        """Read what `section` stored."""
        aspects, cues = stored.list_of(str, section, "aspects"), stored.list_of(str, section, "cues")
        sizes = stored.indices(section, "sizes", (len(aspects),), len(cues) + 1)
        low = stored.indices(section, "cues", (int(sizes.sum()),), len(cues))
        pairs = np.repeat(np.arange(len(aspects), dtype=np.int64) << 32, sizes) + low
        counted = "counts" in section.arrays
        counts = stored.indices(section, "counts", (2, len(pairs)), 2**32).astype(np.uint32) if counted else None
        return cls(aspects, cues, pairs, stored.weights(section, "weights", (len(pairs),)), counts)
