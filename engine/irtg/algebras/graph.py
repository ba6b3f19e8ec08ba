"""The algebra of s-graphs: constants are graphs, and the operations merge them and manage their sources.

    merge(g, h)      r_a_b(g) renames a to b      s_a_b(g) swaps a and b      f_a_b(g) forgets a and b
    merge_a_b(g, h) is merge(g, r_a_b(h))         r_x is r_root_x, and s_x is s_root_x

Parsing follows Groschwitz et al. (2015). A part is a set of the input's edges and node labels, with sources on the
nodes where more may attach; a parse covers each edge and each label once.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, NamedTuple

from engine.errors import InputError
from engine.irtg.algebras.base import Algebra, Decomposition, EvaluationError, check_arity, composed
from engine.irtg.limits import Budget
from engine.irtg.sgraph import SGraph, read_graph, write_graph
from engine.irtg.tokens import excerpt, listed

Subgraph = int
"""The atoms covered, as bits, and in the lowest bits the number of a `Boundary`. Parsing spends its time on these."""
Boundary = tuple[tuple[str, int], ...]
"""The sources with their nodes, sorted."""
_SHIFT = 30
_NUMBER = (1 << _SHIFT) - 1
_UNKNOWN = (-1, -1)


class _Operation(NamedTuple):
    kind: str
    sources: tuple[str, ...]


@lru_cache(maxsize=1024)
def _operation(symbol: str) -> _Operation | None:
    kind, *sources = symbol.split("_")
    if kind != "merge" and not (kind in ("r", "s", "f") and sources):
        return None
    return _Operation(kind, ("root", *sources) if kind in ("r", "s") and len(sources) == 1 else tuple(sources))


class _Constant(NamedTuple):
    graph: SGraph
    labels: Mapping[int, str]
    """As they are matched, for the nodes that have one."""
    unnamed: Sequence[int]
    """The nodes without a source."""


@lru_cache(maxsize=4096)
def _constant(symbol: str) -> _Constant:
    graph = read_graph(symbol)
    labels = {node: composed(label) for node, label in enumerate(graph.labels) if label is not None}
    return _Constant(graph, labels, sorted(set(range(len(graph.labels))).difference(graph.sources.values())))


def _renamed(boundary: Boundary, old: str, new: str) -> dict[str, int] | None:
    sources = dict(boundary)
    node = sources.pop(old, None)
    return None if node is None or new in sources else sources | {new: node}


def _second_argument(symbol: str, boundary: Boundary) -> dict[str, int] | None:
    return dict(boundary) if symbol == "merge" else _renamed(boundary, *symbol.split("_")[1:])


class _Subgraphs(Decomposition[Subgraph]):
    is_rigid: ClassVar[bool] = False

    def __init__(self, graph: SGraph, budget: Budget) -> None:
        self.graph, self.budget = graph, budget
        self.names = [label or f"n{node + 1}" for node, label in enumerate(graph.labels)]
        atoms = [f"the edge {self.names[start]} –{label}→ {self.names[end]}" for start, label, end in graph.edges]
        self.label_bits = [0] * len(graph.labels)
        self.labels = [label and composed(label) for label in graph.labels]
        self.labelled: dict[str | None, list[int]] = {}
        for node, label in enumerate(graph.labels):
            if label:
                self.label_bits[node] = 1 << len(atoms)
                atoms.append(f"the node “{label}”")
            self.labelled.setdefault(self.labels[node], []).append(node)
        self.atoms = atoms
        self.incident = self.label_bits.copy()
        self.neighbours: dict[tuple[int, str, bool], list[tuple[int, int]]] = {}
        self.ends: dict[tuple[str, bool], set[int]] = {}
        """The nodes that an edge with some label leaves, or enters."""
        for number, (start, label, end) in enumerate(graph.edges):
            for here, there, outward in ((start, end, True), (end, start, False)):
                self.incident[here] |= 1 << number
                self.neighbours.setdefault((here, label, outward), []).append((there, 1 << number))
                self.ends.setdefault((label, outward), set()).add(here)
        # What an operation does to the sources does not depend on the atoms, so it is worked out only once.
        self.boundaries: list[Boundary] = []
        self.numbers: dict[frozenset[tuple[str, int]], int] = {}
        self.finished: dict[tuple[str, int], tuple[int, int] | None] = {}

    def _number(self, sources: Mapping[str, int]) -> int:
        boundary = frozenset(sources.items())
        if (number := self.numbers.get(boundary)) is None:
            number = self.numbers[boundary] = len(self.boundaries)
            self.boundaries.append(tuple(sorted(boundary)))
        return number

    def _embeddings(self, constant: _Constant) -> Iterator[tuple[dict[int, int], int]]:
        """Each way to lay the constant's edges on different edges of the input: its nodes' places, and the edges."""
        edges, labels = constant.graph.edges, constant.labels
        firsts: Iterable[int] = range(len(self.labels))
        if 0 in labels:
            firsts = self.labelled.get(labels[0], ())
        elif edges:
            firsts = sorted(self.ends.get((edges[0][1], edges[0][0] == 0), ()))
        stack = [({0: node}, 0) for node in firsts]
        while stack:
            self.budget.spend()
            places, covered = found = stack.pop()
            if (laid := covered.bit_count()) == len(edges):
                yield found
                continue
            start, label, end = edges[laid]
            known, other = (start, end) if start in places else (end, start)
            for node, bit in self.neighbours.get((places[known], label, start in places), ()):
                is_alike = other not in labels or labels[other] == self.labels[node]
                if is_alike and not covered & bit and places.get(other, node) == node:
                    stack.append((places | {other: node}, covered | bit))

    def constant(self, symbol: str) -> Iterator[Subgraph]:
        graph, labels, unnamed = constant = _constant(symbol)
        for places, covered in self._embeddings(constant):
            if len(labels) > 1 and len(set(claimed := [places[node] for node in labels if labels[node]])) < len(
                claimed
            ):
                continue
            sources = {source: places[node] for source, node in graph.sources.items()}
            for node in labels:
                covered |= self.label_bits[places[node]]
            if unnamed:
                inner = {places[node] for node in unnamed}.difference(sources.values())
                # As in alto, a node with neither a source nor a label stands for a node with any label.
                for node in inner:
                    covered |= self.label_bits[node]
                if any(self.incident[node] & ~covered for node in inner):
                    continue
            yield covered << _SHIFT | self._number(sources)

    def meeting_points(self, symbol: str, side: int, part: Subgraph) -> Collection[Hashable]:
        boundary = self.boundaries[part & _NUMBER]
        return (_second_argument(symbol, boundary) or {}).items() if side and symbol != "merge" else boundary

    def join(self, symbol: str, left: Subgraph, right: Subgraph) -> Subgraph | None:
        if left & right > _NUMBER:
            return None
        sources = dict(self.boundaries[left & _NUMBER])
        second = _second_argument(symbol, self.boundaries[right & _NUMBER]) or {}
        # A node in both parts only becomes one node if they give it the same name.
        apart = {*sources.values()}.intersection(second.values())
        for source, node in second.items():
            if source not in sources:
                sources[source] = node
            elif sources[source] == node:
                apart.discard(node)
            else:
                return None
        return None if apart else (left | right) & ~_NUMBER | self._number(sources)

    def _effect(self, symbol: str, finishers: Sequence[str], left: int, right: int) -> tuple[int, int] | None:
        """What a joiner adds to the sum of two boundaries' numbers, and the atoms that the parts must have covered."""
        if (number := self.join(symbol, left, right)) is None:
            return None
        closed = 0
        for finisher in finishers:
            if (found := self._finish(finisher, number)) is None:
                return None
            number, closed = number + found[0], closed | found[1]
        return number - left - right, closed

    def joiner(self, symbol: str, finishers: Sequence[str]) -> Callable[[Subgraph, Subgraph], Subgraph | None]:
        effects: dict[tuple[int, int], tuple[int, int] | None] = {}

        def join_and_finish(left: Subgraph, right: Subgraph) -> Subgraph | None:
            if left & right > _NUMBER:
                return None
            key = left & _NUMBER, right & _NUMBER
            if (effect := effects.get(key, _UNKNOWN)) is _UNKNOWN:
                effect = effects[key] = self._effect(symbol, finishers, *key)
            if effect is None:
                return None
            change, closed = effect
            both = left + right
            return both + change if both & closed == closed else None

        return join_and_finish

    def needs_finish(self, symbol: str) -> bool:
        return not symbol.startswith("merge")

    def _finish(self, symbol: str, number: int) -> tuple[int, int] | None:
        """What the operation adds to the number of the boundary, and the atoms that a part must have covered."""
        kind, names = _operation(symbol) or ("", ())
        sources, closed = dict(self.boundaries[number]), 0
        if kind == "r":
            renamed = _renamed(self.boundaries[number], *names)
            return None if renamed is None else (self._number(renamed) - number, 0)
        if not all(name in sources for name in names):
            return None
        if kind == "s":
            sources[names[0]], sources[names[1]] = sources[names[1]], sources[names[0]]
        for name in set(names) if kind == "f" else ():
            if (node := sources.pop(name)) not in sources.values():
                closed |= self.incident[node]
        return self._number(sources) - number, closed << _SHIFT

    def finish(self, symbol: str, part: Subgraph) -> Subgraph | None:
        key = symbol, part & _NUMBER
        try:
            found = self.finished[key]
        except KeyError:
            found = self.finished[key] = self._finish(*key)
        return None if found is None or found[1] & ~part else part + found[0]

    def cover(self, part: Subgraph) -> int:
        return part >> _SHIFT

    def is_whole(self, part: Subgraph) -> bool:
        return (part >> _SHIFT).bit_count() == len(self.atoms)

    def describe(self, part: Subgraph) -> str:
        covered, sources = self.cover(part), self.boundaries[part & _NUMBER]
        edges = [edge for number, edge in enumerate(self.graph.edges) if covered >> number & 1]
        nodes = sorted(
            {node for _, node in sources} | {node for node, bits in enumerate(self.incident) if bits & covered}
        )
        place = {node: number for number, node in enumerate(nodes)}
        labels = tuple(self.graph.labels[node] if covered & self.label_bits[node] else None for node in nodes)
        arcs = tuple((place[start], label, place[end]) for start, label, end in edges)
        return write_graph(SGraph(labels, arcs, {source: place[node] for source, node in sources}))


