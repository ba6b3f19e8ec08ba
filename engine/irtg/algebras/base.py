"""What an algebra must provide: values, operations on them, and a way to take an input apart."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar
from unicodedata import normalize

from engine.errors import InputError, OrdinoError
from engine.irtg.limits import Budget
from engine.irtg.term import Term, fold

Value = TypeVar("Value")
Part = TypeVar("Part", bound=Hashable)


class EvaluationError(OrdinoError):
    """A term has no value."""


def check_arity(symbol: str, arity: int, wanted: int, noun: str) -> None:
    """Refuse an operation with the wrong number of arguments."""
    if arity != wanted:
        takes = (f"no {noun}", f"one {noun}", f"two {noun}s")[wanted]
        raise InputError(f"{symbol} takes {takes}, and here it has {arity}")


def composed(word: str) -> str:
    """The form in which words are matched, so that “é” is the same whether typed as one character or as two."""
    return normalize("NFC", word)


class Decomposition(ABC, Generic[Part]):
    """The decomposition automaton of one input, read bottom-up. Its states are *parts* of the input, such as spans.

    An operation is applied by joining the parts of its arguments from left to right, and then finishing the result.
    """

    atoms: Sequence[str]
    """What a parse must cover, in words: "the word “cat”"."""
    is_rigid: ClassVar[bool] = True
    """Whether a term can match the whole input in one way at most."""

    @abstractmethod
    def constant(self, symbol: str) -> Iterable[Part]:
        """The parts that a symbol without arguments matches."""

    @abstractmethod
    def join(self, symbol: str, left: Part, right: Part) -> Part | None:
        """Add one more argument, if it fits. Only parts that share a meeting point are offered."""

    @abstractmethod
    def meeting_points(self, symbol: str, side: int, part: Part) -> Collection[Hashable]:
        """Where a part, as the left (0) or right (1) argument of a join, may touch the other one."""

    def needs_finish(self, symbol: str) -> bool:
        """Whether an operation does more than join its arguments."""
        return True

    def finish(self, symbol: str, part: Part) -> Part | None:
        """Apply an operation to its joined arguments."""
        return part

    def joiner(self, symbol: str, finishers: Sequence[str]) -> Callable[[Part, Part], Part | None]:
        """A function that joins two parts, and then finishes some operations in turn."""

        def join_and_finish(left: Part, right: Part) -> Part | None:
            part = self.join(symbol, left, right)
            for finisher in finishers:
                part = None if part is None else self.finish(finisher, part)
            return part

        return join_and_finish if finishers else partial(self.join, symbol)

    @abstractmethod
    def cover(self, part: Part) -> int:
        """The atoms in a part, one bit for each."""

    @abstractmethod
    def is_whole(self, part: Part) -> bool:
        """Whether the part is the entire input."""

    @abstractmethod
    def describe(self, part: Part) -> str:
        """The part, for a reader."""

    def uncovered(self, symbols: Collection[tuple[str, int]]) -> list[str]:
        """The atoms that none of these symbols, given with their arities, can supply."""
        covered = 0
        for symbol, arity in symbols:
            for part in () if arity else self.constant(symbol):
                covered |= self.cover(part)
        return [atom for number, atom in enumerate(self.atoms) if not covered >> number & 1]


@dataclass(frozen=True)
class Algebra(ABC, Generic[Value]):
    class_name: ClassVar[str]
    noun: ClassVar[str]
    """What its values are called."""
    arities: ClassVar[Mapping[str, int]] = {}
    """The symbols whose number of arguments is fixed beforehand."""
    stepwise: ClassVar[bool] = False
    """Whether each operation deserves a step of its own when a derivation is shown."""
    is_partial: ClassVar[bool] = False
    """Whether to look for operations that can never have a value when a grammar is read."""
    decomposes: ClassVar[bool] = True
    """Whether an input is taken apart. If not, derivations are evaluated, and their values must be hashable."""

    @abstractmethod
    def read(self, text: str) -> Value:
        """Read an input, or raise InputError."""

    @abstractmethod
    def write(self, value: Value) -> str:
        """A value as text; for an input, the inverse of `read`."""

    @abstractmethod
    def to_json(self, value: Value) -> object: ...

    @abstractmethod
    def apply(self, symbol: str, arguments: Sequence[Value]) -> Value:
        """Carry out one operation, or raise EvaluationError."""

    def decompose(self, value: Value, budget: Budget) -> Decomposition[Any]:
        """Only algebras that decompose are asked."""
        raise NotImplementedError

    def evaluate(self, term: Term) -> Value:
        return fold(term, lambda node, arguments: self.apply(node.symbol, arguments))

    def size(self, value: Value) -> int:
        """Roughly the steps that it takes to build a value."""
        return 1

    def outline(self, value: Value) -> Value | None:
        """A stand-in on which the same operations fail, from a finite stock; None if there is no such thing."""
        return None

    def is_valid(self, value: Value) -> bool:
        """Whether a derivation with this value is in the grammar's language."""
        return True

    def appearance(self, value: Value) -> Hashable:
        """Equal for two values if they are the same as inputs."""
        return composed(self.write(value))

    def check(self, symbol: str, arity: int) -> None:
        """Raise InputError if a grammar may not use this symbol."""

    def has_operation(self, symbol: str) -> bool:
        """Whether a symbol with arguments can take part in a parse."""
        return symbol in self.arities

    def symbols(self, value: Value) -> Iterable[tuple[str, int]]:
        """The symbols, with arities, that an input commits the grammar to."""
        return ()

    def explain(self, symbol: str, arguments: Sequence[Value]) -> str:
        """What an operation does to these arguments, in a sentence. Only stepwise algebras are asked."""
        return f"Apply {symbol}."
