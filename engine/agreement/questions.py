"""Each missing feature as a log-linear choice among its values and "none".

A value gains by agreement (a controller has the same value, whatever that is), by government (a cue selects this very
value), and by the lexicon (the lemma has it).
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from engine.agreement.features import AGREEING, CLOSED, INHERENT, NOMINAL, NONE, NOUNS, VERBAL
from engine.agreement.grounds import Ground
from engine.agreement.inventory import Counts, Inventory
from engine.agreement.syntax import Controller, Cue, Syntax
from engine.learning.choice import ALWAYS, Choice, Option
from engine.lexicon.tags import Tags

_RARE = 0.002
"""A value with a smaller share of its word class is not offered, unless the lemma or a controller has it."""
_KNOWN = 50
"""A function word with this many tokens has shown the values that it can have."""
_MARKS_IT = 0.2
"""If a word shows a feature this often, it takes a controller's value, and its other forms merely say less."""
_BARE = 0.7
_FEW_CASES = 40
_SURE = 0.98
_CLASS_WEIGHT = 0.5
_LEMMA_WEIGHT = 0.7
_INCIDENTAL = ("has\t", "governor\t", "under\t", "clause\t", "in\t", "ends\t")
"""These kinds of cue may govern a feature, but do not bear on whom a word agrees with."""
_COUNTING = ("with\tnummod", "with\tdet", "has\tnummod", "has\tdet", "has\tconj", "with\tcase")
"""A noun's number is a part of what is meant. Only these kinds of cue, or its lemma, can make it plural."""
_BY_RELATION = ("feat\t", "has\t", "beside\t", "with\tnummod", "with\tdet")
"""What these kinds of cue say of a nominal's case depends on its relation."""


class Question(NamedTuple):
    """Which value a feature of a word has."""

    word: int
    feature: str
    values: list[str]
    """One for each option of `choice`."""
    choice: Choice
    offers: Mapping[Controller, str]
    """The controllers that have the feature, with their values."""
    cues: list[Cue]


class _Counted(NamedTuple):
    """A feature's values in the word class and in the lemma: in the cells that fit what is known, and in all."""

    in_class: Counts
    overall: Counts
    here: Counts
    anywhere: Counts
    unagreed: Counts
    """In the cells of the word class that fit, whatever else the word has agreed in."""


def general_role(role: str) -> str:
    """What is learnt about agreement with a subject holds for any kind of subject."""
    return "subject" if role in ("subjects", "understood", "antecedent") else role


def _share(counts: Counts, value: str) -> float:
    return (counts.values.get(value, 0) + 0.5) / (counts.total + 1)


def _liking(lemma: Counts, word_class: Counts, value: str) -> float:
    """How much likelier a lemma's counts make a value than it is in the word class."""
    return log((lemma.values.get(value, 0) / _share(word_class, value) + 1) / (lemma.total + 1))


def _spelling(syntax: Syntax, word: int, feature: str) -> list[str]:
    """Cues of the lemma itself."""
    own, lemma = syntax.words[word], syntax.lemma(word)
    if own.upos in CLOSED:
        relative = [f"lemma.relative\t{lemma}"] if syntax.lacks_relative_word(word) else []
        return [f"lemma\t{lemma}", f"lemma.rel\t{lemma}\t{own.deprel}", *relative]
    if own.upos in NOUNS and feature not in INHERENT:
        return []
    return [f"end\t{lemma[-length:]}" for length in (1, 2, 3) if len(lemma) > length]


def _above(syntax: Syntax, word: int) -> list[str]:
    """Cues of the head's features, such as a verb's aspect, on which the case of its subject may depend."""
    own = syntax.words[word]
    if own.head is None or not (own.upos == "AUX" or syntax.relations[word] in ("conj", "nsubj", "obj")):
        return []
    above = syntax.feats[own.head].items()
    cues = [f"above\t{own.deprel}\t{name}={value}" for name, value in above if value and name not in AGREEING]
    if syntax.relations[word] == "nsubj":
        transitive = syntax.dependent(own.head, "obj", "ccomp") is not None
        cues += [f"{cue}\t{transitive}" for cue in ("transitive", *cues)]
    return cues