class GraphAlgebra(Algebra[SGraph]):
    class_name = "de.up.ling.irtg.algebra.graph.GraphAlgebra"
    noun = "graph"
    stepwise = True
    is_partial = True

    def read(self, text: str) -> SGraph:
        return read_graph(text)

    def write(self, value: SGraph) -> str:
        return write_graph(value)

    def to_json(self, value: SGraph) -> object:
        edges = [list(edge) for edge in value.edges]
        return {"nodes": list(value.labels), "edges": edges, "sources": dict(value.sources)}

    def check(self, symbol: str, arity: int) -> None:
        operation = _operation(symbol)
        if operation is None and arity:
            raise InputError(f"{excerpt(symbol)} is no graph operation. These are merge, r_…, s_… and f_….")
        if operation is None:
            try:
                _constant(symbol)
            except InputError as error:
                message = f"in the graph “{excerpt(symbol)}”, {error.message}"
                raise InputError(message, error.line, error.column) from None
            return
        check_arity(symbol, arity, 2 if operation.kind == "merge" else 1, "graph")
        if "" in operation.sources or (operation.kind != "f" and len(operation.sources) not in (0, 2)):
            raise InputError(f"{symbol} has the wrong number of sources. A source's name cannot hold “_”.")

    def has_operation(self, symbol: str) -> bool:
        return True

    def apply(self, symbol: str, arguments: Sequence[SGraph]) -> SGraph:
        if (operation := _operation(symbol)) is None:
            return _constant(symbol).graph
        kind, sources = operation
        graph = arguments[-1]
        if kind == "f":
            return graph.forget(sources)
        if sources:
            first, second = sources
            names = {first: second, second: first} if kind == "s" else {first: second}
            for source in names:
                if source not in graph.sources:
                    raise EvaluationError(f"{symbol} needs the source <{source}>, which its graph lacks")
            graph = graph.rename(names)
        return arguments[0].merge(graph) if kind == "merge" else graph

    def size(self, value: SGraph) -> int:
        return len(value.labels)

    def outline(self, value: SGraph) -> SGraph:
        return SGraph((None,), (), dict.fromkeys(sorted(value.sources), 0))

    def appearance(self, value: SGraph) -> Hashable:
        return replace(value, labels=tuple(label and composed(label) for label in value.labels)).fingerprint()

    def explain(self, symbol: str, arguments: Sequence[SGraph]) -> str:
        kind, sources = _operation(symbol) or ("", ())
        names = [f"<{source}>" for source in sources]
        if kind == "f":
            return f"Forget {listed(names)}: nothing more can attach there."
        if kind == "s":
            return f"Swap the sources {names[0]} and {names[1]}."
        if kind == "r":
            return f"Rename the source {names[0]} to {names[1]}."
        if sources:
            return f"Rename {names[0]} to {names[1]} in the second graph, then merge nodes with the same source."
        shared = [f"<{source}>" for source in arguments[0].sources if source in arguments[1].sources]
        if not shared:
            return "Merge: the graphs share no source, so they stay apart."
        return f"Merge: the two nodes marked {' become one, and so do those marked '.join(shared)}" + (
            " become one." if len(shared) == 1 else "."
        )

    def decompose(self, value: SGraph, budget: Budget) -> Decomposition[Subgraph]:
        return _Subgraphs(value, budget)
