"""Group a file's lines into sentences. Blank lines are the usual sign, and the words' IDs overrule them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.ud.reading.cells import COLUMNS, FileLine, Splitter
from engine.ud.reading.fields import UPOS_TAGS, is_universal
from engine.ud.sentence import Notice
from engine.ud.tree import MAX_WORDS

MAX_LINES = 5 * MAX_WORDS
"""For one sentence, with its comments, multiword tokens and empty nodes."""
MAX_CHARACTERS = 300_000
"""For all the lines of one sentence."""
_GIVE_UP = 40
"""A file is given up where it passes one of these limits this many times over, and no sentence has ended."""

WORD_NUMBERS = {str(number): number for number in range(MAX_WORDS + 1)}
"""IDs and HEADs as they should be written."""

SENT_ID = re.compile(r"#\s*sent[_ -]?id\s*(?:[=:]|\s)\s*(.*)", re.IGNORECASE)
_OPENING_ID = re.compile(r"'?1(?:[.,]0*|[-–]\d+)?|0\.1")
_WHOLE_NUMBER = re.compile(r"'?(\d{1,9})(?:[.,]0*)?")
_REMAINS = re.compile(r"^\W?\d|\t|\b_\b")
# spaCy makes a token of a line break and writes it as it is, which breaks the token's own line twice.
_BEFORE_LINE_BREAK = re.compile(r"\d+\t *")
_AFTER_LINE_BREAK = re.compile(r" *\tSPACE\t")
# A file with no last line end leaves its last word on one line with the start of the file joined to it.
_SEAM = re.compile(
    r"(\d+(?:\t[^\t]*){8}\t[^\t]*?)(#\s*(?:sent_id|newdoc|newpar|text|global\.columns|generator)\b[^\t]*"
    r"|(?<!\d)1(?:-\d)?(?:\t[^\t]*){9})"
)


@dataclass
class Block:
    """The lines of one sentence."""

    start: int
    lines: list[FileLine] = field(default_factory=list)
    """Only those within the limits; the counts go on."""
    size: int = 0
    characters: int = 0
    rows: int = 0
    words: int = 0
    sent_id: str | None = None
    first_id: int | None = None
    last_id: int | None = None
    has_first_word: bool = False
    has_root: bool = False
    follows_blank: bool = True
    ends_file: bool = False
    notices: list[Notice] = field(default_factory=list)

    def add(self, line: FileLine) -> None:
        """Append a line."""
        self.size += 1
        self.characters += len(line.text)
        if self.size <= MAX_LINES and self.characters <= MAX_CHARACTERS:
            self.lines.append(line)
        if line.kind == "comment":
            if named := SENT_ID.match(line.text):
                self.sent_id = " ".join(named[1].split()) or None
        elif line.kind == "row":
            self.rows += 1
            usual = line.columns is COLUMNS and len(line.cells) == 10
            word, head = (line.cells[0], line.cells[6]) if usual else map(line.cell, ("ID", "HEAD"))
            if (word_id := whole_number(word)) is not None:
                self.words += 1
                self.first_id = word_id if self.first_id is None else self.first_id
                self.last_id = word_id
                self.has_first_word |= word_id == 1
                self.has_root |= head == "0"

    def absorb(self, other: "Block") -> None:
        """Append all that another block holds."""
        words, characters = self.words + other.words, self.characters + other.characters
        for line in other.lines:
            self.add(line)
        self.size += other.size - len(other.lines)
        self.words, self.characters = words, characters
        self.notices += other.notices

    @property
    def comments(self) -> tuple[str, ...]:
        return tuple(line.text for line in self.lines if line.kind == "comment")

    @property
    def is_prose(self) -> bool:
        """Whether this is text around the sentences, such as a title or a mail's greeting."""
        return all(line.kind == "prose" for line in self.lines)


def whole_number(cell: str) -> int | None:
    """Read an ID or a HEAD, which a spreadsheet may have written as `2.0`, `2,00` or `'2`."""
    if (number := WORD_NUMBERS.get(cell)) is not None:
        return number
    return int(found[1]) if (found := _WHOLE_NUMBER.fullmatch(cell)) else None


