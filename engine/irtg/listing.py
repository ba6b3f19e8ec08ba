"""A chart laid out for reading, with the dead ends that the parser built on the way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from engine.irtg.algebras.string import Spans
from engine.irtg.chart import ANYTHING, Constituent
from engine.irtg.parsing import Parse
from engine.irtg.tokens import excerpt

MAX_ROWS = 500
_MAX_WORDS = 16
_MAX_DESCRIPTION = 200


class Row(NamedTuple):
    """An item and one way to build it. A dead end has no rule."""

    state: str
    covers: str
    rule: str = ""
    parts: tuple[tuple[str, str], ...] = ()
    """The state of each child, and what it covers."""


@dataclass(frozen=True)
class Listing:
    rows: list[Row]
    """Small items first, and dead ends last; at most MAX_ROWS."""
    items: int
    edges: int
    dead_ends: int
    words: tuple[str, ...]
    """The input, if it is one short string that is built from plain spans."""
    cells: dict[tuple[int, ...], list[tuple[str, bool]]]
    """For each span of those words its states, each with whether some derivation uses it."""


def list_chart(parse: Parse) -> Listing:
    matchers = list(parse.matchers.values())
    first = matchers[0].decomposition if matchers else None
    built = matchers[0].items if matchers else {}
    edges: dict[Any, Any] = dict(parse.chart.edges)
    # An item of several inputs is only made if a derivation needs it, so dead ends are those of the first input.
    used = {Constituent(item.state, item.parts[:1]) for item in edges}
    dead_ends = [item for item in built if item not in used]
    writers: list[Callable[[Any], str]] = [matcher.decomposition.describe for matcher in matchers]
    writers += [parse.grammar.interpretations[name].algebra.write for name in parse.evaluated]

    @cache
    def describe(item: Constituent) -> str:
        texts = (
            "anything" if part is ANYTHING else write(part) for write, part in zip(writers, item.parts, strict=False)
        )
        return " | ".join(excerpt(text, _MAX_DESCRIPTION) for text in texts)

    def size(item: Constituent) -> tuple[int, int]:
        cover = 0 if first is None or item.parts[0] is ANYTHING else first.cover(item.parts[0])
        return cover.bit_count(), cover

    rows: list[Row] = []
    for item in sorted(edges, key=size):
        for rule, tails, _ in edges[item][: MAX_ROWS - len(rows)]:
            parts = tuple((tail.state, describe(tail)) for tail in tails)
            rows.append(Row(item.state, describe(item), rule.label, parts))
    rows += [Row(item.state, describe(item)) for item in sorted(dead_ends, key=size)[: MAX_ROWS - len(rows)]]

    words = first.words if type(first) is Spans and len(first.words) <= _MAX_WORDS else ()
    cells: dict[Any, list[tuple[str, bool]]] = {}
    for item in built if words else ():
        cells.setdefault(item.parts[0], []).append((item.state, item in used))
    return Listing(rows, len(edges), sum(map(len, edges.values())), len(dead_ends), words, cells)
