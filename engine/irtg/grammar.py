"""An IRTG: rules that build derivation trees, and interpretations that turn such a tree into a value in an algebra.

    VERB! -> nsubj(VERB, PROPN) [0.5]       a rule: state, label, children, weight
    [string] *(?2, ?1)                      the label's term in the interpretation `string`

Terms belong to labels and not to rules, as in alto.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import cached_property, reduce
from math import log
from typing import Any

from engine.errors import InputError
from engine.irtg.algebras.base import Algebra, EvaluationError
from engine.irtg.algebras.features import FeatureStructureAlgebra
from engine.irtg.algebras.sets import SetAlgebra, Tuples
from engine.irtg.forest import SCALE
from engine.irtg.kbest import Derivation
from engine.irtg.limits import MAX_VALUE
from engine.irtg.term import Term, bottom_up, fold

ARITHMETIC = Context(prec=28, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
"""Weights are decimals: the product for a long sentence is far smaller than the smallest float."""

Postfix = tuple[str, int, int | None]
"""A node of a term: its symbol, its number of arguments, and the child that it stands for if it is a variable."""


@dataclass(frozen=True)
class Rule:
    state: str
    label: str
    children: tuple[str, ...] = ()
    weight: Decimal = Decimal(1)
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)

    @cached_property
    def cost(self) -> int:
        """The cost of the weight's magnitude. Signs and zeros are ranked apart, so a zero costs nothing here."""
        if not self.weight:
            return 0
        magnitude = self.weight.copy_abs()
        logarithm = log(magnitude) if abs(magnitude.adjusted()) < 30 else ARITHMETIC.ln(magnitude)  # floats are quicker
        return round(-logarithm * SCALE)

    def remark(self, predicate: str) -> InputError:
        """An error or a notice that is about this rule, with its place."""
        return InputError(f"the rule {self.label} {predicate}", self.line, self.column)


@dataclass(frozen=True)
class Interpretation:
    """An algebra, and the homomorphism into it: a term for each label."""

    algebra: Algebra[Any]
    terms: Mapping[str, Term]

    def term(self, tree: Term) -> Term:
        """The term of a whole derivation tree."""

        def apply(node: Term, below: list[tuple[Term, int]]) -> tuple[Term, int]:
            if (term := self.terms.get(node.symbol)) is None:
                raise EvaluationError(f"the rule {node.symbol} has no term in this interpretation")
            size = sum(1 if part.variable is None else below[part.variable][1] for part in bottom_up(term))
            return term.substitute([argument for argument, _ in below]), size

        term, size = fold(tree, apply)
        if size > MAX_VALUE:
            raise EvaluationError(f"the term has more than {MAX_VALUE:,} symbols, which is the limit")
        return term

    def value(self, tree: Term) -> Any:
        """What a derivation tree means here."""
        return self.algebra.evaluate(self.term(tree))

    def apply(self, label: str, arguments: Sequence[Any]) -> Any:
        """The value of a rule's term, given those of its children."""

        def evaluate(node: Term, below: list[Any]) -> Any:
            return self.algebra.apply(node.symbol, below) if node.variable is None else arguments[node.variable]

        if label not in self.terms:
            raise EvaluationError(f"the rule {label} has no term in this interpretation")
        if sum(self.algebra.size(arguments[variable]) for variable in self.terms[label].variables()) > MAX_VALUE:
            raise EvaluationError(f"the value has more than {MAX_VALUE:,} parts, which is the limit")
        return fold(self.terms[label], evaluate)

    @cached_property
    def postfix(self) -> dict[str, list[Postfix]]:
        """Each label's term, bottom-up."""
        return {
            label: [(node.symbol, len(node.children), node.variable) for node in bottom_up(term)]
            for label, term in self.terms.items()
        }

    @cached_property
    def obstacles(self) -> dict[str, str]:
        """The labels whose terms are of no use in parsing this interpretation, each with the reason."""
        found = {}
        for label, nodes in self.postfix.items() if self.algebra.decomposes else ():
            variables = [variable for _, _, variable in nodes if variable is not None]
            if len(set(variables)) < len(variables):
                found[label] = "uses a variable twice"
            for symbol, arity, _ in nodes:
                if arity and not self.algebra.has_operation(symbol):
                    found.setdefault(label, f"gives arguments to the word {symbol}")
        return found


@dataclass(frozen=True)
class Grammar:
    interpretations: Mapping[str, Interpretation]
    rules: tuple[Rule, ...]
    starts: frozenset[str]
    notices: tuple[InputError, ...] = field(default=(), compare=False)
    """What the reader found that is allowed, but probably not meant."""

    def interpretation(self, name: str) -> Interpretation:
        if name not in self.interpretations:
            raise InputError(f"the grammar has no interpretation “{name}”; it has {', '.join(self.interpretations)}")
        return self.interpretations[name]

    @property
    def model(self) -> Mapping[str, Tuples]:
        """The model that the grammar's sets are of, if it has any."""
        algebras = (each.algebra for each in self.interpretations.values())
        return next((algebra.model for algebra in algebras if isinstance(algebra, SetAlgebra)), {})

    @property
    def feature_interpretations(self) -> list[str]:
        return [
            name for name, each in self.interpretations.items() if isinstance(each.algebra, FeatureStructureAlgebra)
        ]

    @cached_property
    def by_label(self) -> dict[str, list[Rule]]:
        found: dict[str, list[Rule]] = {}
        for rule in self.rules:
            found.setdefault(rule.label, []).append(rule)
        return found


def tree_of(derivation: Derivation[Rule]) -> Term:
    """The derivation tree: the labels of the rules."""
    return fold(derivation, lambda node, children: Term(node.rule.label, tuple(children)))


def weight_of(derivation: Derivation[Rule]) -> Decimal:
    """The product of the rules' weights."""
    return reduce(ARITHMETIC.multiply, (rule.weight for rule in derivation.rules()))


def same_weight(first: Decimal, second: Decimal) -> bool:
    """Whether two weights differ by no more than rounding."""
    return ARITHMETIC.subtract(first, second).copy_abs() <= ARITHMETIC.scaleb(first.copy_abs(), -10)


def write_weight(weight: Decimal, digits: int | None = None) -> str:
    """A weight as alto can read it, rounded to so many significant digits.

    >>> [write_weight(Decimal(text), 3) for text in ("0.2500", "100", "1e+9", "4.1234e-900")]
    ['0.25', '100', '1e9', '4.12e-900']
    """
    if not weight.is_finite():
        return "∞"
    context = ARITHMETIC.copy()
    context.prec = digits or context.prec
    rounded = context.normalize(weight)
    return f"{rounded:f}" if -5 < rounded.adjusted() < 7 else f"{rounded:e}".replace("+", "")
