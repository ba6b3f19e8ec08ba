"""What is particular to one ordering model when its choices are explained. Nothing else asks which model is in use."""

from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, ClassVar, Literal

from engine.explanation.moves import whole_choice
from engine.explanation.terms import OddsTerm
from engine.irtg.forest import SCALE
from engine.ordering.derivation import order_of
from engine.ordering.rule import Rules
from engine.sections.registry import SECTIONS

if TYPE_CHECKING:
    from engine.explanation.baseline import Baseline

Weakness = Literal["added", "thin"]


class Explainer:
    """The defaults suit any model whose rules are whole orders of domains, weighted by their probabilities."""

    entries: ClassVar[str] = "Entries"
    """What the model is a list of."""
    description: ClassVar[str] = ""
    counts_rules: ClassVar[bool] = False
    """Whether each rule has one treebank count, rather than a probability that is made of many terms."""
    lexical: ClassVar[bool] = True
    """Whether it sees lemmas."""
    two_sided: ClassVar[bool] = False
    """Whether its entries are constraints in words, which have counterexamples and make tableaux."""

    def terms(self, baseline: "Baseline", ours: Rules, theirs: Rules) -> list[OddsTerm]:
        """Split the log odds of two orders of one domain."""
        choice, words = whole_choice(baseline, order_of(ours), order_of(theirs))
        fixed = sum(rule.fixed for rule in ours) - sum(rule.fixed for rule in theirs)
        ground = f"all the {self.entries.lower()} on the {len(order_of(ours)) - 1:,} dependents"
        return [OddsTerm(ground, fixed / SCALE, choice, words)]

    def reason(self, chief: OddsTerm, terms: Sequence[OddsTerm]) -> str:
        """Why a choice went as it did, to follow its wording. `chief` is the weightiest of its `terms`."""
        return f"because of {chief.ground}."

    def leading(self, baseline: "Baseline", head: int, most: int) -> list[Rules]:
        """The rules of the best orders of the domain that a word heads in the baseline."""
        members = baseline.sequences[head].members
        rules = [rule for rule in baseline.listed_rules[head] if tuple(sorted(rule.sequence)) == members]
        return [(rule,) for rule in sorted(rules, key=lambda rule: -rule.fixed)[:most]]

    def log_total(self, baseline: "Baseline", head: int) -> float:
        """The log of the weight that the orders of that domain share."""
        return sum(rule.hosted for rule in baseline.rules[head]) / SCALE

    def weaknesses(self, baseline: "Baseline") -> dict[int, Weakness]:
        """The heads whose rules have little or no evidence."""
        return {}


@cache
def explainer_of(order: str) -> Explainer:
    """The explainer that is registered for an ordering model."""
    explainer: Explainer = resolve_name(SECTIONS[order].explainer)()
    return explainer
