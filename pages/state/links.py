"""Links: the parameters of an address, and texts packed small enough to be one of them.

Parameters are stable keys, never labels.

>>> Link({"step": "3", "view": "<b>"}).get("step", int, 1), Link({"step": "x"}).get("step", int, 1)
(3, 1)
>>> unpack(pack("S! -> a", "a"))
['S! -> a', 'a']
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from engine.errors import InputError

T = TypeVar("T")
Parameters = Mapping[str, str | int | None]
"""What a page puts in its address. None is left out, and a boolean is written `yes` or `no`."""

MAX_PACKED = 6000
"""Characters. Servers and mail programs cut longer addresses."""
TOO_LARGE = "This is too large for a link."
_MAX_UNPACKED = 200_000
_SEPARATOR = "\0"


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    """What checks and converts the values of a type."""
    return TypeAdapter(kind)


@dataclass(frozen=True)
class Link:
    """The parameters of an address that the visitor has followed. Anyone can write one, so each value is checked."""

    parameters: Mapping[str, str]

    def text(self, name: str, allowed: Container[str] | None = None) -> str | None:
        """A parameter, or None if it is absent or not allowed."""
        value = self.parameters.get(name)
        return value if value is not None and (allowed is None or value in allowed) else None

    def get(self, name: str, kind: Any, default: T) -> T:
        """A parameter as a value of a type, such as `int`, `bool` or a `Literal`; `default` if it is none."""
        try:
            value: T = adapter(kind).validate_python(self.parameters[name])
        except (KeyError, ValidationError):
            return default
        return value


def written(parameters: Parameters) -> dict[str, str]:
    """Parameters as they stand in an address."""
    return {
        name: ("yes" if value else "no") if isinstance(value, bool) else str(value)
        for name, value in parameters.items()
        if value is not None
    }


def pack(*texts: str) -> str:
    """Raises `InputError` if the texts are too long for a link."""
    data = _SEPARATOR.join(texts).encode(errors="replace")
    if len(data) <= _MAX_UNPACKED:
        packed = urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
        if len(packed) <= MAX_PACKED:
            return packed
    raise InputError(TOO_LARGE)


def unpack(packed: str) -> list[str]:
    """The texts that `pack` was given. Raises `InputError` if they did not all arrive."""
    unpacker = zlib.decompressobj()
    try:
        texts = unpacker.decompress(urlsafe_b64decode(packed + "=="), _MAX_UNPACKED).decode().split(_SEPARATOR)
        if unpacker.eof:
            return texts
    except (ValueError, zlib.error):
        pass
    raise InputError("This link is damaged. Perhaps it was cut short; ask for it again.")
