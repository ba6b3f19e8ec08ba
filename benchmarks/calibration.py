"""Can the probabilities be trusted? Of the domains whose best order gets 70%, 70% should be right."""

from collections.abc import Iterator, Sequence
from math import exp

from benchmarks.data import sentences, treebank_file
from benchmarks.tables import table
from engine.irtg.forest import SCALE
from engine.models import load_model
from engine.ordering.domain import domain_orders
from engine.ordering.hints import count_orders, settle_twins
from engine.settings import Settings

BINS = 10
ORDERS = ("maxent", "ngram")
Outcome = tuple[float, bool]
"""The probability of a domain's best order, and whether the original has that order."""


def outcomes(name: str, order: str) -> Iterator[Outcome]:
    """One for each dev domain with two or more allowed orders, given its members."""
    ordering = load_model(name).ordering(order)
    for sentence in sentences(treebank_file(name, "dev")):
        tree = sentence.tree
        originals = domain_orders(tree, sentence.reference.order if sentence.reference else ())
        for head, kept in enumerate(ordering.grammar(tree, Settings()).rules_by_head):
            rules = [rule for rule in kept if sorted(rule.sequence) == sorted(originals[head])]
            if rules and count_orders(tree, head) > 1:
                best = max(rules, key=lambda rule: rule.fixed)
                yield exp((best.fixed - best.hosted) / SCALE), best.sequence == settle_twins(tree, originals[head])


def _binned(found: Sequence[Outcome]) -> list[list[Outcome]]:
    return [[each for each in found if min(int(each[0] * BINS), BINS - 1) == number] for number in range(BINS)]


def expected_error(found: Sequence[Outcome]) -> float:
    """The gap between probability and accuracy in each bin, averaged over all domains."""
    return sum(abs(sum(probability - right for probability, right in part)) for part in _binned(found)) / len(found)


def calibration_table(name: str = "en-2019") -> Iterator[str]:
    def cells(part: Sequence[Outcome]) -> list[str]:
        shares = [f"{sum(each[column] for each in part) / len(part):.0%}" if part else "" for column in (0, 1)]
        return [f"{len(part):,}", *shares]

    found = [list(outcomes(name, order)) for order in ORDERS]
    rows = [
        [f"{number / BINS:.0%} to {(number + 1) / BINS:.0%}", *(cell for part in parts for cell in cells(part))]
        for number, parts in enumerate(zip(*map(_binned, found), strict=True))
        if any(parts)
    ]
    errors = (cell for each in found for cell in ("", "", f"{expected_error(each):.3f}"))
    header = (cell for order in ORDERS for cell in (f"`{order}` domains", "mean", "right"))
    return table(["best order's probability", *header], [*rows, ["expected calibration error", *errors]])
