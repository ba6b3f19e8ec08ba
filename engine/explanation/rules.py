"""Terms for `irtg`.

A rule weighs (count + 1) / total. Each rule that only one order uses gives a term of log (count + 1) for that order.
The totals cancel unless one order needs more rules; what is left of them is the paper's Elsewhere effect.
"""

from collections import Counter
from typing import cast

from engine.explanation.inquiry import Inquiry, Rules, sequence_of
from engine.explanation.moves import whole_choice
from engine.explanation.terms import Citation, Term
from engine.irtg.forest import SCALE
from engine.ordering.model import Evidence
from engine.ordering.rule import Rule
from engine.ordering.treebank_rules.model import Configuration, IrtgModel, RuleTable


def rule_terms(inquiry: Inquiry, best: Rules, rival: Rules) -> list[Term]:
    """Compare two derivations of a domain, rule by rule."""
    childless = cast(Configuration, best[0].source)._replace(left=(), right=())
    per_rule = table_of(inquiry).fixed_weight(childless, inquiry.result.settings)
    choice, words = whole_choice(inquiry, sequence_of(best), sequence_of(rival))
    terms = []
    for sign, own, other, whose in ((1, best, rival, "the"), (-1, rival, best, "the rival's")):
        for rule in _unshared(own, other):
            cited = (Citation(evidence_of(inquiry, rule), sign * (rule.fixed - per_rule) / SCALE, sign > 0),)
            ground = f"{whose} rule for “{' '.join(inquiry.forms[word] for word in rule.sequence)}”"
            terms.append(Term(ground, cited[0].value, choice, words, cited, cited, rule.added))
    if len(best) != len(rival):
        ground = f"needing {len(best)} rule{'s' * (len(best) > 1)} for {inquiry.quote(words[0])}, not {len(rival)}"
        terms.append(Term(ground, (len(best) - len(rival)) * per_rule / SCALE, choice, words))
    return terms


def evidence_of(inquiry: Inquiry, rule: Rule) -> Evidence:
    """A rule's entry in the model, with its count."""
    return inquiry.ordering.evidence(inquiry.tree, rule)[0]


def table_of(inquiry: Inquiry) -> RuleTable:
    """The rules over the tag set that this tree was realized with."""
    return cast(IrtgModel, inquiry.ordering).table_for(inquiry.tree, inquiry.result.settings)


def _unshared(own: Rules, other: Rules) -> list[Rule]:
    spare, unshared = Counter(rule.source for rule in other), []
    for rule in own:
        spare[rule.source] -= 1
        if spare[rule.source] < 0:
            unshared.append(rule)
    return unshared
