"""Trees: each symbol builds a node. An input's parts are runs of neighbouring sisters.

>>> TreeAlgebra().read("S(NP(John), sleeps)").nested()
['S', ['NP', ['John']], ['sleeps']]
"""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import pairwise

from engine.irtg.algebras.base import Algebra, Decomposition, composed
from engine.irtg.limits import Budget
from engine.irtg.term import KEYWORDS, Term, bottom_up, bracket, fold, in_quotes
from engine.irtg.tokens import SPACE, Tokens, stray_character

_ATOM = r"[a-zA-Z*+_@?][a-zA-Z0-9*+_@?-]*"
_PRINTED_BARE = re.compile(r"[a-zA-Z*+_][a-zA-Z0-9*+_-]*")
_TOKEN = re.compile(rf"""(?P<skip>{SPACE})|(?P<name>{_ATOM})|(?P<quoted>'[^']*'|"[^"]*")|(?P<mark>[(),])""")

Run = tuple[int, int]
"""The first and the last of some neighbouring sisters, with nodes numbered bottom-up."""


def _read_tree(tokens: Tokens, level: int) -> Term:
    tokens.check_nesting(level)
    label = tokens.expect("the label of a node", "name", "quoted")
    children = []
    if opening := tokens.accept("("):
        children.append(_read_tree(tokens, level + 1))
        while tokens.accept(","):
            children.append(_read_tree(tokens, level + 1))
        tokens.close(opening, ", or a comma between sisters")
    return Term(label.name, tuple(children))


def write_tree(tree: Term) -> str:
    """A tree as alto prints it."""

    def write(node: Term, children: list[str]) -> str:
        is_bare = _PRINTED_BARE.fullmatch(node.symbol) and node.symbol not in KEYWORDS
        return bracket(node.symbol if is_bare else in_quotes(node.symbol, "'\""), children)

    return fold(tree, write)


class _Runs(Decomposition[Run]):
    def __init__(self, tree: Term) -> None:
        self.nodes = bottom_up(tree)
        self.atoms = [f"the node “{node.symbol}”" for node in self.nodes]
        self.leaves: dict[str, list[Run]] = {}
        self.mothers: dict[Run, int] = {}
        self.next_sisters: dict[int, int] = {}
        self.leftmost: list[int] = []

        def enter(node: Term, daughters: list[int]) -> int:
            number = len(self.leftmost)
            self.leftmost.append(self.leftmost[daughters[0]] if daughters else number)
            if daughters:
                self.mothers[daughters[0], daughters[-1]] = number
                self.next_sisters.update(pairwise(daughters))
            else:
                self.leaves.setdefault(composed(node.symbol), []).append((number, number))
            return number

        self.root = fold(tree, enter)

    def constant(self, symbol: str) -> Iterable[Run]:
        return self.leaves.get(composed(symbol), ())

    def meeting_points(self, symbol: str, side: int, part: Run) -> Iterable[Hashable]:
        return (part[0] if side else self.next_sisters.get(part[1]),)

    def join(self, symbol: str, left: Run, right: Run) -> Run | None:
        return left[0], right[1]

    def finish(self, symbol: str, part: Run) -> Run | None:
        mother = self.mothers.get(part)
        return None if mother is None or composed(self.nodes[mother].symbol) != composed(symbol) else (mother, mother)

    def cover(self, part: Run) -> int:
        return (2 << part[1]) - (1 << self.leftmost[part[0]])

    def is_whole(self, part: Run) -> bool:
        return part[0] == self.root

    def describe(self, part: Run) -> str:
        return write_tree(self.nodes[part[0]])

    def uncovered(self, symbols: Collection[tuple[str, int]]) -> list[str]:
        known = {(composed(symbol), arity) for symbol, arity in symbols}
        nodes = zip(self.atoms, self.nodes, strict=True)
        return [atom for atom, node in nodes if (composed(node.symbol), len(node.children)) not in known]


class TreeAlgebra(Algebra[Term]):
    class_name = "de.up.ling.irtg.algebra.TreeAlgebra"
    noun = "tree"

    def read(self, text: str) -> Term:
        tokens = Tokens(text, _TOKEN, stray_character)
        tree = _read_tree(tokens, 1)
        tokens.expect("nothing after the tree", "end")
        return tree

    def write(self, value: Term) -> str:
        return write_tree(value)

    def to_json(self, value: Term) -> object:
        return {"tree": value.nested()}

    def apply(self, symbol: str, arguments: Sequence[Term]) -> Term:
        return Term(symbol, tuple(arguments))

    def has_operation(self, symbol: str) -> bool:
        return True

    def symbols(self, value: Term) -> Iterable[tuple[str, int]]:
        return value.symbols()

    def decompose(self, value: Term, budget: Budget) -> Decomposition[Run]:
        return _Runs(value)
