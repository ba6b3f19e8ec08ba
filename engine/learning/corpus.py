"""What the training step of a section is given."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from engine.sections.parts import Parts
from engine.ud.sentence import Sentence
from engine.ud.tree import Word

T = TypeVar("T")
_STRAY = 50
"""A source has no features if fewer than one word in this many has any."""


@dataclass(frozen=True, kw_only=True)
class Corpus:
    """Sentences in their original order, and the trainer's choices."""

    sentences: tuple[Sentence, ...]
    dev: tuple[Sentence, ...] = ()
    """Sentences to tune on, and never to learn from. There may be none."""
    paradigms: tuple[tuple[str, str, str, str], ...] = ()
    """Forms from tables, beside those in the sentences: each with its lemma, form, UPOS and features."""
    frequencies: Mapping[str, float] = field(default_factory=dict)
    """The words of a large body of text, each with its share of all tokens."""
    thinned: Mapping[str, float] = field(default_factory=dict)
    """Sources whose word order is unusual, as in verse, with how much it should count towards the weights."""
    seed: int = 0
    position: bool = False
    """Whether the seq2seq reads each word's place in the sentence."""
    keep_sentences: bool = False
    parts: Parts = field(default_factory=lambda: Parts({}))
    """The sections that come before this one."""
    tuned: Parts | None = None
    """The same model, trained while a part of `sentences` was held out as dev. A step takes its tuning from there."""
    _views: dict[Callable[["Corpus"], Any], Any] = field(default_factory=dict, init=False, repr=False)

    def view(self, build: Callable[["Corpus"], T]) -> T:
        """Something that several steps derive from the corpus, built once."""
        if build not in self._views:
            self._views[build] = build(self)
        built: T = self._views[build]
        return built


def annotated(corpus: Corpus) -> tuple[Sentence, ...]:
    """The sentences of those sources that give features. If none does, all the sentences."""
    sources = _sources_with_features(corpus.sentences)
    return tuple(each for each in corpus.sentences if each.source in sources) or corpus.sentences


def featured(corpus: Corpus) -> tuple[Sentence, ...]:
    """All the sentences, with borrowed features in those of a source that gives none."""
    return borrow_features(corpus.sentences)


def borrow_features(sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """Give each word of a source without features those that the other sources most often give to words like it."""
    sources = _sources_with_features(sentences)
    if not sources or all(each.source in sources for each in sentences):
        return tuple(sentences)
    words = Counter(chain.from_iterable(_described(each) for each in sentences if each.source in sources))
    counts: dict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
    for description, times in words.items():
        for length in range(2, len(description)):
            seen, feats = counts[description[:length]], description[-1]
            seen[feats] = seen.get(feats, 0) + times

    @cache
    def borrowed(description: tuple[str, ...]) -> str:
        seen = next((counts[key] for length in (5, 4, 3, 2) if (key := description[:length]) in counts), {})
        return max(sorted(seen), key=seen.__getitem__, default="")

    def supplied(sentence: Sentence) -> Sentence:
        pairs = zip(sentence.tree.words, _described(sentence), strict=True)
        words = [Word(*word[:3], borrowed(described), *word[4:]) for word, described in pairs]
        return replace(sentence.with_words(words)[0], borrowed=True)

    return tuple(each if each.source in sources else supplied(each) for each in sentences)


def _sources_with_features(sentences: Sequence[Sentence]) -> set[str]:
    """A stray feature here and there does not count."""
    balance: Counter[str] = Counter()
    for each in sentences:
        balance[each.source] += _STRAY * sum(bool(word.feats) for word in each.tree.words) - len(each.tree)
    return {source for source, surplus in balance.items() if surplus > 0}


def _described(sentence: Sentence) -> list[tuple[str, ...]]:
    """For each word: its tags, lemma, form and relation, from the most general on, and then its features."""
    known = sentence.reference
    forms = dict(zip(known.order, known.forms, strict=False)) if known else {}
    return [
        (word.upos, word.xpos, word.lemma.lower(), forms.get(at, "").lower(), word.deprel, word.feats)
        for at, word in enumerate(sentence.tree.words)
    ]
