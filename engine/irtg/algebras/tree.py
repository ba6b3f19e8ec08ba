"""Trees: each symbol builds a node. alto has eight algebras of trees, which combine three additions.

    adjoining       @(t, u) puts u in the place of t's foot, the leaf * (Koller and Kuhlmann 2012)
    with arities    NP_2 builds a node NP, so that one label can have any number of children
    binarizing      _@_(t, u) makes sisters of t and u, and a symbol above them becomes their mother

An input's parts are runs of neighbouring sisters, perhaps with one subtree cut out.

>>> TreeAlgebra().read("S(NP(John), sleeps)").nested()
['S', ['NP', ['John']], ['sleeps']]
>>> algebra = TagTreeAlgebra()
>>> algebra.write(algebra.evaluate(algebra.read("@(VP(often, *), V(boil))")))
'VP(often,V(boil))'
"""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import ClassVar

from engine.irtg.algebras.base import Algebra, Decomposition, EvaluationError, check_arity, composed
from engine.irtg.limits import MAX_VALUE, Budget
from engine.irtg.term import KEYWORDS, Term, bottom_up, bracket, fold, in_quotes
from engine.irtg.tokens import SPACE, Tokens, stray_character

ADJOIN, FOOT, SISTERS = "@", "*", "_@_"

_NUMBERED = re.compile(r"(.+)_[0-9]+", re.DOTALL)
_ATOM = r"[a-zA-Z*+_@?][a-zA-Z0-9*+_@?-]*"
_PRINTED_BARE = re.compile(r"[a-zA-Z*+_][a-zA-Z0-9*+_-]*")
_TOKEN = re.compile(rf"""(?P<skip>{SPACE})|(?P<name>{_ATOM})|(?P<quoted>'[^']*'|"[^"]*")|(?P<mark>[(),])""")

Run = tuple[int, int, int | None]
"""The first and the last of some neighbouring sisters, and the node that is cut out. Nodes are numbered bottom-up."""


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


def _adjoin(context: Term, tree: Term) -> Term:
    feet = sum(node.symbol == FOOT for node in bottom_up(context))
    if feet > 1 and feet * len(bottom_up(tree)) > MAX_VALUE:
        raise EvaluationError(f"the tree has more than {MAX_VALUE:,} nodes, which is the limit")
    return fold(context, lambda node, below: tree if node.symbol == FOOT else Term(node.symbol, tuple(below)))


class _Runs(Decomposition[Run]):
    def __init__(self, tree: Term, algebra: "TreeAlgebra") -> None:
        self.algebra, self.nodes = algebra, bottom_up(tree)
        self.atoms = [f"the node “{node.symbol}”" for node in self.nodes]
        self.leaves: dict[str, list[Run]] = {}
        self.mothers: dict[tuple[int, int], int] = {}
        self.next_sisters: dict[int, int] = {}
        self.leftmost: list[int] = []

        def enter(node: Term, daughters: list[int]) -> int:
            number = len(self.leftmost)
            self.leftmost.append(self.leftmost[daughters[0]] if daughters else number)
            if daughters:
                self.mothers[daughters[0], daughters[-1]] = number
                self.next_sisters.update(pairwise(daughters))
            else:
                self.leaves.setdefault(composed(node.symbol), []).append((number, number, None))
            return number

        self.root = fold(tree, enter)

    def constant(self, symbol: str) -> Iterable[Run]:
        if self.algebra.operation(symbol) == FOOT:
            return [(node, node, node) for node in range(len(self.nodes))]
        return self.leaves.get(composed(self.algebra.label(symbol)), ())

    def meeting_points(self, symbol: str, side: int, part: Run) -> Collection[Hashable]:
        first, last, hole = part
        if self.algebra.operation(symbol) != ADJOIN:
            return (first if side else self.next_sisters.get(last),)
        return (first if side else hole,) if first == last else ()

    def join(self, symbol: str, left: Run, right: Run) -> Run | None:
        if self.algebra.operation(symbol) == ADJOIN:
            return left[0], left[1], right[2]
        if left[2] is None:
            return left[0], right[1], right[2]
        return (left[0], right[1], left[2]) if right[2] is None else None

    def needs_finish(self, symbol: str) -> bool:
        return not self.algebra.operation(symbol)

    def finish(self, symbol: str, part: Run) -> Run | None:
        mother = self.mothers.get(part[:2])
        if mother is None or composed(self.nodes[mother].symbol) != composed(self.algebra.label(symbol)):
            return None
        return mother, mother, part[2]

    def cover(self, part: Run) -> int:
        first, last, hole = part
        return (2 << last) - (1 << self.leftmost[first]) - (0 if hole is None else self.cover((hole, hole, None)))

    def is_whole(self, part: Run) -> bool:
        return part == (self.root, self.root, None)

    def describe(self, part: Run) -> str:
        first, last, hole = part
        built: list[Term] = []
        for number in range(self.leftmost[first], last + 1):
            node = self.nodes[number]
            start = len(built) - len(node.children)
            built[start:] = [Term(FOOT) if number == hole else Term(node.symbol, tuple(built[start:]))]
        return ", ".join(map(write_tree, built))

    def uncovered(self, symbols: Collection[tuple[str, int]]) -> list[str]:
        def kind(label: str, children: int) -> tuple[str, int]:
            return composed(label), min(children, 1) if self.algebra.is_binarizing else children

        known = {kind(self.algebra.label(symbol), arity) for symbol, arity in symbols}
        nodes = zip(self.atoms, self.nodes, strict=True)
        return [atom for atom, node in nodes if kind(node.symbol, len(node.children)) not in known]


