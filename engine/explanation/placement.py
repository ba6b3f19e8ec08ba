"""Where does a relation go? Counts on each side of the head, and the conditions that change them.

The counts come from the `irtg` rules over UPOS, which list every domain of the treebank, so they need no sentences.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, NamedTuple, cast
from weakref import WeakKeyDictionary

from engine.explanation.base_rates import BaseRates
from engine.explanation.terms import THIN, cases_of, share_met
from engine.models import Model
from engine.ordering.maxent.constraints import Constraint, Demand, turned
from engine.ordering.model import Case, Evidence, Query
from engine.ordering.properties import is_plain
from engine.ordering.treebank import Treebank
from engine.ordering.treebank_rules.model import IrtgModel
from engine.ordering.treebank_rules.table import RuleTable

if TYPE_CHECKING:
    from engine.ordering.maxent.model import MaxEntModel

_SIGNIFICANT = 6.63
"""The G statistic that chance alone passes once in a hundred times."""
_LEAST_SHIFT = 0.1
_ECHO = 0.7
"""A condition such as “ending in tre” only echoes the word “autre” if that word has this share of its cases."""


class Placement(NamedTuple):
    """A relation under heads of one UPOS tag, or of any. Its examples precede their heads."""

    relation: str
    head: str = ""
    subtypes: bool = False
    """Whether `nmod` stands for `nmod:poss` too."""

    @property
    def its_head(self) -> str:
        return f"its {self.head} head" if self.head else "its head"

    def covers(self, relation: str, head: str) -> bool:
        return self.head in ("", head) and self.relation == (relation.partition(":")[0] if self.subtypes else relation)

    def cases(self, treebank: Treebank) -> list[Case]:
        return [
            Case(sentence, (word, head), place < sequence.index(head))
            for sentence, tree, head, sequence in treebank.candidates(() if self.subtypes else (self.relation,))
            for place, word in enumerate(sequence)
            if word != head and self.covers(tree.words[word].deprel, tree.words[head].upos or "_")
        ]


class Census:
    """How often each relation stands before and after each tag."""

    def __init__(self, table: RuleTable) -> None:
        self._table = table
        self._sides: Counter[tuple[str, str, bool]] = Counter()
        self.relations: Counter[str] = Counter()
        for rule, count in table.counts.items():
            for before, slots in ((True, rule.left), (False, rule.right)):
                for relation, _ in slots:
                    self._sides[relation, rule.head, before] += count
                    self.relations[relation] += count

    @cached_property
    def base_rates(self) -> BaseRates:
        return BaseRates(self._table)

    def heads(self, relation: str = "") -> list[str]:
        """The tags that head a relation, or any; commonest first."""
        found: Counter[str] = Counter()
        for (own, head, _), count in self._sides.items():
            if relation in ("", own):
                found[head] += count
        return [head for head, _ in found.most_common()]

    def sides(self, placement: Placement) -> Evidence:
        """The cases before the head as the count, and those after it as the count against."""
        found: Counter[bool] = Counter()
        for (relation, head, before), count in self._sides.items():
            if placement.covers(relation, head):
                found[before] += count
        label = f"{placement.relation} precedes {placement.its_head}"
        return Evidence(label, 0.0, found[True], found[False], placement)

    @cached_property
    def profile(self) -> dict[str, Evidence]:
        """The sides of each universal relation, subtypes included; commonest first."""
        universal = {relation.partition(":")[0] for relation in self.relations}
        sides = {relation: self.sides(Placement(relation, subtypes=True)) for relation in sorted(universal)}
        return dict(sorted(sides.items(), key=lambda item: -cases_of(item[1])))


_CENSUSES: WeakKeyDictionary[Model, Census] = WeakKeyDictionary()


def census_of(model: Model) -> Census:
    """A model's census, taken once."""
    if model not in _CENSUSES:
        _CENSUSES[model] = Census(cast(IrtgModel, model.ordering("irtg")).tables["upos"])
    return _CENSUSES[model]


class Condition(NamedTuple):
    """A property under which a relation keeps to one side of its head more than it usually does."""

    text: str
    before: bool
    """The side that it favours."""
    lexical: bool
    """Whether the property is a lemma."""
    evidence: Evidence
    """The cases on that side, and those against."""


def conditions(model: Model, placement: Placement) -> list[Condition]:
    """Those of `maxent`'s constraints that add one plain property and make a difference; the surest first.

    Sureness is the G statistic against the usual share. Two properties with the very same counts are one thing twice.
    """
    usual = share_met(census_of(model).sides(placement))
    found: dict[tuple[str, str], tuple[float, Condition]] = {}
    for (name, value), evidence in _by_property(model, placement).items():
        if cases_of(evidence) < THIN or not is_plain(name[2:], value):
            continue
        shift, surprise = share_met(evidence) - usual, _g_statistic(evidence, usual)
        if surprise > _SIGNIFICANT and abs(shift) >= _LEAST_SHIFT:
            own = evidence if shift > 0 else _stated_as(evidence, Demand.FOLLOWS)
            text = cast(Constraint, evidence.source).condition()
            found[name, value] = surprise, Condition(text, shift > 0, name[2:] == "lemma", own)
    words = {value: cases_of(each.evidence) for (_, value), (_, each) in found.items() if each.lexical}
    distinct: dict[object, Condition] = {}
    for (_, value), (_, each) in sorted(found.items(), key=lambda item: -item[1][0]):
        if each.lexical:
            distinct[each.text] = each
        elif not _echoes(value, cases_of(each.evidence), words):
            distinct.setdefault((each.evidence.count, each.evidence.against), each)
    return list(distinct.values())


def sides_of_word(model: Model, placement: Placement, lemma: str) -> Evidence | None:
    """One lemma's cases before and after its head, if `maxent` has kept a constraint that counts them."""
    return _by_property(model, placement).get(("A.lemma", lemma.lower()))


def _by_property(model: Model, placement: Placement) -> dict[tuple[str, str], Evidence]:
    """The constraints that count a placement's cases with one further property, each stated as PRECEDES."""
    asked = {("A.rel", placement.relation), *([("H.upos", placement.head)] if placement.head else [])}
    query = Query(placement.head, placement.relation, limit=None)
    found = {}
    for evidence in cast("MaxEntModel", model.ordering("maxent")).side_constraints(query):
        pattern = set(cast(Constraint, evidence.source).pattern)
        if asked < pattern and len(further := pattern - asked) == 1:
            found[further.pop()] = _stated_as(evidence, Demand.PRECEDES)
    return found


def _echoes(value: str, cases: int, words: Mapping[str, int]) -> bool:
    return any(
        own >= _ECHO * cases and value in (word[: len(value)], word[-len(value) :]) for word, own in words.items()
    )


def _stated_as(evidence: Evidence, demand: Demand) -> Evidence:
    """A constraint on the side of the head, stated as PRECEDES or as FOLLOWS."""
    return evidence if cast(Constraint, evidence.source).demand == demand else turned(evidence)


def _g_statistic(evidence: Evidence, expected: float) -> float:
    cases = cases_of(evidence)
    cells = ((evidence.count, cases * expected), (cases - evidence.count, cases * (1 - expected)))
    return 2 * sum(seen * log(seen / due) for seen, due in cells if seen and due)
