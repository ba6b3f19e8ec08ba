"""From passages of text to annotated sentences, a batch at a time."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Literal, NamedTuple, TypeVar

from engine.annotation.parser import Parser
from engine.annotation.passages import Passage
from engine.annotation.sentence import Annotation
from engine.annotation.tokenizer import Segment
from engine.errors import InputError
from engine.ud.sentence import Notice, Refusal, Token
from engine.ud.tree import MAX_WORDS

Breaks = Literal["anywhere", "at punctuation", "nowhere"]
"""Where a sentence may end inside a passage."""
Item = TypeVar("Item")

LONGEST = 150
"""Running text that has no sentence break for this many tokens is cut where one is likeliest."""
_LINE_END = 3.0
"""What the end of a line adds to the log odds that a sentence ends."""
_CHARACTERS_AT_ONCE, _WORDS_AT_ONCE = 12_000, 1500


class Tokenized(NamedTuple):
    """A sentence before it is parsed."""

    forms: tuple[str, ...]
    annotation: Annotation
    """All but its words."""


def annotations(
    passages: Iterable[Passage | InputError], parser: Parser, breaks: Breaks = "anywhere"
) -> Iterator[Annotation | Refusal]:
    """Parse each sentence of the passages. One that cannot be parsed keeps its place."""
    numbers = count(1)
    for batch in _batches(tokenized(passages, parser, breaks), lambda each: len(each.forms), _WORDS_AT_ONCE):
        analyses = parser.analyses([each.forms for each in batch if isinstance(each, Tokenized)])
        for each, number in zip(batch, numbers, strict=False):
            if isinstance(each, InputError):
                yield Refusal(number, str(number), each)
            else:
                yield replace(each.annotation, words=next(analyses).words(), number=number)


def tokenized(
    passages: Iterable[Passage | InputError], parser: Parser, breaks: Breaks
) -> Iterator[Tokenized | InputError]:
    """Cut the passages into sentences, and those into words."""
    for batch in _batches(passages, lambda each: len(each.text), _CHARACTERS_AT_ONCE):
        segments = parser.tokenizer.segments([each.text for each in batch if isinstance(each, Passage)])
        for each in batch:
            if isinstance(each, InputError):
                yield each
            else:
                yield from _sentences(each, next(segments), breaks)


def _batches(
    items: Iterable[Item | InputError], size_of: Callable[[Item], int], enough: int
) -> Iterator[list[Item | InputError]]:
    batch: list[Item | InputError] = []
    size = 0
    for item in items:
        batch.append(item)
        size += 1 if isinstance(item, InputError) else size_of(item)
        if size >= enough:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _sentences(passage: Passage, segments: Sequence[Segment], breaks: Breaks) -> Iterator[Tokenized | InputError]:
    text = passage.text
    ends = {len(segments): False} if breaks == "nowhere" else _ends(passage, segments, breaks)
    for start, end in pairwise([0, *ends]):
        own = segments[start:end]
        line = passage.line + bisect_left(passage.line_ends, own[0].start)
        forms = tuple(form for segment in own for form in segment.words)
        if len(forms) > MAX_WORDS:
            yield InputError(f"{len(forms):,} words; the limit is {MAX_WORDS:,} to a sentence", line)
            continue
        tokens = tuple(
            Token(text[each.start : each.end], len(each.words), each is own[-1] or text[each.end] == " ")
            for each in own
        )
        cut = Notice(
            f"the text has no sentence break for {LONGEST} words, so it was cut after “{tokens[-1].text}”", line
        )
        sentence = Annotation((), tokens, line=line, notices=(cut,) if ends[end] else ())
        yield Tokenized(forms, sentence if start else replace(sentence, label=passage.label, mark=passage.mark))


def _ends(passage: Passage, segments: Sequence[Segment], breaks: Breaks) -> dict[int, bool]:
    """How many tokens come before the end of each sentence, and whether that end had to be forced."""
    line_ends = set(passage.line_ends)
    odds = [each.final + (_LINE_END if each.end in line_ends else 0) for each in segments]
    ends, start = {}, 0
    for end, segment in enumerate(segments[:-1], 1):
        marked = segment.end in line_ends or unicodedata.category(passage.text[segment.end - 1]).startswith("P")
        if odds[end - 1] > 0 and (marked or breaks == "anywhere"):
            start, ends[end] = end, False
        elif end - start >= LONGEST:
            start = max(range(start + LONGEST // 3, end), key=odds.__getitem__) + 1
            ends[start] = True
    return ends | {len(segments): False}
