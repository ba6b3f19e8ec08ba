"""Decide where spaces go between tokens.

Unicode's character classes give a first answer, which serves unseen marks and treebanks that say nothing of spaces.
The treebank's own habits are learnt on top of it.
"""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from engine.learning.choice import ALWAYS, Chooser, Option
from engine.learning.fitting import BRISK, Example, train_chooser
from engine.lexicon.spelling import script_of
from engine.lexicon.tags import Tags
from engine.morphology.line import Line, Written
from engine.progress import Progress
from engine.sections.section import Section
from engine.ud.sentence import Token

_SCRIPTS_WITHOUT_SPACES = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "THAI", "LAO", "KHMER", "MYANMAR")
_THAI = "\u0e00"
"""Every script before this one in Unicode writes spaces."""
_STOPS = ".,;:!?…%،؛؟।"
_APOSTROPHES = "'’"
_STRAIGHT_QUOTES = ('"', "'")
_ROLES = {"Ps": "opening", "Pi": "opening", "Pe": "closing", "Pf": "closing"}
_LEAD = 2.5
"""How far ahead Unicode's answer starts."""
_OPTIONS = {tight: (Option(("space",), _LEAD * (not tight)), Option((), _LEAD * tight)) for tight in (False, True)}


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


_Side = tuple[str, str, Tags]
"""A token in lower case, its role, and the tags of its word at the boundary."""
_Boundary = tuple[_Side, _Side, str, str, str]
"""Both sides, how their words are linked, and the relation of each."""


def _boundaries(line: Line, tokens: Sequence[Token]) -> Iterator[_Boundary]:
    roles, at, texts = _roles(line, tokens), -1, [token.text.lower() for token in tokens]
    for index, token in enumerate(tokens[:-1]):
        at += token.size
        right, tags = texts[index + 1], line.tags[at + 1]
        if not right[0].isalnum() and tags.upos in ("NOUN", "PROPN") and len(right) > 3 and right[1:].strip(_STOPS):
            right = right.lstrip(_APOSTROPHES + ".") or right  # the mark is a part of the name
        sides = (texts[index], roles[index], line.tags[at]), (right, roles[index + 1], tags)
        yield *sides, line.link(at, at + 1), line.words[at].deprel, line.words[at + 1].deprel


def _is_tight(before: _Side, after: _Side, scripts: Collection[str]) -> bool:
    """Whether Unicode suggests no space."""
    (left, opens, first), (right, closes, second) = before, after
    if left[-1] < _THAI and right[0] < _THAI and left[-1].isalnum() and right[0].isalnum():
        return False
    # In a language that writes spaces, a name in a script without them has its spaces too.
    unspaced = any if any(script in _SCRIPTS_WITHOUT_SPACES for script in scripts) else all
    return (
        opens == "opening"
        or closes == "closing"
        or not right.strip(_STOPS)
        or (left[-1] in _APOSTROPHES and first.upos not in ("PUNCT", "PART") and len(left) > 1)
        or (right[0] in _APOSTROPHES and not closes)
        or (right[0] == "-" and right[1:2].isalpha() and second.upos in ("PRON", "PART"))
        or unspaced((_is_unspaced(left[-1]), _is_unspaced(right[0])))
    )


def _cues(boundary: _Boundary) -> tuple[str, ...]:
    (left, opens, first), (right, closes, second), link, relation, other = boundary
    ending, beginning, before, after = _kind(left[-1]), _kind(right[0]), f"“{left}”{opens}", f"“{right}”{closes}"
    return (
        ALWAYS,
        f"{ending}{opens} _ {beginning}{closes}",
        f"{before} _",
        f"_ {after}",
        f"{before} {first.xpos or first.upos} _ {beginning}",
        f"{ending} _ {after} {second.xpos or second.upos}",
        f"{before} _ {second.upos}, {link}",
        f"{first.upos} _ {after}, {link}",
        f"{first.upos} {relation} _ {second.upos} {other}",
        f"{before} _ {after}",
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
        weight, spaced = self.chooser.weights_by_cue("space").get, []
        for line, row in zip(lines, tokens, strict=True):
            spaces = [
                sum(filter(None, map(weight, _cues(each)))) >= (_LEAD if _is_tight(*each[:2], scripts) else -_LEAD)
                for each in _boundaries(line, row)
            ]
            pairs = zip(row, [*spaces, True], strict=True)
            spaced.append(
                tuple([token if token.space_after == space else Token(*token[:2], space) for token, space in pairs])
            )
        return spaced

    def section(self) -> Section:
        return self.chooser.section(self.VERSION)

    @classmethod
    def from_section(cls, section: Section) -> "Spacer":
        return cls(Chooser.from_section(section))


def train_spacer(treebank: Sequence[Written], scripts: Collection[str], seed: int, progress: Progress) -> Spacer:
    """Learn from the sentences whose files say where spaces go."""
    choices = Counter(
        (_is_tight(each[0], each[1], scripts), _cues(each) + written.style, token.space_after)
        for written in treebank
        if written.spaced
        for each, token in zip(_boundaries(written.line, written.tokens), written.tokens, strict=False)
    )
    examples = (Example(_OPTIONS[tight], cues, not space, times) for (tight, cues, space), times in choices.items())
    return Spacer(train_chooser(examples, rate=BRISK, seed=seed, progress=progress))
