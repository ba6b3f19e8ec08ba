"""What one line is, and its cells, however it was typed, mailed or saved by a spreadsheet."""

import csv
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.files import MAX_LINE_LENGTH, fault_of
from engine.ud.reading.fields import UPOS_TAGS, is_universal

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_OTHER_NAMES = {
    "ID": "TOKENID WORDID",
    "FORM": "WORD TOKEN TEXT WORDFORM",
    "UPOS": "POS UPOSTAG CPOSTAG",
    "XPOS": "TAG XPOSTAG POSTAG",
    "FEATS": "FEAT FEATURES MORPH",
    "HEAD": "HEADID HEADTOKENID",
    "DEPREL": "DEPREL DEP REL RELATION",
}
_STANDARD_NAMES = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}
_SEPARATORS = {",": "commas", ";": "semicolons", "|": "bars", "\\t": "\\t"}
_TAB_STOP = 8
_UNQUOTED = "a spreadsheet's quotation marks around cells were removed"

_MARKS = "\u200b\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2069"
"""Unseen characters that editors of right-to-left text leave around cells."""
_MARK = re.compile(f"[{_MARKS}]")
_MARGIN = re.compile(rf"[\s>{_MARKS}]*")
_EMPTY_COLUMNS = re.compile(r'[,;]+(?="?#|"?\d[\d.-]*"?[,;])')
_BLANK = re.compile(r"(?:[\s,;|]|\"\")*|(?:```|~~~)\w*\s*|sep=.")
_TABLE_RULE = re.compile(r"[\s|:+]*-{3}[\s|:+-]*")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)", re.IGNORECASE)
_PADDING = re.compile(r"(?<![,;])(?:,{7,}|;{7,})$")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_KEPT_AS_TEXT = re.compile(r'="(.+)"')
_BAR = re.compile(r"(?<!\S)\|(?!\S)")

Kind = Literal["blank", "comment", "header", "row", "prose", "overlong"]


class FileLine(NamedTuple):
    """A line of the file, with any margin gone."""

    number: int
    kind: Kind
    text: str = ""
    cells: tuple[str, ...] = ()
    columns: tuple[str, ...] = COLUMNS
    """The names of the cells, as last declared."""
    fault: str | None = None
    """Why its sentence must be refused, whatever the line holds."""

    def cell(self, name: str) -> str:
        """The cell in the column of this name, or the empty string."""
        place = self.columns.index(name) if name in self.columns else len(self.cells)
        return self.cells[place] if place < len(self.cells) else ""


@dataclass
class Splitter:
    """Splits the lines of one file in turn, following its declarations of columns."""

    columns: tuple[str, ...] = COLUMNS
    repairs: dict[str, int] = field(default_factory=dict)
    """Repairs that tend to run through a file, each with the first line that needed it."""

    def split(self, text: str, number: int) -> FileLine:
        """Classify a line and, if it is a row, cut it into cells."""
        if fault := fault_of(text):
            if len(text) > MAX_LINE_LENGTH:
                return FileLine(number, "overlong", fault=fault)
            return self.split(text.encode(errors="replace").decode(), number)._replace(fault=fault)
        cells = text.split("\t")
        if not text.isascii() and _MARK.search(text):
            cells = [cell if place in (1, 2) else cell.strip(_MARKS) for place, cell in enumerate(cells)]
        if len(cells) == 10 and cells[0].isdecimal() and self.columns is COLUMNS and '"' not in text:
            return FileLine(number, "row", text, tuple(map(str.strip, cells)) if _has_space(text) else tuple(cells))
        if self.columns[0] != "ID" and len(cells) == len(self.columns) and self._fits(cells, self.columns):
            return self._row(text, cells, number)

        indented, text = text, self._unwrap("\t".join(cells), number)
        if _BLANK.fullmatch(text):
            return FileLine(number, "blank")
        if text.startswith(("#", '"#')):
            return self._comment(text, number)
        if _TABLE_RULE.fullmatch(text):
            return FileLine(number, "header")
        if self._declare(indented if indented.startswith("\t") else text):
            self.repairs.setdefault("the header row gives the order of the columns", number)
            return FileLine(number, "header")
        cells = self._cut(text, number)
        return self._row(text, cells, number) if cells else FileLine(number, "prose", text.strip())

    def _unwrap(self, text: str, number: int) -> str:
        """Remove the margin, and the quotation marks around a whole line that was pasted into one cell."""
        margin = _MARGIN.match(text)
        if margin and margin[0] and not (self.columns[0] != "ID" and text.count("\t") + 1 == len(self.columns)):
            text = text[margin.end() :]
            if ">" in margin[0]:
                self.repairs.setdefault("the quotation marks of a mail (>) were removed", number)
        if (empty := _EMPTY_COLUMNS.match(text)) and (self.columns[0] == "ID" or "#" in text[: empty.end() + 2]):
            text = text[empty.end() :]
        if text.count("\t") > 2 and (quoted := _QUOTED.fullmatch(text)):
            self.repairs.setdefault(_UNQUOTED, number)
            return quoted[1].replace('""', '"')
        return text

    def _comment(self, text: str, number: int) -> FileLine:
        quoted = _QUOTED.match(text)
        text = quoted[1].replace('""', '"') if quoted else _unpad(text)
        if declared := _DECLARATION.match(text):
            self._name_columns(declared[1].split())
            return FileLine(number, "header")
        return FileLine(number, "header") if self._declare(text[1:]) else FileLine(number, "comment", text)

    def _declare(self, text: str) -> bool:
        """Take a row of column names as a declaration."""
        if "head" not in text.lower():
            return False
        separator = max("\t,;|", key=text.count)
        names = _cut_at(separator, text.rstrip(f"{separator} ")) if text.count(separator) > 2 else text.split()
        names = [name.strip(' "*') or f"EXTRA:{place}" for place, name in enumerate(names, start=1)]
        known = [name for name in map(_standard_name, names) if name in COLUMNS]
        if not {"ID", "HEAD", "DEPREL"} <= set(known) or "=" in text or len(known) < max(4, len(names) / 2):
            return False
        self._name_columns(names)
        return True

    def _name_columns(self, names: list[str]) -> None:
        columns = tuple(map(_standard_name, names))
        self.columns = COLUMNS if columns in (COLUMNS, ()) else columns

    def _cut(self, text: str, number: int) -> list[str]:
        """The cells of a line, or none if it reads as prose."""
        if "\t" in text and not re.match(r'"?\d+"?([,;])"?\t"?\1', text):
            cells = text.split("\t")
            return cells if text[0].isdecimal() or (sum(map(bool, cells)) > 2 and re.search(r"[\d_]", text)) else []
        ways = {name: _cut_at(separator, text) for separator, name in _SEPARATORS.items()}
        ways["spaces"] = _cut_at_spaces(text.strip(), len(self.columns))
        for name, cells in ways.items():
            numbered = self.columns[0] != "ID" or re.fullmatch(r"'?\d[\w./–-]*", cells[0].strip())
            if numbered and (self._fits(cells, self.columns) or _resembles_row(cells)):
                self.repairs.setdefault(f"the columns are separated by {name}, not tabs", number)
                return cells
        return []

    @staticmethod
    def _fits(cells: list[str], columns: tuple[str, ...]) -> bool:
        named = dict(zip(columns, cells, strict=False))
        return all(named.get(name, "").strip(' "').isdecimal() for name in ("ID", "HEAD"))

    def _row(self, text: str, cells: list[str], number: int) -> FileLine:
        cells = [cell.strip() for cell in cells]
        if '="' in text:
            cells = [kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell for cell in cells]
        if "\t" in text and '"' in text and (unquoted := _unquote(cells)) != cells:
            self.repairs.setdefault(_UNQUOTED, number)
            cells = unquoted
        # A plain file may be joined to one that declared other columns.
        if len(cells) == 10 and self._fits(cells, COLUMNS):
            narrower = len(self.columns) < 10 and all(cells[len(self.columns) :])
            if narrower or not self._fits(cells, self.columns):
                self.columns = COLUMNS
        return FileLine(number, "row", text, tuple(cells), self.columns)


