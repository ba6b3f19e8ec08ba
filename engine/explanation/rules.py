"""Terms for `irtg`.

A rule weighs (count + 1) / total. Each rule that only one order uses gives a term of log (count + 1) for that order.
The totals cancel unless one order needs more rules; what is left of them is the paper's Elsewhere effect.
"""

from collections import Counter
from typing import cast

from engine.explanation.baseline import Baseline, Rules, sequence_of
from engine.explanation.moves import whole_choice
from engine.explanation.terms import Citation, OddsTerm
from engine.irtg.forest import SCALE
from engine.ordering.model import Evidence
from engine.ordering.rule import OrderingRule
from engine.ordering.treebank_rules.model import Configuration, IrtgModel, RuleTable


def rule_terms(baseline: Baseline, best: Rules, rival: Rules) -> list[OddsTerm]:
    """Compare two derivations of a domain, rule by rule."""
    childless = cast(Configuration, best[0].source)._replace(left=(), right=())
    per_rule = table_of(baseline).fixed_weight(childless, baseline.result.settings)
    choice, words = whole_choice(baseline, sequence_of(best), sequence_of(rival))
    terms = []
    for sign, own, other, whose in ((1, best, rival, "the"), (-1, rival, best, "the rival's")):
        for rule in _unshared(own, other):
            cited = (Citation(evidence_of(baseline, rule), sign * (rule.fixed - per_rule) / SCALE, sign > 0),)
            ground = f"{whose} rule for “{' '.join(baseline.forms[word] for word in rule.sequence)}”"
            terms.append(OddsTerm(ground, cited[0].value, choice, words, cited, cited, rule.added))
    if len(best) != len(rival):
        ground = f"needing {len(best)} rule{'s' * (len(best) > 1)} for {baseline.quote(words[0])}, not {len(rival)}"
        terms.append(OddsTerm(ground, (len(best) - len(rival)) * per_rule / SCALE, choice, words))
    return terms


def evidence_of(baseline: Baseline, rule: OrderingRule) -> Evidence:
    """A rule's entry in the model, with its count."""
    return baseline.ordering.evidence(baseline.tree, rule)[0]


def table_of(baseline: Baseline) -> RuleTable:
    """The rules over the tag set that this tree was realized with."""
    return cast(IrtgModel, baseline.ordering).table_for(baseline.tree, baseline.result.settings)


def _unshared(own: Rules, other: Rules) -> list[OrderingRule]:
    spare, unshared = Counter(rule.source for rule in other), []
    for rule in own:
        spare[rule.source] -= 1
        if spare[rule.source] < 0:
            unshared.append(rule)
    return unshared
