"""A sentence of plain text with the parser's guess at its tree, which the user may correct."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from engine.errors import InputError
from engine.ud.reading.fields import UPOS_TAGS, read_features, read_relation, read_upos
from engine.ud.sentence import Notice, Reference, Sentence, Token, detokenize
from engine.ud.tree import Tree, Word, inverse
from engine.ud.writing import format_realized

DOUBTFUL = 0.8
"""An arc that is less probable than this is worth a second look."""


class AnnotatedWord(NamedTuple):
    """One line of CoNLL-U. `head` is an ID, counting from 1, and is 0 for the root."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int
    deprel: str
    probability: float = 1.0
    """Of the head and the relation together."""

    @property
    def doubtful(self) -> bool:
        return self.probability < DOUBTFUL


@dataclass(frozen=True)
class Annotation:
    """The words in the order in which they were written. Their heads always make a tree."""

    words: tuple[AnnotatedWord, ...]
    tokens: tuple[Token, ...]
    number: int = 1
    """The place in the text, from 1."""
    line: int | None = None
    label: str = ""
    """The number of a linguist's example, such as `(1a)`."""
    mark: str = ""
    """Her judgement of it, such as `*`."""
    notices: tuple[Notice, ...] = ()

    @classmethod
    def of(cls, sentence: Sentence) -> "Annotation":
        """A treebank's sentence, which must have its order and its forms."""
        if not (reference := sentence.reference) or not reference.forms:
            raise InputError("the sentence has no original order and forms", sentence.line)
        places = inverse(reference.order)
        words = (
            AnnotatedWord(form, *word[:4], 0 if word.head is None else places[word.head] + 1, word.deprel)
            for form, word in zip(reference.forms, map(sentence.tree.words.__getitem__, reference.order), strict=True)
        )
        return cls(tuple(words), reference.tokens, sentence.number, sentence.line)

    @property
    def text(self) -> str:
        return detokenize(self.tokens)

    def token_forms(self) -> Iterator[tuple[Token, list[str]]]:
        """Each token with the forms of its words."""
        forms = (word.form for word in self.words)
        return ((token, list(islice(forms, token.size))) for token in self.tokens)

    def sentence(self) -> Sentence:
        """The tree with all its tags and no hints, and what was written as its reference."""
        tree, order = Tree.arranged(
            Word(word.lemma, word.upos, word.xpos, word.feats, word.deprel, word.head - 1 if word.head else None)
            for word in self.words
        )
        remarks = {"label": self.label, "judgement": self.mark}
        return Sentence(
            tree,
            ids=tuple(place + 1 for place in inverse(order)),
            number=self.number,
            sent_id=str(self.number),
            line=self.line,
            reference=Reference(order, tuple(word.form for word in self.words), self.tokens, spaced=True),
            comments=tuple(f"# {name} = {remark}" for name, remark in remarks.items() if remark),
            notices=self.notices,
        )

    def conllu(self) -> str:
        """The sentence as CoNLL-U, with its closing blank line."""
        sentence = self.sentence()
        order = inverse([word_id - 1 for word_id in sentence.ids])
        return format_realized(sentence, order, [word.form for word in self.words], self.tokens)

    def corrected(
        self,
        word_id: int,
        *,
        head: int | None = None,
        deprel: str | None = None,
        upos: str | None = None,
        lemma: str | None = None,
        feats: str | None = None,
    ) -> "Annotation":
        """Change one word. If its new head depended on it, that head takes its former place in the tree.

        Features and XPOS that belonged to another word class are dropped.
        """
        if not 1 <= word_id <= len(self.words):
            raise InputError(f"there is no word {word_id}")
        words = list(self.words) if head is None else self._reattached(word_id, head)
        word = words[word_id - 1]
        if deprel is not None:
            relation = read_relation(deprel)
            if (relation == "root") != (word.head == 0):
                raise InputError("the relation root belongs to the one word that has no head")
            word = word._replace(deprel=relation, probability=1.0)
        if upos is not None and (tag := read_upos(upos)) != word.upos:
            if tag not in UPOS_TAGS:
                raise InputError(f"{upos} is not one of UD's word classes")
            word = word._replace(upos=tag, xpos="", feats="")
        if feats is not None and (features := read_features(feats.strip() or "_").feats) != word.feats:
            word = word._replace(xpos="", feats=features)
        if lemma is not None:
            if not lemma.strip():
                raise InputError(f"“{word.form}” needs a lemma")
            word = word._replace(lemma=" ".join(lemma.split()))
        words[word_id - 1] = word
        return replace(self, words=tuple(words))

    def _reattached(self, word_id: int, head: int) -> list[AnnotatedWord]:
        if head == word_id or not 0 <= head <= len(self.words):
            raise InputError(f"the head of word {word_id} must be another word of the sentence")
        words, word = list(self.words), self.words[word_id - 1]
        above = head
        while above not in (0, word_id):
            above = words[above - 1].head
        relation = word.deprel
        if above == word_id:
            relation = words[head - 1].deprel
            words[head - 1] = words[head - 1]._replace(head=word.head, deprel=word.deprel, probability=1.0)
        elif head == 0 and word.head:
            root = next(index for index, each in enumerate(words) if not each.head)
            words[root] = words[root]._replace(head=word_id, deprel=word.deprel, probability=0.0)
            relation = "root"
        words[word_id - 1] = word._replace(head=head, deprel=relation, probability=1.0)
        return words
