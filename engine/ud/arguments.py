"""Check what a program passes for sentences, and say what to pass where it is something else."""

import io
from collections.abc import Iterable, Iterator
from typing import TypeVar

from engine.errors import InputError
from engine.ud.sentence import Refusal, Sentence
from engine.ud.tree import Tree

Item = TypeVar("Item", bound=Sentence | Tree | Refusal)

MAX_LISTED_WORDS = 100_000
"""For one sentence: its words times the number of orders to list, since each order is inflected."""


def within_limit(item: Item, k: int) -> Item | Refusal:
    """The sentence, or its refusal if it is too long for `k` orders."""
    sentence = Sentence.of(item) if isinstance(item, Tree) else item
    if not isinstance(sentence, Sentence) or (words := len(sentence.tree)) * k <= MAX_LISTED_WORDS:
        return item
    message = (
        f"{k:,} orders of {words:,} words pass the limit of {MAX_LISTED_WORDS:,} words to list; "
        f"k may be {MAX_LISTED_WORDS // words:,} at most for this sentence"
    )
    return Refusal(sentence.number, sentence.sent_id, InputError(message, sentence.line), sentence.comments)


def check_sentence(given: Item) -> Item:
    """One sentence, tree or refusal."""
    if not isinstance(given, Sentence | Tree | Refusal):
        raise InputError(
            f"pass a Sentence or a Tree, not {type(given).__name__}: "
            "next(read(path)) is a file's first sentence, and realize_all(read(path)) realizes them all"
        )
    return given


def check_sentences(given: Iterable[Item]) -> Iterator[Item]:
    """Several, each checked as it is read."""
    if isinstance(given, str | bytes | io.IOBase) or not isinstance(given, Iterable):
        raise InputError(f"pass read(path), read_text(conllu) or a list of sentences, not {type(given).__name__}")
    return map(check_sentence, given)
