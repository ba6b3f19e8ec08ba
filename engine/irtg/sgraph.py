"""S-graphs (Courcelle 1993): graphs in which some nodes carry *source* names, and their AMR-style notation.

>>> verb = read_graph("(v<root> / sleeps :nsubj (d<dep>))")
>>> noun = read_graph("(n<dep> / John)")
>>> write_graph(verb.merge(noun).forget(["dep"]))
'(n1<root> / sleeps :nsubj (n2 / John))'
"""

import re
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace

from engine.irtg.tokens import SPACE, Tokens, stray_character

INVERSE = "-of"
"""An edge label that ends so loses the ending and points the other way."""

_BARE = re.compile(r"[a-zA-Z0-9_.'+-]+")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_TOKEN = re.compile(
    rf"""(?P<skip>{SPACE})|(?P<name>{_BARE.pattern})|(?P<edge>:\S*)"""
    r"""|(?P<quoted>"(?:\\.|[^"\\])*")|(?P<mark>[()<>,/])""",
    re.DOTALL,
)

Arc = tuple[int, str, int]


@dataclass(frozen=True)
class SGraph:
    """Nodes are numbered; each has a label or None."""

    labels: tuple[str | None, ...]
    edges: tuple[Arc, ...]
    sources: Mapping[str, int]

    def sources_at(self, node: int) -> list[str]:
        return [source for source, place in self.sources.items() if place == node]

    def merge(self, other: "SGraph") -> "SGraph":
        """Make one node of nodes with the same source. If both have a label, the other graph's wins."""
        shift = len(self.labels)
        same = list(range(shift + len(other.labels)))
        for source in self.sources.keys() & other.sources.keys():
            kept, dropped = sorted((same[self.sources[source]], same[shift + other.sources[source]]))
            same = [kept if node == dropped else node for node in same]
        numbers = {node: number for number, node in enumerate(dict.fromkeys(same))}
        place = [numbers[node] for node in same]
        labels: list[str | None] = [None] * len(numbers)
        for node, label in enumerate(self.labels + other.labels):
            if label is not None:
                labels[place[node]] = label
        edges: list[Arc] = []
        sources: dict[str, int] = {}
        for graph, offset in ((self, 0), (other, shift)):
            edges += [(place[start + offset], label, place[end + offset]) for start, label, end in graph.edges]
            sources |= {source: place[node + offset] for source, node in graph.sources.items()}
        return SGraph(tuple(labels), tuple(dict.fromkeys(edges)), sources)

    def rename(self, names: Mapping[str, str]) -> "SGraph":
        """Give some sources new names, all at once. A node that had one of the new names loses it."""
        renamed = {new: self.sources[old] for old, new in names.items()}
        return replace(self, sources={**self.forget(names).sources, **renamed})

    def fingerprint(self) -> Hashable:
        """The same for graphs that differ only in sources and numbering (Weisfeiler and Leman 1968).

        It tells all trees apart, and all other graphs but a few highly symmetric ones.
        """
        colours = [hash(label) for label in self.labels]
        kinds = 0
        while kinds < (kinds := len(set(colours))):
            around: list[list[tuple[str, bool, int]]] = [[] for _ in colours]
            for start, label, end in self.edges:
                around[start].append((label, True, colours[end]))
                around[end].append((label, False, colours[start]))
            colours = [hash((colour, *sorted(edges))) for colour, edges in zip(colours, around, strict=True)]
        return tuple(sorted(colours))

    def forget(self, sources: Collection[str]) -> "SGraph":
        return replace(self, sources={name: node for name, node in self.sources.items() if name not in sources})


