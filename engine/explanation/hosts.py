"""Why a word leaves its head, or stays: the terms of a lift, the competing hosts, and what a language lifts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp
from typing import NamedTuple, cast

from engine.explanation import wording
from engine.explanation.baseline import Baseline
from engine.explanation.tableau import Columns, arrange, column_of
from engine.explanation.terms import THIN, Citation, OddsTerm, cases_of, total
from engine.irtg.forest import SCALE
from engine.models import Model
from engine.ordering.domain import DomainOrder
from engine.ordering.lifts.constraints import WH_PROPERTIES, HostConstraint, candidate_hosts
from engine.ordering.lifts.model import LiftModel
from engine.ordering.lifts.scope import is_wh
from engine.ordering.model import Evidence
from engine.ordering.phrase_facts import INTERROGATIVE, NONE, RELATIVE
from engine.ordering.properties import Factor, describe, is_plain

_WH_NAMES = {INTERROGATIVE: "question", RELATIVE: "relative"}


def _lift_model(baseline: Baseline) -> LiftModel:
    return cast(LiftModel, baseline.ordering.lifts)


def _constraint(evidence: Evidence) -> HostConstraint:
    return cast(HostConstraint, evidence.source)


def _clarity(evidence: Evidence) -> float:
    """How well a constraint speaks for others: strong, borne out by many cases, and short."""
    constraint, cases = _constraint(evidence), cases_of(evidence)
    agreeing = evidence.count if evidence.weight > 0 else cases - evidence.count
    score: float = abs(evidence.weight) ** 0.5 * agreeing / (cases + THIN)
    for role in "WDHT":
        for name, value in constraint.conditions(role).items():
            score *= 1.5 if name in WH_PROPERTIES else 1 if name == "rel" else 0.8 if is_plain(name, value) else 0.3
    return score if constraint.template.asked else score / 4


def _destination(baseline: Baseline, word: int, order: DomainOrder) -> str:
    """Where a lifted word stands in the domain of its host."""
    words, host = baseline.tree.words, order.head
    spoken = [each for each in order if each == word or words[each].deprel not in ("punct", "cc", "mark")]
    is_clause = words[host].upos in ("VERB", "AUX") or describe(baseline.tree)["core"][host] != NONE
    phrase = f"the {'clause' if is_clause else 'phrase'} of {baseline.quote(host)}"
    phrase = "the main clause" if is_clause and not host else phrase
    return f"the front of {phrase}" if word == spoken[0] else f"the end of {phrase}" if word == spoken[-1] else phrase


def _cause(baseline: Baseline, word: int) -> tuple[str, str] | None:
    """The wh-phrase that a word is or depends on, and what that is called."""
    described = describe(baseline.tree)
    for each in (word, baseline.tree.words[word].head or 0):
        if is_wh(described, each):
            kind = _WH_NAMES.get(described["whphrase"][each])
            noun = "word" if described["wh"][each] == "word" else "phrase"
            return baseline.quote(each), f"a {kind} {noun}" if kind else f"a wh-{noun}"
    return None


def lift_terms(baseline: Baseline, word: int, theirs: int, fixed: int) -> list[OddsTerm]:
    """Split all that is owed to a word's having another host in the rival: its constraints, and then the rest.

    The rest is how probable the orders of the domains are with the word and without it.
    """
    model, tree, ours = _lift_model(baseline), baseline.tree, baseline.hosts[word] or 0
    best, rival = ({each.source: each for each in model.evidence(tree, word, host)} for host in (ours, theirs))
    citations = [
        Citation(each, each.weight if in_best else -each.weight, in_best, base_rate=model.base_rate(each))
        for in_best, own, other in ((True, best, rival), (False, rival, best))
        for source, each in own.items()
        if source not in other
    ]
    citations.sort(key=lambda each: -abs(each.value))
    value, head = total(citations), tree.words[word].head or 0
    phrase, origin = baseline.quote(word, ours), baseline.quote(head)
    move = f"stays with {origin}"
    if ours != head:
        move = f"leaves {origin} for {_destination(baseline, word, baseline.sequences[ours])}"
    ground, sentence = f"how often {tree.words[word].deprel} is lifted in such a place", f"{phrase} {move}"
    factor, cause = Factor.CROSSING, _cause(baseline, word)
    if cause and _wh_weight(citations) * value > 0:
        factor, ground = Factor.WH, f"{cause[0]} being {cause[1]}"
        sentence = f"{cause[0]} is {cause[1]}, so {'it' if is_wh(describe(tree), word) else phrase} {move}"
    examples = sorted(citations, key=lambda each: (each.value * value > 0, _clarity(each.evidence)))[-1:]
    sentence += "".join(f": in the treebank, {wording.attested(each)}" for each in examples) + "."
    choice, words = f"{phrase} {move}", (ours, word)
    return [
        OddsTerm(ground, value, choice, words, tuple(citations), tuple(examples), factor=factor, sentence=sentence),
        OddsTerm(f"the place that {phrase} gets there", fixed / SCALE - value, choice, words, factor=Factor.CROSSING),
    ]


def _is_about_wh(evidence: Evidence) -> bool:
    return any(_constraint(evidence).template.wh)


def _wh_weight(citations: Sequence[Citation]) -> float:
    return total([each for each in citations if _is_about_wh(each.evidence)])


@dataclass(frozen=True)
class HostTableau(Columns):
    """The rows are the words that could host `word`: its head, and then that one's ancestors."""

    word: int
    hosts: tuple[int, ...]
    winner: int
    """The host in the best sentence. It need not be the likeliest, since the orders that it allows count too."""
    probabilities: tuple[float, ...]


