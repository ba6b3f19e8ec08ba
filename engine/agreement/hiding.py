"""Leaving features out: those that the grammar supplies, and those that people do not type."""

from collections.abc import Mapping
from random import Random

from engine.agreement.features import ADNOMINAL, NOMINAL, VERBAL, parse, unparse
from engine.agreement.inventory import plain
from engine.agreement.syntax import Syntax
from engine.ud.sentence import Sentence

_UNMARKED = {"Mood": "Ind", "Tense": "Pres", "Degree": "Pos", "Polarity": "Pos", "Voice": "Act", "Polite": "Infm"}
_UNMARKED_NOMINAL = {"Number": "Sing", "Person": "3"}
_MEANT = 0.92
"""How often a value that adds a meaning is typed. So it is only supplied for a strong reason."""


def supplied_by_grammar(syntax: Syntax, word: int) -> tuple[str, ...]:
    """The features of a word that follow from agreement and government, and so say nothing of their own."""
    upos = syntax.words[word].upos
    found: tuple[str, ...] = ("Case",) if syntax.relations[word] in ("nsubj", "obj", "iobj") else ()
    if upos in ADNOMINAL:
        return "Gender", "Number", "Case", "Animacy"
    if upos in VERBAL and syntax.dependent(syntax.clause(word), "nsubj") is not None:
        return "Person", "Number", "Gender", *found
    return found


def without_agreement(sentence: Sentence, *also: str) -> Sentence:
    """Drop XPOS, what the grammar supplies, and any features named, so that they are completed afresh."""
    syntax = Syntax(sentence.tree)
    words = []
    for at, word in enumerate(sentence.tree.words):
        hidden = (*supplied_by_grammar(syntax, at), *also)
        kept = {name: value for name, value in syntax.feats[at].items() if name not in hidden}
        words.append(word._replace(xpos="", feats=unparse(kept)))
    return sentence.with_words(words)[0]


def _chance_of_typing(syntax: Syntax, word: int, name: str) -> float:
    """How likely someone who types only what carries meaning is to give this feature."""
    feats, upos = syntax.feats[word], syntax.words[word].upos
    if name in supplied_by_grammar(syntax, word):
        return 0.03
    if name == "Tense" and feats.get("VerbForm", "Fin") != "Fin":
        return 0.5
    if name in _UNMARKED:
        return _MEANT if feats[name] != _UNMARKED[name] else 0.7 if name == "Tense" else 0.1
    if name in _UNMARKED_NOMINAL and (upos in NOMINAL or upos in VERBAL):
        usual = 0.3 if upos in ("PROPN", "PRON") or (upos in VERBAL and syntax.subject(word)) else 0.6
        return _MEANT if feats[name] != _UNMARKED_NOMINAL[name] and usual > 0.5 else usual
    if name == "VerbForm":
        return 0.1 if feats[name] == "Fin" else 0.5
    return 0.9 if name in ("Reflex", "Aspect", "Variant") or "[" in name else 0.5 if name == "Gender" else 0.25


def as_typed(syntax: Syntax, random: Random) -> list[Mapping[str, str]]:
    """Hide a tree's features as one person might: all that carry no meaning, or only those of agreement."""
    thorough = random.random() < 0.3

    def chance(word: int, name: str) -> float:
        if thorough:
            return 0.0 if name == "PronType" or name in supplied_by_grammar(syntax, word) else 0.97
        return _chance_of_typing(syntax, word, name)

    return [
        {name: value for name, value in parse(plain(word.feats)).items() if random.random() < chance(at, name)}
        for at, word in enumerate(syntax.words)
    ]
