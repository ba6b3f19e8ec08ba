"""Sets of individuals, and of tuples of them, in a first-order model (Koller and Engonopoulos 2017).

A constant is a predicate of the model, and `T` is every individual. A phrase that fits nothing cannot be part of a
larger one, so no operation takes the empty set.

>>> algebra = SetAlgebra(read_model('{"owl": ["o1", "o2"], "on": [["o1", "roof"], ["o2", "tree"]], "roof": ["roof"]}'))
>>> on_roof = algebra.apply("intersect_2", [algebra.apply("on", []), algebra.apply("roof", [])])
>>> algebra.write(on_roof), algebra.write(algebra.apply("project_1", [on_roof]))
('{(o1, roof)}', '{o1}')
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.errors import InputError
from engine.irtg.algebras.base import Algebra, EvaluationError, check_arity, composed
from engine.irtg.tokens import SPACE, Tokens, excerpt, stray_character

Tuples = frozenset[tuple[str, ...]]
"""An individual is a tuple of one."""

EVERYTHING = "T"
_INDIVIDUAL = r"[^\s\u200b\ufeff{}(),]+"
_TOKEN = re.compile(rf"(?P<skip>{SPACE})|(?P<name>{_INDIVIDUAL})|(?P<mark>[{{}}(),])")
_OPERATION = re.compile(r"(union|intersect|diff)|(project|intersect|size)_([1-9][0-9]{0,8})|(uniq|member)_(.+)")
_EXPLANATIONS = {
    "union": "Take what is in any of the sets.",
    "intersect": "Keep what is in all of the sets.",
    "diff": "Keep what is in the first set and in no other.",
    "project_": "Keep place {} of each tuple.",
    "intersect_": "Keep what is in the first set and has a member of the second in place {}.",
    "size_": "Keep the set if its size is {}, and otherwise nothing.",
    "uniq_": "Keep the set if {} is its only member, and otherwise nothing.",
    "member_": "Keep {} if it is in the set, and nothing else.",
}


def _operation(symbol: str) -> tuple[str, str]:
    """The kind, as in `_EXPLANATIONS`, and what follows it."""
    kind, mark, argument = symbol.partition("_")
    return kind + mark, composed(argument)


def read_model(text: str) -> dict[str, Tuples]:
    """The JSON object with which a text begins: for each predicate, the individuals or tuples that it is true of."""
    try:
        facts, _ = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        raise InputError(f"the model is not JSON: {error.msg.lower()}", error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise InputError("the model is not lists of names", 1, 1) from None
    model = {}
    for predicate, rows in facts.items():
        tuples = [row if isinstance(row, list) else [row] for row in rows] if isinstance(rows, list) else [[]]
        for row in tuples:
            if not (row and all(isinstance(name, str) and re.fullmatch(_INDIVIDUAL, name) for name in row)):
                wanted = 'a list such as ["a", "b"] or [["a", "b"]], whose names have no spaces, commas or brackets'
                raise InputError.at(f"“{excerpt(predicate)}” needs {wanted}", text, max(0, text.find(f'"{predicate}"')))
        model[composed(predicate)] = frozenset(tuple(map(composed, row)) for row in tuples)
    return model


def write_model(model: Mapping[str, Tuples]) -> str:
    """The model as alto takes it, on one line."""
    return json.dumps({predicate: sorted(tuples) for predicate, tuples in model.items()})


def write_tuple(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _read_tuple(tokens: Tokens) -> tuple[str, ...]:
    opening = tokens.accept("(")
    names = [tokens.expect("the name of an individual", "name").text]
    if opening:
        while tokens.accept(","):
            names.append(tokens.expect("the name of an individual", "name").text)
        tokens.close(opening, ", or a comma between names")
    return tuple(names)


@dataclass(frozen=True)
class SetAlgebra(Algebra[Tuples]):
    class_name = "de.up.ling.irtg.algebra.SetAlgebra"
    noun = "set"
    stepwise = True
    decomposes = False

    model: Mapping[str, Tuples] = field(default_factory=dict)

    @cached_property
    def individuals(self) -> Tuples:
        return frozenset((name,) for tuples in self.model.values() for names in tuples for name in names)

    def read(self, text: str) -> Tuples:
        tokens = Tokens(composed(text), _TOKEN, stray_character)
        tokens.expect("a set in curly brackets, such as {a, b}", "{")
        tuples = [] if tokens.next.kind == "}" else [_read_tuple(tokens)]
        while tokens.expect("a comma or “}”", ",", "}").kind == ",":
            tuples.append(_read_tuple(tokens))
        tokens.expect("nothing after the set", "end")
        return frozenset(tuples)

    def write(self, value: Tuples) -> str:
        return "{" + ", ".join(map(write_tuple, sorted(value))) + "}"

    def to_json(self, value: Tuples) -> object:
        return {"set": [list(names) for names in sorted(value)]}

    def check(self, symbol: str, arity: int) -> None:
        if not arity:
            return
        if not _OPERATION.fullmatch(symbol):
            known = "union, intersect, diff, project_1, intersect_1, size_1, uniq_NAME and member_NAME"
            raise InputError(f"{excerpt(symbol)} is no operation on sets. These are like {known}.")
        if (kind := _operation(symbol)[0]).endswith("_"):
            check_arity(symbol, arity, 2 if kind == "intersect_" else 1, "set")

    def apply(self, symbol: str, arguments: Sequence[Tuples]) -> Tuples:
        if not arguments:
            return self.individuals if symbol == EVERYTHING else self.model.get(composed(symbol), frozenset())
        if not all(arguments):
            raise EvaluationError(f"an argument of {symbol} is the empty set")
        first, *others = arguments
        match _operation(symbol):
            case "union", _:
                return first.union(*others)
            case "intersect", _:
                return first.intersection(*others)
            case "diff", _:
                return first.difference(*others)
            case "project_", place:
                return frozenset((names[int(place) - 1],) for names in first if len(names) >= int(place))
            case "intersect_", place:
                allowed = {names[:1] for names in others[0]}
                return frozenset(names for names in first if names[int(place) - 1 : int(place)] in allowed)
            case "size_", size:
                return first if len(first) == int(size) else frozenset()
            case "uniq_", name:
                return first if first == {(name,)} else frozenset()
            case _, name:
                return first & {(name,)}

    def is_valid(self, value: Tuples) -> bool:
        return bool(value)

    def size(self, value: Tuples) -> int:
        return 1 + len(value) // 10

    def explain(self, symbol: str, arguments: Sequence[Tuples]) -> str:
        kind, argument = _operation(symbol)
        return _EXPLANATIONS[kind].format(argument)