@dataclass(frozen=True)
class Questioner:
    """Poses questions by a treebank's counts."""

    inventory: Inventory
    counts: Mapping[Ground, tuple[int, int]]
    """The cases for and against each ground."""

    def ask(
        self,
        syntax: Syntax,
        word: int,
        features: Collection[str] | None = None,
        *,
        left_out: Tags | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> Iterator[Question]:
        """Pose a word's open features, or some of them. The caller enters each answer in `syntax.feats`.

        Training names the word's own cell as `left_out`, so that no word is evidence for itself. Any `answers` are
        among the options.
        """
        own, feats = syntax.words[word], syntax.feats[word]
        seen = self.inventory.lemmas.get((syntax.lemma(word), own.upos), {}).items()
        cells = [(cell, count - (cell == left_out)) for cell, count in seen if count > (cell == left_out)]
        cues, controllers, above = syntax.cues(word), syntax.controllers(word), _above(syntax, word)
        for feature in self.inventory.features.get(own.upos, ()):
            if feature in feats or (features is not None and feature not in features):
                continue
            known = frozenset(feats.items())
            answer = None if answers is None else answers.get(feature, NONE)
            if not (in_class := self.inventory.in_class(own.upos, own.xpos, known, feature)).present and not answer:
                continue
            fitting = self.inventory.fitting(own.upos, own.xpos, known)
            counted = _Counted(
                in_class,
                self.inventory.in_class(own.upos, "", frozenset(), feature),
                Counts.of(feature, (item for item in cells if item[0] in fitting)),
                Counts.of(feature, cells),
                self.inventory.in_class(
                    own.upos, own.xpos, frozenset(each for each in known if each[0] not in AGREEING), feature
                ),
            )
            offered = ((each, syntax.value(each, feature)) for each in controllers)
            offers = {each: value for each, value in offered if value and value in counted.overall.values}
            agrees = bool(offers) and feature in AGREEING and own.upos not in NOMINAL
            if values := _values(own.upos, counted, set(offers.values()), agrees, answer):
                governed = not agrees or (feature == "Case" and controllers[0].role != "head")
                shown = cues if governed else [cue for cue in cues if not cue.key.startswith(_INCIDENTAL)]
                if feats.get("VerbForm") == "Part":
                    shown = [cue for cue in shown if not cue.key.startswith("conjoined")]
                if meant := own.upos in NOUNS and feature == "Number":
                    shown = [cue for cue in cues if cue.key.startswith(_COUNTING)]
                keys = [ALWAYS, *(cue.key for cue in shown), *(() if meant else above)]
                keys += () if agrees else _spelling(syntax, word, feature)
                keys += [
                    f"feat\t{name}={value}"
                    for name, value in feats.items()
                    if value and not (agrees and name in AGREEING)
                ]
                if not offers and controllers and feature in INHERENT:
                    keys += self._as_noun(syntax, controllers[0].word, feature)
                if own.upos in NOMINAL and feature == "Case":
                    keys += [f"as\t{syntax.relations[word]}\t{key}" for key in keys if key.startswith(_BY_RELATION)]
                if not offers and feature in AGREEING and own.upos not in NOMINAL:
                    keys += [f"alone\t{key}" for key in keys if key.startswith(("feat\t", "rel\t", "subject", "with"))]
                options = [self._option(syntax, word, feature, value, counted, offers, agrees) for value in values]
                yield Question(word, feature, values, Choice(options, keys), offers, shown)

    def _as_noun(self, syntax: Syntax, name: int, feature: str) -> list[str]:
        """A treebank may give a name no gender, though it is spelt as a common noun that has one."""
        cells = (
            self.inventory.lemmas.get((syntax.lemma(name), "NOUN"), {}) if syntax.words[name].upos == "PROPN" else {}
        )
        values = Counts.of(feature, cells.items()).values
        return [f"{kind}\t{feature}={max(values, key=values.__getitem__)}" for kind in ("noun", "name") if values]

    def _option(
        self,
        syntax: Syntax,
        word: int,
        feature: str,
        value: str,
        counted: _Counted,
        offers: Mapping[Controller, str],
        agrees: bool,
    ) -> Option:
        upos = syntax.words[word].upos
        family = "verbal" if upos in VERBAL else "nominal" if upos in NOMINAL else "adnominal"
        roles = [syntax.role(word, each) for each, offered in offers.items() if offered == value]
        if syntax.feats[word].get("VerbForm") == "Part":  # whether it agrees is up to its auxiliary
            roles = list(map(general_role, roles))
        aspects = [f"{upos}\t{feature}\t{value}", *([f"{family}\t{feature}\t{value}"] if value else [])]
        kind_of_word = f"{family}\t{syntax.feats[word].get('VerbForm', NONE)}"
        for role in roles:
            aspects += (f"={role}\t{upos}\t{feature}", f"={general_role(role)}\t{kind_of_word}")
        if agrees and value:
            # What a word happens to have agreed with says nothing about its next token.
            pulls = (self._pull(Ground("agreement", upos, feature, role), counted.overall, value) for role in roles)
            return Option(tuple(aspects), _CLASS_WEIGHT * log(_share(counted.unagreed, value)) + max(pulls, default=0))
        fit, wide = _liking(counted.here, counted.in_class, value), _liking(counted.anywhere, counted.overall, value)
        kind = f"{upos}\t{feature}\t{'some' if value else 'none'}"
        measures = [(f"fit\t{kind}", fit / 3), (f"wide\t{kind}", wide / 3)]
        measures += [(f"{kind}\t{cue}", 1.0) for cue in _spelling(syntax, word, feature)] if agrees else []
        if upos in NOMINAL and feature in INHERENT and not counted.here.total:
            fit = wide
        lexical = 0 if upos in NOUNS and feature == "Case" else _LEMMA_WEIGHT * fit
        prior = _CLASS_WEIGHT * log(_share(counted.in_class, value)) + lexical
        return Option(tuple(aspects), prior, tuple(measures))

    def _pull(self, ground: Ground, overall: Counts, value: str) -> float:
        """What a controller's value gains before any weight is learnt: the more, the rarer the value.

        A word is taken to copy its controller as often as the two agree beyond chance (Cohen's kappa). Where its word
        class has few cases, all predicates count.
        """
        same, different = self.counts.get(ground, (0, 0))
        if same + different < _FEW_CASES:
            pooled = (self.counts.get(ground._replace(upos=upos), (0, 0)) for upos in {ground.upos, "ADJ", *VERBAL})
            same, different = map(sum, zip(*pooled, strict=True))
        chance = sum(count**2 for each, count in overall.values.items() if each) / overall.present**2
        if (ground.condition, ground.feature) == ("subjects", "Number"):  # only one value is ever offered
            chance = overall.values[value] / overall.present
        kappa = ((same + 2 * chance) / (same + different + 2) - chance) / max(1 - chance, 1e-6)
        kappa = min(max(kappa, 0), _SURE)
        return log(1 + kappa / (1 - kappa) * overall.present / overall.values[value])


def _values(upos: str, counted: _Counted, offered: set[str], agrees: bool, answer: str | None) -> list[str]:
    """The options of a question; none if the word does not have the feature."""
    in_class, here = counted.in_class, counted.here
    likely = set(here.values or (counted.anywhere.values if upos in NOMINAL and in_class.present else ()))
    if is_open := upos not in CLOSED or here.total < _KNOWN:
        likely |= {value for value, count in in_class.values.items() if count >= _RARE * in_class.total}
    if likely <= {NONE} and not answer:
        return []
    likely |= offered if is_open or agrees or upos in NOMINAL else set()
    # A new adjective may be of a kind that never agrees, and a verb may stand as a bare stem.
    may_be_bare = not here.total if upos == "ADJ" else upos == "VERB" and in_class.present < _BARE * in_class.total
    if (
        agrees
        and not may_be_bare
        and (here.present + in_class.present / in_class.total) / (here.total + 1) >= _MARKS_IT
    ):
        likely.discard(NONE)
    return sorted(likely if answer is None else likely | {answer})
