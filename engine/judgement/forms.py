"""What the forms of a pair's two sentences cost: the features that the grammar supplies, and then their spelling.

A word's features are read from its form alone, since a tagger that looks at the context would correct the very error
that the pair is about. Of several readings, a sentence gets those that suit it best.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from math import exp, log
from typing import NamedTuple

from engine.agreement.features import NOMINAL
from engine.agreement.model import Judged
from engine.agreement.syntax import Syntax
from engine.annotation.cues import straighten
from engine.annotation.lemmas import key_of
from engine.explanation.terms import Citation, OddsTerm
from engine.judgement.pair import MAX_DIFFERING, Pair
from engine.lexicon.tags import TYPO, Tags, values
from engine.models import Model
from engine.morphology.readings import Reading, WeighedForm
from engine.ordering.model import Evidence
from engine.ud.tree import Tree, Word, inverse

AGREEMENT, GOVERNMENT, FORM = "agreement", "government", "form"
"""The factors of these terms."""

_READINGS = 8
_CONTROLLER_READINGS = 8
_LIKELY = 0.2
_LEAST = 1e-12


class Weighed(NamedTuple):
    """One sentence under one reading of each word. Words are named by their places in the parsed sentence."""

    words: tuple[Word, ...]
    forms: Sequence[str]
    features: dict[tuple[int, str], Judged]
    spellings: dict[int, WeighedForm]

    @property
    def log_probability(self) -> float:
        return sum(_log(each.probability) for part in (self.features, self.spellings) for each in part.values())


def _log(probability: float) -> float:
    return log(max(probability, _LEAST))


def form_terms(pair: Pair, model: Model) -> list[OddsTerm]:
    """Terms that sum to the log odds of the parsed sentence's forms against the other's."""
    words = tuple(
        Word(word.lemma, word.upos, "", word.feats, word.deprel, word.head - 1 if word.head else None)
        for word in pair.parsed.words
    )
    forms = [word.form for word in pair.parsed.words]
    opened = _open_words(words, [key_of(x) != key_of(y) for x, y in zip(forms, pair.other_forms, strict=True)])
    first, second = (
        _best(words, {at: _readings(pair, at, own[at], model) for at in opened}, order, own, model)
        for order, own in ((range(len(words)), forms), (pair.other_order, pair.other_forms))
    )
    return [term for term in _differences(first, second) if term.value]


def _open_words(words: Sequence[Word], differs: Sequence[bool]) -> list[int]:
    """The words that differ, and those that could agree with them. The others keep the tagger's features in both."""
    tree, places = Tree.arranged(words)
    syntax, before = Syntax(tree), inverse(places)
    opened = [at for at, differing in enumerate(differs) if differing]
    for word in range(len(tree)):
        for controller in syntax.controllers(word)[:1]:
            link = before[word], before[controller.word]
            opened += link if any(differs[at] for at in link) else ()
    return list(dict.fromkeys(opened))[:MAX_DIFFERING]


def _readings(pair: Pair, at: int, form: str, model: Model) -> list[tuple[str, str]]:
    """The lemmas and features that a form may have in its word class; failing all, those that the tagger gave it."""
    both = pair.parsed.words[at], pair.other.words[pair.places[at]]
    found = model.analyser.readings(straighten(form), both[0].upos, [word.lemma for word in both])
    tagged = next((word.lemma, word.feats) for word in both if word.form == form)
    if both[0].upos == "NOUN":
        return _noun_readings(form, found, model) or [tagged]
    return _distinct(found) or [tagged]


def _distinct(readings: Iterable[Reading]) -> list[tuple[str, str]]:
    pairs = ((each.lemma, each.tags.feats) for each in readings if TYPO not in each.tags.feats)
    return list(dict.fromkeys(pairs))[:_READINGS]


def _noun_readings(form: str, found: Sequence[Reading], model: Model) -> list[tuple[str, str]]:
    """A noun's number costs nothing, so it may only have a number that its form is likely to have.

    The treebank says which those are. For a form that it lacks, the tagger does, from that form alone.
    """
    shares: dict[str, float] = defaultdict(float)
    for each in found:
        shares[_number(each.tags)] += each.seen
    if not any(shares.values()):
        alone, inventory = next(model.parser.analyses([[form.lower()]])), model.parser.inventory
        nouns = {
            tags: exp(score) for tags, score in zip(inventory.tags, alone.tags[0], strict=True) if tags.upos == "NOUN"
        }
        for tags, share in nouns.items():
            shares[_number(tags)] += share
        lemma = inventory.lemmatizer.lemma(form.lower(), "NOUN", alone.rules[0])
        found = [*found, *(Reading(lemma, tags, 0) for tags in sorted(nouns, key=nouns.__getitem__)[-1:])]
    return _distinct(each for each in found if shares[_number(each.tags)] >= _LIKELY * sum(shares.values()))


