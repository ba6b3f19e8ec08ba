"""The section `profile`: the commonest runs of letters in a treebank, by which a text's language is recognized.

It is apart from the parser so that the choice among the models loads none of their parsers.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import exp, fsum, log, sqrt
from typing import ClassVar

import numpy as np

from engine.annotation.cues import straighten
from engine.learning import binomial
from engine.learning.corpus import Corpus
from engine.progress import Progress
from engine.sections import stored
from engine.sections.section import Section
from engine.ud.sentence import detokenize

_KEPT = 8000
_UNSEEN = log(1e-6)
_ALPHABETIC, _FAMILIAR = 0.8, 0.88
_SHORT, _DOUBT, _TESTED = 0.8, 0.003, 12
"""The share of its short words that a language is taken to know, and the chance below which a text is not in it."""
_WORD = re.compile(r"[^\s\d!-&(-@]+")


def _runs(word: str) -> Iterator[str]:
    """The word itself, and every run of up to four characters in it, with a space at each end."""
    spaced = f" {word} "
    yield from word
    for length in (2, 3, 4):
        yield from (spaced[start : start + length] for start in range(len(spaced) - length + 1))
    if len(spaced) > 4:
        yield spaced


def runs_of(text: str) -> Counter[str]:
    """Count the runs of a text."""
    counts: Counter[str] = Counter()
    for word, seen in Counter(_WORD.findall(straighten(text).lower())).items():
        for run in _runs(word):
            counts[run] += seen
    return counts


@dataclass(frozen=True)
class Profile:
    """The logarithm of each run's share."""

    VERSION: ClassVar[int] = 1
    shares: Mapping[str, float]

    def fit(self, runs: Mapping[str, int]) -> float:
        """The log likelihood of a text's runs."""
        return fsum(seen * self.shares.get(run, _UNSEEN) for run, seen in runs.items())

    def rejects(self, runs: Counter[str]) -> bool:
        """Whether clearly fewer of a text's runs are known than in the treebank's own language.

        It cannot be told for a script with thousands of signs, where most runs are unknown anyway.
        """
        expected, total = fsum(map(exp, self.shares.values())), runs.total()
        known = sum(seen for run, seen in runs.items() if run in self.shares)
        strange = known < expected * (_FAMILIAR * total - sqrt(total))
        return expected > _ALPHABETIC and (strange or self._lacks_short_words(runs))

    def _lacks_short_words(self, runs: Counter[str]) -> bool:
        """A related language shares many runs, but not its words of up to three letters. This is a binomial test."""
        short = [run for run in runs if len(run) <= 5 and run[0] == run[-1] == " " and run.strip().isalpha()][:_TESTED]
        return binomial.at_most(sum(run in self.shares for run in short), len(short), _SHORT) < _DOUBT

    def section(self) -> Section:
        shares = np.array(list(self.shares.values()), np.float16)
        return Section(self.VERSION, {"runs": list(self.shares)}, {"shares": shares})

    @classmethod
    def from_section(cls, section: Section) -> "Profile":
        runs = stored.list_of(str, section, "runs")
        return cls(dict(zip(runs, stored.weights(section, "shares", (len(runs),)).tolist(), strict=True)))


def train_section(corpus: Corpus, progress: Progress) -> Profile | None:
    counts = runs_of(" ".join(detokenize(each.reference.tokens) for each in corpus.sentences if each.reference))
    total = counts.total()
    return Profile({run: log(seen / total) for run, seen in sorted(counts.most_common(_KEPT))}) if total else None
