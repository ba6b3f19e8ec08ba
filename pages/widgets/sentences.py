"""Sentences on the page, with their differences marked."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from engine.render.svg import is_right_to_left
from engine.ud.sentence import Token, detokenize
from pages.widgets.display import Html, element


def direction(tokens: Sequence[Token]) -> str:
    """The `dir` of a sentence, which its first word alone may not tell."""
    return "rtl" if is_right_to_left(token.text for token in tokens) else "ltr"


def marked(tokens: Sequence[Token], other: Sequence[Token] = (), context: int | None = None) -> Html:
    """Running text in its own direction. Given another sentence, what has moved or has another form is marked.

    With `context`, only so many tokens are kept on either side of each difference.
    """
    kinds = _kinds(tokens, other or tokens)
    parts: list[str] = []
    for kind, places in groupby(range(len(tokens)), kinds.__getitem__):
        span = list(places)
        run = [tokens[at] for at in span]
        text = detokenize(run)
        if kind == "moved":
            text = element("mark", text)
        elif kind == "respelt":
            text = element("mark", text, css="respelt", title="The other sentence has another form")
        elif context is not None and len(run) < len(tokens):
            text = _abridged(run, context if span[0] else 0, context if span[-1] < len(tokens) - 1 else 0)
        parts += [text, " " * run[-1].space_after]
    return element("bdi", *parts[:-1], css="words", dir=direction(tokens))


def _kinds(tokens: Sequence[Token], other: Sequence[Token]) -> list[str]:
    """For each token, "same", "moved" or "respelt". The longest common stretches stay, so phrases move whole."""
    exact = [[token.text for token in each] for each in (tokens, other)]
    folded = [[text.casefold() for text in each] for each in exact]
    # A word that moves takes the capital from the first one, so letter case only counts where nothing else differs.
    ours, theirs = exact if folded[0] == folded[1] else folded
    known = set(theirs)
    kinds = ["moved" if text in known else "respelt" for text in ours]
    for start, _, size in SequenceMatcher(None, ours, theirs).get_matching_blocks():
        kinds[start : start + size] = ["same"] * size
    return kinds


def _abridged(run: Sequence[Token], first: int, last: int) -> str:
    if len(run) <= first + last + 2:
        return detokenize(run)
    return f"{detokenize(run[:first])} … {detokenize(run[len(run) - last :])}".strip()