def _number(tags: Tags) -> str:
    return values(tags).get("Number", "")


def _best(
    words: tuple[Word, ...],
    readings: dict[int, list[tuple[str, str]]],
    order: Sequence[int],
    forms: Sequence[str],
    model: Model,
) -> Weighed:
    """Try the readings of the nouns and pronouns together, and under each let the other words choose in turn."""

    def read(base: tuple[Word, ...], chosen: dict[int, tuple[str, str]]) -> tuple[Word, ...]:
        return tuple(
            word._replace(lemma=chosen[at][0], feats=chosen[at][1]) if at in chosen else word
            for at, word in enumerate(base)
        )

    nominal = [at for at in readings if words[at].upos in NOMINAL]
    start = read(words, {at: own[0] for at, own in readings.items()})
    choices = islice(product(*(readings[at] for at in nominal)), _CONTROLLER_READINGS)
    leaders = _weigh([read(start, dict(zip(nominal, each, strict=True))) for each in choices], order, forms, model)
    for at in readings.keys() - nominal:
        for number, leader in enumerate(leaders):
            rivals = _weigh([read(leader.words, {at: each}) for each in readings[at][1:]], order, forms, model)
            leaders[number] = max([leader, *rivals], key=lambda each: each.log_probability)
    return max(leaders, key=lambda each: each.log_probability)


def _weigh(
    versions: Sequence[tuple[Word, ...]], order: Sequence[int], forms: Sequence[str], model: Model
) -> list[Weighed]:
    arranged = [Tree.arranged(words) for words in versions]
    written = [straighten(forms[at]) for at in order]
    spelt = model.analyser.weigh([(tree, [to[at] for at in order], written) for tree, to in arranged])
    judged = model.agreement.judge([tree for tree, _ in arranged]) if model.agreement else [[] for _ in arranged]
    weighed = []
    for words, (_, places), features, spellings in zip(versions, arranged, judged, spelt, strict=True):
        before, by_word = inverse(places), {}
        for each in features:
            source = None if each.expected.source is None else before[each.expected.source]
            key = before[each.expected.word], each.expected.feature
            by_word[key] = each._replace(expected=each.expected._replace(source=source))
        weighed.append(Weighed(words, forms, by_word, dict(zip(order, spellings, strict=True))))
    return weighed


def _differences(first: Weighed, second: Weighed) -> Iterator[OddsTerm]:
    for key in sorted(first.features.keys() | second.features.keys()):
        one, other = (_log(each.features[key].probability) if key in each.features else 0 for each in (first, second))
        if one != other:
            yield _feature_term(first if one < other else second, *key, one - other)
    for at in range(len(first.words)):
        value = _log(first.spellings[at].probability) - _log(second.spellings[at].probability)
        worse = first if value < 0 else second
        form, usual = worse.forms[at], worse.spellings[at].best
        if key_of(form) == key_of(usual):
            ground, sentence = f"the spelling of “{form}”", f"The model is less sure of the form “{form}”."
        else:
            ground, sentence = f"“{form}” in place of “{usual}”", f"The model would write “{usual}”, not “{form}”."
        yield OddsTerm(ground, value, words=(at,), factor=FORM, sentence=sentence)


def _feature_term(worse: Weighed, at: int, feature: str, value: float) -> OddsTerm:
    """Word the term by what is wrong with the sentence that it counts against."""
    given, _, expected = worse.features[at, feature]
    form, kind = worse.forms[at], expected.ground.kind if expected.ground else ""
    has = f"{feature}={given}" if given else f"no {feature}"
    words = (at,) if expected.source is None else (at, expected.source)
    if given == expected.value:
        ground, sentence = f"the {feature} of “{form}”", f"The model is less sure that “{form}” should have {has}."
    elif kind == "agreement":
        other = worse.forms[words[-1]]
        ground = f"“{form}” disagrees with “{other}” in {feature}"
        sentence = f"{ground}: it has {has}, and “{other}” asks for {expected.value}."
    else:
        ground = f"“{form}” has {has}"
        sentence = f"{ground}, but {expected.value or 'none'} is expected, since {expected.reason}."
    evidence = Evidence(
        label=f"{worse.words[at].upos}, {feature}: {expected.reason}",
        weight=abs(value),
        count=expected.cases,
        against=expected.against,
        source=expected.ground,
    )
    examples = (Citation(evidence, value, value > 0),) if expected.cases + expected.against else ()
    factor = AGREEMENT if kind == "agreement" else GOVERNMENT
    return OddsTerm(ground, value, words=words, examples=examples, factor=factor, sentence=sentence)