class _Reader:
    """Numbers nodes and lists edges as the text reaches them, so each edge touches node 0 or an earlier edge."""

    def __init__(self, text: str) -> None:
        self.tokens = Tokens(text, _TOKEN, _stray_character)
        self.labels: list[str | None] = []
        self.edges: list[Arc] = []
        self.sources: dict[str, int] = {}
        self.names: dict[str, int] = {}

    def add_node(self, name: str | None = None, label: str | None = None) -> int:
        if name is not None and name in self.names:
            return self.names[name]
        if name is not None:
            self.names[name] = len(self.labels)
        self.labels.append(label)
        return len(self.labels) - 1

    def read_sources(self, node: int) -> None:
        while True:
            source = self.tokens.expect("the name of a source", "name")
            if self.sources.setdefault(source.text, node) != node:
                raise source.error(f"the source <{source.text}> is on two nodes")
            if self.tokens.expect("“>” after the sources", ">", ",").kind == ">":
                return

    def read_label(self) -> str:
        token = self.tokens.expect("a label", "name", "quoted")
        return _ESCAPE.sub(lambda pair: '"' if pair[1] == '"' else pair[0], token.name)

    def read_leaf(self) -> int:
        """A node without brackets."""
        tokens = self.tokens
        if tokens.accept("<"):
            node = self.add_node()
            self.read_sources(node)
            return node
        if tokens.next.kind == "quoted":
            return self.add_node(label=self.read_label())
        name = tokens.expect("a node, such as (n / label)", "name").text
        if tokens.next.kind in ("<", "/"):
            rest = "<…>" if tokens.next.kind == "<" else " / …"
            raise tokens.last.error(f"the node {name}{rest} needs its own brackets. Write ({name}{rest}).")
        is_name = name in self.names or re.fullmatch(r"[a-z][0-9]*", name)
        return self.add_node(name) if is_name else self.add_node(label=name)

    def read_node(self, level: int) -> int:
        tokens = self.tokens
        tokens.check_nesting(level)
        if not (opening := tokens.accept("(")):
            return self.read_leaf()
        name = None if tokens.next.kind == "<" else tokens.expect("the name of a node", "name").text
        node = self.add_node(name)
        if tokens.accept("<"):
            self.read_sources(node)
        if tokens.accept("/"):
            label = self.read_label()
            if self.labels[node] not in (None, label):
                message = (
                    f"the node {name} has two labels, {self.labels[node]} and {label}. Give each node its own name."
                )
                raise tokens.last.error(message)
            self.labels[node] = label
        while edge := tokens.accept("edge"):
            if tokens.next.kind in ("/", ")", "end") and re.search(r"[()]", edge.text):
                raise edge.error(f"an edge label runs up to the next space, so put one into {edge}")
            place, label = len(self.edges), edge.text[1:]
            target = self.read_node(level + 1)
            inverted = label.endswith(INVERSE)
            self.edges.insert(place, (target, label.removesuffix(INVERSE), node) if inverted else (node, label, target))
        tokens.close(opening)
        return node


def _stray_character(text: str, position: int) -> str:
    if text[position] == "[":
        return "a graph is written with round brackets, as in (s / sleeps :nsubj (j / John))"
    return stray_character(text, position)


def read_graph(text: str) -> SGraph:
    """Read `(name<source> / label :edge TARGET ...)`, or raise InputError."""
    reader = _Reader(text)
    reader.read_node(1)
    reader.tokens.expect("nothing after the graph's last bracket", "end")
    return SGraph(tuple(reader.labels), tuple(dict.fromkeys(reader.edges)), reader.sources)


def write_label(label: str) -> str:
    return label if _BARE.fullmatch(label) else '"' + label.replace('"', '\\"') + '"'


def write_graph(graph: SGraph) -> str:
    """The inverse of `read_graph`, up to the numbering of nodes. Unconnected pieces are written one after another."""
    touching: list[list[tuple[Arc, str, int]]] = [[] for _ in graph.labels]
    for edge in graph.edges:
        start, label, end = edge
        if not label.endswith(INVERSE):
            touching[start].append((edge, label, end))
    for edge in graph.edges:
        touching[edge[2]].append((edge, edge[1] + INVERSE, edge[0]))

    pieces: list[str] = []
    opened: set[int] = set()
    written: set[Arc] = set()
    stack = []

    def open_node(node: int) -> None:
        opened.add(node)
        sources, label = ",".join(graph.sources_at(node)), graph.labels[node]
        pieces.append(f" (n{node + 1}" + (f"<{sources}>" if sources else ""))
        pieces.append("" if label is None else f" / {write_label(label)}")
        stack.append(iter(touching[node]))

    for top in range(len(graph.labels)):
        if top not in opened:
            open_node(top)
        while stack:
            for edge, label, target in stack[-1]:
                if edge not in written:
                    written.add(edge)
                    pieces.append(f" :{label}" + (f" n{target + 1}" if target in opened else ""))
                    if target not in opened:
                        open_node(target)
                        break
            else:
                pieces.append(")")
                stack.pop()
    return "".join(pieces).lstrip()
