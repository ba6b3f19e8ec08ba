"""What a visitor is working through: typed sentences, the examples, a file, or sentences from another page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from engine.errors import InputError
from engine.models.text import ParsedSentence
from engine.ud.reading import read_upload
from engine.ud.sentence import Layout, Notice, Refusal, Sentence
from engine.ud.tree import Tree
from engine.ud.writing import format_realized, format_typed

Source = Literal["typed", "examples", "upload", "paste", "opened", "batch"]
"""`opened` is a tree from a shared link or from *What if?*, and `batch` the rows of a batch."""

_OPENING = 250
"""How many sentences of a file are read at first. The rest is read as the visitor comes near it."""
_SAMPLE = 50


@dataclass
class Input:
    """Some sentences, and the place of the one in hand."""

    name: str
    sentences: Sequence[Sentence | Refusal] = ()
    place: int = 0
    content: bytes = field(default=b"", repr=False)
    """The file, if there is one."""
    forced_layout: Layout | None = None
    layout: Layout | None = None
    notices: Sequence[Notice] = ()
    error: InputError | None = None
    """Why nothing at all could be read."""
    whole: bool = True
    """False while the file may have more sentences."""
    models: Sequence[str] = ()
    """The name of each sentence's model, where they have their own."""

    @classmethod
    def read(cls, name: str, content: bytes, layout: Layout | None = None) -> "Input":
        """Open a file, or pasted text."""
        opened = cls(name, content=content, forced_layout=layout)
        opened._read(_OPENING)
        return opened

    def _read(self, wanted: int) -> None:
        try:
            reading = read_upload(self.content, self.forced_layout)
            found = list(islice(reading, wanted + 1))
        except InputError as error:
            self.error = error.with_traceback(None)
            return
        self.sentences, self.whole = found[:wanted], len(found) <= wanted
        self.layout, self.notices = reading.layout, reading.notices

    def turn_to(self, place: int) -> None:
        """Go to a sentence, counted from 0, or as near to it as there is one."""
        if not self.whole and place >= len(self.sentences) - 1:
            self._read(max(place + 2, 4 * len(self.sentences)))
        self.place = max(0, min(place, len(self.sentences) - 1))

    @property
    def current(self) -> Sentence | Refusal | None:
        return self.sentences[self.place] if self.sentences else None

    @property
    def sample(self) -> list[Tree]:
        """Enough trees to tell the language by."""
        return [each.tree for each in self.sentences[:_SAMPLE] if isinstance(each, Sentence)]

    @property
    def current_text(self) -> str:
        """The sentence in hand as CoNLL-U, with the cells that its file has. A batch does not keep those."""
        if not isinstance(sentence := self.current, Sentence):
            return ""
        if isinstance(sentence, ParsedSentence):
            return sentence.conllu()
        if sentence.rows:
            return "\n".join([*sentence.comments, *("\t".join(row[1:11]) for row in sorted(sentence.rows)), "", ""])
        if (original := sentence.reference) and original.forms:
            return format_realized(sentence, original.order, original.forms, original.tokens)
        return format_typed(sentence)


def is_edit(old: Sequence[Tree], new: Sequence[Tree]) -> bool:
    """Whether at least half of the new lemmas, numbers and punctuation aside, were there before."""
    before, after = (
        {word.lemma for tree in trees for word in tree.words if any(map(str.isalpha, word.lemma))}
        for trees in (old, new)
    )
    return len(before & after) * 2 >= len(after)
