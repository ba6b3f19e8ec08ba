"""Checks on what a model file holds. People upload these files, so nothing in one is taken on trust."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.sections.section import Section

Item = TypeVar("Item")


def require(condition: object, what: str) -> None:
    """Refuse the section unless the condition holds. `Parts` reports that as damage to the file."""
    if not condition:
        raise ValueError(what)


def list_of(kind: type[Item], section: Section, key: str) -> list[Item]:
    """Read a list whose items all have one type."""
    items = section.data.get(key)
    require(isinstance(items, list | tuple) and set(map(type, items)) <= {kind}, f"bad {key}")
    return list(section.data[key])


def table(section: Section, *keys: str) -> list[tuple[str, ...]]:
    """Read rows of text that are stored column by column, which packs better."""
    columns = [list_of(str, section, key) for key in keys]
    require(len(set(map(len, columns))) == 1, f"{', '.join(keys)} differ in length")
    return list(zip(*columns, strict=True))


def indices(section: Section, key: str, shape: tuple[int, ...], limit: int) -> NDArray[np.int64]:
    """Read whole numbers of a known shape, each from 0 to below `limit`."""
    array = _array(section, key, shape, "iu")
    require(((array >= 0) & (array < limit)).all(), f"{key} out of range")
    return array.astype(np.int64)


def weights(section: Section, key: str, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Read finite weights of a known shape."""
    array = _array(section, key, shape, "f")
    require(array.dtype == np.float16 and np.isfinite(array).all(), f"{key} is not finite float16")
    return array.astype(np.float64)


def _array(section: Section, key: str, shape: tuple[int, ...], kinds: str) -> NDArray[Any]:
    array = section.arrays.get(key)
    require(array is not None and array.shape == shape and array.dtype.kind in kinds, f"bad {key}")
    return section.arrays[key]
