"""One domain's competing orders, and the places in a sentence where the choice was close or ill supported."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from engine.explanation.baseline import LISTED, Baseline
from engine.explanation.explainer import Weakness
from engine.explanation.moves import movers
from engine.explanation.rival import Obstacle, derive_domain
from engine.irtg.forest import SCALE
from engine.ordering.derivation import order_of
from engine.ordering.domain import DomainOrder, join_domains
from engine.ordering.hints import all_contradictions, settle_twins
from engine.ordering.rule import Rules

CLOSE = 3
"""A call is close if the odds are under this to 1."""


class DomainCandidate(NamedTuple):
    """One order of a domain, with its best rules."""

    sequence: DomainOrder
    rules: Rules

    @property
    def fixed(self) -> int:
        return sum(rule.fixed for rule in self.rules)


@dataclass(frozen=True)
class Contest:
    """Some orders of one domain, best first."""

    baseline: Baseline
    head: int
    candidates: tuple[DomainCandidate, ...]
    log_total: float
    """The log of the weight that the orders share."""
    challenger: tuple[int, ...]
    """The order to weigh the winner against: the closest loser or, if there is none, one that cannot be derived."""

    @property
    def winner(self) -> DomainOrder:
        """The order in the best sentence. With a language model or approximate search it may not come first."""
        return self.baseline.sequences[self.head]

    def log_probability(self, candidate: DomainCandidate) -> float:
        return min(0.0, candidate.fixed / SCALE - self.log_total)

    def order_with(self, sequence: tuple[int, ...]) -> tuple[int, ...]:
        """The best sentence, with this one domain rearranged."""
        return _with_domain(self.baseline, self.head, sequence)


def _leading(baseline: Baseline, head: int, most: int) -> list[DomainCandidate]:
    found = (DomainCandidate(order_of(rules), rules) for rules in baseline.explainer.leading(baseline, head, most))
    return [each for each in found if _keeps_hints(baseline, head, each.sequence)]


def _with_domain(baseline: Baseline, head: int, sequence: Sequence[int]) -> tuple[int, ...]:
    return join_domains([*baseline.sequences[:head], sequence, *baseline.sequences[head + 1 :]])


def _keeps_hints(baseline: Baseline, head: int, sequence: Sequence[int]) -> bool:
    """The hints of lifted words reach across domains, so a domain's own rules cannot see to them."""
    tree = baseline.tree
    if not any(tree.words[lift.word].hint and lift.word in tree.subtree(head) for lift in baseline.result.best.lifts):
        return True
    return not all_contradictions(tree, _with_domain(baseline, head, sequence))


def _derivable(baseline: Baseline, sequences: Sequence[Sequence[int]]) -> list[DomainCandidate]:
    found = []
    for sequence in dict.fromkeys(settle_twins(baseline.tree, each) for each in sequences):
        with suppress(Obstacle):
            found.append(DomainCandidate(sequence, derive_domain(baseline, sequence)))
    return [each for each in found if _keeps_hints(baseline, each.sequence.head, each.sequence)]


def _displacements(baseline: Baseline, head: int, word: int) -> list[DomainCandidate]:
    """The best other place for one dependent on each side of its head; the better one first."""
    winner = baseline.sequences[head]
    others, now = [each for each in winner if each != word], winner.index(word)
    gaps = range(len(winner)) if len(winner) <= LISTED * 3 else {max(0, now - 1), min(now + 1, len(others))}
    found = _derivable(baseline, [(*others[:gap], word, *others[gap:]) for gap in gaps])
    sides: dict[bool, DomainCandidate] = {}
    for candidate in sorted(found, key=lambda each: -each.fixed):
        if candidate.sequence != winner:
            sides.setdefault(candidate.sequence.index(word) < candidate.sequence.index(head), candidate)
    return list(sides.values())


def _across(sequence: DomainOrder, word: int) -> tuple[int, ...]:
    """Move a dependent just past its head."""
    others = [each for each in sequence if each != word]
    gap = sequence.middle
    return (*others[:gap], word, *others[gap:])


def contest(baseline: Baseline, head: int, focus: int | None = None, rival: Sequence[int] = ()) -> Contest:
    """The best orders of the domain of `head`, a word that is among `baseline.rules`.

    Room is made for `rival`, an order of the same members, and for other places of the dependent `focus`.
    """
    winner, leading = baseline.sequences[head], _leading(baseline, head, LISTED)
    displaced = [] if focus is None else _displacements(baseline, head, focus)
    chosen: dict[tuple[int, ...], DomainCandidate] = {}
    for candidate in [DomainCandidate(winner, baseline.rules[head]), *leading[:2], *displaced, *leading]:
        if len(chosen) < LISTED:
            chosen.setdefault(candidate.sequence, candidate)
    losers = (each.sequence for each in (chosen.values() if focus is None else displaced) if each.sequence != winner)
    challenger = next(losers, None) or _across(winner, focus or max(winner))
    for candidate in _derivable(baseline, [rival] if sorted(rival) == sorted(winner) else []):
        chosen.setdefault(candidate.sequence, candidate)
    log_total = baseline.explainer.log_total(baseline, head)
    return Contest(baseline, head, tuple(sorted(chosen.values(), key=lambda each: -each.fixed)), log_total, challenger)


class Margin(NamedTuple):
    """By how much a domain's order beat the next best, which moves `words`. A language model can make it negative."""

    head: int
    log_odds: float
    words: tuple[int, ...]

    @property
    def close(self) -> bool:
        return abs(self.log_odds) < log(CLOSE)


def margins(baseline: Baseline) -> list[Margin]:
    """One for each domain that has a second order; the closest first."""
    found = []
    for head, rules in baseline.rules.items():
        winner = DomainCandidate(baseline.sequences[head], rules)
        if other := next((each for each in _leading(baseline, head, 2) if each.sequence != winner.sequence), None):
            moving = movers(baseline.tree, winner.sequence, other.sequence)
            found.append(Margin(head, (winner.fixed - other.fixed) / SCALE, tuple(moving)))
    return sorted(found, key=lambda margin: margin.log_odds)


def weak_rules(baseline: Baseline) -> dict[int, Weakness]:
    """The heads that are built with an added rule, or with one that was hardly ever seen."""
    return baseline.explainer.weaknesses(baseline)
