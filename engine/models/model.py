"""A model: the sections of one file, each unpacked when first used."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from engine.agreement.model import Agreement
from engine.errors import ModelError, OrdinoError
from engine.files import FilePath, write_bytes
from engine.models import memory
from engine.models.archive import Archive, pack
from engine.morphology.model import Morphology
from engine.ordering.model import OrderingModel
from engine.sections.parts import Parts
from engine.sections.registry import SECTIONS
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree

if TYPE_CHECKING:
    from engine.annotation.parser import Parser
    from engine.morphology.readings import Analyser


class Model:
    """The contents of a model file. It never changes, so threads may share it."""

    def __init__(self, content: bytes, path: str = "") -> None:
        self._archive = Archive(content, path)
        self.card = self._archive.card
        self.parts = Parts(self._archive)

    def __reduce__(self) -> tuple[type["Model"], tuple[bytes, str]]:
        """A model travels to another process as its file, without all that has been unpacked from it."""
        return Model, (self.to_bytes(), self._archive.path)

    def __repr__(self) -> str:
        return f"Model({self.name!r})"

    @property
    def name(self) -> str:
        return self.card.name or "unnamed"

    def to_bytes(self) -> bytes:
        """The model file."""
        return self._archive.content

    def save(self, path: FilePath) -> None:
        """Write the model file. Whatever was at `path` stays until the new file is whole."""
        try:
            write_bytes(path, self.to_bytes())
        except OrdinoError as error:
            raise ModelError(str(error)) from error

    def packed(self, *, sentences: bool) -> "Model":
        """The same model, compressed afresh. Without `sentences`, it loses the training sentences and their IDs."""
        card, sections = self.card, dict(self._archive)
        if not sentences:
            card = replace(card, sentence_ids=(), settings={**card.settings, "sentences_kept": False})
            sections.pop("sentences", None)
        return Model(pack(card, sections))

    def check(self) -> None:
        """Unpack everything now, so that damage shows at once. Raises `ModelError`."""
        for name, kind in SECTIONS.items():
            if name in self.parts or not kind.lacking:
                _ = self.parts[name]

    @property
    def limitations(self) -> list[str]:
        """What the model cannot do for want of an optional section, each to follow “it cannot”."""
        return [kind.lacking for name, kind in SECTIONS.items() if kind.lacking and name not in self.parts]

    def ordering(self, name: str) -> OrderingModel:
        """The ordering model of this name."""
        ordering: OrderingModel = self.parts[name]
        return ordering

    @property
    def agreement(self) -> Agreement | None:
        """What completes a tree's features, if the model has it."""
        if "agreement" not in self.parts:
            return None
        agreement: Agreement = self.parts["agreement"]
        return agreement

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology.of(self.parts)

    @cached_property
    def analyser(self) -> "Analyser":
        """The morphology run backwards."""
        from engine.morphology.readings import Analyser

        return Analyser(self.morphology)

    @property
    def parser(self) -> "Parser":
        """What turns plain text into trees. Raises `ModelError` if the model has none."""
        parser: Parser = self.parts["parser"]
        return parser

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        """The training sentences; none if the model was made without them."""
        return self.parts["sentences"].sentences if "sentences" in self.parts else ()

    @property
    def vocabulary(self) -> memory.Vocabulary:
        vocabulary: memory.Vocabulary = self.parts["vocabulary"]
        return vocabulary

    def coverage(self, trees: Iterable[Tree]) -> float:
        """The share of the trees' lemmas that the model was trained on, numbers and punctuation aside."""
        known = [lemma in self.vocabulary.shares for tree in trees for lemma in memory.content_lemmas(tree.words)]
        return sum(known) / len(known) if known else 1.0

    def trained_on(self, tree: Tree) -> bool:
        """Whether a training sentence had the same lemmas in the same relations."""
        return memory.fingerprint(tree) in self.vocabulary.fingerprints
