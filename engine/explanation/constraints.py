"""The explainer of `maxent`. Two orders differ on hundreds of small, overlapping constraints, but in few moves.

Each constraint is charged to the move that makes or breaks it, and sorted by its factor. One move and one factor make a
term. Its example is the clearest of its constraints that counts over cases with the same choice as the two orders.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, cast

from engine.explanation import wording
from engine.explanation.baseline import WIDEST, Baseline
from engine.explanation.differing import differing
from engine.explanation.explainer import Explainer
from engine.explanation.factors import factor_of, ground_of, length_caveat, makes_a_difference
from engine.explanation.moves import movers, passed, statement
from engine.explanation.placement import census_of
from engine.explanation.terms import THIN, Citation, OddsTerm, cases_of, total
from engine.ordering.domain import DomainOrder
from engine.ordering.maxent.constraints import Constraint, Demand, turned
from engine.ordering.model import Evidence
from engine.ordering.properties import PROPERTIES, Factor, is_plain
from engine.ordering.rule import Rules
from engine.ud.tree import Tree

_CLEAREST = {"H.upos": 0.9, "A.lemma": 0.7, "A.suffix": 0.2}
"""What is left of a constraint's clarity for naming these. A lemma says more than its last letters do."""
_REVERSIBLE = {demand: demand.side for demand in Demand if demand.reverse is not None}
"""The demands that can be stated the other way round, with the side of the head that each is about."""
_AT_EDGE = Demand.FIRST, Demand.LAST
_OF_RELATIONS = Factor.ADJACENCY, Factor.RELATION
"""The factors that rest on no property but the relations."""
_WORTH_NAMING = 0.2
"""A second term is named if it has this share of the first one's weight."""


class ConstraintExplainer(Explainer):
    """Terms by move and factor."""

    entries = "Constraints"
    description = "Weighted constraints such as “amod precedes a NOUN head”; an order scores the sum of those it meets."
    two_sided = True

    def terms(self, baseline: Baseline, ours: Rules, theirs: Rules) -> list[OddsTerm]:
        if len(ours[0].sequence) > WIDEST:
            return super().terms(baseline, ours, theirs)
        return constraint_terms(baseline, DomainOrder(ours[0].sequence), DomainOrder(theirs[0].sequence))

    def reason(self, chief: OddsTerm, terms: Sequence[OddsTerm]) -> str:
        text = f"{'chiefly ' if chief.examples else ''}because of {chief.ground}{_support(chief, 'in the treebank, ')}."
        second = next((term for term in terms if term is not chief), None)
        if second and abs(second.value) >= _WORTH_NAMING * chief.value:
            text += f" {'Next comes' if second.value > 0 else 'Against it is'} {second.ground}{_support(second)}."
        return text


def _support(term: OddsTerm, lead: str = "") -> str:
    """A term's example, unless its share is much the same as its base rate, and so shows nothing."""
    telling = (each for each in term.examples if makes_a_difference(each.evidence, each.base_rate or 0.0))
    return "".join(f": {lead}{wording.attested(each)}" for each in telling)


class _Pair(NamedTuple):
    """A member that moves, and another that it is weighed against."""

    mover: int
    other: int
    side: int = 0
    """-1 or 1 if the two are sisters whose order on that side of their head is in question."""
    neighbours: tuple[int, ...] = ()
    """If they compete for the place beside their head: the one whom the best order favours, then the other."""

    def is_alike(self, tree: Tree, head: int) -> bool:
        """Whether the two are sisters in the same relation."""
        return head not in self[:2] and tree.words[self.mover].deprel == tree.words[self.other].deprel

    def faces(self, evidence: Evidence) -> bool:
        """Whether a constraint's cases have this very choice: to put these two one way round or the other."""
        is_same = self.mover in evidence.words and self.other in evidence.words
        return is_same and _REVERSIBLE.get(_constraint(evidence).demand) == self.side


def _pairs(best: DomainOrder, rival: DomainOrder, mover: int, other: int) -> list[_Pair]:
    """A move as it is told and, if it crosses the head, the sisters that it parts from the head in either order."""
    sides = [1 if order.index(mover) > order.middle else -1 for order in (best, rival)]

    def beside(order: DomainOrder, side: int) -> int | None:
        return order[place] if 0 <= (place := order.middle + side) < len(order) else None

    if best.head not in (mover, other):
        side = sides[0] if sides[0] == sides[1] else 0
        nearest = (beside(best, side) or 0, beside(rival, side) or 0)
        return [_Pair(mover, other, side, nearest if set(nearest) == {mover, other} else ())]
    pairs = [_Pair(mover, other)]
    for side in (-1, 1) if mover != best.head else ():
        ours, theirs = beside(best, side), beside(rival, side)
        if ours and theirs and mover in (ours, theirs):
            pairs.append(_Pair(mover, theirs if ours == mover else ours, side, (ours, theirs)))
    return pairs


def _constraint(evidence: Evidence) -> Constraint:
    return cast(Constraint, evidence.source)


