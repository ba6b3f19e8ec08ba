"""The sentences of a grammar, shortest first, and whether they ever end."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from engine.errors import InputError
from engine.irtg.algebras.base import EvaluationError
from engine.irtg.algebras.string import SentenceAlgebra
from engine.irtg.chart import Chart, automaton, trim
from engine.irtg.cycles import components, productive
from engine.irtg.forest import Edge, Item
from engine.irtg.grammar import Grammar, Rule
from engine.irtg.limits import EVALUATION_STEPS, Budget
from engine.irtg.term import Term


class _Length(NamedTuple):
    """The number of words that a term gives: its own, and those of each child, as often as it uses that child."""

    own: int
    variables: list[int]

    @classmethod
    def of(cls, term: Term, algebra: SentenceAlgebra[Any]) -> "_Length":
        return cls(sum(algebra.words(symbol) for symbol, arity in term.symbols() if not arity), term.variables())


def _pumps(chart: Chart, lengths: Mapping[str, _Length]) -> bool:
    """Whether some cycle adds a word each time round."""
    used: dict[Item, list[Edge[Rule]]] = {item: [] for item in chart.edges}
    worded: dict[Item, list[Edge[Rule]]] = {item: [] for item in chart.edges}
    for item, edges in chart.edges.items():
        for rule, tails, _ in (edge for edge in edges if edge.rule.label in lengths):
            own, variables = lengths[rule.label]
            used[item].append(Edge(rule, tuple(tails[variable] for variable in variables), 0))
            worded[item] += [Edge(rule, (), 0)] if own else [Edge(rule, (tails[each],), 0) for each in variables]
    used_chart, has_words = trim(chart.goals, used), productive(worded)
    for members in map(set, components(used_chart.edges)):
        for rule, tails, _ in (edge for item in members for edge in used_chart.edges[item]):
            adds = lengths[rule.label].own or sum(tail in has_words for tail in tails) > 1
            if adds and members.intersection(tails):
                return True
    return False


def finite_strings(grammar: Grammar, chart: Chart) -> Iterator[str]:
    """The string interpretations in which the chart's derivations have only finitely many values."""
    for name, interpretation in grammar.interpretations.items():
        if isinstance(algebra := interpretation.algebra, SentenceAlgebra):
            lengths = {label: _Length.of(term, algebra) for label, term in interpretation.terms.items()}
            if not _pumps(chart, lengths):
                yield name


class Sentence(NamedTuple):
    """A member of a grammar's language."""

    length: int
    appearance: tuple[Hashable, ...]
    """The same for the same values, in any grammar."""
    texts: tuple[str, ...]
    """Its value in each of the interpretations that were asked for."""


class _Phrases:
    """The different tuples of values that each state derives, by their number of words."""

    def __init__(self, grammar: Grammar, names: Sequence[str], budget: Budget) -> None:
        self.interpretations, self.budget = [grammar.interpretation(name) for name in names], budget
        first = self.interpretations[0]
        if not isinstance(first.algebra, SentenceAlgebra):
            raise InputError(f"[{names[0]}] must be a string, and it is a {first.algebra.noun}")
        self.lengths = {label: _Length.of(term, first.algebra) for label, term in first.terms.items()}
        whole = automaton(grammar, (rule for rule in grammar.rules if rule.label in self.lengths))
        self.rules = [edge.rule for edges in trim(whole.goals, whole.edges).edges.values() for edge in edges]
        self.found: dict[str, dict[int, dict[tuple[str | None, ...], tuple[Any, ...]]]] = {}
        """By state and length, the values by their texts. A value that does not exist is None."""
        self.tried: set[tuple[int, tuple[int, ...]]] = set()

    def _splits(self, rule: Rule, length: int) -> list[tuple[int, ...]]:
        """The lengths that the rule's children can have, if the whole is to have this one."""
        own, variables = self.lengths[rule.label]
        splits: list[tuple[tuple[int, ...], int]] = [((), length - own)]
        for place, child in enumerate(rule.children):
            times, options = variables.count(place), self.found.get(child, ())
            self.budget.spend(len(splits) * len(options))
            splits = [
                ((*done, each), left - times * each)
                for done, left in splits
                for each in options
                if times * each <= left
            ]
        return [done for done, left in splits if not left]

    def _apply(self, rule: Rule, children: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
        values = []
        for place, interpretation in enumerate(self.interpretations):
            arguments, value = [child[place] for child in children], None
            term = interpretation.terms.get(rule.label)
            if term and all(arguments[variable] is not None for variable in term.variables()):
                with suppress(EvaluationError):
                    value = interpretation.apply(rule.label, arguments)
                    self.budget.spend(interpretation.algebra.size(value))
            values.append(value)
        return tuple(values)

    def grow(self, length: int) -> Iterator[tuple[str, tuple[Any, ...]]]:
        """Each new state and values of one length. All shorter ones must have been found."""
        has_grown = True
        while has_grown:
            has_grown = False
            for number, rule in enumerate(self.rules):
                self.budget.spend()
                for split in self._splits(rule, length):
                    choices = [
                        list(self.found[child][each].values()) for child, each in zip(rule.children, split, strict=True)
                    ]
                    for children in product(*choices):
                        self.budget.spend()
                        if (attempt := (number, tuple(map(id, children)))) in self.tried:
                            continue
                        self.tried.add(attempt)
                        self.budget.spend(EVALUATION_STEPS * len(self.interpretations))
                        values = self._apply(rule, children)
                        pairs = zip(self.interpretations, values, strict=True)
                        texts = tuple(None if value is None else each.algebra.write(value) for each, value in pairs)
                        known = self.found.setdefault(rule.state, {}).setdefault(length, {})
                        if texts not in known:
                            known[texts], has_grown = values, True
                            yield rule.state, values


def sentences(grammar: Grammar, names: Sequence[str], longest: int, budget: Budget) -> Iterator[Sentence]:
    """The language in some interpretations, of which the first is a string, up to a number of words in that one.

    A derivation counts if it has a value in each of them, and if its feature structures unify.
    """
    phrases = _Phrases(grammar, list(dict.fromkeys([*names, *grammar.feature_interpretations])), budget)
    algebras = [grammar.interpretations[name].algebra for name in names]
    seen = set()
    for length in range(longest + 1):
        for state, values in phrases.grow(length):
            pairs = list(zip(algebras, values, strict=False))
            if state not in grammar.starts or None in values or not all(each.is_valid(value) for each, value in pairs):
                continue
            if (appearance := tuple(algebra.appearance(value) for algebra, value in pairs)) not in seen:
                seen.add(appearance)
                yield Sentence(length, appearance, tuple(algebra.write(value) for algebra, value in pairs))
