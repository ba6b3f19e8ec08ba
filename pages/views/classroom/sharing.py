"""A grammar and its inputs, packed small enough for a link.

>>> unpack(pack("S! -> a", {"string": "a"}))
('S! -> a', {'string': 'a'})
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from itertools import chain

from engine.errors import InputError

MAX_PACKED = 6000
"""Characters. Servers and mail programs cut longer addresses."""
_MAX_UNPACKED = 200_000
_SEPARATOR = "\0"


def pack(grammar: str, inputs: Mapping[str, str]) -> str | None:
    """The value of the link parameter `grammar`, or None if it would be too long."""
    data = _SEPARATOR.join([grammar, *chain(*inputs.items())]).encode()
    if len(data) > _MAX_UNPACKED:
        return None
    packed = urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return packed if len(packed) <= MAX_PACKED else None


def unpack(packed: str) -> tuple[str, dict[str, str]]:
    unpacker = zlib.decompressobj()
    try:
        grammar, *rest = unpacker.decompress(urlsafe_b64decode(packed + "=="), _MAX_UNPACKED).decode().split(_SEPARATOR)
        if unpacker.eof:
            return grammar, dict(zip(rest[::2], rest[1::2], strict=True))
    except (ValueError, zlib.error):
        pass
    raise InputError("The grammar in this link is damaged. Perhaps the link was cut short; ask for it again.")
