"""Sentences on the page, with their differences marked."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby, islice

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

    With `context`, only so many tokens are kept on either side of each difference, and of each place that words have
    left. `written` has markup to stand for each token.
    """
    kinds, left = _differences(tokens, other or tokens)
    left = left if context is not None and len(tokens) > 4 * context else set()
    sections = list(accumulate(at in left for at in range(len(tokens))))
    gap = element("span", css="gap", title="In the other sentence, the marked words stand here")
    parts: list[str] = []
    for (kind, _), places in groupby(range(len(tokens)), lambda at: (kinds[at], sections[at])):
        span = list(places)
        run = [tokens[at] for at in span]
        text = join(_spaced(written[span[0] : span[-1] + 1], run)) if written else detokenize(run)
        if kind == "moved":
            text = element("mark", text)
        elif kind == "respelt":
            text = element("mark", text, css="respelt", title="The other sentence has another form")
        elif context is not None and len(run) < len(tokens):
            first = context if span[0] or 0 in left else 0
            text = _abridged(run, first, context if span[-1] < len(tokens) - 1 or len(tokens) in left else 0)
        parts += [gap if span[0] in left else "", text, " " if run[-1].space_after else ""]
    return element("bdi", *parts[:-1], gap if len(tokens) in left else "", css="words", dir=direction(tokens))


def token_words(surface: Surface, order: Sequence[int]) -> list[tuple[Token, Sequence[int]]]:
    """Each token with the words that it spells."""
    words = iter(order)
    return [(token, list(islice(words, token.size))) for token in surface.tokens]


def _spaced(written: Sequence[Html], tokens: Sequence[Token]) -> list[str]:
    pairs = zip(written, tokens, strict=True)
    return [part for markup, token in pairs for part in (markup, " " if token.space_after else "")][:-1]


def _differences(tokens: Sequence[Token], other: Sequence[Token]) -> tuple[list[str], set[int]]:
    """For each token, "same", "moved" or "respelt"; and the places that words have left.

    The longest common stretches stay, so phrases move whole.
    """
    exact = [[token.text for token in each] for each in (tokens, other)]
    folded = [[text.casefold() for text in each] for each in exact]
    # A word that moves takes the capital from the first one, so letter case only counts where nothing else differs.
    ours, theirs = exact if folded[0] == folded[1] else folded
    known = set(theirs)
    kinds = ["moved" if text in known else "respelt" for text in ours]
    steps = SequenceMatcher(None, ours, theirs).get_opcodes()
    for step, start, end, _, _ in steps:
        if step == "equal":
            kinds[start:end] = ["same"] * (end - start)
    return kinds, {start for step, start, _, _, _ in steps if step == "insert"}


def _abridged(run: Sequence[Token], first: int, last: int) -> str:
    if len(run) <= first + last + 2:
        return detokenize(run)
    return f"{detokenize(run[:first])} … {detokenize(run[len(run) - last :])}".strip()
