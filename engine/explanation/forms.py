"""Why this form? The forms and values that a word might have had instead, and trying one of them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.agreement.features import parse, unparse
from engine.lexicon.spelling import compose, fold
from engine.models import Model
from engine.ud.sentence import Sentence
from engine.ud.tree import Word

_MOST_VALUES, _MOST_FORMS = 8, 6
_RAREST = 0.002
"""A value is not offered if fewer than this share of the word class's lemmas that have the feature have it."""


class Override(NamedTuple):
    """A value that is to count as typed. The word is named by its ID."""

    word: int
    feature: str
    value: str


class OtherForm(NamedTuple):
    """Another form of a word's lemma, with the values that the word would need for it."""

    text: str
    needs: dict[str, str]


def overridden(sentence: Sentence, overrides: Iterable[Override]) -> Sentence:
    """Give words other values. A changed word loses its XPOS tag, which may spell the old value."""
    words = dict(zip(sentence.ids, sentence.tree.words, strict=True))
    for word_id, feature, value in overrides:
        if word := words.get(word_id):
            words[word_id] = word._replace(xpos="", feats=unparse({**parse(word.feats), feature: value}))
    return sentence.with_words(list(words.values()))[0]


def other_values(model: Model, word: Word) -> dict[str, list[str]]:
    """For each of a word's features, the other values that its word class has; the commonest first."""
    own = parse(word.feats)
    seen: dict[str, Counter[str]] = {feature: Counter() for feature in own}
    for tags, lemmas in model.morphology.lexicon.lemmas_by_tags.items():
        if tags.upos == word.upos:
            for feature in own.keys() & (values := parse(tags.feats)).keys():
                seen[feature][values[feature]] += len(lemmas)
    return {
        feature: [
            value
            for value, count in counts.most_common(_MOST_VALUES)
            if value != own[feature] and count >= _RAREST * counts.total()
        ]
        for feature, counts in seen.items()
    }


def other_forms(model: Model, word: Word, form: str) -> list[OtherForm]:
    """The lemma's known forms for other values of the same features. Those that need the fewest changes come first.

    >>> from engine.models import bundled_model
    >>> other_forms(bundled_model("en"), Word("child", "NOUN", feats="Number=Sing"), "child")
    [OtherForm(text='children', needs={'Number': 'Plur'})]
    """
    own, found = parse(word.feats), []
    for tags, forms in model.morphology.lexicon.paradigm(fold(word.lemma)).items():
        values, text = parse(tags.feats), max(forms, key=forms.__getitem__)
        needs = {feature: value for feature, value in values.items() if own.get(feature, value) != value}
        if tags.upos == word.upos and values.keys() <= own.keys() and needs and text != fold(form):
            missing = len(own) - len(values)
            if missing <= 1:
                found.append(((len(needs) + missing, -forms[text]), OtherForm(compose(text), needs)))
    nearest: dict[str, OtherForm] = {}
    for _, other in sorted(found, key=lambda each: each[0]):
        nearest.setdefault(other.text, other)
    return list(nearest.values())[:_MOST_FORMS]
