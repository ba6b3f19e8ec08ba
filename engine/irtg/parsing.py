"""Parse inputs in one or more interpretations of a grammar. With no input, the result is its whole language.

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
from functools import cached_property, partial, reduce
from math import isfinite
from typing import Any

from engine.errors import InputError
from engine.irtg.algebras.base import EvaluationError
from engine.irtg.algebras.tree import write_tree
from engine.irtg.chart import Chart, automaton, intersect, trim
from engine.irtg.diagnosis import diagnose, no_such_value
from engine.irtg.grammar import ARITHMETIC, Grammar, Rule, same_weight, tree_of, weight_of, write_weight
from engine.irtg.kbest import Derivation
from engine.irtg.language import finite_strings
from engine.irtg.limits import MAX_STEPS, MAX_VALUE, Budget, LimitError, check_k
from engine.irtg.matching import Matcher
from engine.irtg.ranking import rank
from engine.irtg.term import Term
from engine.irtg.tokens import listed
from engine.irtg.totals import count_derivations, determinize, inside_weight
from engine.irtg.values import split_by_value

BY_SIZE = "is on a cycle that raises the weight, so no derivation is the best. The smallest are listed."
_SIDE_STEPS = 100_000
"""For finding out how many derivations unify, where all of them are listed."""


@dataclass(frozen=True)
class Analysis:
    """One derivation tree, with the rule behind each node."""

    grammar: Grammar
    derivation: Derivation[Rule]
    weight: Decimal

    @cached_property
    def tree(self) -> Term:
        return tree_of(self.derivation)

    def value(self, name: str) -> Any:
        """The value in one interpretation, or EvaluationError with the rule at which there is none."""
        try:
            return self.grammar.interpretation(name).value(self.tree)
        except EvaluationError as error:
            raise EvaluationError(str(self.fault(name) or error)) from None

    def fault(self, name: str) -> InputError | None:
        """The rule whose term is the first to have no value in an interpretation, with the cause."""
        interpretation, stack = self.grammar.interpretation(name), [self.derivation]
        needed: list[Derivation[Rule]] = []
        while stack and len(needed) <= MAX_VALUE:
            needed.append(node := stack.pop())
            if term := interpretation.terms.get(node.rule.label):
                stack += [node.children[variable] for variable in term.variables()]
        values: dict[Derivation[Rule], Any] = {}
        for node in () if stack else reversed(needed):
            if node.rule.label not in interpretation.terms:
                return node.rule.remark(f"has no term in [{name}]")
            try:
                values[node] = interpretation.apply(node.rule.label, [values.get(child) for child in node.children])
            except EvaluationError as error:
                return node.rule.remark(f"fails in [{name}]: {error}")
        return None

    @property
    def clash(self) -> InputError | None:
        """Where the derivation's feature structures fail to unify, if they do."""
        return next(filter(None, map(self.fault, self.grammar.feature_interpretations)), None)

    def text(self, name: str) -> str:
        """The value in one interpretation, or why there is none."""
        try:
            return self.grammar.interpretation(name).algebra.write(self.value(name))
        except EvaluationError as error:
            return f"(no value: {error})"

    def to_json(self) -> dict[str, object]:
        values: dict[str, object] = {}
        for name, interpretation in self.grammar.interpretations.items():
            try:
                values[name] = interpretation.algebra.to_json(self.value(name))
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
    notices: tuple[InputError, ...] = ()
    remark: str = ""
    """A sentence on the derivations as a whole: how many unify, or whether the language is infinite."""
    is_language: bool = False
    """Whether there was no input."""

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
            return f"{'The language is empty.' if self.is_language else 'No parse.'} {self.reason}"
        if self.count is None:
            number = "Infinitely many derivations" if self.infinite else f"The best {len(self.analyses):,} derivations"
        else:
            number = "1 derivation" if self.count == 1 else f"{_write_count(self.count)} derivations"
        inside = "" if self.inside is None else f", inside weight {write_weight(self.inside, 6)}"
        return number + inside + (f". {self.remark}" if self.remark else "")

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
    """The chart of some inputs, and what can be read off it.

    As in alto, it has the derivations whose feature structures clash too, unless it is to be `unifying`.
    """

    def __init__(
        self, grammar: Grammar, inputs: Mapping[str, str], steps: int = MAX_STEPS, unifying: bool = False
    ) -> None:
        self.grammar, self.steps = grammar, steps
        self.values = read_inputs(grammar, inputs)
        budget = Budget(steps)
        self.matchers: dict[str, Matcher] = {}
        for name, value in self.values.items():
            interpretation = grammar.interpretations[name]
            if interpretation.algebra.decomposes:
                decomposition = interpretation.algebra.decompose(value, budget)
                self.matchers[name] = Matcher(grammar, interpretation, decomposition, budget)
        charts = [matcher.chart for matcher in self.matchers.values()]
        self.chart: Chart = reduce(partial(intersect, budget=budget), charts) if charts else self._all_derivations()
        self.evaluated = [name for name in self.values if name not in self.matchers]
        """The interpretations whose values follow the matchers' parts in each item."""
        if unifying:
            self.evaluated += [name for name in grammar.feature_interpretations if name not in self.values]
        self._reason = ""
        for name in self.evaluated:
            self._require_value(name, budget)

    def _all_derivations(self) -> Chart:
        whole = automaton(self.grammar, self.grammar.rules)
        return trim(whole.goals, whole.edges)

    def _require_value(self, name: str, budget: Budget) -> None:
        """Keep the derivations that have the input's value in an interpretation; without an input, any value."""
        interpretation = self.grammar.interpretations[name]
        split = split_by_value(self.chart, interpretation, budget)
        goals: Sequence[Any] = split.goals
        wanted = [goal for goal in goals if name not in self.values or goal.parts[-1] == self.values[name]]
        if self.chart.goals and not goals:
            best = rank(self.grammar, self.chart, 1, budget).derivations[0]
            fault = Analysis(self.grammar, best, weight_of(best)).fault(name)
            self._reason = f"No derivation has a value in [{name}]." + (f" For the best, see {fault}." if fault else "")
        elif goals and not wanted:
            self._reason = no_such_value(name, (interpretation.algebra.write(goal.parts[-1]) for goal in goals))
        self.chart = trim(wanted, split.edges)

    @cached_property
    def runs(self) -> Chart:
        """The chart, with one derivation for each choice of rules."""
        return self._runs(self.chart)

    def _runs(self, chart: Chart) -> Chart:
        if all(matcher.decomposition.is_rigid for matcher in self.matchers.values()):
            return chart
        return determinize(chart, id, Budget(self.steps))

    @property
    def reason(self) -> str:
        """Why there is no derivation. Only a chart without goals is asked."""
        return self._reason or diagnose(self.grammar, self.matchers)

    def best(self) -> Decimal | None:
        """The weight of the best derivation, if there is one."""
        derivations = rank(self.grammar, self.chart, 1, Budget(self.steps)).derivations
        return weight_of(derivations[0]) if derivations else None

    def result(self, k: int) -> Result:
        """The k best derivation trees, each once, and the totals."""
        check_k(k)
        is_language = not self.values
        if not self.chart.goals:
            return Result((), False, 0, Decimal(0), self.reason, is_language=is_language)
        derivations, gaining = rank(self.grammar, self.chart, k, Budget(self.steps))
        analyses = [Analysis(self.grammar, derivation, weight_of(derivation)) for derivation in derivations]
        notices = [gaining.remark(BY_SIZE)] if gaining else []
        count = inside = None
        try:
            count = None if self.chart.has_cycle else self._count(self.runs)
            inside = inside_weight(self.runs, Budget(self.steps))
        except LimitError:
            notices.append(InputError("The chart is too large to add up its derivations."))
        remark = self._unifying_remark(count) or (self._language_remark() if is_language else "")
        return Result(analyses, self.chart.has_cycle, count, inside, None, tuple(notices), remark, is_language)

    def _count(self, runs: Chart) -> int:
        """The number of different trees."""
        if len(self.grammar.by_label) < len(self.grammar.rules):
            runs = determinize(runs, lambda rule: rule.label, Budget(self.steps))
        return count_derivations(runs)

    def _unifying_remark(self, count: int | None) -> str:
        names = [name for name in self.grammar.feature_interpretations if name not in self.evaluated]
        if not names:
            return ""
        try:
            chart, budget = self.chart, Budget(_SIDE_STEPS)
            for name in names:
                split = split_by_value(chart, self.grammar.interpretations[name], budget)
                chart = trim(split.goals, split.edges)
            number = None if chart.has_cycle else self._count(self._runs(chart))
        except LimitError:
            return "Only those whose feature structures unify are in the language."
        if number == 0:
            return "None unifies, so " + (
                "the input is not in the language." if self.values else "the language is empty."
            )
        if number is None:
            return "Infinitely many of them unify."
        if number == count:
            return "It unifies." if count == 1 else "All of them unify."
        return f"{_write_count(number)} of them {'unifies' if number == 1 else 'unify'}."

    def _language_remark(self) -> str:
        if not self.chart.has_cycle:
            return "The language is finite."
        if finite := [f"[{name}]" for name in finite_strings(self.grammar, self.chart)]:
            return f"No cycle adds a word to {listed(finite, 'or')}, so there are only finitely many such strings."
        return "The language is infinite."


def parse(grammar: Grammar, inputs: Mapping[str, str], k: int = 10, unifying: bool = False) -> Result:
    """Find the k best derivation trees that yield all of the inputs."""
    return Parse(grammar, inputs, unifying=unifying).result(k)
