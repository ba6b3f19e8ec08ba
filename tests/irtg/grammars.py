"""Grammars for the tests, and a reference parser that simply tries every tree."""

from functools import cache
from itertools import product
from math import prod
from pathlib import Path

import networkx

from engine.irtg.reader import read_grammar
from engine.irtg.term import Term

DATA = Path(__file__).parent.parent / "data"
CLASSES = {
    "string": "StringAlgebra",
    "other": "StringAlgebra",
    "wide": "WideStringAlgebra",
    "tag": "TagStringAlgebra",
    "tree": "TreeAlgebra",
    "arities": "TreeWithAritiesAlgebra",
    "tagtree": "TagTreeAlgebra",
    "binary": "BinarizingTreeAlgebra",
    "binarytag": "BinarizingTagTreeWithAritiesAlgebra",
    "set": "SetAlgebra",
    "features": "FeatureStructureAlgebra",
    "graph": "graph.GraphAlgebra",
}


def text_of(rules):
    """Declare, on the first line, the interpretations that the rules use."""
    used = [name for name in CLASSES if f"[{name}]" in rules] or ["string"]
    return " ".join(f"interpretation {name}: de.up.ling.irtg.algebra.{CLASSES[name]}" for name in used) + "\n" + rules


def grammar_of(rules):
    return read_grammar(text_of(rules))


def all_derivations(grammar, size):
    """Each (tree, weight) with at most `size` rules; a tree comes once for each choice of rules."""

    @cache
    def derive(state, exactly):
        found = []
        for rule in grammar.rules:
            for sizes in product(range(1, exactly), repeat=len(rule.children)) if rule.state == state else ():
                for below in product(*map(derive, rule.children, sizes)) if sum(sizes) == exactly - 1 else ():
                    tree = Term(rule.label, tuple(tree for tree, _ in below))
                    found.append((tree, rule.weight * prod(weight for _, weight in below)))
        return found

    return [
        each for state in sorted(grammar.starts) for exactly in range(1, size + 1) for each in derive(state, exactly)
    ]


def same_graph(first, second):
    """Whether two graphs in the JSON form are the same but for the numbering of their nodes."""

    def build(value):
        graph = networkx.DiGraph()
        for node, label in enumerate(value["nodes"]):
            graph.add_node(node, label=label, sources={name for name, at in value["sources"].items() if at == node})
        for start, label, end in value["edges"]:
            graph.add_edge(start, end, **{label: True})
        return graph

    return networkx.is_isomorphic(build(first), build(second), dict.__eq__, dict.__eq__)
