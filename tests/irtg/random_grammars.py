"""Small random grammars in each algebra, with inputs that they generate."""

from dataclasses import replace
from random import Random

from engine.irtg.algebras.base import EvaluationError
from engine.irtg.algebras.graph import GraphAlgebra
from engine.irtg.sgraph import SGraph, read_graph
from engine.irtg.term import bottom_up
from tests.irtg.grammars import all_derivations, grammar_of, same_graph

WEIGHTS = ("0.1", "0.25", "0.5", "0.7", "1")
RENAMES_TO = {"r_x": "x", "r_x_y": "y", "merge_root_x": "x"}
MODEL = '// {"p": ["a", "b"], "q": ["b", "c"], "r": [["a", "b"], ["c", "b"], ["b", "a"]]}'
STATES = ["S", "A", "B"]
LEAVES = {
    "string": ["a", "b", "__*__"],
    "wide": ["a", "b"],
    "tag": ["a", "b", "a", "*E*", "*EE*"],
    "tree": ["a", "b"],
    "arities": ["a_0", "f_0"],
    "tagtree": ["a", "b", "*"],
    "binary": ["a", "b"],
    "binarytag": ["a", "b", "*"],
    "set": ["p", "q", "r", "T"],
    "features": ["'[a: x]'", "'[a: y]'", "'[a: #1, b: #1]'", "'[b: [a: #1]]'", "'[]'"],
    "graph": [
        "'(n<root> / a)'",
        "'(n<root> / b)'",
        "'(n<root> :e (m<x>))'",
        "'(n<root> :f-of (m<x>))'",
        "'(n<root> / a :e (m<x>))'",
        "'(n<root> :e (m / b))'",
        "'(n<root> :e (m<x> / b))'",
        "'(n<x> / b :f (m<y> / a))'",
        "'(n<x> / a)'",
    ],
}
OPERATIONS = {
    "string": [("*", 2)],
    "wide": [("conc1", 1), ("conc2", 2), ("conc3", 3)],
    "tag": [(name, 2) for name in ("*CONC11*", "*CONC11*", "*CONC12*", "*CONC21*", "*WRAP21*", "*WRAP22*")],
    "tree": [("f", 1), ("g", 2), ("h", 3)],
    "arities": [("f_1", 1), ("f_2", 2), ("f_3", 3)],
    "tagtree": [("f", 1), ("g", 2), ("@", 2)],
    "binary": [("f", 1), ("g", 2), ("_@_", 2)],
    "binarytag": [("f_1", 1), ("f_2", 2), ("_@_", 2), ("@", 2)],
    "set": [("union", 2), ("intersect", 2), ("diff", 2), ("intersect_2", 2), ("project_1", 1), ("size_2", 1)],
    "features": [("unify", 2), ("unify", 2), ("proj_b", 1)],
    "graph": [("merge", 2), ("merge", 2), ("merge_root_x", 2), ("r_x", 1), ("r_x_y", 1), ("s_root_x", 1), ("f_x", 1)],
}


def random_term(random, name, arity):
    parts = [f"?{number + 1}" for number in range(arity)]
    parts += random.choices(LEAVES[name], k=random.choice([0, 0, 1]) if arity else random.choice([1, 1, 1, 2]))
    random.shuffle(parts)
    while len(parts) > 1 or random.random() < 0.25:
        symbol, count = random.choice(OPERATIONS[name])
        if count <= len(parts):
            place = random.randrange(len(parts) - count + 1)
            parts[place : place + count] = [f"{symbol}({','.join(parts[place : place + count])})"]
    return parts[0]


def random_grammar(random, names, weights):
    """Two rules may share a label, and there may be two start states and cycles."""
    lines, labels = [], []
    for number in range(8):
        if labels and random.random() < 0.15:
            label, arity, terms = random.choice(labels)
        else:
            label, arity = f"r{number}", 0 if number < 3 else random.choice([0, 1, 1, 2, 2, 3])
            terms = " ".join(f"[{name}] {random_term(random, name, arity)}" for name in names)
            labels.append((label, arity, terms))
        state = STATES[number % 3] + ("!" if number == 0 or random.random() < 0.1 else "")
        children = f"({','.join(random.choices(STATES, k=arity))})" if arity else ""
        lines.append(f"{state} -> {label}{children} [{random.choice(weights)}] {terms}")
    return grammar_of("\n".join([*lines, MODEL]))


def value_of(grammar, tree, name):
    """A tree's value in one interpretation; None if it has none, or none that could be typed as an input."""
    try:
        value = grammar.interpretations[name].value(tree)
    except EvaluationError:
        return None
    if name == "graph":
        return replace(value, sources={}) if _is_plain(grammar, tree, value) else None
    if name in ("tagtree", "binary", "binarytag"):
        return value if _is_whole_tree(grammar.interpretations[name], tree, value) else None
    return None if name == "tag" and len(value) == 2 else value


def _is_whole_tree(interpretation, tree, value):
    """Whether a value is one tree without a foot, and each adjunction on the way to it had exactly one."""

    def feet(term):
        return sum(node.symbol == "*" for node in bottom_up(interpretation.algebra.evaluate(term)))

    term = interpretation.term(tree)
    contexts = [node.children[0] for node in bottom_up(term) if node.symbol == "@"]
    return value.symbol != "_@_" and not feet(term) and all(feet(context) == 1 for context in contexts)


def _is_plain(grammar, tree, graph):
    """Whether a graph was built as a parse would: of touching parts that do not overlap, with every source in place."""
    interpretation = grammar.interpretations["graph"]
    atoms = 0
    for node in bottom_up(interpretation.term(tree)):
        below = [interpretation.algebra.evaluate(child) for child in node.children]
        kind, *names = node.symbol.split("_")
        if not below:
            constant = read_graph(node.symbol)
            atoms += len(constant.edges) + sum(map(bool, constant.labels))
        if kind == "f" and names[0] not in below[0].sources:
            return False
        if node.symbol in RENAMES_TO and RENAMES_TO[node.symbol] in below[-1].sources:
            return False
        if kind == "merge" and not below[0].sources.keys() & below[1].rename(dict([names] if names else [])).sources:
            return False
    return all(graph.labels) and atoms == len(graph.edges) + len(graph.labels)


def same_value(first, second):
    if isinstance(first, SGraph) and isinstance(second, SGraph):
        return same_graph(*map(GraphAlgebra().to_json, (first, second)))
    return first == second


def random_problem(seed, names, weights=WEIGHTS):
    """A grammar, and the values of one of its larger trees, both as they are and as inputs."""
    random = Random(seed)
    while True:
        grammar = random_grammar(random, names, weights)
        trees = [tree for tree, _ in all_derivations(grammar, 4)]
        found = [{name: value_of(grammar, tree, name) for name in names} for tree in trees]
        if found := [values for values in found if None not in values.values()]:
            values = max(random.choices(found, k=3), key=lambda values: len(str(values)))
            texts = {name: grammar.interpretations[name].algebra.write(value) for name, value in values.items()}
            return grammar, values, texts
