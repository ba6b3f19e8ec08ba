"""Cut running text into tokens as its reference is cut. No rule here belongs to one language.

>>> tokenize_like("She doesn't, Dr. Lee said.", "Dr. Lee said she do n't , .")
"She does n't , Dr. Lee said ."
"""

import unicodedata
from collections.abc import Set
from itertools import groupby, pairwise

_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_LONGEST = 200
"""No token with more characters than this is looked for."""


def tokenize_like(text: str, reference: str, surely: bool = False) -> str:
    """Put spaces into `text` around the tokens of `reference` that are written together with something else.

    Letters are parted only as far as the text has fewer tokens than the reference, as where clitics are attached.
    With `surely`, each part must then be a token of the reference.
    """
    known = _known(reference)
    pieces = [piece for chunk in text.split() for piece in _cut(chunk, known, within_words=False)]
    finer = {place: _cut(piece, known, within_words=True) for place, piece in enumerate(pieces)}
    lacking = len(reference.split()) - len(pieces)
    unknown = {place: sum(len(part) for part in parts if part.lower() not in known) for place, parts in finer.items()}
    for place in sorted(finer, key=unknown.__getitem__):
        if 1 < len(finer[place]) <= lacking + 1 and not (surely and unknown[place]):
            lacking -= len(finer[place]) - 1
            pieces[place] = " ".join(finer[place])
    return " ".join(pieces)


def count_tokens(text: str, reference: str) -> int:
    """How many tokens `text` has, if it is cut only at punctuation and in scripts without spaces."""
    known = _known(reference)
    return sum(len(_cut(chunk, known, within_words=False)) for chunk in text.split())


def _known(reference: str) -> set[str]:
    return {token for token in reference.lower().split() if len(token) <= _LONGEST}


def is_unspaced(text: str) -> bool:
    """Whether a text is a long run of letters from a script that needs no spaces, such as Chinese or Thai."""
    return len(text) > 3 and len(text.split()) == 1 and sum(map(_needs_no_space, text)) > len(text) / 2


def _needs_no_space(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def _cut(chunk: str, known: Set[str], within_words: bool) -> list[str]:
    """The fewest pieces that leave the fewest characters outside known tokens."""
    if chunk.lower() in known:
        return [chunk]
    boundaries = {0, len(chunk)} | {place for place, pair in enumerate(pairwise(chunk), 1) if _may_part(*pair)}
    lengths = sorted(set(map(len, known)))

    # For each place: the unknown characters and the pieces before it, where the last step began, and if it is known.
    best = {0: (0, 0, 0, True)}
    for start in range(len(chunk)):
        unknown, pieces, _, _ = best[start]
        steps = [(start + 1, (unknown + 1, pieces, start, False))]
        for end in (start + length for length in lengths if start + length <= len(chunk)):
            if (token := chunk[start:end].lower()) in known:
                at_boundaries = (start in boundaries) + (end in boundaries)
                if at_boundaries >= (1 if within_words or not all(map(_is_letter, token)) else 2):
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
        cut += texts if is_known else ["".join(texts)]
    return cut


def _may_part(left: str, right: str) -> bool:
    return not (_is_letter(left) and _is_letter(right)) or _needs_no_space(left) or _needs_no_space(right)
