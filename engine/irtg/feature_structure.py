"""Feature structures (Shieber 1986): attributes with values, which several attributes may share.

>>> clause = read_features("[subject: [number: #1], verb: [number: #1]]")
>>> write_features(clause.unify(read_features("[verb: [number: plural]]")))
'[subject: [number: #1 plural], verb: [number: #1]]'
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from engine.irtg.algebras.base import EvaluationError, composed
from engine.irtg.term import BARE_NAME, in_quotes
from engine.irtg.tokens import SPACE, Tokens, stray_character

T = TypeVar("T")
Node = tuple[tuple[str, int], ...] | str | None
"""Attributes with the nodes of their values; an atom; or None for a value that is still open."""

_NAME = re.compile(rf"{BARE_NAME}|[0-9]+")
_TOKEN = re.compile(
    rf"""(?P<skip>{SPACE})|(?P<name>{_NAME.pattern})|(?P<quoted>'[^']*'|"[^"]*")"""
    r"|(?P<index>#[a-zA-Z0-9_-]*)|(?P<mark>[\[\]:,])"
)


@dataclass(frozen=True)
class FeatureStructure:
    """Node 0 is the whole. Nodes are numbered in one fixed way, so structures that say the same are equal."""

    nodes: tuple[Node, ...]

    @classmethod
    def below(cls, top: int, nodes: Sequence[Node], same: Callable[[int], int] = int) -> "FeatureStructure":
        """What can be reached from one of some nodes. `same` gives the node that stands for another."""
        reached = [same(top)]
        numbers = {reached[0]: 0}
        kept: list[Node] = []
        for old in reached:
            if isinstance(node := nodes[old], tuple):
                node = tuple(sorted((attribute, same(value)) for attribute, value in node))
                for _, value in node:
                    if numbers.setdefault(value, len(reached)) == len(reached):
                        reached.append(value)
                node = tuple((attribute, numbers[value]) for attribute, value in node)
            kept.append(node)
        return cls(tuple(kept))

    def _value(self, attribute: str) -> int:
        values = dict(top) if isinstance(top := self.nodes[0], tuple) else {}
        if attribute not in values:
            raise EvaluationError(f"the feature structure has no attribute {attribute}")
        return values[attribute]

    def project(self, attribute: str) -> "FeatureStructure":
        """The value of an attribute."""
        return self.below(self._value(attribute), self.nodes)

    def embed(self, parts: Mapping[str, str | None]) -> "FeatureStructure":
        """A structure with new attributes, each for the value of an old one, or with None for the whole."""
        top = tuple((new, 0 if old is None else self._value(old)) for new, old in parts.items())
        return self.below(len(self.nodes), (*self.nodes, top))

    def unify(self, other: "FeatureStructure") -> "FeatureStructure":
        """The smallest structure that says all that both say, or EvaluationError with the clash."""
        shift = len(self.nodes)
        nodes = list(self.nodes)
        for node in other.nodes:
            nodes.append(tuple((name, value + shift) for name, value in node) if isinstance(node, tuple) else node)
        forward = list(range(len(nodes)))

        def same(node: int) -> int:
            while forward[node] != node:
                forward[node] = forward[forward[node]]
                node = forward[node]
            return node

        pairs = [(0, shift, "the whole")]
        for one, two, attribute in pairs:
            if (one := same(one)) == (two := same(two)):
                continue
            first, second = nodes[one], nodes[two]
            forward[two] = one
            if isinstance(first, tuple) and isinstance(second, tuple):
                values = dict(first)
                pairs += [(values.setdefault(name, value), value, name) for name, value in second]
                nodes[one] = tuple(values.items())
            elif first is None:
                nodes[one] = second
            elif second not in (None, first):
                clash = (node if isinstance(node, str) else "a structure" for node in (first, second))
                raise EvaluationError(f"{attribute} cannot be both {' and '.join(clash)}")
        return self.below(0, nodes, same)

    def lay_out(self, combine: Callable[[int | None, str | list[tuple[str, T]] | None], T]) -> T:
        """Fold the structure as it is written: each value from its index, if it needs one, and its content.

        A shared value has its content where it first appears. Elsewhere that is None, as it is for an open value.
        """
        uses = Counter([0, *(value for node in self.nodes if isinstance(node, tuple) for _, value in node)])
        indexes: dict[int, int] = {}
        done: list[T] = []
        stack = [(0, False)]
        while stack:
            number, is_closing = stack.pop()
            node = None if number in indexes and not is_closing else self.nodes[number]
            if uses[number] > 1 or node is None:
                indexes.setdefault(number, len(indexes) + 1)
            if not isinstance(node, tuple):
                done.append(combine(indexes.get(number), node))
            elif is_closing:
                start = len(done) - len(node)
                rows = [(attribute, value) for (attribute, _), value in zip(node, done[start:], strict=True)]
                done[start:] = [combine(indexes.get(number), rows)]
            else:
                stack += [(number, True), *((value, False) for _, value in reversed(node))]
        return done[0]


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = Tokens(text, _TOKEN, stray_character)
        self.nodes: list[Node] = []
        self.indexed: dict[str, int] = {}
        self.defined: set[int] = set()

    def read_value(self, level: int) -> int:
        tokens, number = self.tokens, len(self.nodes)
        tokens.check_nesting(level)
        self.nodes.append(None)
        if index := tokens.accept("index"):
            number = self.indexed.setdefault(index.text, number)
            if tokens.next.kind not in ("[", "name", "quoted"):
                return number
            if number in self.defined:
                raise index.error(f"{index.text} is given a value twice. Write it alone here.")
            self.defined.add(number)
        first = tokens.expect("a value, such as plural, #1 or [number: plural]", "[", "name", "quoted")
        self.nodes[number] = self.read_attributes(level) if first.kind == "[" else composed(first.name)
        return number

    def read_attributes(self, level: int) -> Node:
        tokens = self.tokens
        values: dict[str, int] = {}
        while not tokens.accept("]"):
            attribute = tokens.expect("an attribute or “]”", "name", "quoted")
            if composed(attribute.name) in values:
                raise attribute.error(f"the attribute {attribute} stands twice in one pair of brackets")
            tokens.expect(f"“:” after {attribute}", ":")
            values[composed(attribute.name)] = self.read_value(level + 1)
            if tokens.next.kind != "]":
                tokens.expect("a comma or “]”", ",")
        return tuple(values.items())


def read_features(text: str) -> FeatureStructure:
    """Read `[attribute: value, shared: #1 [a: b], again: #1]`, or raise InputError."""
    reader = _Reader(text)
    top = reader.read_value(1)
    reader.tokens.expect("nothing after the feature structure", "end")
    return FeatureStructure.below(top, reader.nodes)


def write_features(structure: FeatureStructure) -> str:
    """The inverse of `read_features`."""

    def spell(name: str) -> str:
        return name if _NAME.fullmatch(name) else in_quotes(name, "'\"")

    def write(index: int | None, content: str | list[tuple[str, str]] | None) -> str:
        parts = [] if index is None else [f"#{index}"]
        if isinstance(content, str):
            parts.append(spell(content))
        elif content is not None:
            parts.append("[" + ", ".join(f"{spell(attribute)}: {value}" for attribute, value in content) + "]")
        return " ".join(parts)

    return structure.lay_out(write)
