"""Sentences on the page, with their differences marked."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby, islice

from engine.morphology.surface import Surface
from engine.render.svg import is_right_to_left
from engine.ud.sentence import Token, detokenize
from pages.widgets.display import Html, element, join


def direction(tokens: Sequence[Token]) -> str:
    """The `dir` of a sentence, which its first word alone may not tell."""
    return "rtl" if is_right_to_left(token.text for token in tokens) else "ltr"


def marked(
    tokens: Sequence[Token], other: Sequence[Token] = (), context: int | None = None, written: Sequence[Html] = ()
) -> Html:
    """Running text in its own direction. Given another sentence, what has moved or has another form is marked.

    With `context`, only so many tokens are kept on either side of each difference. `written` has markup to stand
    for each token.
    """
    kinds = _kinds(tokens, other or tokens)
    parts: list[str] = []
    for kind, places in groupby(range(len(tokens)), kinds.__getitem__):
        span = list(places)
        run = [tokens[at] for at in span]
        text = join(_spaced(written[span[0] : span[-1] + 1], run)) if written else detokenize(run)
        if kind == "moved":
            text = element("mark", text)
        elif kind == "respelt":
            text = element("mark", text, css="respelt", title="The other sentence has another form")
        elif context is not None and len(run) < len(tokens):
            text = _abridged(run, context if span[0] else 0, context if span[-1] < len(tokens) - 1 else 0)
        parts += [text, " " if run[-1].space_after else ""]
    return element("bdi", *parts[:-1], css="words", dir=direction(tokens))


def token_words(surface: Surface, order: Sequence[int]) -> list[tuple[Token, Sequence[int]]]:
    """Each token with the words that it spells."""
    words = iter(order)
    return [(token, list(islice(words, token.size))) for token in surface.tokens]


def _spaced(written: Sequence[Html], tokens: Sequence[Token]) -> list[str]:
    pairs = zip(written, tokens, strict=True)
    return [part for markup, token in pairs for part in (markup, " " if token.space_after else "")][:-1]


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
