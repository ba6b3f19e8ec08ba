"""Word accuracy of the morphology.

Words stand in their original order, letter case is set aside, and a word is unseen if the training data lacks its lemma
with its tags.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from benchmarks.data import sentences, treebank_file
from benchmarks.tables import table
from engine.learning.corpus import Corpus
from engine.lexicon.spelling import fold, is_opaque
from engine.lexicon.tags import Tags
from engine.morphology.line import Written
from engine.morphology.model import Morphology
from engine.sections.parts import Parts
from engine.training.bundled import sections_named
from engine.training.model import train_sections
from engine.ud.sentence import Sentence

TABLE_1 = {
    "ar": 93.68,
    "en": 96.09,
    "en-2019": 96.09,
    "es": 98.70,
    "fr": 94.59,
    "fr-2019": 94.59,
    "hi": 98.26,
    "id": 93.77,
    "ja": 91.61,
    "ko": 98.43,
    "pt": 91.43,
    "ru": 97.46,
    "zh": 98.81,
}
"""Kovács et al. (2019): their seq2seq on a fifth of the SR'19 training data, which has more treebanks than ours."""
INFLECTORS = ("lexicon", "edit table", "seq2seq", "whole")


class Accuracy(NamedTuple):
    """Percentages of words whose form is right."""

    overall: float
    unseen: float

    def __str__(self) -> str:
        return f"{self.overall:.2f} / {self.unseen:.1f}"


def _trained(corpus: Corpus) -> Morphology:
    return Morphology.of(Parts(dict(train_sections(corpus, sections_named(["morphology"]), {}))))


def _by_edit_table(morphology: Morphology, lemma: str, tags: Tags) -> str:
    """The baseline: the commonest form seen, and else the edit table's best guess."""
    forms = morphology.lexicon.forms(lemma, tags) or (
        {} if is_opaque(lemma) else morphology.inflector.candidates.edits.guess(lemma, tags)
    )
    return max(forms, key=lambda form: forms[form], default=morphology.inflector.candidates.edits.bare(lemma))


def accuracies(morphology: Morphology, test: Sequence[Sentence]) -> tuple[dict[str, Accuracy], float]:
    """Score each inflector, and give the percentage of unseen words."""
    usable = [sentence for sentence in test if Written.all_of([sentence])]
    treebank = Written.all_of(usable)
    words = [word for written in treebank for word in zip(written.line.lemmas, written.line.tags, strict=True)]
    wanted = [form for written in treebank for form in written.folded]
    unseen = [at for at, (lemma, tags) in enumerate(words) if not morphology.lexicon.forms(lemma, tags)]
    items = [(sentence.tree, sentence.reference.order) for sentence in usable if sentence.reference]

    def score(forms: Iterable[str]) -> Accuracy:
        right = [form == other for form, other in zip(forms, wanted, strict=True)]
        return Accuracy(100 * sum(right) / len(right), 100 * sum(right[at] for at in unseen) / max(len(unseen), 1))

    def inflected(inflect: str) -> Iterator[str]:
        return (fold(form.text) for surface in morphology.surfaces(items, inflect) for form in surface.forms)

    by_table = {word: _by_edit_table(morphology, *word) for word in set(words)}
    outputs = inflected("lexicon"), map(by_table.__getitem__, words), inflected("seq2seq"), inflected("full")
    return dict(zip(INFLECTORS, map(score, outputs), strict=True)), 100 * len(unseen) / len(words)


def accuracy_table(morphologies: Mapping[str, Morphology]) -> Iterator[str]:
    """Give a line for each treebank: accuracy overall / on unseen words."""

    def row(name: str) -> list[object]:
        scores, unseen = accuracies(morphologies[name], sentences(treebank_file(name, "test")))
        return [name, f"{unseen:.0f}%", *scores.values(), f"{TABLE_1[name]:.2f}" if name in TABLE_1 else ""]

    return table(["treebank", "unseen", *INFLECTORS, "Table 1"], map(row, morphologies))


def position_table(treebanks: Sequence[str]) -> Iterator[str]:
    """Train on each treebank without and with the position input, and give a line for each."""

    def row(name: str) -> list[object]:
        train, dev, test = (sentences(treebank_file(name, split)) for split in ("train", "dev", "test"))
        scores = [
            accuracies(_trained(Corpus(sentences=tuple(train), dev=tuple(dev), position=position)), test)[0]
            for position in (False, True)
        ]
        return [name, *(score[inflector] for inflector in ("seq2seq", "whole") for score in scores)]

    return table(["treebank", "seq2seq", "seq2seq, position", "whole", "whole, position"], map(row, treebanks))
