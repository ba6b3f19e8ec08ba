"""Forms from a table, such as a user's own or UniMorph's, beside those that a treebank shows.

>>> table = FormTable.of([FormRow("dive", "dove", "VERB", "Tense=Past|VerbForm=Fin")])
>>> table.forms("dive", Tags("VERB", "", "Mood=Ind|Tense=Past|VerbForm=Fin"))
['dove']
>>> table.forms("dive", Tags("VERB", "", "Tense=Past|VerbForm=Part"))
[]
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.lexicon.spelling import fold, shared_start
from engine.lexicon.tags import Tags, features
from engine.sections import stored
from engine.sections.section import Section

_COVERS = {"VERB": ("VERB", "AUX"), "NOUN": ("NOUN", "PROPN")}
"""Tables seldom tell these word classes apart."""


class FormRow(NamedTuple):
    """One row, in UD's notation. Without a UPOS, it holds for any word class."""

    lemma: str
    form: str
    upos: str
    feats: str


class _Slot(NamedTuple):
    upos: str
    feats: str
    cut: int
    ending: str


@dataclass(frozen=True, eq=False)
class FormTable:
    """Each folded lemma has the number of its inflection class, so that a large table is small and quick to load."""

    lemmas: Mapping[str, int] = field(default_factory=dict, repr=False)
    classes: Sequence[tuple[_Slot, ...]] = field(default=(), repr=False)

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str, str, str]]) -> "FormTable":
        """Gather rows of lemma, form, UPOS and features."""
        paradigms: dict[str, dict[_Slot, None]] = defaultdict(dict)
        for lemma, form, upos, feats in rows:
            lemma, form = fold(lemma), fold(form)
            kept = shared_start(lemma, form)
            paradigms[lemma][_Slot(upos, feats, len(lemma) - kept, form[kept:])] = None
        classes: dict[tuple[_Slot, ...], int] = {}
        lemmas = {
            lemma: classes.setdefault(tuple(sorted(paradigms[lemma], key=lambda slot: slot[:2])), len(classes))
            for lemma in sorted(paradigms)
        }
        return cls(lemmas, list(classes))

    @cached_property
    def digest(self) -> str:
        """Names the table's content in a signature."""
        return blake2b(repr((self.lemmas, self.classes)).encode(), digest_size=4).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FormTable) and (self.lemmas, self.classes) == (other.lemmas, other.classes)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __iter__(self) -> Iterator[FormRow]:
        return (row for lemma in self.lemmas for row in self.rows(lemma))

    def rows(self, lemma: str) -> Iterator[FormRow]:
        """All that the table has for a folded lemma."""
        for upos, feats, cut, ending in self.classes[self.lemmas[lemma]] if lemma in self.lemmas else ():
            yield FormRow(lemma, lemma[: len(lemma) - cut] + ending or lemma, upos, feats)

    def forms(self, lemma: str, tags: Tags, used: Container[str] | None = None) -> list[str]:
        """The forms of the rows that say the most, and nothing that the word lacks.

        If `used` names the features that the treebank has in this word class, a row may add others.
        """
        if lemma not in self.lemmas:
            return []
        said = dict(pair.partition("=")[::2] for pair in features(tags.feats))
        fits: dict[int, list[str]] = defaultdict(list)
        for row in self.rows(lemma):
            pairs = [pair.partition("=")[::2] for pair in features(row.feats)]
            pairs = [(name, value) for name, value in pairs if name in said or used is None or name in used]
            of_class = not row.upos or not tags.upos or tags.upos in _COVERS.get(row.upos, (row.upos,))
            if (
                of_class
                and (pairs or not row.feats)
                and all(said.get(name) in value.split(",") or said.get(name) == value for name, value in pairs)
            ):
                fits[2 * len(pairs) + (row.upos == tags.upos)].append(row.form)
        return fits[max(fits, default=0)]

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """Its share of a section's data and arrays."""
        classes = ["\n".join("\t".join(map(str, slot)) for slot in slots) for slots in self.classes]
        data = {"table_lemmas": list(self.lemmas), "table_classes": classes}
        return data, {"table": np.array(list(self.lemmas.values()), np.uint32)}

    @classmethod
    def from_section(cls, section: Section) -> "FormTable":
        lemmas = stored.list_of(str, section, "table_lemmas")
        lines = [each.split("\n") for each in stored.list_of(str, section, "table_classes")]
        rows = [[line.split("\t") for line in each] for each in lines]
        classes = [tuple(_Slot(upos, feats, int(cut), ending) for upos, feats, cut, ending in each) for each in rows]
        numbers = stored.indices(section, "table", (len(lemmas),), len(classes)).tolist()
        return cls(dict(zip(lemmas, numbers, strict=True)), classes)
