"""The factors that linguists weigh in an alternation, measured on each of its two members."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from engine.study.alternation import Alternation, Tokens
from engine.study.words import NOWHERE, Ints, Mask, Words, combine

RECENT = 5
"""A noun is given if its lemma occurs in one of so many sentences before its own."""
_NOUNS = ("NOUN", "PROPN")


def _definite(words: Words) -> Mask:
    marked = words.feature("Definite").among("Def")
    determining = (marked | words.feature("PronType").among("Dem")) & words.universal.among("det")
    determining |= words.feature("Poss").among("Yes") | words.relation.where(lambda each: each.endswith(":poss"))
    determined: Mask = words.dependent(determining) != NOWHERE
    return words.upos.among(*_NOUNS) & (marked | words.upos.among("PROPN") | determined)


def _given(words: Words) -> Mask:
    nouns = words.upos.among(*_NOUNS)
    stride = len(words.sentences) + RECENT
    mentions = combine(words.lemma.map(str.lower).codes) * stride + words.sentence
    known = np.unique(mentions[nouns])
    return nouns & (np.searchsorted(known, mentions) > np.searchsorted(known, mentions - RECENT))


class _Factor(NamedTuple):
    measure: Callable[[Words], Ints | Mask]
    wording: str


_FACTORS = {
    "length": _Factor(lambda words: words.length, "length of {}, per word"),
    "pronoun": _Factor(lambda words: words.upos.among("PRON"), "{} is a pronoun"),
    "definite": _Factor(_definite, "{} is a definite noun"),
    "given": _Factor(_given, "{} was just mentioned"),
    "animate": _Factor(lambda words: words.feature("Animacy").among("Anim", "Hum", "Nhum"), "{} is animate"),
}
PREDICTORS = tuple(f"{member}_{factor}" for factor in _FACTORS for member in Tokens._fields)


def measure(words: Words, alternation: Alternation, tokens: Tokens) -> Mapping[str, Ints | Mask]:
    """Each predictor's value for each token. A head counts as one word, without its other dependents."""
    values: dict[str, Ints | Mask] = {}
    for factor, (column, _) in _FACTORS.items():
        measured = column(words)
        values |= {f"{member}_{factor}": measured[rows] for member, rows in tokens._asdict().items()}
    if alternation.with_head:
        values["second_length"] = np.ones_like(tokens.second)
    return values


def wording(predictor: str, alternation: Alternation) -> str:
    """Name a predictor for a reader.

    >>> wording("first_pronoun", Alternation("obj", "compound:prt"))
    'obj is a pronoun'
    """
    member, _, factor = predictor.partition("_")
    return _FACTORS[factor].wording.format(alternation.names[Tokens._fields.index(member)])
