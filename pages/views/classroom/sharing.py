"""A grammar and its inputs, packed small enough for a link.

>>> unpack(pack("S! -> a", {"string": "a"}))
('S! -> a', {'string': 'a'})
"""

from collections.abc import Mapping
from itertools import chain

from engine.errors import InputError
from pages.state import links


def pack(grammar: str, inputs: Mapping[str, str]) -> str | None:
    """The value of the link parameter `grammar`, or None if it would be too long."""
    try:
        return links.pack(grammar, *chain(*inputs.items()))
    except InputError:
        return None


def unpack(packed: str) -> tuple[str, dict[str, str]]:
    grammar, *rest = links.unpack(packed)
    return grammar, dict(zip(rest[::2], rest[1::2], strict=False))
