"""The section `parser` of a model: its tokenizer, and the network that tags and parses the words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from engine.annotation.analysis import Analysis, Inventory, analyses
from engine.annotation.cues import Symbols
from engine.annotation.layers import Layers
from engine.annotation.lemmas import Lemmatizer, key_of
from engine.annotation.tokenizer import ENDINGS, Tokenizer
from engine.lexicon.tags import Tags
from engine.lexicon.word_list import WordList
from engine.sections import stored
from engine.sections.section import Section

_MAX_LABELS = 5000


@dataclass(frozen=True)
class Parser:
    """Nothing changes after it is made, so threads may share it."""

    VERSION: ClassVar[int] = 1
    tokenizer: Tokenizer
    inventory: Inventory
    layers: Layers

    @property
    def relations(self) -> tuple[str, ...]:
        """The relations that a dependent may have."""
        return tuple(self.inventory.relations[1:])

    @property
    def upos_tags(self) -> tuple[str, ...]:
        return tuple(sorted({tags.upos for tags in self.inventory.tags}))

    def lemmas(self, form: str) -> list[str]:
        """The lemmas that training saw for a form, in any word class."""
        seen = self.inventory.lemmatizer.seen
        return list(dict.fromkeys(lemma for upos in self.upos_tags for lemma in seen.get((key_of(form), upos), ())))

    def analyses(self, sentences: Sequence[Sequence[str]]) -> Iterator[Analysis]:
        """Score the tags and arcs of sentences whose words are given."""
        return analyses(sentences, self.inventory, self.layers)

    def section(self) -> Section:
        tokenizer, inventory = self.tokenizer, self.inventory
        data = {
            "characters": tokenizer.symbols.known,
            "contractions": list(tokenizer.contractions),
            "parts": ["\t".join(words) for words in tokenizer.contractions.values()],
            "spaces_in_words": tokenizer.spaces_in_words,
            "cues": inventory.cues.known,
            "letters": inventory.letters.known,
            "listed": list(inventory.cells),
            "cells": list(inventory.cells.values()),
            **{name: [getattr(tags, name) for tags in inventory.tags] for name in Tags._fields},
            "relations": inventory.relations,
            **inventory.lemmatizer.data(),
        }
        networks = {"tokenizer": tokenizer.layers, "parser": self.layers}
        arrays = {f"{name}.{key}": array for name, layers in networks.items() for key, array in layers.arrays.items()}
        return Section(self.VERSION, data, arrays)

    @classmethod
    def from_section(cls, section: Section, words: WordList | None = None) -> "Parser":
        def layers(prefix: str) -> Layers:
            arrays = section.arrays.items()
            return Layers({key.removeprefix(prefix): array for key, array in arrays if key.startswith(prefix)})

        contractions = {token: parts.split("\t") for token, parts in stored.table(section, "contractions", "parts")}
        characters, cues, letters = (Symbols(section.data[key]) for key in ("characters", "cues", "letters"))
        tokenizer = Tokenizer(characters, layers("tokenizer."), contractions, bool(section.data["spaces_in_words"]))
        cells = {row[0]: row[1] for row in stored.table(section, "listed", "cells")}
        tags = [Tags(*row) for row in stored.table(section, *Tags._fields)]
        relations = stored.list_of(str, section, "relations")
        inventory = Inventory(cues, letters, cells, tags, relations, Lemmatizer.from_section(section, words))
        parser = cls(tokenizer, inventory, layers("parser."))
        parser._check()
        return parser

    def _check(self) -> None:
        """Compare the weights with the lists that they are for, and try whether they fit each other."""
        tokenizer, inventory = self.tokenizer, self.inventory
        labels = inventory.tags, inventory.relations, inventory.lemmatizer.rules
        stored.require(max(map(len, labels)) <= _MAX_LABELS, "too many labels")
        stored.require(sum(tags.feats.count("|") for tags in inventory.tags) <= 10 * _MAX_LABELS, "too many features")
        for layers, name, size in (
            (tokenizer.layers, "cues", tokenizer.symbols.size),
            (tokenizer.layers, "endings", len(ENDINGS) + 1),
            (self.layers, "cues", inventory.cues.size),
            (self.layers, "letters", inventory.letters.size),
            (self.layers, "relations", len(inventory.relations)),
            (self.layers, "rules", len(inventory.lemmatizer.rules)),
        ):
            stored.require(layers.rows(name) == size, f"bad {name}")
        next(tokenizer.segments(["1 2"]))
        next(self.analyses([list("0123456789")])).words()
