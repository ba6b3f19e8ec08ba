"""Read a system's output or its references, for scoring: SR'19's output format, plain lines, or CoNLL-U."""

import re
from collections.abc import Sequence

from engine.errors import InputError
from engine.files import Source, fault_of
from engine.ud.reading import Reading
from engine.ud.reading.cells import Splitter
from engine.ud.reading.lines import read_lines
from engine.ud.sentence import Refusal, Sentence

_FIELD = re.compile(r"\s*#\s*(sent_id|text)\s*=(.*)", re.IGNORECASE)


def read_texts(source: Source) -> list[str | Refusal]:
    """Each sentence's tokens, joined by spaces. CoNLL-U gives its multiword tokens contracted, as SR'19 has them."""
    lines = list(read_lines(source))
    if not any(map(str.strip, lines)):
        raise InputError("the file holds no sentence")
    if _is_conllu(lines):
        return [item if isinstance(item, Refusal) else _written(item) for item in Reading(lines)]
    for number, line in enumerate(lines, start=1):
        if fault := fault_of(line):
            raise InputError(fault, number)
    return list(_sr19_texts(lines) if any(map(_FIELD.match, lines)) else lines)


def _is_conllu(lines: Sequence[str]) -> bool:
    splitter = Splitter()
    opening = [splitter.split(text, number) for number, text in enumerate(lines[:1000], start=1)]
    rows = sum(line.kind == "row" and len(line.cells) >= 4 for line in opening)
    return rows > sum(line.kind == "prose" for line in opening)


def _written(sentence: Sentence) -> str | Refusal:
    if sentence.reference and sentence.reference.tokens:
        return " ".join(token.text for token in sentence.reference.tokens)
    error = InputError("the tree has no original order and forms, so there is no sentence to score", sentence.line)
    return Refusal(sentence.number, sentence.sent_id, error)


def _sr19_texts(lines: Sequence[str]) -> list[str]:
    texts: list[str] = []
    awaits_text = False
    for number, line in enumerate(lines, start=1):
        if field := _FIELD.match(line):
            is_text = field[1].lower() == "text"
            if not (is_text and awaits_text):
                texts.append("")
            if is_text:
                texts[-1] = field[2].strip()
            awaits_text = not is_text
        elif line.strip() and not line.lstrip().startswith("#"):
            raise InputError("neither #sent_id nor #text; the text before it seems to hold a line break", number)
    return texts
