"""Small random grammars in each algebra, with inputs that they generate."""

from engine.irtg.algebras.base import EvaluationError
from tests.irtg.grammars import all_derivations, grammar_of

STATES = ["S", "A", "B"]
LEAVES = {
    "string": ["a", "b", "__*__"],
    "wide": ["a", "b"],
    "tag": ["a", "b", "a", "*E*", "*EE*"],
    "tree": ["a", "b"],
    "graph": [
        "'(n<root> / a)'",
        "'(n<root> / b)'",
        "'(n<root> :e (m<x>))'",
        "'(n<root> :f-of (m<x>))'",
        "'(n<root> / a :e (m<x>))'",
        "'(n<root> :e (m / b))'",
        "'(n<x> / b :f (m<y>))'",
    ],
}
OPERATIONS = {
    "string": [("*", 2)],
    "wide": [("conc1", 1), ("conc2", 2), ("conc3", 3)],
    "tag": [(name, 2) for name in ("*CONC11*", "*CONC11*", "*CONC12*", "*CONC21*", "*WRAP21*", "*WRAP22*")],
    "tree": [("f", 1), ("g", 2), ("h", 3)],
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


def random_grammar(random, names, weights=("0.1", "0.25", "0.5", "0.7", "1")):
    """Two rules may share a label, and there may be two start states and cycles."""
    lines, labels = [], []
    for number in range(8):
        if labels and random.random() < 0.15:
            label, arity, terms = random.choice(labels)
        else:
            label, arity = f"r{number}", 0 if number < 3 else random.choice([0, 1, 1, 2, 2, 3])
            terms = " ".join(f"[{name}] {random_term(random, name, arity)}" for name in names)
            labels.append((label, arity, terms))
        state = STATES[number % 3] + "!" * (number == 0 or random.random() < 0.1)
        children = f"({','.join(random.choices(STATES, k=arity))})" if arity else ""
        lines.append(f"{state} -> {label}{children} [{random.choice(weights)}] {terms}")
    return grammar_of("\n".join(lines))


def texts_of(grammar, tree):
    """The tree's value in each interpretation as text, or None if one of them has no value."""
    try:
        return {name: each.algebra.write(each.value(tree)) for name, each in grammar.interpretations.items()}
    except EvaluationError:
        return None


def random_inputs(random, grammar, size=5):
    """The values of one of the grammar's trees, or None if none has any."""
    candidates = [texts for tree, _ in all_derivations(grammar, size) if (texts := texts_of(grammar, tree))]
    return random.choice(candidates) if candidates else None
