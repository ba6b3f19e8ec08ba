"""The constraints that only one of two orders meets. The rows of a tableau share most, so each is looked into once."""

from typing import TYPE_CHECKING, NamedTuple, cast
from weakref import WeakKeyDictionary

from engine.explanation.baseline import Baseline
from engine.explanation.factors import makes_a_difference
from engine.explanation.placement import census_of
from engine.explanation.terms import Citation
from engine.ordering.domain import DomainOrder
from engine.ordering.maxent.constraints import Constraint, Demand
from engine.ordering.model import Evidence

if TYPE_CHECKING:
    from engine.ordering.maxent.model import MaxEntModel

_Row = tuple[int, ...]
"""A constraint's index, and the two words that it applies to."""
_SIDED = frozenset(demand for demand in Demand if demand.side)
_ORDERS_KEPT = 90


class Difference(NamedTuple):
    """A constraint that one order meets and the other does not."""

    citation: Citation
    sided: bool
    """Whether it is about two sisters on one side of their head, and so involves the head too."""
    telling: bool
    """Whether its cases depart from its base rate."""


class _Known(NamedTuple):
    met: dict[DomainOrder, set[_Row]]
    differences: dict[tuple[_Row, bool], Difference]


_KNOWN: WeakKeyDictionary[Baseline, _Known] = WeakKeyDictionary()


def differing(baseline: Baseline, best: DomainOrder, rival: DomainOrder) -> list[Difference]:
    """Each citation names the two words that its constraint applies to."""
    model, rates = cast("MaxEntModel", baseline.ordering), census_of(baseline.result.model).base_rates
    if (known := _KNOWN.get(baseline)) is None or len(known.met) > _ORDERS_KEPT:
        known = _KNOWN[baseline] = _Known({}, {})
    for order in {best, rival} - known.met.keys():
        known.met[order] = set(zip(*model.met(baseline.tree, order).T.tolist(), strict=True))
    ours, differences = known.met[best], known.differences
    wanted = [(row, row in ours) for row in sorted(ours ^ known.met[rival])]
    new = [each for each in wanted if each not in differences]
    for (row, in_best), entry in zip(new, model.entries([row[0] for row, _ in new]), strict=True):
        evidence, rate = Evidence(*entry[:6], row[1:]), rates.of(constraint := cast(Constraint, entry.source))
        citation = Citation(evidence, entry.weight if in_best else -entry.weight, in_best, "", rate)
        differences[row, in_best] = Difference(
            citation, constraint.demand in _SIDED, makes_a_difference(evidence, rate)
        )
    return list(map(differences.__getitem__, wanted))
