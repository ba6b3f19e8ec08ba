"""Cut running text into tokens as its reference is cut. No rule here belongs to one language.

>>> tokenize_like("She doesn't, Dr. Lee said.", "Dr. Lee said she do n't , .")
"She does n't , Dr. Lee said ."
"""

import unicodedata
from collections.abc import Set
from itertools import groupby

_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_LONGEST = 200
"""No token with more characters than this is looked for."""


def tokenize_like(text: str, reference: str) -> str:
    """Put spaces into `text` around the tokens of `reference` that are written together with something else."""
    known = {token for token in reference.lower().split() if len(token) <= _LONGEST}
    lengths = sorted(set(map(len, known)))
    return " ".join(piece for chunk in text.split() for piece in _cut(chunk, known, lengths))


def is_unspaced(text: str) -> bool:
    """Whether a text is a long run of letters from a script that needs no spaces, such as Chinese or Thai."""
    return len(text) > 3 and len(text.split()) == 1 and sum(map(_needs_no_space, text)) > len(text) / 2


def _needs_no_space(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def _cut(chunk: str, known: Set[str], lengths: list[int]) -> list[str]:
    """The fewest pieces that leave the fewest characters outside known tokens."""
    if chunk.lower() in known:
        return [chunk]
    if all(map(_is_letter, chunk)) and not any(map(_needs_no_space, chunk)):
        return _cut_whole(chunk, known)

    def is_boundary(place: int) -> bool:
        pair = chunk[max(0, place - 1) : place + 1]
        return len(pair) < 2 or not all(map(_is_letter, pair)) or any(map(_needs_no_space, pair))

    # For each place: the unknown characters and the pieces before it, where the last step began, and if it is known.
    best = {0: (0, 0, 0, True)}
    for start in range(len(chunk)):
        unknown, pieces, _, _ = best[start]
        steps = [(start + 1, (unknown + 1, pieces, start, False))]
        for end in (start + length for length in lengths if start + length <= len(chunk)):
            token = chunk[start:end].lower()
            if token in known and ((is_boundary(start) and is_boundary(end)) or not token.isalnum()):
                steps.append((end, (unknown, pieces + 1, start, True)))
        for end, step in steps:
            best[end] = min(step, best.get(end, step))

    found, end = [], len(chunk)
    while end:
        _, _, start, is_known = best[end]
        found.append((chunk[start:end], is_known))
        end = start
    cut: list[str] = []
    for is_known, run in groupby(reversed(found), lambda piece: piece[1]):
        texts = [text for text, _ in run]
        cut += texts if is_known else _cut_whole("".join(texts), known)
    return cut


def _cut_whole(word: str, known: Set[str]) -> list[str]:
    """Letters are parted only if both halves are known, as with *cannot*."""
    places = range(1, len(word)) if len(word) <= _LONGEST else ()
    halves = ([word[:place], word[place:]] for place in places)
    return next((pair for pair in halves if known >= {half.lower() for half in pair}), [word])
