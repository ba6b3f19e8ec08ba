"""Read a system's output or its references, for scoring: SR'19's output format, plain lines, CoNLL-U or our JSON."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine import files
from engine.errors import InputError
from engine.ud.reading import Reading, read_whole
from engine.ud.reading.blocks import SENT_ID
from engine.ud.reading.cells import Splitter
from engine.ud.reading.lines import read_lines
from engine.ud.sentence import Refusal, Sentence

MAX_TOKENS = 1_000_000
"""In one file. NIST holds every run of up to four tokens in memory."""

_FIELD = re.compile(r"\s*#\s*(sent_id|text)\s*=(.*)", re.IGNORECASE)
_JSON = re.compile(r'\s*\{\s*"sent_id"\s*:')
_EMPTY = "the sentence is empty"
_OPENING = 1000
"""How many lines show a file's format."""


class Transcript(NamedTuple):
    """One sentence. Its tokens and its words are each joined by spaces."""

    tokens: str | None = None
    """As written, with contractions. An SR'19 training file cannot show these."""
    words: str | None = None
    """With contractions taken apart. Only a file that has the words one by one shows these."""
    sent_id: str | None = None
    error: InputError | None = None
    """Why there are neither."""

    @property
    def is_blank_line(self) -> bool:
        return self.sent_id is None and self.error is not None and self.error.message == _EMPTY


def read_texts(source: files.Source) -> list[Transcript]:
    """A file's sentences, the refused ones included."""
    texts, tokens = [], 0
    for text in _texts(read_whole(source)):
        texts.append(text)
        tokens += len((text.words or text.tokens or "").split()) or 1
        if tokens > MAX_TOKENS:
            raise InputError(f"the file has more tokens than the limit of {MAX_TOKENS:,} for scoring")
    return texts


def _texts(content: bytes) -> Iterator[Transcript]:
    def lines() -> Iterator[str]:
        return read_lines(io.BytesIO(content))

    opening = list(islice(filter(str.strip, lines()), _OPENING))
    if not opening:
        raise InputError("the file holds no sentence")
    if _JSON.match(opening[0]):
        whole = files.read_text(io.BytesIO(content), len(content))  # a line of JSON may pass the limit for lines
        return (_from_json(line, number) for number, line in enumerate(whole.split("\n"), 1) if line.strip())
    if _is_conllu(opening):
        return map(_from_tree, Reading(lines()))
    if any(map(_FIELD.match, opening)):
        return _from_sr19(lines())
    return (_from_line(line, number) for number, line in enumerate(lines(), start=1))


def _is_conllu(lines: Sequence[str]) -> bool:
    splitter = Splitter()
    opening = [splitter.split(text, number) for number, text in enumerate(lines, start=1)]
    rows = sum(line.kind == "row" and len(line.cells) >= 4 for line in opening)
    return rows > sum(line.kind == "prose" for line in opening)


def _from_line(line: str, number: int, sent_id: str | None = None) -> Transcript:
    if fault := files.fault_of(line) or (None if line.strip() else _EMPTY):
        return Transcript(sent_id=sent_id, error=InputError(fault, number))
    return Transcript(line.strip(), sent_id=sent_id)


def _from_json(line: str, number: int) -> Transcript:
    try:
        found = json.loads(line)
        sent_id = str(found["sent_id"])
        if found["error"]:
            return Transcript(sent_id=sent_id, error=InputError("the sentence was refused", number))
        return Transcript(" ".join(found["tokens"]), " ".join(found["forms"]), sent_id)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("not a line of `ordino realize --format json`", number) from error


def _from_tree(item: Sentence | Refusal) -> Transcript:
    sent_id = item.sent_id if any(map(SENT_ID.match, item.comments)) else None
    if isinstance(item, Refusal):
        return Transcript(sent_id=sent_id, error=item.error)
    if not ((reference := item.reference) and reference.tokens):
        error = InputError("the tree has no original order and forms, so there is no sentence to score", item.line)
        return Transcript(sent_id=sent_id, error=error)
    tokens = " ".join(token.text for token in reference.tokens) if reference.contracted else None
    return Transcript(tokens, " ".join(reference.forms), sent_id)


def _from_sr19(lines: Iterator[str]) -> Iterator[Transcript]:
    awaited: Transcript | None = None
    for number, line in enumerate(lines, start=1):
        if not (field := _FIELD.match(line)):
            if line.strip() and not line.lstrip().startswith("#"):
                raise InputError("neither #sent_id nor #text; the text before it seems to hold a line break", number)
        elif field[1].lower() == "text":
            # What is left of an overlong line may be within the limit.
            yield _from_line(line if files.fault_of(line) else field[2], number, awaited.sent_id if awaited else None)
            awaited = None
        else:
            yield from [awaited] if awaited else []
            awaited = _from_line("", number, field[2].strip())
    yield from [awaited] if awaited else []
