"""Each missing feature as a log-linear choice among its values and "none".

A value gains by agreement (a controller has the same value, whatever that is), by government (a cue selects this very
value), and by the lexicon (the lemma has it).
"""

from collections.abc import Collection, Iterator, Mapping
from math import log
from typing import NamedTuple

from engine.agreement.features import AGREEING, CLOSED, NOMINAL, NONE, VERBAL
from engine.agreement.inventory import Counts, Inventory, plain
from engine.agreement.syntax import Controller, Cue, Syntax
from engine.learning.choice import ALWAYS, Choice, Option
from engine.lexicon.tags import Tags

_RARE = 0.002
"""A value with a smaller share of its word class is not offered, unless the lemma or a controller has it."""
_MARKS_IT = 0.2
"""If a word shows a feature this often, it takes a controller's value, and its other forms merely say less."""
_KNOWN = 50
"""A function word with this many tokens has shown the values that it can have."""
_CLASS_WEIGHT = 0.5
_LEMMA_WEIGHT = 0.7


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


def value_aspect(upos: str, feature: str, value: str) -> str:
    return f"{upos}\t{feature}\t{value}"


def _context(syntax: Syntax, word: int, cues: list[Cue]) -> list[str]:
    """The cues of the construction, and those that are no reason to show."""
    own, lemma = syntax.words[word], syntax.lemma(word)
    keys = [ALWAYS, *(cue.key for cue in cues)]
    if own.upos in CLOSED:
        keys += [f"lemma\t{lemma}", f"lemma.rel\t{lemma}\t{own.deprel}"]
    else:
        keys += [f"end\t{lemma[-length:]}" for length in (1, 2, 3) if len(lemma) > length]
    if own.head is not None and (own.upos == "AUX" or syntax.relations[word] in ("conj", "nsubj", "obj")):
        above = syntax.feats[own.head].items()
        keys += [f"above\t{own.deprel}\t{name}={value}" for name, value in above if value and name not in AGREEING]
    return keys


def _smoothed(counts: Counts, value: str, share: float) -> float:
    """How much likelier a lemma's counts make a value than it is in the word class."""
    return log((counts.values.get(value, 0) / share + 1) / (counts.total + 1))


def ask(
    inventory: Inventory,
    syntax: Syntax,
    word: int,
    features: Collection[str] | None = None,
    *,
    left_out: Tags | None = None,
    answers: Mapping[str, str] | None = None,
) -> Iterator[Question]:
    """Pose a word's open features, or some of them. The caller enters each answer in `syntax.feats` before the next.

    Training names the word's own cell as `left_out`, so that no word is evidence for itself. Any `answers` are offered.
    """
    own, feats = syntax.words[word], syntax.feats[word]
    upos = own.upos
    cells = dict(inventory.lemmas.get((syntax.lemma(word), upos), {}))
    if left_out in cells and left_out:
        cells[left_out] -= 1
    cues = syntax.cues(word)
    context, controllers = _context(syntax, word, cues), syntax.controllers(word)
    family = "verbal" if upos in VERBAL else "nominal" if upos in NOMINAL else "adnominal"
    for feature in inventory.features.get(upos, ()):
        if feature in feats or (features is not None and feature not in features):
            continue
        known = frozenset(feats.items())
        in_class = inventory.in_class(upos, own.xpos, known, feature)
        answer = answers.get(feature, NONE) if answers is not None else None
        if not in_class.present and not answer:
            continue
        overall = inventory.in_class(upos, "", frozenset(), feature)
        fitting = inventory.fitting(upos, own.xpos, known)
        here = Counts.of(feature, (item for item in cells.items() if item[1] and item[0] in fitting))
        anywhere = Counts.of(feature, (item for item in cells.items() if item[1]))
        offers = {
            each: value for each in controllers if (value := syntax.value(each, feature)) in overall.values and value
        }
        likely = {value for value, count in in_class.values.items() if count >= _RARE * in_class.total}
        likely = {*here.values} if upos in CLOSED and here.total >= _KNOWN else likely | {*here.values}
        if likely == {NONE} and not answer:
            continue
        likely |= set(offers.values())
        if answer is not None:
            likely.add(answer)
        if feature in AGREEING and offers and upos not in NOMINAL:
            shown = (here.present + in_class.present / in_class.total) / (here.total + 1)
            if shown >= _MARKS_IT and answer != NONE:
                likely.discard(NONE)
        # What an open-class word happens to have agreed with says little about its next token.
        lexical = upos in NOMINAL or feature not in AGREEING
        values, options = sorted(likely), []
        for value in values:
            share = (in_class.values.get(value, 0) + 0.5) / (in_class.total + 1)
            fit = _smoothed(here, value, share)
            wide = _smoothed(anywhere, value, (overall.values.get(value, 0) + 0.5) / (overall.total + 1))
            kind = f"{upos}\t{feature}\t{'some' if value else 'none'}"
            aspects = [value_aspect(upos, feature, value), *([value_aspect(family, feature, value)] if value else [])]
            for role in (syntax.role(word, each) for each, offered in offers.items() if offered == value):
                aspects += (f"={role}\t{upos}\t{feature}", f"={role}\t{family}")
            prior = _CLASS_WEIGHT * log(share) + (_LEMMA_WEIGHT * fit if lexical or not value else 0)
            options.append(Option(tuple(aspects), prior, ((f"fit\t{kind}", fit / 3), (f"wide\t{kind}", wide / 3))))
        said = [f"feat\t{name}={value}" for name, value in feats.items() if value]
        yield Question(word, feature, values, Choice(options, context + said), offers, cues)


def cell_of(syntax: Syntax, word: int) -> Tags:
    """A word's tags as its tree has them, and as the inventory would list them."""
    own = syntax.words[word]
    return Tags(own.upos, own.xpos, plain(own.feats))
