"""Sentences on the page, with their differences marked."""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from engine.render.svg import is_right_to_left
from engine.ud.sentence import Token
from pages.shared.display import Html, element


def direction(tokens: Sequence[Token]) -> str:
    """The `dir` of a sentence, which its first word alone may not tell."""
    return "rtl" if is_right_to_left(token.text for token in tokens) else "ltr"


def marked(tokens: Sequence[Token], other: Sequence[Token] = ()) -> Html:
    """Running text in its own direction. Given another sentence, the fewest tokens that differ from it are marked."""
    exact = [[token.text for token in each] for each in (tokens, other or tokens)]
    folded = [[text.casefold() for text in each] for each in exact]
    # A word that moves takes the capital from the first one, so letter case only counts where nothing else differs.
    blocks = LCSseq.opcodes(*(exact if folded[0] == folded[1] else folded))
    same = {at for block in blocks if block.tag == "equal" for at in range(block.src_start, block.src_end)}
    parts: list[str] = []
    for at, token in enumerate(tokens):
        parts += [token.text if at in same else element("mark", token.text), " " * token.space_after]
    return element("bdi", *parts[:-1], css="words", dir=direction(tokens))
