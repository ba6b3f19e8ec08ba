r"""A list of pairs, as spreadsheets and R save it.

>>> [row] = read_pairs(io.BytesIO(b"item;A;B;rating_a;rating_b\n7;Dogs bark.;*Dogs barks.;6,5;2\n"))
>>> row.line, row.b, row.columns["item"], row.rating_difference
(2, '*Dogs barks.', '7', 4.5)
"""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from engine import files
from engine.errors import InputError

MAX_BYTES = 20 << 20
MAX_ROWS = 100_000
MAX_COLUMNS = 200

_TITLE_ROWS = 20
_LINES_IN_A_ROW = 20
_NAMES = {
    "a": ("a", "sentencea", "sentencegood"),
    "b": ("b", "sentenceb", "sentencebad"),
    "rating_a": ("ratinga",),
    "rating_b": ("ratingb",),
}
_NO_RATING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "."})
_NUMBER = re.compile(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?", re.IGNORECASE)
_NO_HEADER = "no row names the columns a and b; write these names above the two columns of sentences"

Record = tuple[int, list[str] | str]
"""A row's line, and its cells or else what is wrong with it."""


@dataclass(frozen=True)
class PairRow:
    """One row of the list."""

    a: str
    b: str
    line: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """Its other cells, as they were written."""
    rating_difference: float | None = None
    """The rating of `a` less that of `b`, if it has both."""
    fault: str = ""
    """Why it cannot be judged."""
    remark: str = ""
    """Why its ratings cannot be used."""


def read_pairs(source: files.Source, limit: int = MAX_ROWS) -> list[PairRow]:
    """Read a workbook, or text with commas, semicolons or tabs. A bad row keeps its place, and spoils no other."""
    content = files.read_bytes(source, MAX_BYTES)
    header, records = _workbook(content, limit) if content.startswith(b"PK\x03\x04") else _text(content)
    filled = list(islice(((line, cells) for line, cells in records if "".join(cells).strip()), limit + 1))
    if len(filled) > limit:
        raise InputError(f"the list has more than {limit:,} pairs, which is the limit")
    if not filled:
        raise InputError("the list has no pair below the names of its columns")
    if len(header) > MAX_COLUMNS:
        raise InputError(f"the list has {len(header):,} columns; the limit is {MAX_COLUMNS}")
    if all(len(cells) == len(header) + 1 and cells[0].isdecimal() for _, cells in filled if isinstance(cells, list)):
        header = ["", *header]  # R's write.table gives its column of row numbers no name
    roles = _roles(header)
    names = _distinct(header)
    return [_row(line, cells, names, roles) for line, cells in filled if cells != header]


def _roles(header: Sequence[str]) -> dict[str, int]:
    """Where the columns with a meaning are. Case, spaces and punctuation in their names do not matter."""
    keys = ["".join(filter(str.isalnum, name.lower())) for name in header]
    roles = {}
    for role, spellings in _NAMES.items():
        if found := next((spelling for spelling in spellings if spelling in keys), None):
            roles[role] = keys.index(found)
            if keys.count(found) > 1:
                raise InputError(f"two columns are named {role}; rename one")
    return roles


def _is_header(cells: Sequence[str]) -> bool:
    keys = {"".join(filter(str.isalnum, name.lower())) for name in cells}
    return not keys.isdisjoint(_NAMES["a"]) and not keys.isdisjoint(_NAMES["b"])


def _distinct(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for number, name in enumerate(map(str.strip, header), 1):
        names.append(name if name and name not in names else f"{name or 'column'} {number}")
    return names


def _row(line: int, cells: list[str] | str, names: Sequence[str], roles: Mapping[str, int]) -> PairRow:
    if isinstance(cells, str):
        return PairRow("", "", line, fault=cells)
    if any(map(str.strip, cells[len(names) :])):
        fault = f"{len(cells)} cells, but {len(names)} columns; put a cell that holds a comma in quotation marks"
        return PairRow("", "", line, fault=fault)
    cells = [cell.strip() for cell in cells] + [""] * len(names)
    a, b = cells[roles["a"]], cells[roles["b"]]
    columns = {name: cells[place] for place, name in enumerate(names) if place not in (roles["a"], roles["b"])}
    if not (a and b):
        return PairRow(a, b, line, columns, fault=f"the cell of sentence {'b' if a else 'a'} is empty")
    try:
        first, second = (_rating(cells[roles[role]]) if role in roles else None for role in ("rating_a", "rating_b"))
    except InputError as error:
        return PairRow(a, b, line, columns, remark=error.message)
    return PairRow(a, b, line, columns, None if first is None or second is None else first - second)


def _rating(cell: str) -> float | None:
    if cell.lower() in _NO_RATING:
        return None
    if not _NUMBER.fullmatch(number := cell.removeprefix("'").replace("−", "-")):
        raise InputError(f"the rating “{cell[:40]}” is not a number, so this row's ratings are left out")
    return float(number.replace(",", "."))


def _text(content: bytes) -> tuple[list[str], Iterator[Record]]:
    """The row that names the columns shows what parts them."""
    lines = list(islice(files.read_lines(io.BytesIO(content), MAX_BYTES), 10 * MAX_ROWS + 1))
    if len(lines) > 10 * MAX_ROWS:
        raise InputError(f"the list has more than {10 * MAX_ROWS:,} lines, which is the limit")
    for start, line in enumerate(lines[:_TITLE_ROWS]):
        for delimiter in "\t;,| " if line.startswith('"') else "\t;,|":
            _, header = next(_records([line], 0, delimiter))
            if isinstance(header, list) and _is_header(header):
                return header, _records(lines, start + 1, delimiter)
    raise InputError(_NO_HEADER, 1)


def _records(lines: Sequence[str], start: int, delimiter: str) -> Iterator[Record]:
    while start < len(lines):
        ahead = [line + "\n" for line in lines[start : start + _LINES_IN_A_ROW]]
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        cells: list[str] | str
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:  # between tabs nobody adds quotation marks, so these belong to the sentence
            unpaired = "its quotation marks do not pair up; inside a quoted cell, write each one twice"
            cells, taken = lines[start].split("\t") if delimiter == "\t" else unpaired, 1
        yield start + 1, next(filter(None, map(files.fault_of, lines[start : start + taken])), cells)
        start += taken


def _workbook(content: bytes, limit: int) -> tuple[list[str], Iterator[Record]]:
    """The first sheet that has the columns a and b."""
    from openpyxl import load_workbook

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > 5 * MAX_BYTES:
            raise InputError(f"the workbook is larger than the limit of {5 * MAX_BYTES >> 20} MB once unpacked")
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            values = sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS + 1, max_row=10 * MAX_ROWS)
            rows = ((line, _cells(row)) for line, row in enumerate(values, 1))
            for _, header in islice(rows, _TITLE_ROWS):
                if _is_header(header):
                    return header, iter(list(islice((row for row in rows if row[1]), limit + 1)))
    except InputError:
        raise
    except Exception as error:  # zip, XML and openpyxl each have errors of their own
        raise InputError("this is not a workbook that can be read; save it as .xlsx or as CSV") from error
    raise InputError(_NO_HEADER)


def _cells(row: Sequence[object]) -> list[str]:
    last = max((place for place, value in enumerate(row, 1) if value is not None), default=0)
    return ["" if value is None else str(value) for value in row[:last]]
