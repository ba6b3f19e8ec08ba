"""Put right the columns of a sentence whose content shows that they are swapped, or filled with a stand-in for `_`."""

import re
from collections.abc import Callable, Sequence

from engine.ud.reading.fields import UPOS_TAGS
from engine.ud.sentence import Row

_FILLERS = frozenset({"-", "--", "–", "—", "__", "\\_", "*", "NA", "N/A", "n/a", "NaN", "nan", "None", "NULL", "null"})
_FEATURE = re.compile(r"[\w\[\]]{3,}=[+-]?\w")

Test = Callable[[Sequence[str], Sequence[str]], bool]
"""Whether the cells of two columns belong in each other's place."""


def _holds_heads(cells: Sequence[str], heads: Sequence[str]) -> bool:
    return all(map(str.isdecimal, cells)) and not any(map(str.isdecimal, heads))


def _holds_tags(cells: Sequence[str], tags: Sequence[str]) -> bool:
    return UPOS_TAGS.issuperset(cells) and sum(tag.upper() not in UPOS_TAGS for tag in tags) > max(1, len(tags) / 2)


def _holds_features(cells: Sequence[str], features: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell != "_"]
    return bool(filled) and "=" not in "".join(features) and all(map(_FEATURE.match, filled))


_SWAPS: dict[tuple[str, str], Test] = {
    ("deprel", "head"): _holds_heads,
    ("lemma", "upos"): _holds_tags,
    ("xpos", "upos"): _holds_tags,
    ("xpos", "feats"): _holds_features,
    ("deps", "misc"): _holds_features,
}


def mend_columns(words: list[Row], repairs: dict[str, int]) -> list[Row]:
    """The words with each cell in its proper column. What was done goes to `repairs`."""
    line = words[0].line
    read = dict(zip(Row._fields, zip(*words, strict=True), strict=True))
    columns = dict(read)
    for filler in sorted(_FILLERS.intersection(read["feats"] + read["deps"] + read["misc"])):
        repairs.setdefault(f"{filler} in an empty column is read as _", line)
        for name in ("form", "lemma", "upos", "xpos", "feats", "deps", "misc"):
            # Elsewhere it may be a word or a tag, unless it fills the whole column.
            if name in ("feats", "deps", "misc") or (len(words) > 1 and set(columns[name]) == {filler}):
                columns[name] = tuple("_" if cell == filler else cell for cell in columns[name])
    for (found, proper), belongs in _SWAPS.items():
        if belongs(columns[found], columns[proper]):
            repairs.setdefault(
                f"{proper.upper()} and {found.upper()} are in each other's columns, and were swapped", line
            )
            columns[found], columns[proper] = columns[proper], columns[found]
    if all(map(str.isdecimal, columns["deps"])):
        repairs.setdefault("columns 9 and 10 are CoNLL-X's PHEAD and PDEPREL, and are ignored", line)
        columns["deps"] = columns["misc"] = ("_",) * len(words)
    return words if columns == read else list(map(Row._make, zip(*columns.values(), strict=True)))
