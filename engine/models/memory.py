"""What a model remembers of its training data: the lemmas, a fingerprint of each tree, and perhaps the sentences."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from math import fsum, log
from typing import ClassVar

import numpy as np

from engine.learning.corpus import Corpus, featured
from engine.progress import Progress
from engine.sections.section import Section
from engine.ud.sentence import Reference, Sentence, Token
from engine.ud.tree import Tree, Word

_UNSEEN = 1e-5
"""The share of running text that is granted to any lemma."""
_COMMON = 3e-5
"""A lemma with a smaller share of running text may be a foreign one that training met in a quotation."""


def content_lemmas(words: Iterable[Word]) -> list[str]:
    """The lemmas that tell one language from another."""
    return [word.lemma.lower() for word in words if any(map(str.isalpha, word.lemma))]


def script(lemma: str) -> str:
    """The script of a lemma's first letter, as Unicode's names give it.

    >>> script("l'été"), script("東京")
    ('LATIN', 'CJK')
    """
    return unicodedata.name(next(filter(str.isalpha, lemma), " "), "").partition(" ")[0]


def fingerprint(tree: Tree) -> int:
    """A digest of who depends on whom by which relation, whatever the tags and hints."""
    words = tree.words
    arcs = sorted(
        f"{word.lemma}\t{word.deprel}\t{'' if word.head is None else words[word.head].lemma}" for word in words
    )
    return int.from_bytes(blake2b("\n".join(arcs).encode(), digest_size=6).digest())


@dataclass(frozen=True)
class Vocabulary:
    """Each lemma's share of the training words, and the fingerprint of each training tree."""

    VERSION: ClassVar[int] = 1
    shares: Mapping[str, float]
    fingerprints: frozenset[int]

    def is_common(self, lemma: str) -> bool:
        return self.shares.get(lemma, 0) >= _COMMON

    def fit(self, lemmas: Iterable[str]) -> float:
        """The log likelihood of some lemmas. A foreign word that training met once or twice counts for little."""
        return fsum(log(self.shares.get(lemma, 0) + _UNSEEN) for lemma in lemmas)

    @cached_property
    def scripts(self) -> Mapping[str, float]:
        """Each script's share of the training words."""
        found: defaultdict[str, float] = defaultdict(float)
        for lemma, share in self.shares.items():
            found[script(lemma)] += share
        return dict(found)

    def section(self) -> Section:
        shares, prints = (
            np.array(list(self.shares.values()), np.float32),
            np.array(sorted(self.fingerprints), np.uint64),
        )
        return Section(self.VERSION, {"lemmas": list(self.shares)}, {"shares": shares, "fingerprints": prints})

    @classmethod
    def from_section(cls, section: Section) -> "Vocabulary":
        lemmas, shares = section.data["lemmas"], section.arrays["shares"].clip(0, 1).tolist()
        return cls(dict(zip(lemmas, shares, strict=True)), frozenset(section.arrays["fingerprints"].tolist()))


def train_vocabulary(corpus: Corpus, progress: Progress) -> Vocabulary:
    counts = Counter(lemma for sentence in corpus.sentences for lemma in content_lemmas(sentence.tree.words))
    total = counts.total()
    prints = frozenset(fingerprint(sentence.tree) for sentence in corpus.sentences)
    return Vocabulary({lemma: counts[lemma] / total for lemma in sorted(counts)}, prints)


@dataclass(frozen=True)
class Sentences:
    """The training trees, with their order and forms."""

    VERSION: ClassVar[int] = 1
    sentences: tuple[Sentence, ...]

    def section(self) -> Section:
        stored = [
            [each.sent_id, each.tree.words, each.ids, known.order, known.forms, known.tokens, known.spaced]
            for each in self.sentences
            if (known := each.reference)
        ]
        return Section(self.VERSION, {"sentences": stored})

    @classmethod
    def from_section(cls, section: Section) -> "Sentences":
        sentences = []
        for number, (sent_id, words, ids, order, forms, tokens, spaced) in enumerate(section.data["sentences"], 1):
            tree = Tree(Word(*word) for word in words)
            if sorted(order) != list(range(len(tree))):
                raise ValueError(f"sentence {number} has no proper order")
            reference = Reference(tuple(order), tuple(forms), tuple(Token(*token) for token in tokens), spaced)
            sentences.append(Sentence(tree, tuple(ids), number, str(sent_id), reference=reference))
        return cls(tuple(sentences))


def keep_sentences(corpus: Corpus, progress: Progress) -> Sentences | None:
    return Sentences(corpus.view(featured)) if corpus.keep_sentences else None
