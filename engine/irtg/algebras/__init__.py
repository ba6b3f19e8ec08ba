"""The algebras, by the class names that alto gives them. A new algebra is one module and one entry here."""

from typing import Any

from engine.irtg.algebras.base import Algebra
from engine.irtg.algebras.graph import GraphAlgebra
from engine.irtg.algebras.string import StringAlgebra, WideStringAlgebra
from engine.irtg.algebras.tag import TagStringAlgebra
from engine.irtg.algebras.tree import TreeAlgebra

ALGEBRAS: dict[str, Algebra[Any]] = {
    algebra.class_name: algebra
    for algebra in (StringAlgebra(), WideStringAlgebra(), TagStringAlgebra(), TreeAlgebra(), GraphAlgebra())
}
