"""Decide where spaces go between tokens.

Unicode's character classes give a first answer, which serves unseen marks and treebanks that say nothing of spaces.
The treebank's own habits are learnt on top of it.
"""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import ClassVar

from engine.learning.choice import ALWAYS, Choice, Chooser, Option
from engine.learning.fitting import BRISK, Example, train_chooser
from engine.lexicon.spelling import script_of
from engine.morphology.line import Line, Written
from engine.progress import Progress
from engine.sections.section import Section
from engine.ud.sentence import Token

_SCRIPTS_WITHOUT_SPACES = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "THAI", "LAO", "KHMER", "MYANMAR")
_STOPS = ".,;:!?…%،؛؟।"
_APOSTROPHES = "'’"
_STRAIGHT_QUOTES = ('"', "'")
_ROLES = {"Ps": "opening", "Pi": "opening", "Pe": "closing", "Pf": "closing"}
_OPTIONS = {
    tight: (Option(("space",), 0.0 if tight else 2.5), Option((), 2.5 if tight else 0.0)) for tight in (False, True)
}


@lru_cache(maxsize=8192)
def _kind(character: str) -> str:
    category = unicodedata.category(character)
    return script_of(character) if category[0] in "LM" else category


@lru_cache(maxsize=8192)
def _is_unspaced(character: str) -> bool:
    return script_of(character) in _SCRIPTS_WITHOUT_SPACES


def _roles(line: Line, tokens: Sequence[Token]) -> list[str]:
    """Say which tokens open or close something. A straight quote opens if another follows, or if its head does."""
    roles, at = [], 0
    if all(token.text[0].isalnum() or token.text[0] in _STOPS for token in tokens):
        return [""] * len(tokens)
    left = Counter([token.text for token in tokens])
    inside: set[str] = set()
    for text, size, _ in tokens:
        left[text] -= 1
        role = _ROLES.get(_kind(text[0]), "")
        if text in _STRAIGHT_QUOTES and line.tags[at].upos in ("PUNCT", ""):
            opens = text not in inside and (left[text] > 0 or at < (line.heads[at] or 0) or at == 0)
            role = "opening" if opens else "closing"
            inside = inside | {text} if opens else inside - {text}
        roles.append("" if role and any(map(str.isalnum, text)) else role)
        at += size
    return roles


def _boundaries(
    line: Line, tokens: Sequence[Token], scripts: Collection[str]
) -> Iterator[tuple[bool, tuple[str, ...]]]:
    """For each pair of neighbours: whether Unicode suggests no space, and the cues."""
    roles, at = _roles(line, tokens), -1
    # In a language that writes spaces, a name in a script without them has its spaces too.
    unspaced = any if any(script in _SCRIPTS_WITHOUT_SPACES for script in scripts) else all
    for index in range(len(tokens) - 1):
        at += tokens[index].size
        left, right = tokens[index].text.lower(), tokens[index + 1].text.lower()
        link = line.link(at, at + 1)
        if line.tags[at + 1].upos in ("NOUN", "PROPN") and len(right) > 3 and right[1:].strip(_STOPS):
            right = right.lstrip(_APOSTROPHES + ".") or right  # the mark is a part of the name
        ending, beginning = _kind(left[-1]), _kind(right[0])
        tight = (
            roles[index] == "opening"
            or roles[index + 1] == "closing"
            or not right.strip(_STOPS)
            or (left[-1] in _APOSTROPHES and line.tags[at].upos not in ("PUNCT", "PART") and len(left) > 1)
            or (right[0] in _APOSTROPHES and not roles[index + 1])
            or (right[0] == "-" and right[1:2].isalpha() and line.tags[at + 1].upos in ("PRON", "PART"))
            or unspaced((_is_unspaced(left[-1]), _is_unspaced(right[0])))
        )
        first, second = line.tags[at], line.tags[at + 1]
        before, after = f"“{left}”{roles[index]}", f"“{right}”{roles[index + 1]}"
        yield (
            tight,
            (
                ALWAYS,
                f"{ending}{roles[index]} _ {beginning}{roles[index + 1]}",
                f"{before} _",
                f"_ {after}",
                f"{before} {first.xpos or first.upos} _ {beginning}",
                f"{ending} _ {after} {second.xpos or second.upos}",
                f"{before} _ {second.upos}, {link}",
                f"{first.upos} _ {after}, {link}",
                f"{first.upos} {line.words[at].deprel} _ {second.upos} {line.words[at + 1].deprel}",
                f"{before} _ {after}",
            ),
        )


@dataclass(frozen=True)
class Spacer:
    """Weighs a space against none."""

    VERSION: ClassVar[int] = 1
    chooser: Chooser

    def space(
        self, lines: Sequence[Line], tokens: Sequence[Sequence[Token]], scripts: Collection[str]
    ) -> list[tuple[Token, ...]]:
        """Say of each token of each line whether a space follows it."""
        boundaries = [list(_boundaries(*pair, scripts)) for pair in zip(lines, tokens, strict=True)]
        distinct = list(dict.fromkeys(chain.from_iterable(boundaries)))
        chosen = self.chooser.best([Choice(_OPTIONS[tight], cues) for tight, cues in distinct])
        spaced = {boundary: option == 0 for boundary, option in zip(distinct, chosen, strict=True)}
        return [
            tuple(
                Token(text, size, space)
                for (text, size, _), space in zip(row, [*map(spaced.__getitem__, between), True], strict=True)
            )
            for row, between in zip(tokens, boundaries, strict=True)
        ]

    def section(self) -> Section:
        return self.chooser.section(self.VERSION)

    @classmethod
    def from_section(cls, section: Section) -> "Spacer":
        return cls(Chooser.from_section(section))


def train_spacer(treebank: Sequence[Written], scripts: Collection[str], seed: int, progress: Progress) -> Spacer:
    """Learn from the sentences whose files say where spaces go."""
    choices = Counter(
        (tight, cues + written.style, token.space_after)
        for written in treebank
        if written.spaced
        for (tight, cues), token in zip(
            _boundaries(written.line, written.tokens, scripts), written.tokens, strict=False
        )
    )
    examples = (Example(_OPTIONS[tight], cues, not space, times) for (tight, cues, space), times in choices.items())
    return Spacer(train_chooser(examples, rate=BRISK, seed=seed, progress=progress))