class TreeAlgebra(Algebra[Term]):
    class_name = "de.up.ling.irtg.algebra.TreeAlgebra"
    noun = "tree"
    has_arities: ClassVar[bool] = False
    """Whether an ending such as `_2` is left out of a node's label."""

    @property
    def is_binarizing(self) -> bool:
        return SISTERS in self.arities

    def label(self, symbol: str) -> str:
        """The label of the node that a symbol builds."""
        return numbered[1] if self.has_arities and (numbered := _NUMBERED.fullmatch(symbol)) else symbol

    def operation(self, symbol: str) -> str | None:
        """ADJOIN, FOOT or SISTERS; None for a symbol that builds a node."""
        return label if (label := self.label(symbol)) in self.arities else None

    def read(self, text: str) -> Term:
        tokens = Tokens(text, _TOKEN, stray_character)
        tree = _read_tree(tokens, 1)
        tokens.expect("nothing after the tree", "end")
        return tree

    def write(self, value: Term) -> str:
        return write_tree(value)

    def to_json(self, value: Term) -> object:
        return {"tree": value.nested()}

    def check(self, symbol: str, arity: int) -> None:
        if operation := self.operation(symbol):
            check_arity(symbol, arity, self.arities[operation], "tree")

    def apply(self, symbol: str, arguments: Sequence[Term]) -> Term:
        trees: list[Term] = []
        for argument in arguments:
            trees += argument.children if self.operation(argument.symbol) == SISTERS else [argument]
        if self.operation(symbol) != ADJOIN:
            return Term(self.label(symbol), tuple(trees))
        if len(trees) > 2:
            raise EvaluationError(f"each argument of {ADJOIN} must be one tree, and not a row of sisters")
        return _adjoin(*trees)

    def has_operation(self, symbol: str) -> bool:
        return True

    def size(self, value: Term) -> int:
        return len(bottom_up(value))

    def symbols(self, value: Term) -> Iterable[tuple[str, int]]:
        return () if self.has_arities or self.is_binarizing else value.symbols()

    def decompose(self, value: Term, budget: Budget) -> Decomposition[Run]:
        return _Runs(value, self)


class TreeWithAritiesAlgebra(TreeAlgebra):
    class_name = "de.up.ling.irtg.algebra.TreeWithAritiesAlgebra"
    has_arities = True


class TagTreeAlgebra(TreeAlgebra):
    class_name = "de.up.ling.irtg.algebra.TagTreeAlgebra"
    arities: ClassVar[Mapping[str, int]] = {ADJOIN: 2, FOOT: 0}
    has_arities = True  # as in alto, despite the name


class TagTreeWithAritiesAlgebra(TagTreeAlgebra):
    class_name = "de.up.ling.irtg.algebra.TagTreeWithAritiesAlgebra"


class BinarizingTreeAlgebra(TreeAlgebra):
    class_name = "de.up.ling.irtg.algebra.BinarizingTreeAlgebra"
    arities: ClassVar[Mapping[str, int]] = {SISTERS: 2}


class BinarizingTreeWithAritiesAlgebra(BinarizingTreeAlgebra):
    class_name = "de.up.ling.irtg.algebra.BinarizingTreeWithAritiesAlgebra"
    has_arities = True


class BinarizingTagTreeAlgebra(TagTreeAlgebra):
    class_name = "de.up.ling.irtg.algebra.BinarizingTagTreeAlgebra"
    arities: ClassVar[Mapping[str, int]] = {**TagTreeAlgebra.arities, SISTERS: 2}


class BinarizingTagTreeWithAritiesAlgebra(BinarizingTagTreeAlgebra):
    class_name = "de.up.ling.irtg.algebra.BinarizingTagTreeWithAritiesAlgebra"
