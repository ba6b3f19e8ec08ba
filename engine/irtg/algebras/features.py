"""The algebra of feature structures. A derivation whose structures do not unify has no value.

unify(f, g)     proj_a(f) is the value of the attribute a     emb_a(f) is [a: f]
emba_a_b(f) is [a: f's root, b: f's foot], for the auxiliary trees of a tree-adjoining grammar
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from engine.errors import InputError
from engine.irtg.algebras.base import Algebra, check_arity, composed
from engine.irtg.feature_structure import FeatureStructure, read_features, write_features
from engine.irtg.tokens import excerpt

UNIFY = "unify"
_OPERATION = re.compile(r"unify|(proj|emb)_.+|emba_[^_]+_[^_]+")

_constant = lru_cache(maxsize=4096)(read_features)


class FeatureStructureAlgebra(Algebra[FeatureStructure]):
    class_name = "de.up.ling.irtg.algebra.FeatureStructureAlgebra"
    noun = "feature structure"
    arities: ClassVar[Mapping[str, int]] = {UNIFY: 2}
    stepwise = True
    is_partial = True
    decomposes = False

    def read(self, text: str) -> FeatureStructure:
        return read_features(text)

    def write(self, value: FeatureStructure) -> str:
        return write_features(value)

    def to_json(self, value: FeatureStructure) -> object:
        return {"features": write_features(value)}

    def check(self, symbol: str, arity: int) -> None:
        if _OPERATION.fullmatch(symbol):
            check_arity(symbol, arity, 2 if symbol == UNIFY else 1, self.noun)
        elif arity:
            known = "unify, proj_ATTRIBUTE, emb_ATTRIBUTE and emba_TOP_BOTTOM"
            raise InputError(f"{excerpt(symbol)} is no operation on feature structures. These are {known}.")
        else:
            try:
                _constant(symbol)
            except InputError as error:
                message = f"in the feature structure “{excerpt(symbol)}”, {error.message}"
                raise InputError(message, error.line, error.column) from None

    def apply(self, symbol: str, arguments: Sequence[FeatureStructure]) -> FeatureStructure:
        if not arguments:
            return _constant(symbol)
        kind, _, attribute = composed(symbol).partition("_")
        if kind == UNIFY:
            return arguments[0].unify(arguments[1])
        if kind == "proj":
            return arguments[0].project(attribute)
        if kind == "emb":
            return arguments[0].embed({attribute: None})
        return arguments[0].embed(dict(zip(attribute.split("_"), ("root", "foot"), strict=True)))

    def size(self, value: FeatureStructure) -> int:
        return len(value.nodes)

    def explain(self, symbol: str, arguments: Sequence[FeatureStructure]) -> str:
        kind, _, attribute = symbol.partition("_")
        if kind == UNIFY:
            return "Unify: one structure must say all that the two say."
        if kind == "proj":
            return f"Take the value of {attribute}."
        if kind == "emb":
            return f"Make the structure the value of {attribute}."
        return "Make the root the value of {}, and the foot the value of {}.".format(*attribute.split("_"))