def _has_space(text: str) -> bool:
    return " " in text or not text.isascii()


def _standard_name(name: str) -> str:
    return _STANDARD_NAMES.get(re.sub("[ _.-]", "", name.upper()), "_".join(name.upper().split()))


def _resembles_row(cells: list[str]) -> bool:
    """Whether cells that begin with a number are a word's, however faulty, and no sentence of running text."""
    if "_" in cells or "" in cells[2:] or not UPOS_TAGS.isdisjoint(cells[2:]):
        return True
    if len(cells) >= 8:
        return any(cell.isdecimal() for cell in cells[5:])
    return any(map(str.isdecimal, cells[2:])) and any(map(is_universal, cells[2:]))


def _unpad(comment: str) -> str:
    """Remove the empty cells with which a spreadsheet fills a comment's row."""
    comment = comment.rstrip()
    padding = _PADDING.search(comment)
    return comment[: max(padding.start(), len(comment) - 9)] if padding else comment


def _cut_at(separator: str, text: str) -> list[str]:
    if separator == "|" and _BAR.search(text):
        return [cell.strip() for cell in _BAR.split(text.strip().removeprefix("|").removesuffix("|"))]
    if separator in ("\t", "\\t"):
        return text.split(separator)
    cells: list[str] = []
    for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True), [""]):
        if cell == "\t":  # a spreadsheet took the form " and the lemma " for the quotation marks around one cell
            cells += ['"', '"']
        elif separator == "|" and "=" in cell[1:] and cells and "=" in cells[-1][1:]:
            cells[-1] += f"|{cell}"
        else:
            cells.append(cell)
    return cells


def _cut_at_spaces(text: str, width: int) -> list[str]:
    """Cut at every space, unless wide gaps or tab stops show which spaces lie inside words."""
    at_tab_stops = re.sub(r"\s+", lambda gap: "  " if gap.end() % _TAB_STOP == 0 else gap[0], text)
    ways = (re.split(r"\s{2,}", each) for each in (text, at_tab_stops))
    return next((cells for cells in ways if len(cells) == width), text.split())


def _unquote(cells: list[str]) -> list[str]:
    """Undo the quoting of all text, or else of just those cells that hold a quotation mark or a separator."""
    matches = [_QUOTED.fullmatch(cell) for cell in cells]
    everywhere = sum(match is not None for match in matches) > 3
    return [
        match[1].replace('""', '"') if match and (everywhere or re.search('[",;]', match[1])) else cell
        for cell, match in zip(cells, matches, strict=True)
    ]