def host_tableau(baseline: Baseline, word: int) -> HostTableau | None:
    """The competing hosts of a word; None if it has no choice. Constraints that the same hosts meet share a column."""
    hosting, tree, winner = baseline.result.grammar.hosting, baseline.tree, baseline.hosts[word]
    if hosting is None or winner is None or word not in hosting.choices:
        return None
    hosts = candidate_hosts(tree, word)[: len(hosting.choices[word])]
    # The last row stands for all higher hosts too.
    hosts = hosts if winner in hosts else [*hosts[:-1], winner]
    met = [{each.source: each for each in _lift_model(baseline).evidence(tree, word, host)} for host in hosts]
    columns = []
    for (marks, factor), group in _grouped(met).items():
        weight = sum(each.weight for each in group)
        group.sort(key=lambda each: (each.weight * weight < 0, -_clarity(each)))
        label = group[0].label if weight > 0 else f"not: {group[0].label}"
        columns.append(column_of(label, factor, [-weight if mark else 0.0 for mark in marks], group))
    shares = tuple(exp(fixed / SCALE) for fixed in hosting.choices[word])
    return HostTableau(*arrange(columns, hosts.index(winner)), word, tuple(hosts), winner, shares)


def _grouped(met: Sequence[Mapping[object, Evidence]]) -> dict[tuple[tuple[bool, ...], Factor], list[Evidence]]:
    groups = defaultdict(list)
    for source, each in {source: each for own in met for source, each in own.items()}.items():
        groups[tuple(source in own for own in met), Factor.WH if _is_about_wh(each) else Factor.CROSSING].append(each)
    return groups


class LiftKind(NamedTuple):
    """The words in one relation whose heads are in another, the `origin`."""

    relation: str
    origin: str
    host: str
    """The commonest UPOS of their hosts."""
    evidence: Evidence
    """How many are lifted, against how many stay."""


def lifted_kinds(model: Model) -> list[LiftKind]:
    """What a model's treebank lifts, the commonest first."""
    if "lifts" not in model.parts:
        return []
    found = [
        LiftKind(*kind, host, Evidence(f"{kind.relation} is lifted out of {kind.origin}", 0.0, lifted, staying, kind))
        for kind, (lifted, staying, host) in cast(LiftModel, model.parts["lifts"]).tallies.items()
    ]
    return sorted(found, key=lambda each: -each.evidence.count)
