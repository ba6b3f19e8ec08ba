"""What the morphology returns: the words as written, and where each form came from."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.ud.sentence import Token, detokenize


class Source(StrEnum):
    """Where a form came from, in words for the reader."""

    LEXICON = "lexicon"
    OWN = "your table"
    TABLE = "the model's table"
    OTHER_TAGS = "lexicon, other tags"
    ANALOGY = "analogy"
    EDITS = "edit table"
    SEQ2SEQ = "seq2seq"
    LEMMA = "lemma unchanged"


class Alternative(NamedTuple):
    """A form that was considered, in lower case."""

    text: str
    probability: float
    seen: int = 0
    """How often the treebank has it for this lemma and these tags."""


class Form(NamedTuple):
    """One word, inflected and cased but not contracted."""

    text: str
    source: Source
    alternatives: tuple[Alternative, ...] = ()
    """Best first, so the chosen form leads; empty if the lemma was left as it is."""
    reason: str = ""
    """What in the context told most against the runner-up, if anything: `next word begins with “a”`."""
    assumed: str = ""
    """The tags used in place of incomplete or foreign ones; empty if the tree's own were used."""
    guessed: bool = False
    """Whether neither the treebank nor a table of forms vouches for it."""


@dataclass(frozen=True)
class Surface:
    """A tree in one order, spelt out."""

    forms: tuple[Form, ...]
    """One for each entry of the order."""
    tokens: tuple[Token, ...]

    @property
    def text(self) -> str:
        """The running text."""
        return detokenize(self.tokens)


@dataclass(frozen=True)
class Attention:
    """What the seq2seq looked at while it wrote one word."""

    symbols: tuple[str, ...]
    """The input: `<L> f a m i l y </L> <P> UPOS=NOUN XPOS=NNS </P> <T> Number=Plur </T>`."""
    steps: tuple[str, ...]
    """What it did: `f` copies a letter, `−y` drops one, `+i` adds one, and `end` stops."""
    weights: tuple[tuple[float, ...], ...]
    """A row for each step and a column for each symbol. Each row sums to 1."""
    output: str
