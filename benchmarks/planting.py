"""Annotation errors planted in a sound treebank, for an audit to find."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.ud.sentence import Sentence
from engine.ud.tree import Word

KINDS = ("head", "relation", "feature")
_FEATURES = ("Number", "Gender", "Case", "Person", "Tense")


class Planted(NamedTuple):
    sentence: int
    word: int
    """Its ID."""
    kind: str


class _Errors:
    """The wrong versions of a word.

    A careless error is any other head, relation or value. A subtle one is a head one step away in the tree, or a
    relation or value that the same tag has elsewhere; the more often, the likelier.
    """

    def __init__(self, sentences: Sequence[Sentence], subtle: bool) -> None:
        self._subtle = subtle
        self._seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for word in sentence.tree.words[1:]:
                for name, value in [("relation", word.deprel), *_features(word).items()]:
                    self._seen[name, word.upos if subtle else ""][value] += 1

    def _others(self, name: str, word: Word, value: str) -> list[str]:
        seen = self._seen[name, word.upos if self._subtle else ""]
        return [other for other in (seen.elements() if self._subtle else seen) if other != value]

    def of(self, sentence: Sentence, index: int, kind: str) -> list[Word]:
        tree, word = sentence.tree, sentence.tree.words[index]
        if kind == "feature":
            return [
                word._replace(feats=word.feats.replace(f"{name}={value}", f"{name}={other}"))
                for name, value in _features(word).items()
                for other in self._others(name, word, value)
            ]
        if word.head is None or word.deprel == "punct":
            return []
        if kind == "relation":
            return [word._replace(deprel=other) for other in self._others("relation", word, word.deprel)]
        near = (tree.words[word.head].head, *tree.dependents[word.head])
        return [
            word._replace(head=head)
            for head in range(len(tree))
            if head != word.head and head not in tree.subtree(index) and tree.words[head].deprel != "punct"
            if head in near or not self._subtle
        ]


def _features(word: Word) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in word.feats.split("|"))
    return {name: value for name, _, value in pairs if name in _FEATURES}


def plant(sentences: Sequence[Sentence], errors: int, seed: int, subtle: bool) -> tuple[list[Sentence], list[Planted]]:
    """Spoil one word in each of so many sentences, taking the kinds in turn. Without features there are two kinds."""
    random, wrong, spoilt = Random(seed), _Errors(sentences, subtle), list(sentences)
    kinds = KINDS if sum(bool(_features(word)) for each in sentences for word in each.tree.words) > 500 else KINDS[:2]
    planted: dict[int, Planted] = {}
    while len(planted) < errors:
        kind, number = kinds[len(planted) % len(kinds)], random.randrange(len(sentences))
        sentence = sentences[number]
        index = random.randrange(len(sentence.tree))
        if number not in planted and (versions := wrong.of(sentence, index, kind)):
            words = list(sentence.tree.words)
            words[index] = random.choice(versions)
            spoilt[number] = sentence.with_words(words)[0]
            planted[number] = Planted(number, sentence.ids[index], kind)
    return spoilt, list(planted.values())
