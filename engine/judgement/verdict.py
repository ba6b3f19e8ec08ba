"""Which sentence of a pair is better, by what odds, and why.

log odds = log P(a | tree) − log P(b | tree)
P(sentence | tree) = P(features that the grammar supplies) × P(order) × P(forms)
"""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import fsum
from typing import Any, cast

from engine import files
from engine.errors import InputError
from engine.explanation import wording
from engine.explanation.orders import compare
from engine.explanation.terms import Citation, OddsTerm, chief_term
from engine.explanation.verdict import term_json
from engine.judgement.forms import form_terms
from engine.judgement.pair import Pair, pair_of
from engine.judgement.table import PairRow, read_pairs
from engine.models import Model
from engine.models.text import model_named, parsed_sentence
from engine.realization import realize, signature
from engine.settings import Settings
from engine.ud.tree import inverse

_SAMPLE = 30
"""How many pairs show a list's language."""


@dataclass(frozen=True)
class Judgement:
    """The verdict on one pair, or the `reason` why there is none."""

    row: PairRow
    log_odds: float | None = None
    """Positive where `a` is better."""
    terms: tuple[OddsTerm, ...] = field(default=(), repr=False)
    """They sum to `log_odds`, the largest first. Each choice is worded as the better sentence makes it."""
    because: str = ""
    reason: str | None = None
    pair: Pair | None = field(default=None, repr=False)
    signature: str | None = None
    """The release, model and settings behind a verdict."""

    @property
    def a(self) -> str:
        return self.row.a

    @property
    def b(self) -> str:
        return self.row.b

    @property
    def better(self) -> str:
        """`a` or `b`; empty for a tie, or without a verdict."""
        return "" if not self.log_odds else "a" if self.log_odds > 0 else "b"

    @property
    def terms_for_better(self) -> tuple[OddsTerm, ...]:
        """The terms, positive where they speak for the better sentence."""
        return _negated(self.terms) if self.better == "b" else self.terms

    @property
    def factor(self) -> str:
        """That of the chief reason for the better sentence."""
        return str(chief_term(self.terms_for_better).factor) if self.better else ""

    @property
    def remarks(self) -> tuple[str, ...]:
        return self.pair.remarks if self.pair else ()

    @property
    def outcome(self) -> str:
        if self.log_odds is None:
            return f"There is no verdict: {self.reason}."
        if not self.better:
            return "It is a tie: the model sees no difference between the two."
        return f"Sentence {self.better} is better by {wording.odds(abs(self.log_odds))}."

    @property
    def summary(self) -> str:
        """The outcome, its cause, and anything that was assumed."""
        return " ".join(filter(None, (self.outcome, self.because, *self.remarks)))

    def __str__(self) -> str:
        return f"a: {self.a}\nb: {self.b}\n{self.summary}"

    def to_json(self) -> dict[str, Any]:
        """One line of `ordino judge --format json`. Words are named by their IDs in the sentence that was parsed."""
        ids = range(1, len(self.pair.places) + 1) if self.pair else ()
        return {
            "a": self.a,
            "b": self.b,
            "line": self.row.line,
            "log_odds": self.log_odds,
            "reason": self.reason,
            "factor": self.factor or None,
            "summary": self.summary,
            "parsed": self.pair and ("a" if self.pair.parsed_is_a else "b"),
            "terms": [term_json(term, ids) for term in self.terms],
            "columns": dict(self.row.columns),
            "signature": self.signature,
        }


def judge(
    pairs: files.Source | Iterable[tuple[str, str]], model: Model | files.FilePath | None = None
) -> list[Judgement]:
    """Judge the pairs of a table, or pairs of strings. Without a `model`, their language chooses it."""
    if isinstance(pairs, str | os.PathLike | io.IOBase):
        source = cast(files.Source, pairs)
        with files.naming(source):
            rows = read_pairs(source)
    else:
        rows = list(_rows(pairs))
    model = model_named(model, sample_of(rows))
    return [judge_row(row, model) for row in rows]


def _rows(pairs: Iterable[object]) -> Iterator[PairRow]:
    for each in pairs:
        match each:
            case [str(a), str(b)]:
                yield PairRow(a, b)
            case _:
                raise InputError('pass the path of a table, or pairs of strings, as in judge([("Go on", "On go")])')


def sample_of(rows: Sequence[PairRow]) -> str:
    """Enough of a list's text to tell its language by."""
    return " ".join(row.a + " " + row.b for row in rows[:_SAMPLE])


def judge_row(row: PairRow, model: Model) -> Judgement:
    """Parse a pair and judge it. A fault of the row is its `reason`, and raises nothing."""
    if row.fault:
        return Judgement(row, reason=row.fault)
    try:
        return judge_pair(row, pair_of(row.a, row.b, model), model)
    except InputError as error:
        return Judgement(row, reason=error.message)


def judge_pair(row: PairRow, pair: Pair, model: Model) -> Judgement:
    """Judge a pair whose tree is given."""
    terms, told = tuple(form_terms(pair, model)), ""
    if (other := pair.other_order) != tuple(sorted(other)):
        result = realize(parsed_sentence(pair.parsed, model), model)
        places = [word_id - 1 for word_id in result.sentence.ids]
        own = inverse(places)
        orders = own, tuple(own[at] for at in other)
        found = compare(result, *orders)
        if found.log_odds is None:
            return Judgement(row, reason=found.reason, pair=pair)
        turned = found.log_odds + fsum(term.value for term in terms) < 0
        found = compare(result, *reversed(orders)) if turned else found
        of_order = tuple(replace(term, words=tuple(places[word] for word in term.words)) for term in found.terms)
        terms, told = terms + (_negated(of_order) if turned else of_order), found.because
    terms = tuple(sorted(terms if pair.parsed_is_a else _negated(terms), key=lambda term: -abs(term.value)))
    verdict = Judgement(
        row, fsum(term.value for term in terms) + 0.0, terms, pair=pair, signature=signature(model, Settings())
    )
    if not verdict.better:
        return verdict
    chief = chief_term(verdict.terms_for_better)
    return replace(verdict, because=chief.sentence if not chief.choice else told or f"{chief.label}.")


def _negated(terms: Iterable[OddsTerm]) -> tuple[OddsTerm, ...]:
    """The same terms, for the other sentence."""

    def turned(citations: tuple[Citation, ...]) -> tuple[Citation, ...]:
        return tuple(each._replace(value=-each.value, in_best=not each.in_best) for each in citations)

    return tuple(
        replace(term, value=-term.value, citations=turned(term.citations), examples=turned(term.examples))
        for term in terms
    )
