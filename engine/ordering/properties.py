"""What constraints and n-grams may ask about a word. Nothing here belongs to one language.

Saved models name these properties, so one may be added but none may change its meaning.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.ud.tree import Tree


class Properties(NamedTuple):
    """A word and its phrase. The empty string means unknown, and no constraint applies to that."""

    rel: str
    upos: str
    xpos: str
    lemma: str
    ending: str
    beginning: str
    shape: str
    tail: str
    xtail: str
    feats: str
    case: str
    verbform: str
    prontype: str
    size: str
    weight: str
    marker: str
    cc: str
    det: str
    aux: str
    subject: str
    adverb: str
    deps: str
    core: str
    wh: str
    punct: str
    opening: str
    closing: str
    side: str
    rank: str
    peers: str
    degree: str
    letters: str
    digits: str
    suffix: str
    modifier: str
    governor: str
    sentence: str
    inner: str
    person: str


NAMES = Properties._fields
NEED_XPOS = {"xpos", "xtail"}
NEED_FEATS = {"feats", "case", "verbform", "prontype", "wh", "person"}
NEED_HINTS = {"opening", "closing", "side", "rank"}
NONE = "none"

_SIZE_LIMITS = (1, 2, 3, 4, 6, 9, 14, 24)
_SIZES = ("1", "2", "3", "4", "5–6", "7–9", "10–14", "15–24", "25 or more")
_WEIGHT_LIMITS = (1, 3, 8)
_WEIGHTS = ("1", "2–3", "4–8", "9 or more")
_LETTER_LIMITS = (2, 3, 4, 6, 8)
_LETTERS = ("1–2", "3", "4", "5–6", "7–8", "9 or more")
_DIGIT = re.compile(r"\d")
_CORE = {"nsubj", "csubj", "obj", "iobj", "expl", "cop", "aux", "ccomp", "xcomp", "mark"}
_GROUPS = {
    **{"case": "marker", "mark": "marker", "cc": "cc", "det": "det", "aux": "aux", "cop": "aux"},
    **{"punct": "punct", "advmod": "adverb", "amod": "modifier", "compound": "modifier", "nummod": "modifier"},
}


@lru_cache(maxsize=4096)
def _features(feats: str) -> tuple[str, str, str, bool, str]:
    """The nominal, verbal and pronominal parts of FEATS, whether they mark a wh-word, and the part that agrees."""
    pairs = feats.split("|")

    def part(*names: str) -> str:
        return "|".join(pair for pair in pairs if pair.partition("=")[0] in names)

    kind = part("PronType")
    wh = "Int" in kind or "Rel" in kind
    return (
        part("Case", "Definite"),
        part("VerbForm", "Mood", "Voice"),
        part("PronType", "Poss", "Polarity"),
        wh,
        part("Person", "Number", "Animacy"),
    )


def _shape(lemma: str) -> str:
    if any(map(str.isdigit, lemma)):
        return "with digits"
    if not any(map(str.isalpha, lemma)):
        return "without letters"
    return "capitalized" if lemma[0].isupper() else "uncapitalized"


@lru_cache(maxsize=8192)
def _spelling(given: str) -> tuple[str, str, str, str, str, str, str]:
    """What the letters of a lemma tell."""
    lemma = given.lower()
    return (
        lemma[-2:],
        lemma[:1],
        _shape(given),
        lemma.rpartition("+")[2] if "+" in lemma[1:-1] else lemma[-1:],
        _LETTERS[bisect_left(_LETTER_LIMITS, len(lemma))],
        _DIGIT.sub("0", lemma)[:8] if _DIGIT.search(lemma) else "",
        lemma[-3:] if len(lemma) > 4 else "",
    )


def _listed(items: Sequence[str]) -> str:
    return (" ".join(sorted(set(items))[:6]) or NONE) if items else NONE


@lru_cache(maxsize=64)
def describe(tree: Tree) -> tuple[Properties, ...]:
    """The properties of each word."""
    words = tree.words
    lemmas = [word.lemma.lower() for word in words]
    features = [_features(word.feats) for word in words]
    relations = [word.deprel.partition(":")[0] for word in words]
    punctuation = [index for index, relation in enumerate(relations) if relation == "punct"]
    has_feats = any(word.feats for word in words)
    peers: dict[tuple[int | None, str], int] = {}
    for word in words:
        peers[word.head, word.deprel] = peers.get((word.head, word.deprel), 0) + 1

    # 1 for a wh-word, 2 for a phrase with one in it, 3 for a clause or larger phrase around that.
    wh = [int(feature[3]) for feature in features]
    for index in reversed(range(len(words))):
        if wh[index] and (head := words[index].head) is not None and wh[index] < 3:
            wh[head] = min(wh[head] or 3, wh[index] + 1)

    described: list[Properties] = []
    for index, word in enumerate(words):
        dependents, lemma, size = tree.dependents[index], lemmas[index], tree.sizes[index]
        ending, beginning, shape, tail, letters, digits, suffix = _spelling(word.lemma)
        groups: dict[str, list[str]] = {}
        marks, subjects, deps, core = [], [], [], []
        for dependent in dependents:
            relation = relations[dependent]
            groups.setdefault(_GROUPS.get(relation, relation), []).append(lemmas[dependent])
            deps.append(words[dependent].deprel)
            if relation in _CORE:
                core.append(relation)
            if relation == "nsubj":
                subjects.append(words[dependent].upos)
            elif relation == "punct":
                marks.append((words[dependent].hint or 0, lemmas[dependent]))
        spelt = dict(zip(groups, map(_listed, groups.values()), strict=True)).get
        opening, closing = _outer_marks(sorted(marks)) if marks else (NONE, NONE)
        inner = punctuation[bisect_left(punctuation, index) : bisect_left(punctuation, index + min(size, 60))]
        described.append(
            Properties(
                rel=word.deprel,
                upos=word.upos,
                xpos=word.xpos,
                lemma=lemma,
                ending=ending,
                beginning=beginning,
                shape=shape,
                tail=tail,
                xtail=word.xpos.rpartition("+")[2],
                feats=word.feats,
                case=features[index][0],
                verbform=features[index][1],
                prontype=features[index][2],
                size=_SIZES[bisect_left(_SIZE_LIMITS, size)],
                weight=_WEIGHTS[bisect_left(_WEIGHT_LIMITS, size)],
                marker=spelt("marker", NONE),
                cc=spelt("cc", NONE),
                det=spelt("det", NONE),
                aux=spelt("aux", NONE),
                subject=_listed(subjects),
                adverb=spelt("adverb", NONE),
                deps=_listed(deps),
                core=_listed(core),
                wh=(NONE, "word", "phrase", "clause")[wh[index]] if has_feats else "",
                punct=spelt("punct", NONE),
                opening=opening,
                closing=closing,
                side="" if not word.hint else "left" if word.hint < 0 else "right",
                rank=_rank(word.hint, [words[each].hint or 0 for each in tree.dependents[word.head or 0]])
                if word.hint
                else "",
                peers="only" if peers[word.head, word.deprel] == 1 else "several",
                degree=str(len(dependents)) if len(dependents) < 6 else "6 or more",
                letters=letters,
                digits=digits,
                suffix=suffix,
                modifier=spelt("modifier", NONE),
                governor=NONE if word.head is None else words[word.head].upos,
                sentence=described[0].punct if described else "",
                inner=_listed([lemmas[each] for each in inner]),
                person=features[index][4],
            )
        )
    return tuple(described)


def _outer_marks(marks: Sequence[tuple[int, str]]) -> tuple[str, str]:
    """The marks that open and close a phrase, from sorted hints and lemmas; unknown unless all have hints."""
    if not all(hint for hint, _ in marks):
        return "", ""
    opening, closing = [mark for hint, mark in marks if hint < 0], [mark for hint, mark in marks if hint > 0]
    return " ".join(opening[:3]) or NONE, " ".join(closing[-3:]) or NONE


def _rank(hint: int, sisters: list[int]) -> str:
    """A hint's place among those on its side."""
    side, outermost = ("left", min(sisters)) if hint < 0 else ("right", max(sisters))
    if hint == outermost:
        return f"{'only' if abs(hint) == 1 else 'outermost'} on the {side}"
    return f"{('nearest', 'second', 'further out')[min(abs(hint), 3) - 1]} on the {side}"
