"""Bring an output and its references into the same order and the same kind of tokens, or refuse to score them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import InputError
from engine.evaluation.texts import Transcript
from engine.evaluation.tokenization import count_tokens, is_unspaced, tokenize_like

_RUNNING = 0.25
"""A file is running text if more than this share of its sentences have tokens of the other file written together."""


class Pairs(NamedTuple):
    """Strings of tokens, ready for `metrics.score`."""

    outputs: list[str]
    references: list[str]
    retokenized: bool


def in_step(
    outputs: Sequence[Transcript], references: Sequence[Transcript]
) -> tuple[list[Transcript], list[Transcript]]:
    """Pair by ID where both files have the same unique IDs, and else by position. The lengths may then still differ."""
    by_id = {text.sent_id: text for text in outputs}
    ids = [text.sent_id for text in references]
    if None not in by_id and len(outputs) == len(by_id) == len(ids) and by_id.keys() == set(ids):
        return [by_id[each] for each in ids], list(references)
    return _trimmed(outputs, len(references)), _trimmed(references, len(outputs))


def _trimmed(texts: Sequence[Transcript], length: int) -> list[Transcript]:
    """Drop the empty lines at the end of a file, as far as the other file has no sentences for them."""
    kept = list(texts)
    while len(kept) > length and kept[-1].is_blank_line:
        kept.pop()
    return kept


def comparable(outputs: Sequence[Transcript], references: Sequence[Transcript]) -> Pairs:
    """A refused output counts as empty, and a refused reference is left out."""
    pairs = [(output, reference) for output, reference in zip(outputs, references, strict=True) if not reference.error]
    if not pairs:
        raise InputError("the reference has no sentence to score against")
    uncontracted = any(text.tokens is None for pair in pairs for text in pair if not text.error)
    given, wanted = (
        [(text.words if uncontracted else None) or text.tokens or "" for text in side]
        for side in zip(*pairs, strict=True)
    )
    has_words = [any(text.words for text in side) for side in zip(*pairs, strict=True)]

    if not has_words[1] and (_is_running(wanted, given) or 2 * sum(map(is_unspaced, wanted)) > len(wanted)):
        raise InputError("the reference is running text; give it tokenized, or as CoNLL-U")
    retokenized = not has_words[0] and (uncontracted or _is_running(given, wanted))
    if retokenized:
        given = [tokenize_like(*pair, surely=uncontracted) for pair in zip(given, wanted, strict=True)]
    if uncontracted and not all(has_words):
        _check_contractions(*((wanted, given) if has_words[0] else (given, wanted)))
    return Pairs(given, wanted, retokenized)


def _is_running(texts: Sequence[str], others: Sequence[str]) -> bool:
    """Whether cutting the texts as the others are cut often brings their numbers of tokens closer."""
    pairs = [(text, other) for text, other in zip(texts, others, strict=True) if text and other]
    closer = 0
    for text, other in pairs:
        if (lacking := len(other.split()) - len(text.split())) > 0:
            closer += abs(len(other.split()) - count_tokens(text, other)) < lacking
    return closer > _RUNNING * len(pairs)


def _check_contractions(written: Sequence[str], apart: Sequence[str]) -> None:
    for text, other in zip(written, apart, strict=True):
        tokens, words = text.lower().split(), other.lower().split()
        if len(tokens) < len(words) and (unmatched := [token for token in tokens if token not in words]):
            raise InputError(
                f"one file seems to have contractions, such as “{unmatched[0]}”, and the other, in the layout sr19, "
                "cannot show them. Score against the UD file, or realize with --format conllu or json"
            )