def read_blocks(lines: Iterable[str], splitter: Splitter) -> Iterator[Block]:
    """Yield each sentence's block. If `lines` fails, the sentences before the failure still come first."""
    held: Block | None = None
    skipped: Notice | None = None

    def watched() -> Iterator[str]:
        last, count, characters = held, 0, 0
        for number, line in enumerate(lines, start=1):
            if held is not last:
                last, count, characters = held, 0, 0
            count, characters = count + 1, characters + len(line)
            if count > _GIVE_UP * MAX_LINES or characters > _GIVE_UP * MAX_CHARACTERS:
                raise InputError(
                    f"no sentence ends within {_GIVE_UP * MAX_LINES:,} lines or {_GIVE_UP * MAX_CHARACTERS:,} "
                    "characters, which is the limit",
                    number,
                )
            yield line

    try:
        for piece in _pieces(watched(), splitter):
            if piece.is_prose:
                skipped = skipped or Notice("text that is not CoNLL-U was skipped", piece.start)
                if held is None and piece.start > MAX_LINES:
                    break
                continue
            if skipped:
                piece.notices.insert(0, skipped)
                skipped = None
            if held and _continues(held, piece):
                if held.rows and piece.follows_blank:
                    splitter.repairs.setdefault("a blank line inside a sentence was ignored", piece.start - 1)
                held.absorb(piece)
                continue
            if held:
                yield held
                if not piece.follows_blank and piece.start <= held.lines[-1].number + 1:
                    splitter.repairs.setdefault("a new sentence starts here, with no blank line before it", piece.start)
            held = piece
    except InputError:
        if held and held.rows:
            yield held
        raise
    if held is None and skipped:
        raise InputError("plain text, not CoNLL-U; `ordino annotate` or --text parses it", skipped.line)
    if held and (held.sent_id or any(line.kind != "comment" for line in held.lines)):
        held.ends_file = True
        held.notices += [skipped] if skipped else []
        yield held


def _pieces(lines: Iterable[str], splitter: Splitter) -> Iterator[Block]:
    """Cut wherever a sentence may end: at a blank line, at a comment or text after words, and where IDs return to 1."""
    piece: Block | None = None
    follows_blank = True
    for number, text in _mended(lines):
        line = splitter.split(text, number) if text else None
        if line is None or line.kind in ("blank", "header"):
            if piece:
                yield piece
            piece, follows_blank = None, True
            continue
        if piece and _may_open(line, piece):
            yield piece
            piece, follows_blank = None, False
        piece = piece or Block(number, follows_blank=follows_blank)
        piece.add(line)
        if piece.size == len(piece.lines) + 1 and piece.is_prose:
            yield piece
            piece = None
    if piece:
        yield piece


def _mended(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Number the lines, part two that have run together, and put together that of a token that is a line break."""
    held: list[tuple[int, str]] = []
    for line in enumerate(lines, start=1):
        number, text = line
        if held:
            if not text.strip():
                held[1:] = [line]
                continue
            if _AFTER_LINE_BREAK.match(text):
                yield held[0][0], f"{held[0][1]}_\t_{text}"
                held = []
                continue
            yield from held
            held = []
        tabs = text.count("\t")
        if tabs == 1 and _BEFORE_LINE_BREAK.fullmatch(text):
            held = [line]
        elif (tabs == 18 or "#" in text) and (seam := _SEAM.fullmatch(text)):
            yield from ((number, part) for part in seam.groups())
        else:
            yield line
    yield from held


def _is_remains(text: str) -> bool:
    """Whether a line that is no row may be what is left of one."""
    words = text.split()
    signs = [not UPOS_TAGS.isdisjoint(words), any(map(is_universal, words)), any(map(str.isdecimal, words))]
    return bool(_REMAINS.search(text)) or (sum(signs) > 1 and len(words) <= len(COLUMNS))


def _may_open(line: FileLine, piece: Block) -> bool:
    if line.kind == "row" and line.columns is COLUMNS and WORD_NUMBERS.get(line.cells[0], 0) > 1:
        return False
    last = piece.lines[-1]
    if line.kind == "prose":
        # Text after a whole word line stands apart, unless it may be the remains of another.
        is_whole = last.kind == "row" and len(last.cells) >= len(last.columns)
        return is_whole and not _is_remains(line.text)
    if line.kind != "comment" and not _OPENING_ID.fullmatch(line.cell("ID")):
        return False
    return (piece.rows if line.kind == "comment" else piece.words) > 0 or (last.kind == "prose" and piece.is_prose)


def _continues(held: Block, piece: Block) -> bool:
    """Whether a piece belongs to the sentence before it."""
    if piece.sent_id and (held.sent_id or held.rows):
        return False
    if not held.rows:
        return True
    if not piece.rows:
        return False
    if held.last_id is None:
        return piece.first_id == 1 and held.lines[-1].cell("ID").startswith(("1-", "0."))
    if not piece.follows_blank and (not held.has_first_word or (held.last_id == 1 and not piece.words)):
        return True  # the lines are out of order
    if piece.first_id is None:
        return piece.lines[-1].cell("ID").startswith((f"{held.last_id + 1}-", f"{held.last_id}."))
    if piece.follows_blank:
        return piece.first_id > held.last_id and not (held.has_root and piece.has_root)
    # After a comment among the words, or an ID mistyped as 1, the numbers run on.
    if piece.first_id != 1 or piece.lines[0].text == held.lines[-1].text:
        return True
    runs_on = piece.last_id == held.words + piece.words if piece.words > 1 else not piece.has_root
    return runs_on and piece.lines[0].kind == "row"