def constraint_terms(baseline: Baseline, best: DomainOrder, rival: DomainOrder) -> list[OddsTerm]:
    """Compare two orders of a domain."""
    head, moving = best.head, movers(baseline.tree, best, rival)
    pairs = {mover: _pairs(best, rival, mover, passed(best, rival, mover, moving)) for mover in moving}
    nearest = {
        word: min(moving, key=lambda mover: min(abs(each.index(mover) - each.index(word)) for each in (best, rival)))
        for word in best
    }
    # Two sisters in the same relation have no usual order, so there every property tells.
    alike = {own[0] for own in pairs.values() if own[0].is_alike(baseline.tree, head)}

    @cache
    def charged(first: int, second: int, sided: bool) -> tuple[_Pair, tuple[_Pair, Factor], dict[str, int]]:
        """The move of a constraint on two words, its group if none of its properties tells, and its words by role."""
        involved = (first, second, head) if sided else (first, second)
        told, *parted = pairs[next((word for word in involved if word in pairs), nearest[first])]
        pair = next((each for each in parted if each.other in (first, second)), told)
        factor = Factor.ADJACENCY if pair.neighbours else Factor.RELATION
        return told, (pair, factor), {"A": first, "B": second, "H": head}

    groups: dict[tuple[_Pair, Factor], list[tuple[Citation, int]]] = defaultdict(list)
    for citation, sided, telling in differing(baseline, best, rival):
        told, usual, roles = charged(*citation.evidence.words, sided)
        if (telling or told in alike) and (found := factor_of(baseline, _constraint(citation.evidence), roles)):
            groups[told, found[0]].append((citation, found[1]))
        else:
            groups[usual].append((citation, usual[0].mover))
    choices = {mover: statement(baseline, best, mover, own[0].other) for mover, own in pairs.items()}
    return [_term(baseline, head, choices[pair.mover], pair, factor, group) for (pair, factor), group in groups.items()]


def _term(
    baseline: Baseline, head: int, choice: str, pair: _Pair, factor: Factor, group: Sequence[tuple[Citation, int]]
) -> OddsTerm:
    """Name a term after the word that gives it most of its weight."""
    citations = sorted((citation for citation, _ in group), key=lambda citation: -abs(citation.value))
    value, words = total(citations), baseline.tree.words
    shares: dict[int, float] = defaultdict(float)
    for citation, word in group:
        shares[word] += citation.value * value
    word, caveat = max(shares, key=shares.__getitem__), ""
    if factor == Factor.ADJACENCY:
        ground = f"{words[pair.neighbours[value < 0]].deprel} standing next to {baseline.quote(head)}"
    elif factor == Factor.RELATION:
        relations = sorted({words[each].deprel for each in pair[:2] if each != head})
        ground = f"the usual {'place' if head in pair[:2] else 'order'} of {' and '.join(relations)}"
    elif factor == Factor.WORD and not any(map(_names_a_lemma, citations)):
        ground = f"the spelling of {baseline.quote(word)}"
    else:
        ground = ground_of(baseline, factor, word, head)
    if factor == Factor.LENGTH:
        caveat = length_caveat(baseline, word, pair.mover if word == pair.other else pair.other, head)
    example = _example(baseline, pair, factor, [citation for citation, own in group if own == word], value)
    return OddsTerm(ground, value, choice, (head, pair.mover), (*citations,), (example,), factor=factor, caveat=caveat)


def _names_a_lemma(citation: Citation) -> bool:
    return any(name.endswith(".lemma") for name, _ in _constraint(citation.evidence).pattern)


def _example(baseline: Baseline, pair: _Pair, factor: Factor, citations: Sequence[Citation], value: float) -> Citation:
    """The clearest citation on the term's side, worded for the order that the term favours."""
    agreeing = [each for each in citations if each.value * value > 0] or citations
    facing = [each for each in agreeing if pair.faces(each.evidence)] or agreeing
    chosen = max(facing, key=lambda each: _clarity(each, pair, factor))
    if factor in _OF_RELATIONS:
        rates = census_of(baseline.result.model).base_rates
        chosen = chosen._replace(base_rate=rates.of_any_relations(_constraint(chosen.evidence)))
    if chosen.evidence.weight > 0 or not pair.faces(chosen.evidence):
        return chosen
    base_rate = 1 - (chosen.base_rate or 0.0)
    return chosen._replace(evidence=turned(chosen.evidence), in_best=not chosen.in_best, base_rate=base_rate)


def _clarity(citation: Citation, pair: _Pair, factor: Factor) -> float:
    """How well a constraint speaks for others like it: strong, with many cases, short, and about the factor itself."""
    evidence = citation.evidence
    constraint, cases = _constraint(evidence), cases_of(evidence)
    score: float = abs(evidence.weight) ** 0.5 * cases / (cases + 4 * THIN)
    for condition in constraint.pattern:
        score *= _plainness(condition, factor)
    if factor in _OF_RELATIONS:
        score *= cases**0.5
    if constraint.pattern[0][0] != "A.rel":
        score *= 0.3
    if set(evidence.words) != {pair.mover, pair.other}:
        score *= 0.3
    return score if constraint.demand not in _AT_EDGE else score / 2


@lru_cache(maxsize=8192)
def _plainness(condition: tuple[str, str], factor: Factor) -> float:
    """What is left of a constraint's clarity for asking this."""
    name, value = condition
    if name in ("A.rel", "B.rel"):
        return 1
    left = 0.9 if value == "PRON" else _CLEAREST.get(name, 0.6 if is_plain(name[2:], value) else 0.2)
    return left if name == "H.upos" or factor in (PROPERTIES[name[2:]].factor, Factor.PRONOUN) else left / 2
