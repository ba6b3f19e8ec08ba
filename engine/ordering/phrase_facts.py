"""What the properties of a tree's words are read from. Each fact has one entry for each word, and is found once."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from engine.ud.tree import Tree

NONE = "none"
"""The value of a property that a word is known to lack. The empty string means unknown."""
INTERROGATIVE, RELATIVE, QUESTION = "interrogative", "relative", "question"

_DIGIT = re.compile(r"\d")
_PIED_PIPING = {"det", "amod", "nummod", "advmod", "nmod:poss"}
"""The relations through which a wh-word makes a wh-phrase of its head, as in “which song” and “how old”."""


def listed(items: Collection[str]) -> str:
    """Several values as one."""
    return (" ".join(sorted(set(items))[:6]) or NONE) if items else NONE


@lru_cache(maxsize=16384)
def features_among(feats: str, names: tuple[str, ...]) -> str:
    """A part of FEATS."""
    return "|".join(pair for pair in feats.split("|") if pair.partition("=")[0] in names)


@lru_cache(maxsize=4096)
def _wh_kind(feats: str) -> str:
    kind = features_among(feats, ("PronType",))
    return " or ".join(name for value, name in (("Int", INTERROGATIVE), ("Rel", RELATIVE)) if value in kind)


@lru_cache(maxsize=4096)
def _mood(feats: str) -> str:
    if mood := features_among(feats, ("Mood",)):
        return "imperative" if mood == "Mood=Imp" else "finite"
    return features_among(feats, ("VerbForm",)).replace("VerbForm=Fin", "finite")


@lru_cache(maxsize=8192)
def shape(lemma: str) -> str:
    """Whether a lemma has digits, letters and a capital."""
    if any(map(str.isdigit, lemma)):
        return "with digits"
    if not any(map(str.isalpha, lemma)):
        return "without letters"
    return "capitalized" if lemma[0].isupper() else "uncapitalized"


def digits(lemma: str) -> str:
    """A lemma that has digits, with each as 0."""
    return _DIGIT.sub("0", lemma)[:8] if _DIGIT.search(lemma) else ""


@lru_cache(maxsize=1024)
def _asks(mark: str) -> bool:
    return any("QUESTION MARK" in unicodedata.name(character, "") for character in mark)


class PhraseFacts:
    """Facts about the words of one tree."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.words = tree, tree.words
        self.lemmas = [word.lemma.lower() for word in tree.words]
        self.relations = [word.deprel.partition(":")[0] for word in tree.words]

    def of_dependents(self, values: Sequence[str], relations: Collection[str] | None = None) -> list[str]:
        """For each word, the values of its dependents in these universal relations, or in any."""
        found: dict[int, list[str]] = {}
        for word, relation, value in zip(self.words, self.relations, values, strict=True):
            if word.head is not None and (relations is None or relation in relations):
                found.setdefault(word.head, []).append(value)
        column = [NONE] * len(values)
        for head, own in found.items():
            column[head] = listed(own)
        return column

    def _if_features(self, values: Iterable[str]) -> list[str]:
        return list(values) if any(word.feats for word in self.words) else [""] * len(self.words)

    @cached_property
    def wh_depths(self) -> list[str]:
        """Whether each is a wh-word, has one as a dependent, or has one a step further down."""
        depths = [int(bool(_wh_kind(word.feats))) for word in self.words]
        for index in reversed(range(len(depths))):
            if 0 < depths[index] < 3 and (head := self.words[index].head) is not None:
                depths[head] = min(depths[head] or 3, depths[index] + 1)
        return self._if_features((NONE, "word", "phrase", "clause")[depth] for depth in depths)

    @cached_property
    def wh_phrases(self) -> list[str]:
        """Whether each heads a phrase that moves as a wh-word does, and of which kind."""
        kinds = [_wh_kind(word.feats) for word in self.words]
        for index in reversed(range(len(kinds))):
            if kinds[index] and (head := self.words[index].head) is not None:
                piped = {self.words[index].deprel, self.relations[index]} & _PIED_PIPING
                if piped and not kinds[head] and not self._is_clause(head, self.relations[index]):
                    kinds[head] = kinds[index]
        return self._if_features(kind or NONE for kind in kinds)

    def _is_clause(self, word: int, wh_relation: str) -> bool:
        """A predicate noun or adjective can be a wh-phrase itself, but an adverb of a noun belongs to its clause."""
        if self.words[word].upos in ("VERB", "AUX"):
            return True
        return wh_relation == "advmod" and self.words[word].upos not in ("ADJ", "ADV", "DET", "NUM")

    @cached_property
    def wh_dependents(self) -> list[str]:
        """The relation of each word's dependent wh-phrase, which may also come from a complement clause below."""
        found = [NONE] * len(self.words)
        for index in reversed(range(len(found))):
            if (head := self.words[index].head) is None:
                continue
            below = found[head] == NONE != found[index] and self.relations[index] in ("xcomp", "ccomp")
            if below or self.wh_phrases[index] not in ("", NONE):
                found[head] = self.relations[index]
        return self._if_features(found)

    @cached_property
    def clause_types(self) -> list[str]:
        """Whether each heads a question, as its punctuation shows, or a relative clause."""
        types = [RELATIVE if word.deprel.endswith(":relcl") else NONE for word in self.words]
        for index in self._marks:
            if _asks(self.lemmas[index]) and types[head := self.words[index].head or 0] == NONE:
                types[head] = QUESTION
        return types

    @cached_property
    def moods(self) -> list[str]:
        """Whether each is imperative, otherwise finite, or else which form of a verb."""
        return [_mood(word.feats) for word in self.words]

    @cached_property
    def _marks(self) -> list[int]:
        return [index for index, relation in enumerate(self.relations) if relation == "punct"]

    @cached_property
    def punctuation(self) -> list[str]:
        """Each word's own marks."""
        return self.of_dependents(self.lemmas, ("punct",))

    @cached_property
    def inner_marks(self) -> list[str]:
        """The marks among the first 60 words of each subtree."""
        marks, lemmas = self._marks, [self.lemmas[index] for index in self._marks]
        return [
            listed(lemmas[bisect_left(marks, index) : bisect_left(marks, index + min(size, 60))])
            for index, size in enumerate(self.tree.sizes)
        ]

    @cached_property
    def outer_marks(self) -> tuple[list[str], list[str]]:
        """The marks before each word and those after it, which are unknown unless all its marks have hints."""
        own: dict[int, list[tuple[int, str]]] = {}
        for index in self._marks:
            if (head := self.words[index].head) is not None:
                own.setdefault(head, []).append((self.words[index].hint or 0, self.lemmas[index]))
        opening, closing = [NONE] * len(self.words), [NONE] * len(self.words)
        for head, marks in own.items():
            marks.sort()
            opening[head] = " ".join([mark for hint, mark in marks if hint < 0][:3]) or NONE
            closing[head] = " ".join([mark for hint, mark in marks if hint > 0][-3:]) or NONE
            if not all(hint for hint, _ in marks):
                opening[head] = closing[head] = ""
        return opening, closing

    def edge_marks(self, side: int) -> list[str]:
        """The mark with which each phrase begins (-1) or ends (1), as far as hints tell. A mark is its own."""
        marks = [""] * len(self.words)
        for index in reversed(range(len(marks))):
            if dependents := self.tree.dependents[index]:
                rank, outermost = max(((self.words[word].hint or 0) * side, word) for word in dependents)
                marks[index] = marks[outermost] if rank > 0 else ""
            elif self.relations[index] == "punct":
                marks[index] = self.lemmas[index]
        return marks

    @cached_property
    def hint_ranks(self) -> list[str]:
        """Each hint's place among those on its side."""
        outermost: dict[tuple[int | None, bool], int] = {}
        for word in self.words:
            if word.hint:
                outermost[word.head, word.hint < 0] = max(abs(word.hint), outermost.get((word.head, word.hint < 0), 0))
        return [_rank(word.hint, outermost[word.head, word.hint < 0]) if word.hint else "" for word in self.words]

    @cached_property
    def peers(self) -> list[str]:
        """Whether each word has a sister in the same relation."""
        counts = Counter((word.head, word.deprel) for word in self.words)
        return ["only" if counts[word.head, word.deprel] == 1 else "several" for word in self.words]


def _rank(hint: int, outermost: int) -> str:
    side = "left" if hint < 0 else "right"
    if abs(hint) == outermost:
        return f"{'only' if outermost == 1 else 'outermost'} on the {side}"
    return f"{('nearest', 'second', 'further out')[min(abs(hint), 3) - 1]} on the {side}"
