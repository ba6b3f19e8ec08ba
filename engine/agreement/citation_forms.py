"""Pronouns and determiners as a dictionary lists them. Treebanks gather many of those under one lemma."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.agreement.features import parse, unparse
from engine.lexicon.spelling import fold
from engine.sections import stored
from engine.sections.section import Section
from engine.ud.sentence import Sentence
from engine.ud.tree import Word

_ANY = ""
_LEAST = 2
_TOLD = frozenset({"Person", "Number", "Gender", "Reflex", "Poss", "Polite", "Person[psor]", "Number[psor]"})
"""What such a form tells of its meaning. Its case is left to the grammar."""


class Reading(NamedTuple):
    """The treebank's lemma for a form, and the features that the form nearly always has."""

    lemma: str
    feats: str


def _reading(tokens: list[Word]) -> Reading:
    lemmas = Counter(word.lemma for word in tokens)
    lemma = max(sorted(lemmas), key=lemmas.__getitem__)
    pairs = Counter(pair for word in tokens for pair in parse(word.feats).items() if pair[0] in _TOLD)
    having = Counter(name for word in tokens for name in parse(word.feats))
    told = {name: value for (name, value), n in pairs.items() if n >= 0.9 * having[name] and 2 * n >= len(tokens)}
    if tokens[0].upos == "DET":  # it agrees with its noun, whose plural alone it may betray
        told = {name: value for name, value in told.items() if name not in ("Gender", "Number") or value == "Plur"}
    elif "Person" not in told:
        told = {}
    return Reading(lemma, unparse(told))


class CitationForms:
    """Readings by folded form, word class and relation."""

    def __init__(self, readings: Mapping[tuple[str, str, str], Reading]) -> None:
        self.readings = readings

    @classmethod
    def learn(cls, sentences: Iterable[Sentence]) -> "CitationForms":
        tokens = defaultdict(list)
        for sentence in sentences:
            if (known := sentence.reference) and sentence.lemmatized:
                for word, form in zip(map(sentence.tree.words.__getitem__, known.order), known.forms, strict=False):
                    if word.upos in ("PRON", "DET") and "Typo" not in parse(word.feats):
                        for relation in (_ANY, word.deprel.partition(":")[0]):
                            tokens[fold(form), word.upos, relation].append(word)
        readings = {key: _reading(words) for key, words in sorted(tokens.items()) if len(words) >= _LEAST}
        return cls({key: each for key, each in readings.items() if not key[2] or each != readings[(*key[:2], _ANY)]})

    def read(self, word: Word) -> Reading | None:
        """What a typed lemma is a form of, unless that goes against the typed features or adds nothing to them."""
        form, said = fold(word.lemma), parse(word.feats)
        keys = ((form, word.upos, relation) for relation in (word.deprel.partition(":")[0], _ANY))
        reading = next(filter(None, map(self.readings.get, keys)), None)
        if not reading or (fold(reading.lemma) == form and (said or not reading.feats)):
            return None
        return reading if all(said.get(name, value) == value for name, value in parse(reading.feats).items()) else None

    def stored(self) -> dict[str, Any]:
        """Its share of a section's data."""
        return {"citation_forms": ["\t".join((*key, *reading)) for key, reading in self.readings.items()]}

    @classmethod
    def from_section(cls, section: Section) -> "CitationForms":
        rows = [row.split("\t") for row in stored.list_of(str, section, "citation_forms")]
        stored.require(all(len(row) == 5 and row[3] for row in rows), "bad citation forms")
        return cls({(form, upos, relation): Reading(lemma, feats) for form, upos, relation, lemma, feats in rows})
