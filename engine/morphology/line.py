"""A tree laid out in one order, and the cues that a word's surroundings give."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.learning.choice import ALWAYS
from engine.lexicon.spelling import fold
from engine.lexicon.tags import Tags, features
from engine.ud.sentence import Sentence, Token
from engine.ud.tree import Tree

_MAX_DEPENDENTS = 12


class Line:
    """The words from first to last. Everything is indexed by place in the line, heads and dependents too."""

    def __init__(self, tree: Tree, order: Sequence[int]) -> None:
        place = {word: index for index, word in enumerate(order)}
        self.words = [tree.words[word] for word in order]
        self.lemmas = [fold(word.lemma) for word in self.words]
        self.tags = [Tags.of(word) for word in self.words]
        self.heads = [None if word.head is None else place.get(word.head) for word in self.words]
        self.dependents = [[place[below] for below in tree.dependents[word] if below in place] for word in order]

    def __len__(self) -> int:
        return len(self.words)

    def link(self, at: int) -> str:
        """Say how a word is related to the next one."""
        if self.heads[at] == at + 1:
            return f"{self.words[at].deprel} before its head"
        if self.heads[at + 1] == at:
            return f"head before its {self.words[at + 1].deprel}"
        return "sisters" if self.heads[at] == self.heads[at + 1] else "unrelated"

    def syntax_cues(self, at: int) -> list[str]:
        """Describe a word's relation, its head and its dependents: what agreement and government can depend on."""
        relation, head = self.words[at].deprel, self.heads[at]
        cues = [ALWAYS, f"it is {relation}"]
        if head is not None:
            cues += [f"it is {relation} of a {self.tags[head].upos}", f"its head is “{self.lemmas[head]}”"]
            cues += [f"it is {relation} of a word with {pair}" for pair in features(self.tags[head].feats)]
            if self.tags[at].upos in ("AUX", "ADP", "DET", "PART"):
                for sister in self.dependents[head][:_MAX_DEPENDENTS]:
                    if self.words[sister].deprel.startswith(("nsubj", "expl", "case")) and sister != at:
                        cues += self._dependent_cues("its head's", sister)
        for below in self.dependents[at][:_MAX_DEPENDENTS]:
            if self.words[below].deprel != "punct":
                cues += self._dependent_cues("its", below)
        return cues

    def _dependent_cues(self, whose: str, at: int) -> list[str]:
        relation, tags = self.words[at].deprel, self.tags[at]
        cues = [f"{whose} dependents include {relation}"]
        if tags.upos not in ("NOUN", "PROPN", "VERB", "ADJ"):
            cues.append(f"{whose} {relation} is “{self.lemmas[at]}”")
        if relation.startswith(("nsubj", "det", "amod", "aux", "cop", "nmod")):
            cues += [f"{whose} {relation} has {pair}" for pair in features(tags.feats)]
        return cues

    def neighbour_cues(self, at: int, following: str) -> list[str]:
        """Describe the words on either side. The next one is already inflected, as `following`."""
        cues = []
        if at + 1 < len(self):
            side = "its dependent" if self.heads[at + 1] == at else "not its dependent"
            cues += [
                f"next word is “{following}”",
                f"next word begins with “{following[:1]}”",
                f"next word begins with “{following[:2]}”",
                f"next word begins with “{following[:3]}”",
                f"next word ends in “{following[-1:]}”",
                f"next lemma is “{self.lemmas[at + 1]}”",
                f"next word is a {self.tags[at + 1].upos}",
                f"next word is tagged {self.tags[at + 1]}",
                f"next word is {self.words[at + 1].deprel}, {side}",
            ]
        else:
            cues.append("it is the last word")
        if at:
            cues += [
                f"previous lemma is “{self.lemmas[at - 1]}”",
                f"previous lemma ends in “{self.lemmas[at - 1][-1:]}”",
                f"previous word is a {self.tags[at - 1].upos}",
                f"previous word is tagged {self.tags[at - 1]}",
            ]
        else:
            cues.append("it is the first word")
        return cues


@dataclass(frozen=True)
class Written:
    """A line with the way that its treebank spells it: what every part of the morphology learns from."""

    line: Line
    forms: Sequence[str]
    folded: Sequence[str]
    tokens: Sequence[Token]
    spaced: bool
    contracted: bool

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
            )
            for sentence in sentences
            if (known := sentence.reference) and known.forms and sentence.lemmatized
        ]
