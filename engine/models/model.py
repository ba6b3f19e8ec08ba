"""A model: three ordering models and a morphology for one language, each unpacked when first used."""

import os
from collections.abc import Iterable
from functools import cached_property, lru_cache
from importlib import import_module
from math import fsum, log
from pathlib import Path
from secrets import token_hex

from engine.errors import ModelError
from engine.models import memory
from engine.models.archive import Archive, reading
from engine.morphology.model import Morphology
from engine.ordering.model import OrderingModel
from engine.sections.section import Section
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree

_ORDERINGS = {"maxent": "MaxEntModel", "ngram": "NgramModel", "irtg": "IrtgModel"}
"""The class of each ordering model, in the module of its name. They are imported late, since two need numba."""
_UNSEEN = 1e-5
"""The share of running text that is granted to any lemma."""
MORPHOLOGY = "morphology."
"""The prefix of the morphology's sections."""


class Model:
    """The contents of a model file. It never changes, so threads may share it."""

    def __init__(self, content: bytes) -> None:
        self._archive = Archive(content)
        self.card = self._archive.card

    def __repr__(self) -> str:
        return f"Model({self.name!r})"

    @property
    def name(self) -> str:
        return self.card.name or "unnamed"

    def to_bytes(self) -> bytes:
        """The model file."""
        return self._archive.content

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model file. Whatever was at `path` stays until the new file is whole."""
        target = Path(path)
        partial = target.with_name(f".{target.name}.{token_hex(4)}.part")
        try:
            with partial.open("xb") as file:
                file.write(self.to_bytes())
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        except OSError as error:
            raise ModelError(f"cannot write {target}: {error.strerror}") from error
        finally:
            partial.unlink(missing_ok=True)

    def check(self) -> None:
        """Unpack everything now, so that damage shows at once. Raises `ModelError`."""
        for name in _ORDERINGS:
            self.ordering(name)
        _ = self.morphology, self.sentences, self._vocabulary

    def _section(self, name: str, newest: int) -> Section:
        section = self._archive.section(name)
        if section.version > newest:
            raise ModelError(f"the model's section {name} is from a newer Ordino. Upgrade Ordino")
        return section

    def ordering(self, name: str) -> OrderingModel:
        """The ordering model `maxent`, `ngram` or `irtg`."""
        return _unpacked(self, name)

    @cached_property
    def morphology(self) -> Morphology:
        with reading("morphology"):
            names = [name for name in self._archive.names if name.startswith(MORPHOLOGY)]
            return Morphology.from_sections(
                {name.removeprefix(MORPHOLOGY): self._archive.section(name) for name in names}
            )

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """The training sentences; none if the model was made without them."""
        if "sentences" not in self._archive.names:
            return ()
        with reading("section sentences"):
            return memory.read_sentences(self._section("sentences", memory.VERSION))

    @cached_property
    def _vocabulary(self) -> tuple[dict[str, float], frozenset[int]]:
        with reading("section vocabulary"):
            section = self._section("vocabulary", memory.VERSION)
            lemmas, shares = section.data["lemmas"], section.arrays["shares"].clip(0, 1).tolist()
            return dict(zip(lemmas, shares, strict=True)), frozenset(section.arrays["fingerprints"].tolist())

    def coverage(self, trees: Iterable[Tree]) -> float:
        """The share of the trees' lemmas that the model was trained on, numbers and punctuation aside."""
        known = [lemma in self._vocabulary[0] for tree in trees for lemma in memory.content_lemmas(tree)]
        return sum(known) / len(known) if known else 1.0

    def fit(self, trees: Iterable[Tree]) -> float:
        """The log likelihood of the trees' lemmas. A foreign word that training met once or twice counts for little."""
        shares = self._vocabulary[0]
        return fsum(log(shares.get(lemma, 0) + _UNSEEN) for tree in trees for lemma in memory.content_lemmas(tree))

    def trained_on(self, tree: Tree) -> bool:
        """Whether a training sentence had the same lemmas in the same relations."""
        return memory.fingerprint(tree) in self._vocabulary[1]


@lru_cache(maxsize=7)
def _unpacked(model: Model, name: str) -> OrderingModel:
    """One ordering model takes up to 70 MB, so a server keeps only those used last."""
    kind = getattr(
        import_module(f"engine.ordering.{'treebank_rules' if name == 'irtg' else name}.model"), _ORDERINGS[name]
    )
    with reading(f"section {name}"):
        ordering: OrderingModel = kind.from_section(model._section(name, kind.VERSION))
    return ordering
