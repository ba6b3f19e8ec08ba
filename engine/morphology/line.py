"""A tree laid out in one order."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache

from engine.lexicon.spelling import fold
from engine.lexicon.tags import TYPO, Tags, as_standard
from engine.ud.sentence import Sentence, Token
from engine.ud.tree import Tree


@lru_cache(maxsize=4096)
def _tags(cells: tuple[str, str, str]) -> Tags:
    return as_standard(Tags(*cells))


class Line:
    """The words from first to last. Everything is indexed by place in the line, heads and dependents too."""

    def __init__(self, tree: Tree, order: Sequence[int]) -> None:
        place = {word: index for index, word in enumerate(order)}
        self.words = [tree.words[word] for word in order]
        self.lemmas = [fold(word.lemma) for word in self.words]
        self.tags = [_tags(word[1:4]) for word in self.words]
        self.heads = [None if word.head is None else place.get(word.head) for word in self.words]
        self.dependents = [
            [place[each] for each in below if each in place] if (below := tree.dependents[word]) else []
            for word in order
        ]

    def __len__(self) -> int:
        return len(self.words)

    def link(self, at: int, later: int) -> str:
        """Say how a word is related to a later one."""
        if self.heads[at] == later:
            return f"{self.words[at].deprel} before its head"
        if self.heads[later] == at:
            return f"head before its {self.words[later].deprel}"
        return "sisters" if self.heads[at] == self.heads[later] else "unrelated"


@dataclass(frozen=True)
class Written:
    """A line with the way that its treebank spells it: what every part of the morphology learns from."""

    line: Line
    forms: Sequence[str]
    folded: Sequence[str]
    tokens: Sequence[Token]
    spaced: bool
    contracted: bool
    style: tuple[str, ...] = ()
    """A cue for any source but the first. It takes up that source's habits, so that the model writes like the first."""
    twins: Sequence[tuple[int, str, Tags]] = ()
    """Further lemmas and tags under which the word at some place is written as it is here."""

    def words(self) -> Iterator[tuple[Line, int]]:
        """Each word that is spelt rightly, as a place in the line. Each twin comes in a line with its tags."""
        yield from ((self.line, at) for at, word in enumerate(self.line.words) if TYPO not in word.feats)
        for at, lemma, tags in self.twins:
            line = copy(self.line)
            line.lemmas = [*line.lemmas[:at], lemma, *line.lemmas[at + 1 :]]
            line.tags = [*line.tags[:at], tags, *line.tags[at + 1 :]]
            yield line, at

    @classmethod
    def all_of(cls, sentences: Sequence[Sentence]) -> list["Written"]:
        """Take the sentences that have both lemmas and forms."""
        return [
            cls(
                Line(sentence.tree, known.order),
                known.forms,
                list(map(fold, known.forms)),
                known.tokens,
                known.spaced,
                known.contracted,
                () if sentence.source == sentences[0].source else (f"source\t{sentence.source}",),
            )
            for sentence in sentences
            if (known := sentence.reference) and known.forms and sentence.lemmatized
        ]
