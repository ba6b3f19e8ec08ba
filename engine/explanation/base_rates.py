"""How often the treebank meets a demand on two relations, whatever else is true of the words."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.ordering.maxent.constraints import Constraint, Demand
from engine.ordering.treebank_rules.table import RuleTable

_HEAD, _ANY = "", "*"


class _Standing(NamedTuple):
    """How a dependent stands to its head or to a sister."""

    before: bool
    adjacent: bool
    side: int = 0
    """-1 or 1 if two sisters are both on the left or both on the right of their head."""
    first: bool = False
    last: bool = False

    def meets(self, demand: Demand) -> bool | None:
        """None if the demand is about a side that these two are not on."""
        if demand.side and demand.side != self.side:
            return None
        if demand in (Demand.FIRST, Demand.LAST):
            return self.first if demand == Demand.FIRST else self.last
        return self.before == demand.before and (self.adjacent or not demand.adjacent)


class BaseRates:
    """The standings of each pair of relations, taken from the rules that list every domain of the treebank."""

    def __init__(self, table: RuleTable) -> None:
        lines: Counter[tuple[str, tuple[str, ...]]] = Counter()
        for rule, count in table.counts.items():
            left, right = ([relation for relation, _ in slots] for slots in (rule.left, rule.right))
            lines[rule.head, (*left, _HEAD, *right)] += count
        found: Counter[tuple[str, str, str, bool, int, bool]] = Counter()
        for (tag, line), count in lines.items():
            middle, end = line.index(_HEAD), len(line) - 1
            for low, high in combinations(range(len(line)), 2):
                at_edge, side = (low, high) in ((0, middle), (middle, end)), (low > middle) - (high < middle)
                found[tag, line[low], line[high], high - low == 1, side, at_edge] += count
        self._standings: dict[tuple[str, str, str], Counter[_Standing]] = {}
        self._share = lru_cache(maxsize=20_000)(self._find_share)
        for (tag, first, second, adjacent, side, at_edge), count in found.items():
            for own, other, before in ((first, second, True), (second, first, False)):
                if own != _HEAD:
                    standing = _Standing(before, adjacent, side, at_edge and before, at_edge and not before)
                    for key in ((own, other, tag), (own, other, _ANY), (_ANY, other and _ANY, _ANY)):
                        self._standings.setdefault(key, Counter())[standing] += count

    def _find_share(self, demand: Demand, key: tuple[str, str, str]) -> float | None:
        """Of the cases to which a demand applies, the share that meet it. None if there are no such cases."""
        verdicts: Counter[bool | None] = Counter()
        for standing, count in self._standings.get(key, {}).items():
            verdicts[standing.meets(demand)] += count
        cases = verdicts[True] + verdicts[False]
        return verdicts[True] / cases if cases else None

    def of(self, constraint: Constraint) -> float:
        """The share for a constraint's relations and head tag alone, or for less if it asks for no more than those."""
        asked, demand = dict(constraint.pattern), constraint.demand
        relations = asked.pop("A.rel", _ANY), asked.pop("B.rel", _other(constraint))
        share = None
        if "H.upos" in asked and len(asked) > 1:
            share = self._share(demand, (*relations, asked["H.upos"]))
        if share is None and asked:
            share = self._share(demand, (*relations, _ANY))
        return self.of_any_relations(constraint) if share is None else share

    def of_any_relations(self, constraint: Constraint) -> float:
        """The share of all dependents, or of all pairs of sisters, that meet a constraint's demand."""
        return self._share(constraint.demand, (_ANY, _other(constraint), _ANY)) or 0.0


def _other(constraint: Constraint) -> str:
    """What a constraint weighs its dependent against: any sister, whose conditions come last, or the head."""
    return _ANY if constraint.pattern[-1][0][0] == "B" else _HEAD
