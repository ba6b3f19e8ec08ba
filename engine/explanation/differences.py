"""The evidence on which some orders of one domain differ."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from engine.explanation.inquiry import Inquiry, Rules
from engine.ordering.model import Evidence


class Difference(NamedTuple):
    """A constraint or n-gram, as it applies to particular words."""

    evidence: Evidence
    values: list[float]
    """What it adds to each of the orders."""


def differences(inquiry: Inquiry, orders: Sequence[Rules]) -> list[Difference]:
    """All that does not add the same to every order."""
    found: dict[Hashable, Difference] = {}
    for number, rules in enumerate(orders):
        for rule in rules:
            for evidence in inquiry.evidence(rule):
                if (key := (evidence.source, evidence.words)) not in found:
                    found[key] = Difference(evidence, [0.0] * len(orders))
                found[key].values[number] += evidence.value
    return [each for each in found.values() if min(each.values) != max(each.values)]
