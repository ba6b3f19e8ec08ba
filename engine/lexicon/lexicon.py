"""The forms that the treebank has for each lemma and set of tags, with their counts (Guo et al. 2011, section 3)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, filterfalse
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.lexicon.form_table import FormTable
from engine.lexicon.spelling import MAX_LETTERS, script_of, shared_start
from engine.lexicon.tags import TYPO, Tags, values
from engine.sections import stored
from engine.sections.section import Section
from engine.ud.tree import Word

Paradigm = Mapping[Tags, Mapping[str, int]]

_PIECE = re.compile(r"[^+]+|^\+$")
_MANY = 30
_UNINFLECTED = 0.97
_NATIVE = 0.1
WELL_KNOWN = 12
"""A word seen this often with its tags has shown the forms that it takes."""


class Entry(NamedTuple):
    """A folded lemma and form, and how often they were seen with these tags."""

    lemma: str
    tags: Tags
    form: str
    seen: int


class Lexicon:
    """Paradigms by folded lemma.

    >>> plural = Tags("NOUN", "", "Number=Plur")
    >>> Lexicon([Entry("mouse", plural, "mice", 3)]).forms("mouse", plural)
    {'mice': 3}
    """

    VERSION = 2

    def __init__(self, entries: Iterable[tuple[str, Tags, str, int]], table: FormTable | None = None) -> None:
        self.table = table or FormTable()
        self.paradigms: dict[str, dict[Tags, dict[str, int]]] = {}
        for lemma, tags, form, seen in entries:
            if TYPO not in tags.feats:
                self.paradigms.setdefault(lemma, {}).setdefault(tags, {})[form] = seen
        self.is_uninflected = lru_cache(maxsize=None)(self._is_uninflected)

    @classmethod
    def of(cls, counts: Mapping[tuple[str, Tags, str], int], table: FormTable | None = None) -> "Lexicon":
        """Take the counts of lemma, tags and form.

        Under tags that leave nearly all lemmas as they are, a lemma's only token is a slip if it differs.
        """
        entries = (Entry(*key, seen) for key, seen in sorted(counts.items()))
        every = cls(
            each for each in entries if 0 < len(each.lemma) <= MAX_LETTERS and 0 < len(each.form) <= MAX_LETTERS
        )

        def is_slip(entry: tuple[str, Tags, str, int]) -> bool:
            lemma, tags, form, _ = entry
            return form != lemma and every.forms(lemma, tags) == {form: 1} and every.is_uninflected(tags)

        return cls(filterfalse(is_slip, every), table)

    def __iter__(self) -> Iterator[Entry]:
        for lemma, paradigm in self.paradigms.items():
            for tags, forms in paradigm.items():
                for form, seen in forms.items():
                    yield Entry(lemma, tags, form, seen)

    def paradigm(self, lemma: str) -> Paradigm:
        """All that is known of a lemma."""
        return self.paradigms.get(lemma, {})

    def forms(self, lemma: str, tags: Tags) -> Mapping[str, int]:
        """The forms seen with exactly these tags, and their counts."""
        return self.paradigms.get(lemma, {}).get(tags, {})

    def _is_uninflected(self, tags: Tags) -> bool:
        """Whether many lemmas have these tags, and nearly all of them have no other form than their own."""
        lemmas = self.lemmas_by_tags.get(tags, {})
        same = sum([len(forms) == 1 and lemma in forms for lemma, forms in lemmas.items()])
        return len(lemmas) >= _MANY and same >= _UNINFLECTED * len(lemmas)

    def listed(self, lemma: str, tags: Tags, table: FormTable | None = None) -> list[str]:
        """The forms in a table, by default the model's own. A row may have features that the treebank does not use."""
        return (table or self.table).forms(lemma, tags, self._features.get(tags.upos, ()))

    @cached_property
    def _features(self) -> Mapping[str, set[str]]:
        used: dict[str, set[str]] = defaultdict(set)
        for tags in self.lemmas_by_tags:
            used[tags.upos].update(values(tags))
        return dict(used)

    @cached_property
    def scripts(self) -> frozenset[str]:
        """The scripts that the language is written in, as against those of foreign names."""
        initials: dict[str, int] = defaultdict(int)
        for lemma, paradigm in self.paradigms.items():
            for forms in paradigm.values():
                initials[lemma[0]] += sum(forms.values())
                break
        counts: Counter[str] = Counter()
        for letter in filter(str.isalpha, initials):
            counts[script_of(letter)] += initials[letter]
        return frozenset(script for script, count in counts.items() if count >= _NATIVE * counts.total())

    def is_native(self, text: str) -> bool:
        """Whether a text has a letter of the language's own."""
        return any(letter.isalpha() and script_of(letter) in self.scripts for letter in text)

    @cached_property
    def lemmas_by_tags(self) -> Mapping[Tags, Mapping[str, Mapping[str, int]]]:
        """The lemmas seen with each set of tags, and their forms there."""
        found: dict[Tags, dict[str, Mapping[str, int]]] = defaultdict(dict)
        for lemma, paradigm in self.paradigms.items():
            for tags, forms in paradigm.items():
                found[tags][lemma] = forms
        return dict(sorted(found.items()))

    @cached_property
    def most_lemmas(self) -> Mapping[str, int]:
        """By UPOS, how many lemmas the commonest set of tags has."""
        return {
            tags.upos: len(lemmas)
            for tags, lemmas in sorted(self.lemmas_by_tags.items(), key=lambda item: len(item[1]))
        }

    @cached_property
    def hyphenated(self) -> Mapping[str, Sequence[str]]:
        """For a pronoun's form, its spellings that join it to the word before, as “-t-elle” does."""
        found = defaultdict(set)
        for tags, lemmas in self.lemmas_by_tags.items():
            for lemma in lemmas if tags.upos == "PRON" else ():
                for form in self.forms(lemma, tags):
                    if form[0] == "-":
                        found[form.rpartition("-")[2]].add(form)
        return {form: sorted(joined) for form, joined in found.items()}

    @cached_property
    def _xpos_pieces(self) -> frozenset[str]:
        return frozenset(piece for tags in self.lemmas_by_tags for piece in _PIECE.findall(tags.xpos))

    def without_foreign_tags(self, words: Sequence[Word]) -> Sequence[Word]:
        """Blank each XPOS that is not of the treebank's tag set. If most are not, the rest only look alike.

        A tag may be made of several, as in `NNG+JKS`. It is known if one of them is.
        """
        tagged, known = [word.xpos for word in words if word.xpos], self._xpos_pieces
        strange = {xpos for xpos in set(tagged) - known if known.isdisjoint(_PIECE.findall(xpos))}
        foreign = [xpos for xpos in tagged if xpos in strange]
        if not foreign or not self.paradigms:
            return words
        blanked = set(tagged if 2 * len(foreign) > len(tagged) else foreign)
        return [word._replace(xpos="") if word.xpos in blanked else word for word in words]

    @cached_property
    def respellings(self) -> Mapping[str, str]:
        """For a verb's form that is no lemma, its lemma, where a treebank has no features to tell the forms apart.

        Such a treebank may spell a lemma otherwise than a dictionary does, whose spelling is then among its forms.
        """
        cells = (tags for tags in self.lemmas_by_tags if tags.upos == "VERB" and tags.xpos and not tags.feats)
        pairs = (
            (form, lemma) for tags in cells for lemma in self.lemmas_by_tags[tags] for form in self.forms(lemma, tags)
        )
        return {
            form: lemma
            for form, lemma in pairs
            if form not in self.paradigms and form[-1] == lemma[-1] and "+" not in lemma
        }

    @cached_property
    def varying(self) -> Sequence[str]:
        """The lemmas that have several forms for one set of tags."""
        return [lemma for lemma, paradigm in self.paradigms.items() if max(map(len, paradigm.values())) > 1]

    @cached_property
    def novelty(self) -> Mapping[str, float]:
        """By UPOS, how often a rare word comes back with the same tags in a new form."""
        returns: dict[str, int] = defaultdict(int)
        novel: dict[str, int] = defaultdict(int)
        for paradigm in self.paradigms.values():
            for tags, forms in paradigm.items():
                if 1 < (seen := sum(forms.values())) < WELL_KNOWN:
                    returns[tags.upos] += seen - 1
                    novel[tags.upos] += len(forms) - 1
        return {upos: (novel[upos] + 1) / (times + 1) for upos, times in returns.items()}

    @cached_property
    def pronouns(self) -> set[tuple[str, Tags]]:
        """The well-known forms of pronouns and determiners, each with its tags."""
        return {
            (form, tags)
            for tags, lemmas in self.lemmas_by_tags.items()
            if tags.upos in ("PRON", "DET")
            for lemma in lemmas
            for form, seen in self.forms(lemma, tags).items()
            if seen >= WELL_KNOWN
        }

    def section(self) -> Section:
        """Store each form as the length of what it shares with its lemma, and the rest."""
        entries = list(self)
        number = {tags: index for index, tags in enumerate(self.lemmas_by_tags)}
        kept = [shared_start(entry.lemma, entry.form) for entry in entries]
        data = {
            **{name: [getattr(tags, name) for tags in number] for name in Tags._fields},
            "lemmas": [entry.lemma for entry in entries],
            "endings": [entry.form[length:] for entry, length in zip(entries, kept, strict=True)],
        }
        arrays: dict[str, NDArray[Any]] = {
            "kept": np.array(kept, np.uint8),
            "tags": np.array([number[entry.tags] for entry in entries], np.uint32),
            "counts": np.array([entry.seen for entry in entries], np.uint32),
        }
        more_data, more_arrays = self.table.stored()
        return Section(self.VERSION, data | more_data, arrays | more_arrays)

    @staticmethod
    def migrate(section: Section) -> Section:
        """Version 1 had no table."""
        data, arrays = FormTable().stored()
        return Section(2, {**section.data, **data}, {**section.arrays, **arrays})

    @classmethod
    def from_section(cls, section: Section) -> "Lexicon":
        """Read what `section` stored."""
        cells = [Tags(*row) for row in stored.table(section, *Tags._fields)]
        rows = stored.table(section, "lemmas", "endings")
        kept = stored.indices(section, "kept", (len(rows),), MAX_LETTERS + 1).tolist()
        tags = stored.indices(section, "tags", (len(rows),), len(cells)).tolist()
        counts = stored.indices(section, "counts", (len(rows),), 2**32).tolist()
        stored.require(all(counts), "a form with no count")
        stored.require(max(map(len, chain.from_iterable(rows)), default=0) <= MAX_LETTERS, "an overlong word")
        stored.require(
            all(lemma and (length or end) for (lemma, end), length in zip(rows, kept, strict=True)), "an empty word"
        )
        entries = (
            (lemma, cells[cell], lemma[:length] + ending, seen)
            for (lemma, ending), length, cell, seen in zip(rows, kept, tags, counts, strict=True)
        )
        return cls(entries, FormTable.from_section(section))
