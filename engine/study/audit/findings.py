"""A suspect word put into words: what is wrong, the count that speaks most clearly against it, and a correction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from engine.ordering.model import Case
from engine.study.audit import contexts
from engine.study.audit.labels import Template
from engine.study.audit.suspects import Suspect
from engine.study.properties import Properties, condition, crossings, distances
from engine.study.words import NOWHERE, Cases, Column, Ints
from engine.ud.sentence import Sentence

_AGREEING = 0.85
"""Comparable words agree if this share of them have their controller's value."""
_PREDICATES = {
    "relation": "are {}",
    "side": "stand {} their head",
    "distance": "stand at distance {} from their head",
    "crossing": "cross {} arc",
    "head.upos": "have a head tagged {}",
    "head.relation": "have a head that is {}",
    "head.lemma": "have the head “{}”",
}


class Comparison(NamedTuple):
    """The words of other sentences that share a context with a suspect one."""

    label: str
    context: dict[str, str]
    total: int
    own: str
    alike: Cases
    """Those that are annotated as the suspect word is."""
    better: str
    unlike: Cases
    """Those that are annotated as suggested."""

    @property
    def share(self) -> float:
        return len(self.unlike) / (self.total + 1)

    @property
    def clarity(self) -> float:
        """High where most words go one way and few the other. A context that only says what is absent tells less."""
        absent = sum(not value for value in self.context.values())
        odds = min(len(self.unlike) + 0.5, 30 * (len(self.alike) + 0.5)) / (len(self.alike) + 0.5)
        return log(odds) + 3 * self.share - absent + log(self.total + 1) / 50

    def _predicate(self, value: str) -> str:
        return (
            _PREDICATES[self.label].format(value)
            if self.label in _PREDICATES
            else f"have {condition(self.label, value)}"
        )

    def __str__(self) -> str:
        context = ", ".join(condition(*each) for each in self.context.items())
        return (
            f"Comparable words ({context}) {self._predicate(self.better)} in {len(self.unlike):,} of {self.total:,} "
            f"cases, and {self._predicate(self.own)}, as here, in {f'{len(self.alike):,}' if self.alike else 'none'}."
        )


@dataclass(frozen=True)
class Finding:
    """A likely error."""

    sentence: Sentence
    case: Case
    """The word, and its head or the word that it should agree with."""
    word: int
    """Its ID."""
    form: str
    kind: str
    """`head`, `relation`, `order`, `agreement` or `feature`."""
    log_odds: float
    problem: str
    comparison: Comparison
    suggestion: str
    correction: dict[str, str]
    """The new content of a CoNLL-U column."""

    @property
    def line(self) -> int | None:
        """The word's line in its file."""
        return next((row.line for row in self.sentence.rows if row.id == str(self.word)), None)

    @property
    def reason(self) -> str:
        return f"{self.problem} {self.comparison}"


def _compare(
    properties: Properties, row: int, label: str, column: Column, better: int, templates: Iterable[Template]
) -> Iterator[Comparison]:
    words = properties.words
    others = words.sentence != words.sentence[row]
    if label in _PREDICATES:
        others &= words.head != NOWHERE
    for template in templates:
        alike = others.copy()
        for name in template:
            alike &= properties[name].codes == properties[name].codes[row]
        rows = np.flatnonzero(alike)
        cases, codes = words.cases(rows, _partners(properties, label, template)[rows]), column.codes[rows]
        context = {name: properties[name][row] for name in template}
        same = cases[codes == column.codes[row]]
        yield Comparison(label, context, len(rows), column[row], same, column.values[better], cases[codes == better])


def _partners(properties: Properties, label: str, template: Iterable[str]) -> Ints:
    """The word to show with each: its head, or for a feature the word that it agrees with."""
    if label in _PREDICATES:
        return properties.words.head
    controller = next((name for name in template if name.endswith(f".{label}")), None)
    return (
        properties.link(controller.removesuffix(f".{label}")) if controller else np.full(len(properties.words), NOWHERE)
    )


def _clearest(comparisons: Iterable[Comparison]) -> Comparison:
    return max(comparisons, key=lambda each: each.clarity)


def _of_head(properties: Properties, row: int, better: int) -> Comparison:
    """Compare by each way in which the two heads differ."""
    words, pair = properties.words, (np.array([row]), np.array([better]))
    ways = {
        "crossing": (properties["crossing"], 1 + int(crossings(words, *pair)[0] > 0)),
        "side": (properties["side"], 1 if words.place[row] < words.place[better] else 2),
        "distance": (properties["distance"], distances(words, *pair).codes.item(0)),
        **{
            f"head.{name}": (properties[f"head.{name}"], properties[name].codes.item(better))
            for name in ("upos", "relation", "lemma")
        },
    }
    different = {label: way for label, way in ways.items() if way[0].codes[row] != way[1]} or ways
    return _clearest(
        each for label, way in different.items() for each in _compare(properties, row, label, *way, contexts.HEAD)
    )


def _with_feature(feats: str, name: str, value: str) -> str:
    kept = [pair for pair in feats.split("|") if pair and pair.partition("=")[0] != name]
    return "|".join(sorted([*kept, f"{name}={value}"] if value else kept, key=str.lower)) or "_"


def finding_of(properties: Properties, suspect: Suspect) -> Finding:
    """Explain why a word is suspect."""
    words, (log_odds, row, label, better) = properties.words, suspect
    form, relation, partner = words.form[row], words.relation[row], words.head.item(row)
    attached = f"“{form}” is {relation} of “{words.form[partner]}”"
    kind, problem, correction = label, f"{attached}.", {}
    if label == "head":
        comparison = _of_head(properties, row, better)
        suggestion = f"Attach it to “{words.form[better]}” (HEAD {words.id_of(better)})."
        correction = {"HEAD": str(words.id_of(better))}
    elif label == "relation":
        comparison = _clearest(_compare(properties, row, label, words.relation, better, contexts.RELATION))
        suggestion, correction = f"Change {relation} to {comparison.better}.", {"DEPREL": comparison.better}
    elif label == "side":
        comparison = _clearest(_compare(properties, row, label, properties[label], better, contexts.SIDE))
        kind, problem = "order", f"{attached}, and stands {comparison.own} it."
        suggestion = f"Check its head and its place: one expects it {comparison.better} its head."
    else:
        comparisons = list(_compare(properties, row, label, properties[label], better, contexts.of_feature(label)))
        comparison, kind, partner = _clearest(comparisons), "feature", NOWHERE
        own, other = condition(label, comparison.own), condition(label, comparison.better)
        problem = f"“{form}” has {own}."
        if comparison.own and (agreeing := list(filter(_shows_agreement, comparisons))):
            comparison, kind = _clearest(agreeing), "agreement"
            partner = _partners(properties, label, comparison.context).item(row)
            problem = f"“{form}” has {own}, but “{words.form[partner]}” has {other}."
        suggestion = f"Change {own} to {other}." if comparison.own else f"Add {other}."
        suggestion = suggestion if comparison.better else f"Remove {own}."
        correction = {"FEATS": _with_feature(words.feats[row], label, comparison.better)}
    [case] = words.cases(np.array([row]), np.array([partner])).shortest(1)
    sentence = words.sentences[case.sentence]
    return Finding(sentence, case, words.id_of(row), form, kind, log_odds, problem, comparison, suggestion, correction)


def _shows_agreement(comparison: Comparison) -> bool:
    controllers = [value for name, value in comparison.context.items() if name.endswith(f".{comparison.label}")]
    return controllers == [comparison.better] != [""] and comparison.share >= _AGREEING
