"""What a trained part of a model hands to the model file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True)
class Section:
    """JSON values and plain numeric arrays, under a version that the part raises when their meaning changes."""

    version: int
    data: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)
