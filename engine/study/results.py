"""A study of one alternation in one treebank: its tokens, their shares and the regression."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from statsmodels.stats.proportion import proportion_confint

from engine.errors import OrdinoError
from engine.models import Model, fitting_model
from engine.ordering.treebank import Treebank
from engine.progress import Progress, silent
from engine.study.alternation import Alternation, find_tokens, remarks
from engine.study.predictors import PREDICTORS, measure, wording
from engine.study.probability import probabilities
from engine.study.properties import binned
from engine.study.quoting import text_of
from engine.study.regression import Regression, regress
from engine.study.words import Cases, Column, Mask, Words
from engine.version import __version__

LENGTH_DIFFERENCE = "length_difference"
LEMMAS = ("first_lemma", "second_lemma", "head_lemma")
_LENGTHS = (1, 2, 3, 4, 6, 9)
_DIFFERENCES = {-5: "−5 or less", -2: "−4 to −2", -1: "−1", 0: "0", 1: "+1", 4: "+2 to +4"}
_LEMMAS_LISTED = 12


class Share(NamedTuple):
    """Some tokens, by their order."""

    label: str
    precedes: Cases
    follows: Cases

    @property
    def total(self) -> int:
        return len(self.precedes) + len(self.follows)

    @property
    def share(self) -> float:
        """How often the first member precedes."""
        return len(self.precedes) / max(1, self.total)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        low, high = proportion_confint(len(self.precedes), self.total, method="wilson")
        return float(low), float(high)


class Study:
    """All the tokens of an alternation. `name` names the treebank."""

    def __init__(
        self, name: str, treebank: Treebank, alternation: Alternation, predictors: Sequence[str] = PREDICTORS
    ) -> None:
        if unknown := [each for each in predictors if each not in PREDICTORS]:
            raise OrdinoError(f"there is no predictor {unknown[0]}; the predictors are {', '.join(PREDICTORS)}")
        self.name, self.alternation, self.predictors = name, alternation, predictors
        self.words = treebank.view(Words)
        self.tokens = find_tokens(self.words, alternation)
        self.first_precedes: Mask = self.words.place[self.tokens.first] < self.words.place[self.tokens.second]
        self.values = measure(self.words, alternation, self.tokens)

    def __len__(self) -> int:
        return len(self.first_precedes)

    @cached_property
    def regression(self) -> Regression:
        return regress(self.first_precedes, {name: self.values[name] for name in self.predictors})

    @property
    def notes(self) -> list[str]:
        """What a reader should know before trusting the figures."""
        found = remarks(self.words, self.alternation)
        return [*found, self.regression.note] if self.regression.note else found

    @property
    def left_out(self) -> str:
        """Say which predictors have no effect, and why."""
        by_reason = defaultdict(list)
        for predictor, reason in self.regression.left_out.items():
            by_reason[reason].append(predictor)
        return " ".join(f"Left out as {reason}: {', '.join(names)}." for reason, names in by_reason.items())

    @property
    def signature(self) -> str:
        return f"ordino:{__version__}|study:{self.alternation}"

    def _share(self, label: str, chosen: Mask) -> Share:
        cases = self.words.cases(*self.tokens)
        return Share(label, cases[chosen & self.first_precedes], cases[chosen & ~self.first_precedes])

    @cached_property
    def overall(self) -> Share:
        return self._share("all tokens", np.ones(len(self), np.bool_))

    def levels(self, by: str) -> Column:
        """Each token's level of a predictor, of `LENGTH_DIFFERENCE`, or of one of `LEMMAS`."""
        if by in LEMMAS:
            rows = (*self.tokens, self.words.head[self.tokens.first])[LEMMAS.index(by)]
            return self.words.lemma.map(str.lower).take(rows)
        if by == LENGTH_DIFFERENCE:
            difference = np.subtract(self.values["first_length"], self.values["second_length"])
            codes = np.searchsorted(list(_DIFFERENCES), difference) + 1
            return Column(codes, ["", *_DIFFERENCES.values(), "+5 or more"])
        values = self.values[by].astype(np.int64)
        return binned(values, _LENGTHS) if by.endswith("length") else Column(values + 1, ["", "no", "yes"])

    def shares(self, by: str, labels: Iterable[str]) -> list[Share]:
        """The tokens at each of these levels."""
        levels = self.levels(by)
        return [self._share(label, levels.among(label)) for label in labels]

    def fitting_model(self, own: Iterable[Model] = ()) -> Model:
        """The model for the treebank's language. Raises `ModelError` if there is none."""
        return fitting_model([each.tree for each in self.words.sentences[:50]], own)

    def table(self, model: Model | None, progress: Progress = silent) -> dict[str, list[Any]]:
        """The tokens by column. Without a model, they have no probability."""
        words, heads = self.words, self.words.head[self.tokens.first]
        sentences = [words.sentences[number] for number in words.sentence[heads].tolist()]
        table: dict[str, list[Any]] = {
            "treebank": [self.name] * len(self),
            "sent_id": [each.sent_id for each in sentences],
            "first_precedes": self.first_precedes.tolist(),
            **{name: values.tolist() for name, values in self.values.items()},
            "probability": probabilities(words, self.alternation, self.tokens, model, progress)
            if model
            else [None] * len(self),
        }
        for member, rows in (self.tokens._asdict() | {"head": heads}).items():
            table[f"{member}_id"] = list(map(words.id_of, rows.tolist()))
            for name in ("lemma", "upos", "relation"):
                table[f"{member}_{name}"] = getattr(words, name).take(rows).texts()
        return table | {"sentence": list(map(text_of, sentences))}


def level_labels(studies: Sequence[Study], by: str) -> list[str]:
    """The levels that occur in any of the studies, in their own order; of lemmas, each study's commonest."""
    found: dict[str, int] = {}
    for levels in (study.levels(by) for study in studies):
        counts = np.bincount(levels.codes)
        for code in np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), _LEMMAS_LISTED)].tolist():
            found.setdefault(levels.values[code], len(found) if by in LEMMAS else code)
    return sorted(found, key=found.__getitem__)


def level_wording(by: str, alternation: Alternation) -> str:
    """Name what the levels are of."""
    first, second = alternation.names
    if by in LEMMAS:
        return f"lemma of {(first, second, 'the head')[LEMMAS.index(by)]}"
    if by == LENGTH_DIFFERENCE:
        return f"length of {first} minus length of {second}"
    return wording(by, alternation).removesuffix(", per word")
