"""The explainer of `irtg`.

A rule weighs (count + 1) / total. Each rule that only one order uses gives a term of log (count + 1) for that order.
The totals cancel unless one order needs more rules; what is left of them is the paper's Elsewhere effect.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import exp, log
from typing import cast

from engine.explanation.baseline import LISTED, WIDEST, Baseline
from engine.explanation.explainer import Explainer, Weakness
from engine.explanation.moves import whole_choice
from engine.explanation.terms import THIN, Citation, OddsTerm
from engine.irtg.forest import SCALE
from engine.ordering.derivation import order_of
from engine.ordering.model import Evidence
from engine.ordering.rule import OrderingRule, Rules
from engine.ordering.treebank_rules.model import IrtgModel
from engine.ordering.treebank_rules.table import Configuration, RuleTable

ELSEWHERE = "number of rules"
_SHARED_AMONG = 50
"""Rules have weights and no probabilities, so an order gets its share of the weight of this many best ones."""
_COUNTS_NAMED = 4


class RuleExplainer(Explainer):
    """Terms by rule."""

    entries = "Rules"
    description = "Treebank rules: each pattern of a head and its dependents that was seen, weighted by its count."
    counts_rules = True
    lexical = False

    def terms(self, baseline: Baseline, ours: Rules, theirs: Rules) -> list[OddsTerm]:
        return _rule_terms(baseline, ours, theirs)

    def reason(self, chief: OddsTerm, terms: Sequence[OddsTerm]) -> str:
        return f"because {_rules_compared(terms)}."

    def leading(self, baseline: Baseline, head: int, most: int) -> list[Rules]:
        derivations = islice(baseline.domain_derivations(head), most)
        return [tuple(reversed([rule for rule in each.rules() if len(rule.sequence) > 1])) for each in derivations]

    def log_total(self, baseline: Baseline, head: int) -> float:
        leading = self.leading(baseline, head, _SHARED_AMONG if len(baseline.sequences[head]) <= WIDEST else LISTED)
        weights = [sum(rule.fixed for rule in rules) / SCALE for rules in leading]
        return weights[0] + log(sum(exp(weight - weights[0]) for weight in weights))

    def weaknesses(self, baseline: Baseline) -> dict[int, Weakness]:
        rarest = {head: min(evidence_of(baseline, rule).count for rule in own) for head, own in baseline.rules.items()}
        return {head: "thin" if count else "added" for head, count in rarest.items() if count < THIN}


def _rule_terms(baseline: Baseline, best: Rules, rival: Rules) -> list[OddsTerm]:
    """Compare two derivations of a domain, rule by rule."""
    childless = cast(Configuration, best[0].source)._replace(left=(), right=())
    per_rule = _table_of(baseline).fixed_weight(childless, baseline.result.settings)
    choice, words = whole_choice(baseline, order_of(best), order_of(rival))
    terms = []
    for sign, own, other, whose in ((1, best, rival, "the"), (-1, rival, best, "the rival's")):
        for rule in _unshared(own, other):
            cited = (Citation(evidence_of(baseline, rule), sign * (rule.fixed - per_rule) / SCALE, sign > 0),)
            ground = f"{whose} rule for “{' '.join(baseline.forms[word] for word in rule.sequence)}”"
            terms.append(OddsTerm(ground, cited[0].value, choice, words, cited, cited, rule.added))
    if len(best) != len(rival):
        noun = "rules" if len(best) > 1 else "rule"
        ground = f"needing {len(best)} {noun} for {baseline.quote(words[0])}, not {len(rival)}"
        terms.append(OddsTerm(ground, (len(best) - len(rival)) * per_rule / SCALE, choice, words, factor=ELSEWHERE))
    return terms


def evidence_of(baseline: Baseline, rule: OrderingRule) -> Evidence:
    """A rule's entry in the model, with its count."""
    return baseline.ordering.evidence(baseline.tree, rule)[0]


def _table_of(baseline: Baseline) -> RuleTable:
    """The rules over the tag set that this tree was realized with."""
    return cast(IrtgModel, baseline.ordering).table_for(baseline.tree, baseline.result.settings)


def _unshared(own: Rules, other: Rules) -> list[OrderingRule]:
    spare, unshared = Counter(rule.source for rule in other), []
    for rule in own:
        spare[rule.source] -= 1
        if spare[rule.source] < 0:
            unshared.append(rule)
    return unshared


def _rules_compared(terms: Sequence[OddsTerm]) -> str:
    """The counts of the rules that only the winner uses in one domain, against those that only the rival does."""
    cited = [citation for term in terms for citation in term.citations]
    won, lost = ([each.evidence.count for each in cited if each.in_best == side] for side in (True, False))
    if len(won) >= len(lost):
        rules = "rules are" if len(won) > 1 else "rule is"
        return f"its {rules} commoner ({_seen(won)}) than the rival's ({_seen(lost)})"
    winners = f"one specific rule ({_seen(won)}) beats" if len(won) == 1 else f"{len(won)} rules ({_seen(won)}) beat"
    return (
        f"{winners} {len(lost)} more general ones ({_seen(lost)}). Each further rule multiplies the weight by a small "
        "fraction: the Elsewhere effect"
    )


def _seen(counts: Sequence[int]) -> str:
    """
    >>> _seen([0]), _seen([1]), _seen([1100, 2, 3])
    ('never seen', 'seen once', 'seen 1,100, 3 and 2 times')
    """
    *first, last = [f"{count:,}" for count in sorted(counts, reverse=True)]
    if len(first) >= _COUNTS_NAMED:
        return f"seen from {last} to {first[0]} times"
    if first:
        return f"seen {', '.join(first)} and {last} times"
    return {"0": "never seen", "1": "seen once"}.get(last, f"seen {last} times")
