"""A stream of tokens that know their lines and columns. Grammars, trees and graphs are all read through one."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.errors import InputError
from engine.irtg.limits import MAX_NESTING

SPACE = r"[\s\u200b\ufeff]+"
"""Between tokens, the no-break and zero-width spaces of slides and web pages are spaces like any other."""

Place = tuple[int, int]
"""A line and a column, counted from 1."""


class Token(NamedTuple):
    kind: str
    """The name of the group that matched; for the group `mark`, the text itself; `end` after the last token."""
    text: str
    line: int
    column: int

    @property
    def name(self) -> str:
        """The text without its quotes."""
        return self.text[1:-1] if self.kind == "quoted" else self.text

    @property
    def start(self) -> Place:
        return self.line, self.column

    @property
    def end(self) -> Place:
        """The place just after the token."""
        *before, last = self.text.split("\n")
        return self.line + len(before), len(last) + (1 if before else self.column)

    def error(self, message: str) -> InputError:
        return InputError(message, self.line, self.column)

    def error_inside(self, error: InputError) -> InputError:
        """An error that was found in the token's name, with its place in the whole text."""
        line, column = error.line or 1, error.column or 1
        if error.line == 1:
            column += self.column - (0 if self.kind == "quoted" else 1)
        return InputError(error.message, self.line + line - 1, column if error.line else self.column)

    def __str__(self) -> str:
        return "the end of the text" if self.kind == "end" else f"“{excerpt(self.text)}”"


def excerpt(text: str, length: int = 60) -> str:
    """The start of a text, on one line, for a message."""
    line = " ".join(text.splitlines())
    return line if len(line) <= length else line[:length] + "…"


def listed(things: Iterable[str], joiner: str = "and") -> str:
    """Some things in a sentence.

    >>> listed("abc", "or")
    'a, b or c'
    """
    *others, last = things
    return f"{', '.join(others)} {joiner} {last}" if others else last


class Tokens:
    """Reads one token ahead. Matches of the group `skip` are passed over."""

    def __init__(self, text: str, pattern: re.Pattern[str], explain: Callable[[str, int], str]) -> None:
        """`explain` gives the message for a position in the text where no token begins."""
        self._text, self._pattern, self._explain = text, pattern, explain
        self._position, self._line, self._line_start = 0, 1, 0
        self.last = Token("end", "", 1, 1)
        self.next = self._scan()

    def _scan(self) -> Token:
        while (position := self._position) < len(self._text):
            match = self._pattern.match(self._text, position)
            if match is None:
                raise InputError.at(self._explain(self._text, position), self._text, position)
            kind, text, line, column = match.lastgroup, match[0], self._line, position - self._line_start + 1
            if "\n" in text:
                self._line += text.count("\n")
                self._line_start = position + text.rindex("\n") + 1
            self._position = position + len(text)
            if kind != "skip":
                return tuple.__new__(Token, (text if kind == "mark" else kind, text, line, column))
        return Token("end", "", *self.last.end)

    def accept(self, *kinds: str) -> Token | None:
        """Take the next token if it is of one of these kinds."""
        if self.next.kind not in kinds:
            return None
        self.last = self.next
        self.next = self._scan()
        return self.last

    def expect(self, wanted: str, *kinds: str) -> Token:
        """Take the next token, or say what was wanted in its place."""
        if token := self.accept(*kinds):
            return token
        raise self.next.error(f"expected {wanted}, but found {self.next}")

    def close(self, opening: Token, repair: str = "") -> None:
        """Take the bracket that closes `opening`. If it is missing, the fault is where the text broke off."""
        if not self.accept(")"):
            where = "" if opening.line == self.last.line else f" on line {opening.line}"
            message = f"a bracket{where} is not closed: after {self.last} comes {self.next}. Add “)”{repair}."
            raise InputError(message, *self.last.end)

    def check_nesting(self, level: int) -> None:
        if level > MAX_NESTING:
            raise self.next.error(f"brackets are nested more than {MAX_NESTING} deep, which is the limit")


def stray_character(text: str, position: int) -> str:
    """The message for a character that only a name in quotes may hold."""
    character = text[position]
    if character in "'\"":
        return f"the quote {character} is never closed. A name that holds a quote goes inside the other kind."
    if character in "“”‘’":
        return f"{character} is a typographic quote. Use the straight \" or '."
    if not character.isprintable():
        return f"there is an invisible character, U+{ord(character):04X}. Delete it, or type a plain space."
    before = re.split(r"[\s(),\[\]]", text[max(0, position - 40) : position])[-1]
    word = before + re.split(r"[\s(),\[\]]", text[position : position + 40])[0] or character
    return f'“{character}” cannot stand outside quotes. Write "{word}".'
