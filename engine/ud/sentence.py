"""A sentence as read from a file: the tree for the realizer and, apart from it, all that would give the answer away."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from engine.errors import InputError
from engine.ud.tree import Tree, Word, inverse

Layout = Literal["ud", "sr19", "typed"]


class Token(NamedTuple):
    """A written token: one word, or several contracted (de + le → du)."""

    text: str
    size: int = 1
    """How many words it spells."""
    space_after: bool = True


def detokenize(tokens: Sequence[Token]) -> str:
    """Join tokens into running text.

    >>> detokenize([Token("Hello", space_after=False), Token(","), Token("Mira")])
    'Hello, Mira'
    """
    return "".join(token.text + " " * token.space_after for token in tokens).removesuffix(" ")


@dataclass(frozen=True)
class Reference:
    """The original sentence: only for training, comparing and scoring."""

    order: tuple[int, ...]
    """The tree's words from first to last."""
    forms: tuple[str, ...] = ()
    """One for each entry of `order`; empty if the file gives an order but no forms."""
    tokens: tuple[Token, ...] = ()
    """The same words as written, contractions included; empty if `forms` is."""
    spaced: bool = False
    """Whether the file says where spaces go; SR'19 files do not."""
    contracted: bool = True
    """Whether the file can show contractions; SR'19 files have only their parts."""


@dataclass(frozen=True)
class Notice:
    """A repair that was made, or something else that the user should know."""

    message: str
    line: int | None = None

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class Row(NamedTuple):
    """A word, multiword token or empty node as its file has it, by column. An empty cell is `_`."""

    line: int
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str
    extra: tuple[tuple[str, str], ...] = ()
    """The name and the cell of each further column."""


@dataclass(frozen=True)
class Sentence:
    """A tree with what its file says around it. `ids`, `glosses` and `translits` run parallel to `tree.words`."""

    tree: Tree
    ids: tuple[int, ...]
    """Each word's ID in the file."""
    number: int = 1
    """The place in the file, from 1."""
    sent_id: str = "1"
    line: int | None = None
    reference: Reference | None = None
    lemmatized: bool = True
    """False if forms stand in for the lemmas, which must then not be inflected again."""
    glosses: tuple[str, ...] = ()
    translits: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    source: str = field(default="", compare=False)
    """The name of its file. The files of one training may follow different conventions."""
    borrowed: bool = False
    """Whether its source has no features, so that training has borrowed them from another."""
    rows: tuple[Row, ...] = field(default=(), repr=False, compare=False)
    """Only for writing the sentence back: the words by ID, then any multiword tokens and empty nodes."""

    @classmethod
    def of(cls, tree: Tree) -> "Sentence":
        """Wrap a tree that was built in code; its IDs count its words in canonical order."""
        return cls(tree, tuple(range(1, len(tree) + 1)))

    def with_words(self, words: Sequence[Word]) -> tuple["Sentence", tuple[int, ...]]:
        """Put a changed word in the place of each, and say which index each has now. It keeps its ID and all else."""
        if tuple(words) == self.tree.words:
            return self, tuple(range(len(words)))
        if self.tree.keeps_order_with(words):
            return replace(self, tree=Tree.canonical(tuple(words))), tuple(range(len(words)))
        tree, places = Tree.arranged(words)
        before = inverse(places)
        changed = replace(
            self,
            tree=tree,
            ids=tuple(map(self.ids.__getitem__, before)),
            glosses=self.glosses and tuple(self.glosses[old] for old in before),
            translits=self.translits and tuple(self.translits[old] for old in before),
            reference=self.reference
            and replace(self.reference, order=tuple(map(places.__getitem__, self.reference.order))),
        )
        return changed, places

    def without_hints(self) -> "Sentence":
        """Drop the hints. Canonical order must not remember them, so words may get new indices."""
        return self.with_words([word._replace(hint=None) for word in self.tree.words])[0]


@dataclass(frozen=True)
class Refusal:
    """A sentence that could not be read. It keeps its place among the others."""

    number: int
    sent_id: str
    error: InputError
    comments: tuple[str, ...] = ()
    breaks_off: bool = False
    """Whether reading stopped here, so that the rest of the file is lost."""
