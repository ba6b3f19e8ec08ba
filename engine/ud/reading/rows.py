"""A sentence's lines as rows of the ten CoNLL-U columns, checked for their number of cells and their IDs."""

import re
from dataclasses import dataclass

from engine.errors import InputError
from engine.ud.reading.blocks import MAX_CHARACTERS, MAX_LINES, WORD_NUMBERS, Block, whole_number
from engine.ud.reading.cells import COLUMNS, FileLine
from engine.ud.reading.columns import mend_columns
from engine.ud.sentence import Notice, Row
from engine.ud.tree import MAX_WORDS

_RANGE = re.compile(r"'?(\d{1,9})\s?[-–]\s?(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d{1,9}[.,]\d{1,9}")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"\d+[-/. ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-/. ]+\d+|\d+/\d+.*|\d+[-.]\d+[-.]\d+.*|4\d{4}")
_WORD_LINE = re.compile(r"#\s*\d+(?:\t[^\t]*){9}")


@dataclass
class Table:
    """The rows of one sentence, by kind. Words stand in the order of their IDs, which count from 1."""

    words: list[Row]
    ranges: list[Row]
    empty_nodes: list[Row]
    comments: list[str]
    notices: list[Notice]

    def comment(self, key: str) -> str | None:
        """The value of the first comment `# key = value`."""
        pairs = (comment[1:].partition("=") for comment in self.comments)
        return next((value.strip() for name, equals, value in pairs if equals and name.strip().lower() == key), None)


def read_table(block: Block, repairs: dict[str, int]) -> Table:
    """Read a block, or raise the first fault in it. Repairs that tend to run through a file go to `repairs`."""
    _check_lines(block)
    table = Table([], [], [], [], list(block.notices))
    lines = [line for line in block.lines if line.kind == "row"]
    for line in block.lines:
        if line.kind == "comment":
            table.comments.append(line.text)
            if _WORD_LINE.fullmatch(line.text):
                table.notices.append(Notice("this comment looks like a word, and is left out", line.number))
            continue
        if line.columns is COLUMNS and len(line.cells) == 10 and "" not in line.cells:
            row = Row._make((line.number, *line.cells, ()))
        else:
            row = _fit(line, lines, block.ends_file, repairs)
        _file_row(row, table)
    if not table.words:
        run_together = any(comment.count("\t") >= 9 for comment in table.comments)
        cause = "; its line breaks seem to be lost" if run_together else ""
        raise InputError(f"the sentence has no words{cause}", block.start)
    table.words = _count_from_one(mend_columns(table.words, repairs), table, repairs)
    _check_words(table)
    _order_words(table)
    return table


def span(row: Row) -> range:
    """The IDs of the words in a multiword token."""
    first, last = row.id.split("-")
    return range(int(first), int(last) + 1)


def quote(cell: str) -> str:
    """A cell, cut to a length that suits a message."""
    return cell if len(cell) <= 40 else cell[:39] + "…"


def _check_lines(block: Block) -> None:
    if block.words > MAX_WORDS:
        raise InputError(f"{block.words:,} words; the limit is {MAX_WORDS:,} to a sentence", block.start)
    if block.size > MAX_LINES:
        raise InputError(f"{block.size:,} lines; the limit is {MAX_LINES:,} to a sentence", block.start)
    if block.characters > MAX_CHARACTERS:
        raise InputError(f"more characters than the limit of {MAX_CHARACTERS:,} to a sentence", block.start)
    for place, line in enumerate(block.lines):
        if line.fault:
            raise InputError(line.fault, line.number)
        if line.kind == "prose":
            before = block.lines[place - 1] if place else line
            cause = "neither a comment nor a word line"
            if re.match(r"#\s*text", before.text, re.IGNORECASE):
                cause += "; the # text comment seems to hold a line break"
            elif block.ends_file and line is block.lines[-1] and line.text[:1].isdecimal():
                cause += "; the file ends inside the line"
            elif before.kind == "row":
                cause += "; its ID may be lost, or the line before it may have been wrapped"
            raise InputError(cause, line.number)


def _check_words(table: Table) -> None:
    """Refuse a tree of blanks: a corpus that is published without its text, or a refusal's place in our own output."""
    first = table.words[0]
    if any(row.form != "_" or row.lemma != "_" for row in table.words):
        return
    if earlier := table.comment("error"):
        raise InputError(f"this holds the place of a refused sentence ({earlier})", first.line)
    if len(table.words) > 1 or first.upos not in ("PUNCT", "SYM"):
        raise InputError("the sentence has no words: FORM and LEMMA are _ throughout", first.line)


def _fit(line: FileLine, lines: list[FileLine], ends_file: bool, repairs: dict[str, int]) -> Row:
    """Make a row of a line with empty, missing or further cells, or with declared columns."""
    columns, cells = line.columns, list(line.cells)
    missing = [name for name in ("ID", "HEAD", "DEPREL") if name not in columns]
    if missing or not {"FORM", "LEMMA"} & set(columns):
        raise InputError(f"the declared columns lack {' and '.join(missing) or 'FORM and LEMMA'}", line.number)
    filled = [cell for cell in cells if cell]
    if len(cells) > len(columns) == len(filled):
        cells = filled
    while len(cells) > len(columns) and not cells[-1]:
        cells.pop()

    if len(cells) != len(columns):
        _check_width(line._replace(cells=tuple(cells)), lines, ends_file)
        if len(cells) > len(columns):
            repairs.setdefault("columns after the tenth are kept, but not used", line.number)
            columns += tuple(f"EXTRA:{place + 1}" for place in range(len(columns), len(cells)))
        elif columns[:10] == COLUMNS and len(cells) == 9 and "=" in cells[8]:
            cells.insert(8, "_")
        cells += [""] * (len(columns) - len(cells))
    if "" in cells:
        repairs.setdefault("an empty or missing cell is read as _", line.number)
    named = {name: cell or "_" for name, cell in zip(columns, cells, strict=True)}
    standard = [named.pop(name, "_") for name in COLUMNS]
    return Row(line.number, *standard, extra=tuple(named.items()))  # type: ignore[misc, arg-type]


