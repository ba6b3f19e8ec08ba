"""A treebank as batches of numbers. Some sentences are shown as people type them: in lower case, or with no stop."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.annotation.analysis import Inventory
from engine.annotation.cues import END, START, Symbols, character_cues
from engine.annotation.lemmas import LemmaRule
from engine.annotation.recipe import Recipe
from engine.annotation.sentence import AnnotatedWord, Annotation
from engine.annotation.tokenizer import CONTRACTION, NOTHING, TOKEN, WORD
from engine.lexicon.tags import Tags

IGNORED = -100
UNGIVEN = "?"
"""Stands for XPOS or FEATS in a source that gives none, which must not teach that there is none."""

_CARELESS = 0.1
_NEW_PARAGRAPH = 0.15
_STRETCH = 100

Batch = list[NDArray[Any]]


def _ends_in_punctuation(words: Sequence[AnnotatedWord]) -> bool:
    return words[-1].deprel == "punct" and all(word.head != len(words) for word in words)


class RunningText(NamedTuple):
    """The sentences one after another, with what ends at each character and whether a sentence does."""

    text: str
    endings: list[int]
    final: list[int]

    @classmethod
    def of(cls, sentences: Sequence[Annotation], random: np.random.Generator) -> "RunningText":
        pieces, endings, final = [END], [NOTHING], []
        for sentence in sentences:
            tokens = list(sentence.token_forms())
            lower, unfinished = random.random(2) < _CARELESS
            if unfinished and _ends_in_punctuation(sentence.words) and tokens[-1][0].size == 1:
                tokens.pop()
            for number, (token, words) in enumerate(tokens, 1):
                if token.size > 1 and "".join(words).lower() != token.text.lower():
                    endings += [NOTHING] * (len(token.text) - 1) + [CONTRACTION]
                else:
                    within = [ending for word in words for ending in [NOTHING] * (len(word) - 1) + [WORD]]
                    endings += [*within[: len(token.text) - 1], TOKEN]
                gap = " " if token.space_after else ""
                if number == len(tokens):
                    final.append(len(endings) - 1)
                    gap = END if unfinished or random.random() < _NEW_PARAGRAPH else gap
                lowered = token.text.lower()
                pieces += [lowered if lower and len(lowered) == len(token.text) else token.text, gap]
                endings += [NOTHING] * len(gap)
        return cls("".join(pieces), endings, final)

    def batches(self, symbols: Symbols, recipe: Recipe, random: np.random.Generator) -> Iterator[Batch]:
        """Stretches from anywhere in the text, without end."""
        cues, endings = symbols.numbers(character_cues(self.text)), np.array(self.endings)
        final = np.isin(np.arange(len(endings)), self.final)
        length = min(_STRETCH, recipe.batch // 20)
        rates = np.array([0, 0.3, 1, 1]) * recipe.unknown
        while True:
            places = (random.integers(len(endings), size=(recipe.batch // length, 1)) + np.arange(length)) % len(
                endings
            )
            yield [_hidden(cues[places], rates, random), endings[places], final[places]]


def _hidden(cues: NDArray[Any], rates: NDArray[Any], random: np.random.Generator) -> NDArray[Any]:
    """Replace some values by the unknown value of their cue."""
    return np.where(random.random(cues.shape, np.float32) < rates, np.arange(cues.shape[-1]), cues)


def fitting_tags(given: Sequence[Tags], known: Sequence[Tags]) -> NDArray[np.bool_]:
    """For each of the `given` tags, which of the `known` ones it may be. If it can be none, it teaches nothing."""
    first, second = np.array(given)[:, None], np.array(known)
    fitting = np.ones((len(given), len(known)), bool)
    for column in range(len(Tags._fields)):
        fitting &= (first[..., column] == second[:, column]) | (first[..., column] == UNGIVEN)
    fitting[~fitting.any(axis=1)] = True
    return fitting


def word_batches(
    sentences: Sequence[Annotation], inventory: Inventory, recipe: Recipe, random: np.random.Generator
) -> Iterator[Batch]:
    """Batches of sentences of about one length, without end. Shorter ones are filled up with `END`."""
    forms, tags = {START: 0, END: 1}, dict[Tags, int]()
    rules = {rule: number for number, rule in enumerate(inventory.lemmatizer.rules)}
    relations = {name: number for number, name in enumerate(inventory.relations)}
    pairs = {(word.form, word.lemma) for sentence in sentences for word in sentence.words}
    rule_of = {pair: rules.get(LemmaRule.between(*pair), IGNORED) for pair in pairs}
    rows = [(mark, mark, 0, IGNORED, IGNORED, IGNORED) for mark in forms.values()]
    rows += [
        (
            forms.setdefault(word.form, len(forms)),
            forms.setdefault(word.form.lower(), len(forms)),
            tags.setdefault(Tags(word.upos, word.xpos, word.feats), len(tags)),
            rule_of[word.form, word.lemma],
            word.head,
            relations.get(word.deprel, IGNORED),
        )
        for sentence in sentences
        for word in sentence.words
    ]
    table, fitting = np.array(rows), fitting_tags(list(tags), inventory.tags)
    cues, letters = inventory.numbers(list(forms))
    # The rarer a word, the more often it is hidden, with what tables say of it less often.
    seen = np.bincount(cues[table[:, 0], 0], minlength=inventory.cues.size)[cues[:, 0]]
    rates = np.tile([0, recipe.unknown / 2, 0, recipe.unknown / 2], (len(forms), 1))
    rates[2:, 0] = recipe.unknown / 2 + 1 / (1 + seen[2:] * 0.1 / recipe.unknown)
    whole = np.array([len(sentence.words) for sentence in sentences])
    starts = 2 + whole.cumsum() - whole
    punctuated = np.array([_ends_in_punctuation(sentence.words) for sentence in sentences])
    while True:
        lower, unfinished = random.random((2, len(whole))) < _CARELESS
        lengths = whole - (unfinished & punctuated)
        for chosen in _groups(lengths, recipe.batch, random):
            ids = np.arange(lengths[chosen].max() + 2)
            places = np.where(ids <= lengths[chosen, None], starts[chosen, None] + ids - 1, 1)
            places[:, 0] = 0
            words = table[places]
            shown = np.where(lower[chosen, None], words[..., 1], words[..., 0])
            distinct, running = np.unique(shown, return_inverse=True)
            hidden = _hidden(cues[shown], rates[shown], random)
            yield [letters[distinct], running.reshape(shown.shape), hidden, words[..., 2:].copy(), fitting]


def _groups(lengths: NDArray[Any], size: int, random: np.random.Generator) -> list[NDArray[Any]]:
    order = np.argsort(lengths * random.uniform(0.85, 1.15, len(lengths)))
    total = lengths[order].cumsum()
    cuts = np.searchsorted(total, np.linspace(0, total[-1], -(-total[-1] // size) + 1)[1:-1])
    groups = [group for group in np.split(order, cuts) if len(group)]
    return [groups[number] for number in random.permutation(len(groups))]
