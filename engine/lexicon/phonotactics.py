"""Which runs of letters the language writes, so that a guess with an unheard-of run can be marked down."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce

import numpy as np

from engine.lexicon.lexicon import Lexicon

LENGTHS = (2, 3)
_BITS = 21


class Phonotactics:
    """Looks for runs of letters among the lexicon's forms. A blank marks the edge of a word."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._count = lru_cache(maxsize=65536)(self._count_run)

    def _forms(self, lemmas: Iterable[str]) -> str:
        paradigms = map(self.lexicon.paradigm, lemmas)
        return f" {'  '.join([form for each in paradigms for form in set().union(*each.values())])} "

    @cached_property
    def _all_forms(self) -> str:
        return self._forms(self.lexicon.paradigms)

    @cached_property
    def _runs(self) -> dict[int, int]:
        """The count of each run, whose letters are the digits of one number."""
        letters = np.frombuffer(self._all_forms.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
        pairs = letters[:-1] << _BITS | letters[1:]
        runs, counts = np.unique(np.concatenate([pairs, pairs[:-1] << _BITS | letters[2:]]), return_counts=True)
        return dict(zip(runs.tolist(), counts.tolist(), strict=True))

    def _count_run(self, run: str) -> int:
        if run[0] == run[-1]:  # it can overlap with itself, and then counts once
            return self._all_forms.count(run)
        return self._runs.get(reduce(lambda number, letter: number << _BITS | ord(letter), run, 0), 0)

    def oddness(self, lemma: str, bare: str, form: str) -> list[tuple[str, float]]:
        """For each length, measure the rarest run that a form adds to its bare lemma: 1 if no other lemma has it."""
        own, form, bare = self._forms([lemma]), f" {form} ", f" {bare} "
        measures = []
        for length in LENGTHS:
            runs = (form[at : at + length] for at in range(len(form) - length + 1))
            if counts := [self._count(run) - own.count(run) for run in runs if run not in bare]:
                measures.append((f"odd run of {length}", 1 / (1 + min(counts))))
        return measures
