"""What the properties of a tree's words are read from. Each fact has one entry for each word, and is found once."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count, pairwise
from typing import TypeVar

from engine.ud.tree import Tree

NONE = "none"
"""The value of a property that a word is known to lack. The empty string means unknown."""
INTERROGATIVE, RELATIVE, QUESTION = "interrogative", "relative", "question"

Value = TypeVar("Value", str, int)

_DIGIT = re.compile(r"\d")
_PIED_PIPING = {"det", "amod", "nummod", "advmod", "nmod:poss"}
"""The relations through which a wh-word makes a wh-phrase of its head, as in “which song” and “how old”."""


def by_value(read: Callable[[Value], str], values: Sequence[Value]) -> list[str]:
    """Read each of some values, and each distinct one only once."""
    return list(map({value: read(value) for value in set(values)}.__getitem__, values))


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
    """Facts about the words of some trees, laid end to end. Many at once are much faster than one by one."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees, self.starts = trees, list(accumulate(map(len, trees), initial=0))
        self.words = [word for tree in trees for word in tree.words]
        self.heads = [
            None if word.head is None else start + word.head
            for tree, start in zip(trees, self.starts, strict=False)
            for word in tree.words
        ]
        self.lemmas = [word.lemma.lower() for word in self.words]
        self.feats = [word.feats for word in self.words]
        self.relations = by_value(lambda deprel: deprel.partition(":")[0], [word.deprel for word in self.words])

    @cached_property
    def sizes(self) -> list[int]:
        return [size for tree in self.trees for size in tree.sizes]

    @cached_property
    def _by_relation(self) -> dict[str, list[tuple[int, int]]]:
        """The dependents in each universal relation, with their heads."""
        found = defaultdict(list)
        for index, head in enumerate(self.heads):
            if head is not None:
                found[self.relations[index]].append((index, head))
        return dict(found)

    def of_dependents(self, values: Sequence[str], relations: Collection[str] | None = None) -> list[str]:
        """For each word, the values of its dependents in these universal relations, or in any."""
        column, several = [NONE] * len(values), defaultdict(list)
        for relation in self._by_relation if relations is None else relations:
            for index, head in self._by_relation.get(relation, ()):
                several[head].append(values[index])
        for head, own in several.items():
            column[head] = listed(own) if len(own) > 1 else own[0] or NONE
        return column

    def of_roots(self, values: Sequence[str]) -> list[str]:
        """For each word but the root, the value of its tree's root."""
        return [value for start, stop in pairwise(self.starts) for value in ["", *[values[start]] * (stop - start - 1)]]

    def _if_features(self, column: list[str]) -> list[str]:
        for start, stop in pairwise(self.starts):
            if not any(self.feats[start:stop]):
                column[start:stop] = [""] * (stop - start)
        return column

    @cached_property
    def _wh_kinds(self) -> list[str]:
        return by_value(_wh_kind, self.feats)

    @cached_property
    def wh_depths(self) -> list[str]:
        """Whether each is a wh-word, has one as a dependent, or has one a step further down."""
        column, words = [NONE] * len(self.words), list(compress(count(), self._wh_kinds))
        for depth in ("word", "phrase", "clause"):
            for word in words:
                column[word] = depth
            words = [head for word in words if (head := self.heads[word]) is not None and column[head] == NONE]
        return self._if_features(column)

    @cached_property
    def wh_phrases(self) -> list[str]:
        """Whether each heads a phrase that moves as a wh-word does, and of which kind."""
        kinds = self._wh_kinds.copy()
        for index in reversed(range(len(kinds))):
            if kinds[index] and (head := self.heads[index]) is not None:
                piped = {self.words[index].deprel, self.relations[index]} & _PIED_PIPING
                if piped and not kinds[head] and not self._is_clause(head, self.relations[index]):
                    kinds[head] = kinds[index]
        return self._if_features([kind or NONE for kind in kinds])

    def _is_clause(self, word: int, wh_relation: str) -> bool:
        """A predicate noun or adjective can be a wh-phrase itself, but an adverb of a noun belongs to its clause."""
        if self.words[word].upos in ("VERB", "AUX"):
            return True
        return wh_relation == "advmod" and self.words[word].upos not in ("ADJ", "ADV", "DET", "NUM")

    @cached_property
    def wh_dependents(self) -> list[str]:
        """The relation of each word's dependent wh-phrase, which may also come from a complement clause below."""
        found, phrases = [NONE] * len(self.words), self.wh_phrases
        for index in reversed(range(len(found))):
            if (found[index] != NONE or phrases[index] != NONE) and (head := self.heads[index]) is not None:
                below = found[head] == NONE != found[index] and self.relations[index] in ("xcomp", "ccomp")
                if below or phrases[index] not in ("", NONE):
                    found[head] = self.relations[index]
        return self._if_features(found)

    @cached_property
    def clause_types(self) -> list[str]:
        """Whether each heads a question, as its punctuation shows, or a relative clause."""
        types = [RELATIVE if word.deprel.endswith(":relcl") else NONE for word in self.words]
        for index, head in self._by_relation.get("punct", ()):
            if _asks(self.lemmas[index]) and types[head] == NONE:
                types[head] = QUESTION
        return types

    @cached_property
    def moods(self) -> list[str]:
        """Whether each is imperative, otherwise finite, or else which form of a verb."""
        return by_value(_mood, self.feats)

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
        column = [NONE] * len(self.words)
        for index, size in enumerate(self.sizes):
            if size > 1 or self.relations[index] == "punct":
                column[index] = listed(lemmas[bisect_left(marks, index) : bisect_left(marks, index + min(size, 60))])
        return column

    @cached_property
    def outer_marks(self) -> tuple[list[str], list[str]]:
        """The marks before each word and those after it, which are unknown unless all its marks have hints."""
        own: dict[int, list[tuple[int, str]]] = {}
        for index in self._marks:
            if (head := self.heads[index]) is not None:
                own.setdefault(head, []).append((self.words[index].hint or 0, self.lemmas[index]))
        opening, closing = [NONE] * len(self.words), [NONE] * len(self.words)
        for head, marks in own.items():
            marks.sort()
            opening[head] = " ".join([mark for hint, mark in marks if hint < 0][:3]) or NONE
            closing[head] = " ".join([mark for hint, mark in marks if hint > 0][-3:]) or NONE
            if not all(hint for hint, _ in marks):
                opening[head] = closing[head] = ""
        return opening, closing

    @cached_property
    def hint_ranks(self) -> list[str]:
        """Each hint's place among those on its side."""
        hinted = [(at, self.heads[at], word.hint) for at, word in enumerate(self.words) if word.hint]
        outermost: dict[tuple[int | None, bool], int] = {}
        for _, head, hint in hinted:
            outermost[head, hint < 0] = max(abs(hint), outermost.get((head, hint < 0), 0))
        column = [""] * len(self.words)
        for at, head, hint in hinted:
            column[at] = _rank(hint, outermost[head, hint < 0])
        return column

    @cached_property
    def peers(self) -> list[str]:
        """Whether each word has a sister in the same relation."""
        places = list(zip(self.heads, [word.deprel for word in self.words], strict=True))
        counts = Counter(places)
        return ["only" if counts[place] == 1 or place[0] is None else "several" for place in places]


@lru_cache(maxsize=256)
def _rank(hint: int, outermost: int) -> str:
    side = "left" if hint < 0 else "right"
    if abs(hint) == outermost:
        return f"{'only' if outermost == 1 else 'outermost'} on the {side}"
    return f"{('nearest', 'second', 'further out')[min(abs(hint), 3) - 1]} on the {side}"
