"""The terms by which one derivation of a tree outweighs another."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.explanation.baseline import Baseline
from engine.explanation.hosts import lift_terms
from engine.explanation.terms import LANGUAGE_MODEL, OddsTerm, total
from engine.irtg.forest import SCALE
from engine.ordering.commas import PENALTY
from engine.ordering.derivation import rules_by_order
from engine.ordering.properties import Factor
from engine.ordering.rule import OrderingRule, Rules
from engine.realization import Candidate
from engine.ud.projectivity import hosts


def terms_against(baseline: Baseline, rival: Candidate) -> tuple[OddsTerm, ...]:
    """Only what differs, largest first. The values sum to the baseline's log weight less the rival's."""
    terms = list(_grammar_terms(baseline, rival))
    if rival.lm is not None:
        fixed = round((baseline.result.best.lm or 0) * SCALE) - round(rival.lm * SCALE)
        terms.append(OddsTerm(LANGUAGE_MODEL, fixed / SCALE, factor=LANGUAGE_MODEL))
    if more := rival.stranded - baseline.result.best.stranded:
        terms.append(_stranding(more))
    kept = (term for term in terms if term.value or term.added or term.ground == LANGUAGE_MODEL)
    return tuple(sorted(kept, key=lambda term: -abs(term.value)))


def _stranding(more: int) -> OddsTerm:
    sentence = "The rival strands a comma: it begins the sentence with one, or puts one before another mark."
    value, choice = more * PENALTY / SCALE, "no comma is stranded" if more > 0 else "a comma is stranded"
    return OddsTerm("a rule of writing", value, choice, factor=Factor.PUNCTUATION, sentence=sentence)


def _grammar_terms(baseline: Baseline, rival: Candidate) -> Iterator[OddsTerm]:
    """Where a domain has other members in the rival, those that it has in both are compared as if they were all.

    What is left of the domain's odds, with the difference between its two normalizers, is owed to the lifts.
    """
    rules = {order.head: own for order, own in rules_by_order(rival.derivation).items()}
    their_hosts, hosting = hosts(baseline.tree, rival.order), baseline.result.grammar.hosting
    owed: Counter[int] = Counter()
    for head in {**baseline.rules, **rules}:
        ours, theirs = baseline.rules.get(head, ()), rules.get(head, ())
        moved = sorted(_dependents(ours) ^ _dependents(theirs))
        if not (moved and hosting):
            yield from baseline.terms(ours, theirs) if ours != theirs else ()
            continue
        shared = [_without(each, moved) for each in (ours, theirs)]
        terms = baseline.terms(*shared) if all(shared) and shared[0] != shared[1] else []
        yield from terms
        owed[moved[0]] += _of_order(ours) - _of_order(theirs) - round(total(terms) * SCALE)
    for word, (own, other) in enumerate(zip(baseline.hosts, their_hosts, strict=True)):
        if hosting and own is not None and other is not None and own != other:
            fixed = owed[word] + hosting.fixed(word, own) - hosting.fixed(word, other)
            yield from lift_terms(baseline, word, other, fixed)


def _dependents(rules: Rules) -> set[int]:
    return {word for rule in rules for word in rule.dependents}


def _of_order(rules: Rules) -> int:
    """The log probability of a domain's order, given its members."""
    return sum(rule.fixed - rule.hosted for rule in rules)


def _without(rules: Rules, words: Sequence[int]) -> Rules:
    """The same order without some members, and without a weight."""
    return tuple(OrderingRule(rule.head, tuple(word for word in rule.sequence if word not in words)) for rule in rules)
