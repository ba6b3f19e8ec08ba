"""Parse inputs in one or more interpretations of a grammar.

>>> from engine.irtg.reader import read_grammar
>>> grammar = read_grammar('''interpretation string: de.up.ling.irtg.algebra.StringAlgebra
... S! -> pair(S,S) [0.5] [string] *(?1,?2)
... S -> ha [string] ha''')
>>> result = parse(grammar, {"string": "ha ha ha"})
>>> result.count, float(result.inside), str(result.analyses[0].tree)
(2, 0.5, 'pair(pair(ha,ha),ha)')
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from math import isfinite
from typing import Any

from engine.errors import InputError
from engine.irtg.algebras.base import EvaluationError
from engine.irtg.algebras.tree import write_tree
from engine.irtg.chart import Chart, Matcher, intersect
from engine.irtg.diagnosis import diagnose
from engine.irtg.grammar import ARITHMETIC, Grammar, Rule, same_weight, tree_of, weight_of, write_weight
from engine.irtg.kbest import Derivation
from engine.irtg.limits import MAX_STEPS, Budget, LimitError, check_k
from engine.irtg.ranking import rank
from engine.irtg.term import Term
from engine.irtg.totals import count_derivations, determinize, inside_weight

BY_SIZE = "Going round a cycle raises the weight, so no derivation is the best. The smallest are listed."


@dataclass(frozen=True)
class Analysis:
    """One derivation tree, with the rule behind each node."""

    grammar: Grammar
    derivation: Derivation[Rule]
    weight: Decimal

    @cached_property
    def tree(self) -> Term:
        return tree_of(self.derivation)

    def text(self, name: str) -> str:
        """The value in one interpretation, or why there is none."""
        interpretation = self.grammar.interpretation(name)
        try:
            return interpretation.algebra.write(interpretation.value(self.tree))
        except EvaluationError as error:
            return f"(no value: {error})"

    def to_json(self) -> dict[str, object]:
        values: dict[str, object] = {}
        for name, interpretation in self.grammar.interpretations.items():
            try:
                values[name] = interpretation.algebra.to_json(interpretation.value(self.tree))
            except EvaluationError as error:
                values[name] = {"error": str(error)}
        return {
            "text": write_tree(self.tree),
            "tree": self.tree.nested(),
            "weight": _json_number(self.weight),
            "log_weight": _json_number(ARITHMETIC.ln(self.weight)),
            "values": values,
        }


@dataclass(frozen=True)
class Result:
    """What either engine found. The count and the inside weight are None where they are not known."""

    analyses: Sequence[Analysis]
    infinite: bool
    count: int | None = None
    inside: Decimal | None = None
    reason: str | None = None
    """Why there is no parse."""
    notices: tuple[str, ...] = ()

    @cached_property
    def places(self) -> list[int]:
        """Each derivation's place in the ranking. Equal weights share one."""
        places: list[int] = []
        for number, analysis in enumerate(self.analyses):
            is_tied = number > 0 and same_weight(analysis.weight, self.analyses[number - 1].weight)
            places.append(places[-1] if is_tied else number + 1)
        return places

    @property
    def summary(self) -> str:
        if self.reason:
            return f"No parse. {self.reason}"
        if self.count is None:
            number = "Infinitely many derivations" if self.infinite else f"The best {len(self.analyses):,} derivations"
        else:
            number = "1 derivation" if self.count == 1 else f"{_write_count(self.count)} derivations"
        return number + ("" if self.inside is None else f", inside weight {write_weight(self.inside, 6)}")

    def to_json(self) -> dict[str, object]:
        return {
            "infinite": self.infinite,
            "count": self.count,
            "inside": None if self.inside is None else _json_number(self.inside),
            "derivations": [analysis.to_json() for analysis in self.analyses],
            "reason": self.reason,
        }


def _write_count(count: int) -> str:
    return f"{count:,}" if count < 10**30 else f"About {write_weight(Decimal(count), 4)}"


def _json_number(number: Decimal) -> float | None:
    return float(number) if isfinite(float(number)) else None


def read_inputs(grammar: Grammar, inputs: Mapping[str, str]) -> dict[str, Any]:
    """The value of each input, by the name of its interpretation."""
    if not inputs:
        raise InputError(f"give an input for one of the interpretations: {', '.join(grammar.interpretations)}")
    values = {}
    for name, text in inputs.items():
        interpretation = grammar.interpretation(name)
        algebra = interpretation.algebra
        try:
            values[name] = algebra.read(text)
        except InputError as error:
            cause = error if "\n" in text.strip() else error.message
            raise InputError(f"the {name} input cannot be read as a {algebra.noun}: {cause}") from None
        if symbols := list(algebra.symbols(values[name])):
            arities = dict(symbol for term in interpretation.terms.values() for symbol in term.symbols())
            for symbol, arity in symbols:
                if (known := arities.setdefault(symbol, arity)) != arity:
                    raise InputError(f"in the {name} input “{symbol}” has {arity} below it, but elsewhere {known}")
    return values


class Parse:
    """The chart of some inputs, and what can be read off it."""

    def __init__(self, grammar: Grammar, inputs: Mapping[str, str], steps: int = MAX_STEPS) -> None:
        self.grammar, self.steps = grammar, steps
        budget = Budget(steps)
        self.matchers: dict[str, Matcher] = {}
        for name, value in read_inputs(grammar, inputs).items():
            interpretation = grammar.interpretations[name]
            decomposition = interpretation.algebra.decompose(value, budget)
            self.matchers[name] = Matcher(grammar, interpretation, decomposition, budget)
        first, *others = (matcher.chart for matcher in self.matchers.values())
        self.chart: Chart = first
        for other in others:
            self.chart = intersect(self.chart, other, budget)

    def best(self) -> Decimal | None:
        """The weight of the best derivation, if there is one."""
        derivations = rank(self.grammar, self.chart, 1, Budget(self.steps)).derivations
        return weight_of(derivations[0]) if derivations else None

    def result(self, k: int) -> Result:
        """The k best derivation trees, each once, and the totals."""
        check_k(k)
        if not self.chart.goals:
            return Result((), False, 0, Decimal(0), diagnose(self.grammar, self.matchers))
        derivations, by_size = rank(self.grammar, self.chart, k, Budget(self.steps))
        analyses = [Analysis(self.grammar, derivation, weight_of(derivation)) for derivation in derivations]
        notices = [BY_SIZE] if by_size else []
        try:
            count, inside = self._totals()
        except LimitError:
            count = inside = None
            notices.append("The chart is too large to add up its derivations.")
        return Result(analyses, self.chart.has_cycle, count, inside, None, tuple(notices))

    def _totals(self) -> tuple[int | None, Decimal]:
        """The number of different trees, and the summed weight of all the choices of rules that give them."""
        runs = self.chart
        if not all(matcher.decomposition.is_rigid for matcher in self.matchers.values()):
            runs = determinize(runs, id, Budget(self.steps))
        inside = inside_weight(runs, Budget(self.steps))
        if self.chart.has_cycle:
            return None, inside
        if len(self.grammar.by_label) < len(self.grammar.rules):
            runs = determinize(runs, lambda rule: rule.label, Budget(self.steps))
        return count_derivations(runs), inside


def parse(grammar: Grammar, inputs: Mapping[str, str], k: int = 10) -> Result:
    """Find the k best derivation trees that yield all of the inputs."""
    return Parse(grammar, inputs).result(k)
