"""A MaxEnt grammar (Goldwater and Johnson 2003): an order's harmony sums the weights of the constraints it meets."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from engine.ordering.domain import DomainOrder, Members, is_lifted
from engine.ordering.lifts.model import LiftModel
from engine.ordering.maxent.constraints import Constraint, Demand
from engine.ordering.maxent.index import PatternIndex
from engine.ordering.maxent.layout import DEMANDS, MAX_CONDITIONS, SLOTS, Templates, Values, verdict
from engine.ordering.model import Case, Evidence, Query
from engine.ordering.properties import LIFTED, NAMES, Description, describe, when_lifted
from engine.ordering.rule import OrderingRule
from engine.ordering.search.arrays import ADJACENT, Ints
from engine.ordering.search.loglinear import LogLinearModel
from engine.ordering.search.orders import DomainScores
from engine.ordering.treebank import Treebank, with_lifts
from engine.ordering.word_table import WordTable
from engine.sections.section import Section
from engine.settings import Settings
from engine.ud.tree import Tree

GRID = 128
"""Weights are whole multiples of one over this."""
_FUNCTION_WORDS = ("AUX", "PART", "SCONJ", "CCONJ")
_WORDED = 10_000
"""How many constraints stay worded. The rows of a tableau share most of theirs."""


class MaxEntModel(LogLinearModel):
    """Patterns, and the constraints on them.

    A pattern is a template's number (`kinds`) and a row of `values`. A constraint is numbered pattern × SLOTS + slot;
    `constraints` lists them in rising order, `steps` has their weights times GRID, and `counts` has two rows: how often
    the treebank met the slot's demand, and how often it did not. `scale` is the factor that calibrated the weights.
    `lifted` says whether it learnt from domains with their lifted members, as it has since version 2.
    """

    VERSION = 2

    def __init__(
        self,
        templates: Sequence[Sequence[str]],
        vocabulary: Sequence[str],
        kinds: Values,
        values: Values,
        constraints: Ints,
        steps: NDArray[np.int16],
        counts: NDArray[np.uint32],
        scale: float,
        lifted: bool = True,
    ) -> None:
        self.scale, self.lifted = scale, lifted
        self.templates, self.vocabulary = templates, vocabulary
        self._kinds, self._values = kinds, values
        self._constraints, self._steps, self._counts = constraints, steps, counts
        self._numbers = {value: number for number, value in enumerate(vocabulary)}
        self._templates = Templates.of(templates)
        self._entries: dict[int, Evidence] = {}
        self._asked = sorted({name[2:] for template in templates for name in template})
        self._index = PatternIndex(self._templates, kinds, values, constraints, (steps / GRID).astype(np.float32))

    def __len__(self) -> int:
        return len(self._constraints)

    def _rows(self, trees: Sequence[tuple[Tree, Sequence[Members]]]) -> tuple[Values, list[list[int]]]:
        """The value numbers of all words, and then again of those that are lifted. And each domain's rows."""
        described = describe(*(tree for tree, _ in trees))
        own = described.starts[-1]
        lifted: list[int] = []
        domains = []
        for (tree, several), start in zip(trees, described.starts, strict=False):
            for members in several:
                domains.append(rows := [start + word for word in members])
                for place, word in enumerate(members if members[1:] != tree.dependents[members[0]] else ()):
                    if is_lifted(tree, word, members[0]):
                        rows[place] = own + len(lifted)
                        lifted.append(start + word)
        words = np.zeros((len(NAMES), own + len(lifted)), np.int32)
        for name in self._asked:
            column = self._known_relations(described) if name == "rel" else described[name]
            values = chain(column, [when_lifted(name, column[row]) for row in lifted])
            words[NAMES.index(name)] = np.fromiter(map(self._numbers.get, values, repeat(0)), np.int32, words.shape[1])
        return words, domains

    def _known_relations(self, described: Description) -> list[str]:
        """Put the treebank's subtypes for those that it lacks, and for those that were left out."""
        if not self.lifted:
            return described["rel"]
        words = list(zip(described["rel"], described["upos"], described["lemma"], strict=True))
        return list(map({word: self._known_relation(*word) for word in set(words)}.__getitem__, words))

    def _known_relation(self, relation: str, upos: str, lemma: str) -> str:
        """A function word gets its usual relation, and any other word the bare one."""
        usual = self._relations_of.get(lemma, []) if upos in _FUNCTION_WORDS else []
        if ":" in relation:
            return relation if relation in self._numbers else usual[0] if usual else relation.partition(":")[0]
        return usual[0] if usual and relation not in usual and usual[0].startswith(f"{relation}:") else relation

    @cached_property
    def _relations_of(self) -> dict[str, list[str]]:
        """The relations in which constraints know each lemma, the commonest first."""
        found = defaultdict(list)
        for kind in (at for at, names in enumerate(self.templates) if tuple(names) == ("A.rel", "A.lemma")):
            indices = np.arange(*self._constraints.searchsorted(self._kinds.searchsorted([kind, kind + 1]) * SLOTS))
            falling = indices[np.argsort(self._counts[:, indices].sum(axis=0), kind="stable")[::-1]]
            for relation, lemma in self._values[self._constraints[falling] // SLOTS, :2].tolist():
                found[self.vocabulary[lemma]].append(self.vocabulary[relation].removesuffix(LIFTED))
        return dict(found)

    def scores(self, tree: Tree, domains: Sequence[Members]) -> Iterator[DomainScores]:
        return self.scores_in([(tree, domains)])

    def scores_in(self, trees: Sequence[tuple[Tree, Sequence[Members]]]) -> Iterator[DomainScores]:
        return (DomainScores(cells[:ADJACENT], cells[ADJACENT:]) for cells in self._index.cells(*self._rows(trees)))

    def met(self, tree: Tree, sequence: Sequence[int]) -> Ints:
        """A row for each time that a domain's order meets a constraint: its index for `entries`, A and the other."""
        members = DomainOrder(sequence).members
        words, [rows] = self._rows([(tree, [members])])
        met = self._index.met(words, rows, np.argsort(sequence).tolist())
        return np.column_stack([np.searchsorted(self._constraints, met[:, 0]), np.array(members)[met[:, 1:]]])

    def evidence(self, tree: Tree, rule: OrderingRule) -> list[Evidence]:
        involved: dict[int, list[int]] = defaultdict(list)
        for index, *words in self.met(tree, rule.sequence).tolist():
            involved[index] += words
        indices = sorted(involved)
        terms = [
            Evidence(*entry[:5], times=len(words) // 2, words=tuple(dict.fromkeys(words)))
            for entry, words in zip(self.entries(indices), map(involved.__getitem__, indices), strict=True)
        ]
        return sorted(terms, key=lambda term: -abs(term.value))

    def entries(self, indices: Sequence[int]) -> list[Evidence]:
        """Some of the model's constraints, with their weights and counts."""
        if len(known := self._entries) >= _WORDED:
            known = self._entries = {}
        if new := list(set(indices).difference(known)):
            known.update(zip(new, self._worded(np.array(new)), strict=True))
        return list(map(known.__getitem__, indices))

    def _worded(self, indices: Ints) -> Iterator[Evidence]:
        patterns, slots = np.divmod(self._constraints[indices], SLOTS)
        kinds = self._kinds[patterns]
        demands = DEMANDS[(kinds >= self._templates.with_head).astype(int), slots]
        weights, counts = self._steps[indices] / GRID, self._counts[:, indices]
        follows = (demands == Demand.PRECEDES) & (weights < 0)
        demands[follows], weights[follows], counts[:, follows] = (
            Demand.FOLLOWS,
            -weights[follows],
            counts[::-1, follows],
        )
        columns = (each.tolist() for each in (kinds, self._values[patterns], demands, weights, *counts))
        value_of, demand_of = self.vocabulary.__getitem__, tuple(Demand)
        for kind, values, demand, weight, met, unmet in zip(*columns, strict=True):
            pattern = tuple(zip(self.templates[kind], map(value_of, values), strict=False))
            constraint = Constraint(pattern, demand_of[demand])
            yield Evidence(str(constraint), weight, met, unmet, constraint)

    def _asking(self, names: set[str], value: str) -> NDArray[np.bool_]:
        """Which patterns ask for this value of one of these properties."""
        asks = np.zeros((len(self.templates), MAX_CONDITIONS), np.bool_)
        for kind, template in enumerate(self.templates):
            asks[kind, : len(template)] = [name in names for name in template]
        found: NDArray[np.bool_] = (asks[self._kinds] & (self._values == self._numbers.get(value, -1))).any(axis=1)
        return found

    def browse(self, query: Query, settings: Settings) -> tuple[int, list[Evidence]]:
        wanted = np.ones(len(self._kinds), np.bool_)
        if query.head:
            wanted &= self._asking({"H.upos", "H.xpos"}, query.head)
        if query.relation:
            names = {"A.rel", "B.rel"}
            wanted &= self._asking(names, query.relation) | self._asking(names, query.relation + LIFTED)
        if query.lemma:
            wanted &= self._asking({"A.lemma", "B.lemma", "H.lemma"}, query.lemma.lower())
        indices = np.flatnonzero(wanted[self._constraints // SLOTS])
        return len(indices), self._ranked(indices, query)

    def side_constraints(self, query: Query) -> list[Evidence]:
        """The constraints on which side of its head `query.relation` stands, under the UPOS `query.head` or any."""
        wanted = (self._kinds < self._templates.with_head) & self._asking({"A.rel"}, query.relation)
        if query.head:
            asks_tag = np.array(["H.upos" in template for template in self.templates])
            wanted &= ~asks_tag[self._kinds] | self._asking({"H.upos"}, query.head)
        return self._ranked(
            np.flatnonzero(wanted[self._constraints // SLOTS] & (self._constraints % SLOTS == 0)), query
        )

    def _ranked(self, indices: Ints, query: Query) -> list[Evidence]:
        sizes = np.abs(self._steps[indices]) if query.sort == "weight" else self._met[indices]
        ranking = np.argsort(-sizes.astype(np.int64), kind="stable")[: query.limit]
        return self.entries(indices[ranking].tolist())

    @cached_property
    def _met(self) -> NDArray[np.uint32]:
        follows = (self._constraints % SLOTS == 0) & (self._steps < 0)
        return np.asarray(np.where(follows, self._counts[1], self._counts[0]), np.uint32)

    def cases(self, source: Hashable, treebank: Treebank) -> list[Case]:
        if not isinstance(source, Constraint):
            return self.lifts.cases(source, treebank) if self.lifts else []
        if self.lifted:
            treebank = treebank.view(with_lifts)
        table, conditions = treebank.view(WordTable), [source.conditions(role) for role in "ABH"]
        table.columns(name for each in conditions for name in each)
        is_first, is_second, is_head = (table.meeting(each).tolist() for each in conditions)
        relations = (each["rel"].removesuffix(LIFTED) for each in conditions[:2] if "rel" in each)
        cases = []
        for domain in treebank.candidates(relations):
            if not is_head[table.starts[domain.sentence] + domain.head]:
                continue
            sequence = domain.sequence
            rows, middle = table.rows(domain, sequence), sequence.middle
            for place, word in enumerate(sequence):
                if place == middle or not is_first[rows[place]]:
                    continue
                sisters = (at for at, row in enumerate(rows) if at not in (place, middle) and is_second[row])
                for other in sisters if conditions[1] else (middle,):
                    if met := verdict(int(source.demand), place, other, middle, len(sequence)):
                        cases.append(Case(domain.sentence, (word, sequence[other]), met > 0))
        return cases

    def section(self) -> Section:
        weighted = np.zeros(len(self._kinds) * SLOTS, np.bool_)
        weighted[self._constraints] = True
        slots = np.packbits(weighted, bitorder="little")
        # Patterns are sorted, so the differences from row to row are small and compress well.
        values = np.diff(self._values, axis=0, prepend=np.int32(0)).T
        arrays = {
            "kinds": self._kinds,
            "values": values,
            "slots": slots,
            "weights": self._steps,
            "counts": self._counts,
        }
        data = {"templates": self.templates, "vocabulary": self.vocabulary, "scale": self.scale, "lifted": self.lifted}
        return Section(self.VERSION, data, arrays)

    @staticmethod
    def migrate(section: Section) -> Section:
        """Version 1 learnt without lifts, and did not keep its scale."""
        return replace(section, version=2, data={**section.data, "scale": 1.0, "lifted": False})

    @classmethod
    def from_section(cls, section: Section, lifts: LiftModel | None = None) -> "MaxEntModel":
        arrays = section.arrays
        templates = [tuple(map(str, template)) for template in section.data["templates"]]
        vocabulary = list(map(str, section.data["vocabulary"]))
        kinds = arrays["kinds"].astype(np.int32)
        values, slots = np.cumsum(arrays["values"], axis=1, dtype=np.int32).T, arrays["slots"]
        constraints = np.flatnonzero(np.unpackbits(slots, bitorder="little").view(np.bool_))
        unused = np.packbits(DEMANDS < 0, bitorder="little")
        if not (
            0 < len(templates) <= 1000
            and kinds.shape == slots.shape == (len(slots),)
            and values.shape == (len(kinds), MAX_CONDITIONS)
            and arrays["counts"].shape == (2, *arrays["weights"].shape) == (2, len(constraints))
            and ((kinds >= 0) & (kinds < len(templates))).all()
            and values.min(initial=0) >= 0
            and values.max(initial=0) < len(vocabulary)
            and not (slots & np.where(kinds < Templates.of(templates).with_head, *unused)).any()
        ):
            raise ValueError("its arrays do not fit together")
        steps, counts = np.asarray(arrays["weights"], np.int16), np.asarray(arrays["counts"], np.uint32)
        scale, lifted = float(section.data["scale"]), bool(section.data["lifted"])
        model = cls(templates, vocabulary, kinds, values, constraints, steps, counts, scale, lifted)
        model.lifts = lifts if lifted else None
        return model
