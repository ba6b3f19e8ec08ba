"""Terms: the trees that serve as derivation trees, as recipes in an algebra, and as values of the tree algebra.

>>> recipe = Term("*", (Term("?2"), Term("?1")))
>>> print(recipe.substitute([Term("sleeps"), Term("Zoë")]))
*("Zoë",sleeps)
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, Self, TypeVar

from engine.errors import InputError

BARE_NAME = r"[a-zA-Z_*$@+][a-zA-Z0-9_<>*$@+/.-]*"
KEYWORDS = ("interpretation", "feature")

_BARE_NAME = re.compile(BARE_NAME)
_VARIABLE = re.compile(r"\?[0-9]+")


class _Node(Protocol):
    @property
    def children(self) -> Sequence[Self]: ...


N = TypeVar("N", bound=_Node)
V = TypeVar("V")


def bottom_up(top: N) -> list[N]:
    """The nodes of a tree from left to right, each after its children."""
    nodes, stack = [], [top]
    while stack:
        nodes.append(node := stack.pop())
        stack += node.children
    return nodes[::-1]


def fold(top: N, combine: Callable[[N, list[V]], V]) -> V:
    """Give each node a value made from its children's. There is no recursion, so any depth will do."""
    values: list[V] = []
    for node in bottom_up(top):
        first = len(values) - len(node.children)
        values[first:] = [combine(node, values[first:])]
    return values[0]


def depth(top: N) -> int:
    """The number of nodes on the longest path down."""
    return fold(top, lambda _, below: 1 + max(below, default=0))


def in_quotes(name: str, marks: str = "\"'") -> str:
    """Put a name in whichever quotes it does not contain; the format has no escapes."""
    for mark in marks:
        if mark not in name:
            return mark + name + mark
    raise InputError(f"alto's format cannot spell {name}, which has both kinds of quote")


def spell(name: str) -> str:
    """A name as an .irtg file has it: bare if it can be."""
    return name if _BARE_NAME.fullmatch(name) and name not in KEYWORDS else in_quotes(name)


def bracket(head: str, arguments: Sequence[str]) -> str:
    """`f(a,b)`, or `f` without arguments."""
    return f"{head}({','.join(arguments)})" if arguments else head


@lru_cache(maxsize=1024)
def _variable(symbol: str) -> int | None:
    return int(symbol[1:]) - 1 if _VARIABLE.fullmatch(symbol) else None


class Term(NamedTuple):
    """A symbol applied to terms. The symbols `?1`, `?2`, ... are variables, which stand for a rule's children."""

    symbol: str
    children: tuple["Term", ...] = ()

    @property
    def variable(self) -> int | None:
        """The child that this variable stands for, counted from 0; None for any other symbol."""
        return _variable(self.symbol) if "?" in self.symbol else None

    @property
    def head(self) -> str:
        """The symbol as it is written."""
        return spell(self.symbol) if self.variable is None else self.symbol

    def variables(self) -> list[int]:
        """The children that the term uses, from left to right."""
        return [variable for node in bottom_up(self) if (variable := node.variable) is not None]

    def symbols(self) -> Iterator[tuple[str, int]]:
        """Each symbol that is no variable, with its number of arguments."""
        return ((node.symbol, len(node.children)) for node in bottom_up(self) if node.variable is None)

    def substitute(self, arguments: Sequence["Term"]) -> "Term":
        """Put terms in place of the variables."""

        def rebuild(node: Term, children: list[Term]) -> Term:
            return Term(node.symbol, tuple(children)) if node.variable is None else arguments[node.variable]

        return fold(self, rebuild)

    def nested(self) -> list[object]:
        """The JSON form, `[symbol, child, ...]`."""
        return fold(self, lambda node, children: [node.symbol, *children])

    def __str__(self) -> str:
        return fold(self, lambda node, arguments: bracket(node.head, arguments))
