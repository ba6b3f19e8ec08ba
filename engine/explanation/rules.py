"""Terms for `irtg`.

A rule weighs (count + 1) / total. Each rule that only one order uses gives a term of log (count + 1) for that order.
The totals cancel unless one order needs more rules; what is left of them is the paper's Elsewhere effect.
"""

from collections import Counter
from typing import cast

from engine.explanation.inquiry import Inquiry, Rules
from engine.explanation.terms import Citation, Ground, Term
from engine.irtg.forest import SCALE
from engine.ordering.irtg import Configuration, IrtgModel, RuleTable
from engine.ordering.rule import Rule


def rule_terms(inquiry: Inquiry, best: Rules, rival: Rules) -> list[Term]:
    """Compare two derivations of a domain, rule by rule."""
    head = best[0].head
    childless = cast(Configuration, best[0].source)._replace(left=(), right=())
    per_rule = table_of(inquiry).fixed_weight(childless, inquiry.result.settings)
    terms = []
    for sign, own, other, whose in ((1, best, rival, "the best order"), (-1, rival, best, "the rival")):
        for rule in _unshared(own, other):
            evidence = inquiry.evidence(rule)[0]
            citation = Citation(evidence, sign * (rule.fixed - per_rule) / SCALE)
            ground = Ground(f"used by {whose}", citation.value, (citation,))
            label = f"the rule for “{spell(inquiry, rule)}”"
            terms.append(Term(label, citation.value, rule.sequence, (citation,), (ground,), added=rule.added))
    if len(best) != len(rival):
        label = f"{inquiry.quote(head)} needs {len(best)} rule{'s' * (len(best) > 1)}, not {len(rival)}"
        terms.append(Term(label, (len(best) - len(rival)) * per_rule / SCALE, (head,)))
    return terms


def table_of(inquiry: Inquiry) -> RuleTable:
    """The rules over the tag set that this tree was realized with."""
    return cast(IrtgModel, inquiry.ordering).table_for(inquiry.tree, inquiry.result.settings)


def spell(inquiry: Inquiry, rule: Rule) -> str:
    """The words that a rule orders."""
    return " ".join(inquiry.forms[word] for word in rule.sequence)


def _unshared(own: Rules, other: Rules) -> list[Rule]:
    spare, unshared = Counter(rule.source for rule in other), []
    for rule in own:
        spare[rule.source] -= 1
        if spare[rule.source] < 0:
            unshared.append(rule)
    return unshared


def elsewhere(inquiry: Inquiry, best: Rules, rival: Rules) -> str | None:
    """A note, if a domain is won by fewer and more specific rules."""
    ours, theirs = _unshared(best, rival), _unshared(rival, best)
    if len(ours) >= len(theirs) or sum(rule.fixed for rule in best) <= sum(rule.fixed for rule in rival):
        return None

    def seen(rules: list[Rule]) -> str:
        *first, last = [f"{inquiry.evidence(rule)[0].count:,}" for rule in rules]
        if first:
            return f"seen {', '.join(first)} and {last} times"
        return "seen once" if last == "1" else f"seen {last} times"

    winners = "one specific rule" if len(ours) == 1 else f"{len(ours)} specific rules"
    return (
        f"Around {inquiry.quote(best[0].head)}, {winners} ({seen(ours)}) beat{'s' * (len(ours) == 1)} {len(theirs)} "
        f"more general ones ({seen(theirs)}), since each further rule multiplies the weight by a small fraction: "
        "the Elsewhere effect."
    )
