"""Training a whole model: three ordering models, the morphology, and the card with its dev scores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from engine.errors import ModelError
from engine.evaluation.comparison import evaluate
from engine.models import Card, Model, memory
from engine.models.archive import pack
from engine.models.model import MORPHOLOGY
from engine.ordering.treebank import Treebank
from engine.ordering.treebank_rules.model import IrtgModel
from engine.progress import Progress, portion, silent
from engine.sections.section import Section
from engine.settings import Settings
from engine.ud.sentence import Refusal, Sentence

HELD_OUT = 10
"""Without dev sentences, one training sentence in this many is held out, up to `MAX_HELD_OUT`."""
MAX_HELD_OUT = 1000


def train(
    sentences: Iterable[Sentence | Refusal],
    dev: Iterable[Sentence | Refusal] | None = None,
    *,
    card: Card | None = None,
    keep_sentences: bool = True,
    position: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Model:
    """Train a model. Refusals, and sentences without a reference order, are passed over.

    The same sentences and seed give the same model. `progress` may raise to cancel.
    """
    from engine.morphology.training import train_morphology

    training, tuning = Treebank(_readable(sentences)), Treebank(_readable(dev or ()))
    if dev is None:
        training, tuning = _hold_out(training.sentences, seed)
    elif not tuning.sentences:
        raise ModelError("no dev sentence has its word order: give a UD file, or an SR'19 file with original_id")
    if not training.domains:
        raise ModelError(
            "there is nothing to learn from: training needs sentences of two or more words in their original order, "
            "as in a UD treebank or an SR'19 training file with original_id"
        )
    card = replace(
        card or Card(),
        settings={"seed": seed, "position": position, "sentences_kept": keep_sentences, "dev_held_out": dev is None},
    )
    orderings = train_orderings(training, tuning, seed, portion(progress, 0, 0.3))
    morphology = train_morphology(
        training.sentences, tuning.sentences, seed=seed, position=position, progress=portion(progress, 0.3, 0.92)
    )
    return assemble(card, orderings, morphology.sections(), training, tuning, portion(progress, 0.92, 1))


def _readable(items: Iterable[Sentence | Refusal]) -> Iterable[Sentence]:
    return (item for item in items if isinstance(item, Sentence))


def _hold_out(sentences: Sequence[Sentence], seed: int) -> tuple[Treebank, Treebank]:
    held = set(Random(seed).sample(range(len(sentences)), min(len(sentences) // HELD_OUT, MAX_HELD_OUT)))
    return (
        Treebank(sentence for number, sentence in enumerate(sentences) if number not in held),
        Treebank(sentences[number] for number in sorted(held)),
    )


def train_orderings(training: Treebank, dev: Treebank, seed: int, progress: Progress = silent) -> dict[str, Section]:
    """The sections of the three ordering models."""
    from engine.ordering.maxent.training import train_maxent
    from engine.ordering.ngram.model import NgramModel

    progress("Counting rules", 0)
    return {
        "irtg": IrtgModel.train(training).section(),
        "ngram": NgramModel.train(training, dev, portion(progress, 0.05, 0.3)).section(),
        "maxent": train_maxent(training, dev, seed, portion(progress, 0.3, 1)).section(),
    }


def assemble(
    card: Card,
    orderings: Mapping[str, Section],
    morphology: Mapping[str, Section],
    training: Treebank,
    dev: Treebank,
    progress: Progress = silent,
) -> Model:
    """Put trained sections together, and complete the card with the treebank's size and the dev scores."""
    sentences = training.sentences
    sections = {
        **orderings,
        **{MORPHOLOGY + name: section for name, section in morphology.items()},
        "vocabulary": memory.vocabulary_section(sentences),
    }
    if card.settings.get("sentences_kept"):
        sections["sentences"] = memory.sentences_section(sentences)
    card = replace(
        card,
        sentences=len(sentences),
        words=sum(len(sentence.tree) for sentence in sentences),
        sentence_ids=tuple(sentence.sent_id for sentence in sentences),
    )
    model = Model(pack(card, sections, compress=False))
    scores = {}
    if any(sentence.reference and sentence.reference.forms for sentence in dev.sentences):
        for number, settings in enumerate((Settings(order="maxent"), Settings(order="ngram"), Settings(order="irtg"))):
            result = evaluate(
                dev.sentences[:MAX_HELD_OUT], model, settings, portion(progress, number / 4, (number + 1) / 4)
            )
            scores[str(settings.order)] = {name: round(getattr(result, name), 2) for name in ("bleu", "nist", "dist")}
    progress("Packing the model", 0.75)
    return Model(pack(replace(card, dev_scores=scores), sections))
