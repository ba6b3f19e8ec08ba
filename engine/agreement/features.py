"""What Universal Dependencies says about features in any language: which agree, and which carry meaning."""

from collections.abc import Mapping
from functools import lru_cache

from engine.lexicon.tags import features

NONE = ""
"""The value of a feature that a word lacks."""
NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
VERBAL = frozenset({"VERB", "AUX"})
ADNOMINAL = frozenset({"ADJ", "DET"})
CLOSED = frozenset({"PRON", "DET", "AUX", "ADP", "PART", "SCONJ", "CCONJ"})
AGREEING = frozenset({"Person", "Number", "Gender", "Case", "Animacy", "NounClass"})
NOUNS = frozenset({"NOUN", "PROPN"})
INHERENT = frozenset({"Gender", "Animacy", "NounClass"})
"""A noun has these in all its forms."""
NEVER_SUPPLIED = frozenset({"Typo", "Abbr", "Foreign", "Style", "ExtPos"})
"""They describe one token of a text, and neither its meaning nor its grammar."""

_ORDER = (
    *("VerbForm", "Mood", "Tense", "Aspect", "Voice", "PronType", "Poss", "Reflex", "NumType", "Degree", "Variant"),
    *("Definite", "Person", "Number", "Case", "Gender", "NounClass", "Animacy"),
)


def rank(upos: str, feature: str) -> tuple[int, str]:
    """The order in which a word's features are completed. Those that decide which others it has come first."""
    if upos in NOUNS and feature in INHERENT:
        return -1, feature
    return _ORDER.index(feature) if feature in _ORDER else len(_ORDER), feature


@lru_cache(maxsize=8192)
def parse(feats: str) -> Mapping[str, str]:
    """Read FEATS. The result is shared: read only."""
    return dict(pair.partition("=")[::2] for pair in features(feats))


def unparse(values: Mapping[str, str]) -> str:
    """Write FEATS in UD's order.

    >>> unparse({"Number": "Sing", "Gender": NONE, "NumType": "Ord"})
    'Number=Sing|NumType=Ord'
    """
    return "|".join(f"{name}={values[name]}" for name in sorted(values, key=str.lower) if values[name])