def _check_width(line: FileLine, lines: list[FileLine], ends_file: bool) -> None:
    """Refuse a line with too few or too many cells, unless that can only concern the columns after DEPREL."""
    cells, expected = line.cells, len(line.columns)
    headed = whole_number(line.cell("HEAD")) is not None
    widths = {len(other.cells) for other in lines if other.cell("ID").isdecimal()}
    if min(widths, default=0) >= 12 and not headed and any(cell.isdecimal() for cell in cells[8:10]):
        raise InputError(f"{len(cells)} columns with HEAD in column 9: looks like CoNLL-2009", line.number)
    problem = f"{len(cells)} column{'' if len(cells) == 1 else 's'}, {expected} expected"
    sound = (headed and line.cell("DEPREL") != "") or (whole_number(line.cell("ID")) is None and len(cells) > 1)
    if len(cells) > expected:
        if len(cells) >= 2 * expected - 2:
            raise InputError(f"{problem}; two lines seem to have run together", line.number)
        if not (sound and all(width > expected for width in widths)):
            cause = "a tab inside a cell" if "\t" in line.text else "a cell seems to hold the separator; use tabs"
            raise InputError(f"{problem}; {cause}", line.number)
        return
    if (
        sound
        and len(lines) > 1
        and all(len(other.cells) < expected for other in lines)
        and " " not in "".join(cells[3:])
    ):
        return
    if not sound and len(lines) > 1 and widths == {len(cells)} and line.columns is COLUMNS:
        raise InputError(f"{problem}; name the columns in a first line, such as ID LEMMA UPOS HEAD DEPREL", line.number)
    if ends_file and line.number == lines[-1].number and len(cells) < 9 and " " not in "".join(cells[3:]):
        if not (sound and len(lines) == 1):
            raise InputError(f"{problem}; the file ends inside the line", line.number)
    elif " " in "".join(cells[3:] if sound else cells):
        raise InputError(f"{problem}; a space where a tab belongs", line.number)
    elif not sound:
        raise InputError(problem, line.number)


def _file_row(row: Row, table: Table) -> None:
    if row.id in WORD_NUMBERS:
        table.words.append(row)
        return
    if (word_id := whole_number(row.id)) is not None and word_id < 40_000:
        table.words.append(row._replace(id=str(word_id)))
        return
    if ends := _RANGE.fullmatch(row.id):
        table.ranges.append(row._replace(id=f"{int(ends[1])}-{int(ends[2])}"))
    elif _EMPTY_NODE.fullmatch(row.id):
        table.empty_nodes.append(row._replace(id=row.id.replace(",", ".")))
    else:
        raise InputError(f"ID {quote(row.id)} is not a word number or range{_explain_date(row.id)}", row.line)
    if whole_number(row.head) is not None:
        raise InputError(f"ID {row.id} is not a word number, yet the line has a HEAD", row.line)


def _explain_date(cell: str) -> str:
    if not _DATE.fullmatch(cell):
        return ""
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", cell)]
    numbers += [month for month, name in enumerate(_MONTHS, start=1) if name in cell.lower()]
    meant = "-".join(map(str, sorted(numbers))) if len(numbers) == 2 and not cell.isdecimal() else "a range"
    return f"; a spreadsheet probably made a date of {meant}"


def _count_from_one(words: list[Row], table: Table, repairs: dict[str, int]) -> list[Row]:
    """Renumber words that a program counted from 0, if the root shows that the heads are counted so too."""
    if words[0].id != "0" or table.ranges or table.empty_nodes:
        return words
    ids = {str(place): str(place + 1) for place in range(len(words))}
    roots = {row.id for row in words if row.deprel.lower() == "root" and row.head in ("-1", row.id)}
    heads = {row.head for row in words if row.id not in roots}
    if [row.id for row in words] != list(ids) or not (roots and heads <= set(ids) and (roots & heads or not heads)):
        return words
    repairs.setdefault("the words are counted from 0, and were renumbered from 1", words[0].line)
    return [row._replace(id=ids[row.id], head="0" if row.id in roots else ids[row.head], deps="_") for row in words]


def _order_words(table: Table) -> None:
    ids = [int(row.id) for row in table.words]
    expected = list(range(1, len(ids) + 1))
    if ids != expected:
        place = next(place for place in range(len(ids)) if ids[place] != expected[place])
        line = table.words[place].line
        if sorted(ids) != expected:
            twice = " twice" if ids[place] in ids[:place] else ""
            raise InputError(f"ID {ids[place]}{twice}; {expected[place]} expected", line)
        table.words.sort(key=lambda row: int(row.id))
        table.notices.append(Notice("the lines were put in the order of their IDs", line))

    ranges, table.ranges = sorted(table.ranges, key=lambda row: span(row).start), []
    for row in ranges:
        words = span(row)
        if len(words) == 1 and words.start <= len(ids):
            table.notices.append(Notice(f"range {row.id} covers one word, and is ignored", row.line))
        elif not words or words.start < 1 or words[-1] > len(ids):
            raise InputError(f"range {row.id}, but the sentence has words 1 to {len(ids)}", row.line)
        elif table.ranges and words.start in span(table.ranges[-1]):
            raise InputError(f"range {row.id} overlaps {table.ranges[-1].id}", row.line)
        else:
            table.ranges.append(row)
