"""The algebra of s-graphs: constants are graphs, and the operations merge them and manage their sources.

    merge(g, h)      r_a_b(g) renames a to b      s_a_b(g) swaps a and b      f_a_b(g) forgets a and b
    merge_a_b(g, h) is merge(g, r_a_b(h))         r_x is r_root_x, and s_x is s_root_x

Parsing follows Groschwitz et al. (2015). A part is a set of the input's edges and node labels, with sources on the
nodes where more may attach; a parse covers each edge and each label once.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from engine.errors import InputError
from engine.irtg.algebras.base import Algebra, Decomposition, EvaluationError, composed
from engine.irtg.limits import Budget
from engine.irtg.sgraph import SGraph, read_graph, write_graph
from engine.irtg.tokens import excerpt, listed

Subgraph = tuple[int, tuple[tuple[str, int], ...]]
"""The atoms covered, as bits; and the sources with their nodes, sorted."""


class _Operation(NamedTuple):
    kind: str
    sources: tuple[str, ...]


@lru_cache(maxsize=1024)
def _operation(symbol: str) -> _Operation | None:
    kind, *sources = symbol.split("_")
    if kind != "merge" and not (kind in ("r", "s", "f") and sources):
        return None
    return _Operation(kind, ("root", *sources) if kind in ("r", "s") and len(sources) == 1 else tuple(sources))


@lru_cache(maxsize=4096)
def _constant(symbol: str) -> SGraph:
    return read_graph(symbol)


def _renamed(part: Subgraph, old: str, new: str) -> Subgraph | None:
    sources = dict(part[1])
    node = sources.pop(old, None)
    if node is None or new in sources:
        return None
    return part[0], tuple(sorted([*sources.items(), (new, node)]))


class _Subgraphs(Decomposition[Subgraph]):
    is_rigid: ClassVar[bool] = False

    def __init__(self, graph: SGraph, budget: Budget) -> None:
        self.graph, self.budget = graph, budget
        self.names = [label or f"n{node + 1}" for node, label in enumerate(graph.labels)]
        atoms = [f"the edge {self.names[start]} –{label}→ {self.names[end]}" for start, label, end in graph.edges]
        self.label_bits = [0] * len(graph.labels)
        self.labelled: dict[str | None, set[int]] = {}
        for node, label in enumerate(graph.labels):
            if label:
                self.label_bits[node] = 1 << len(atoms)
                atoms.append(f"the node “{label}”")
            self.labelled.setdefault(label and composed(label), set()).add(node)
        self.atoms = atoms
        self.incident = self.label_bits.copy()
        self.neighbours: dict[tuple[int, str, bool], list[tuple[int, int]]] = {}
        for number, (start, label, end) in enumerate(graph.edges):
            for here, there, outward in ((start, end, True), (end, start, False)):
                self.incident[here] |= 1 << number
                self.neighbours.setdefault((here, label, outward), []).append((there, 1 << number))

    def _embeddings(self, constant: SGraph) -> Iterator[tuple[dict[int, int], int]]:
        """Each way to lay the constant's edges on different edges of the input: its nodes' places, and the edges."""
        anywhere = range(len(self.names))
        homes = [anywhere if label is None else self.labelled.get(composed(label), ()) for label in constant.labels]
        stack = [({0: node}, 0) for node in sorted(homes[0])]
        while stack:
            self.budget.spend()
            places, covered = stack.pop()
            if covered.bit_count() == len(constant.edges):
                yield places, covered
                continue
            start, label, end = constant.edges[covered.bit_count()]
            known, other = (start, end) if start in places else (end, start)
            for node, bit in self.neighbours.get((places[known], label, start in places), ()):
                if node in homes[other] and not covered & bit and places.get(other, node) == node:
                    stack.append((places | {other: node}, covered | bit))

    def constant(self, symbol: str) -> Iterator[Subgraph]:
        constant = _constant(symbol)
        for places, covered in self._embeddings(constant):
            labelled = [places[node] for node, label in enumerate(constant.labels) if label]
            sources = {source: places[node] for source, node in constant.sources.items()}
            inner = set(places.values()) - set(sources.values())
            # As in alto, a node with neither a source nor a label stands for a node with any label.
            for node in (*labelled, *inner):
                covered |= self.label_bits[node]
            if len(set(labelled)) == len(labelled) and not any(self.incident[node] & ~covered for node in inner):
                yield covered, tuple(sorted(sources.items()))

    def _right_argument(self, symbol: str, part: Subgraph) -> Subgraph | None:
        return part if symbol == "merge" else _renamed(part, *symbol.split("_")[1:])

    def meeting_points(self, symbol: str, side: int, part: Subgraph) -> Iterable[Hashable]:
        argument = self._right_argument(symbol, part) if side else part
        return argument[1] if argument else ()

    def join(self, symbol: str, left: Subgraph, right: Subgraph) -> Subgraph | None:
        if left[0] & right[0] or (other := self._right_argument(symbol, right)) is None:
            return None
        sources = dict(left[1])
        for source, node in other[1]:
            if sources.setdefault(source, node) != node:
                return None
        # A node in both parts only becomes one node if they give it the same name.
        named_alike = {node for source, node in other[1] if (source, node) in left[1]}
        for _, node in other[1]:
            if node not in named_alike and any(node == mine for _, mine in left[1]):
                return None
        return left[0] | other[0], tuple(sorted(sources.items()))

    def finish(self, symbol: str, part: Subgraph) -> Subgraph | None:
        kind, names = _operation(symbol) or ("", ())
        if kind == "merge":
            return part
        if kind == "r":
            return _renamed(part, *names)
        covered, sources = part[0], dict(part[1])
        if not all(name in sources for name in names):
            return None
        if kind == "s":
            sources[names[0]], sources[names[1]] = sources[names[1]], sources[names[0]]
            return covered, tuple(sources.items())
        for name in set(names):
            node = sources.pop(name)
            if self.incident[node] & ~covered and node not in sources.values():
                return None
        return covered, tuple(sources.items())

    def cover(self, part: Subgraph) -> int:
        return part[0]

    def is_whole(self, part: Subgraph) -> bool:
        return part[0].bit_count() == len(self.atoms)

    def describe(self, part: Subgraph) -> str:
        covered, sources = part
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
                raise InputError(f"in the graph “{excerpt(symbol)}”, {error.message}", error.line) from None
            return
        wanted = 2 if operation.kind == "merge" else 1
        if arity != wanted:
            raise InputError(f"{symbol} takes {'two graphs' if wanted == 2 else 'one graph'}, and here it has {arity}")
        if "" in operation.sources or (operation.kind != "f" and len(operation.sources) not in (0, 2)):
            raise InputError(f"{symbol} has the wrong number of sources. A source's name cannot hold “_”.")

    def has_operation(self, symbol: str) -> bool:
        return True

    def apply(self, symbol: str, arguments: Sequence[SGraph]) -> SGraph:
        if (operation := _operation(symbol)) is None:
            return _constant(symbol)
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
