"""The algebras, by the class names that alto gives them. A new algebra is one module and one entry here."""

from typing import Any

from engine.irtg.algebras import tree
from engine.irtg.algebras.base import Algebra
from engine.irtg.algebras.features import FeatureStructureAlgebra
from engine.irtg.algebras.graph import GraphAlgebra
from engine.irtg.algebras.sets import SetAlgebra
from engine.irtg.algebras.string import StringAlgebra, WideStringAlgebra
from engine.irtg.algebras.tag import TagStringAlgebra

ALGEBRAS: dict[str, Algebra[Any]] = {
    algebra.class_name: algebra
    for algebra in (
        StringAlgebra(),
        WideStringAlgebra(),
        TagStringAlgebra(),
        tree.TreeAlgebra(),
        tree.TreeWithAritiesAlgebra(),
        tree.TagTreeAlgebra(),
        tree.TagTreeWithAritiesAlgebra(),
        tree.BinarizingTreeAlgebra(),
        tree.BinarizingTreeWithAritiesAlgebra(),
        tree.BinarizingTagTreeAlgebra(),
        tree.BinarizingTagTreeWithAritiesAlgebra(),
        GraphAlgebra(),
        SetAlgebra(),
        FeatureStructureAlgebra(),
    )
}
