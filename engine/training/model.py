"""Training a whole model: each registered section in turn, then the card with its dev scores."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from random import Random

from engine.errors import ModelError
from engine.evaluation.comparison import evaluate
from engine.learning.corpus import Corpus
from engine.models import Card, Model
from engine.models.archive import pack
from engine.progress import Progress, portion, silent
from engine.sections.parts import Parts
from engine.sections.registry import SECTIONS, ordering_names
from engine.sections.section import Section
from engine.settings import Settings
from engine.ud.arguments import check_sentences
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
    training, tuning = ordered(sentences), ordered(dev or ())
    if dev is None:
        training, tuning = _hold_out(training, seed)
    elif not tuning:
        raise ModelError("no dev sentence has its word order: give a UD file, or an SR'19 file with original_id")
    if all(len(each.tree) == 1 for each in training):
        raise ModelError(
            "there is nothing to learn from: training needs sentences of two or more words in their original order, "
            "as in a UD treebank or an SR'19 training file with original_id"
        )
    card = replace(
        card or Card(),
        settings={"seed": seed, "position": position, "sentences_kept": keep_sentences, "dev_held_out": dev is None},
    )
    corpus = Corpus(sentences=training, dev=tuning, seed=seed, position=position, keep_sentences=keep_sentences)
    sections = dict(train_sections(corpus, SECTIONS, {}, portion(progress, 0, 0.92)))
    return assemble(card, sections, corpus, portion(progress, 0.92, 1))


def ordered(items: Iterable[Sentence | Refusal]) -> tuple[Sentence, ...]:
    """The sentences that a model can learn from."""
    return tuple(item for item in check_sentences(items) if isinstance(item, Sentence) and item.reference)


def _hold_out(sentences: Sequence[Sentence], seed: int) -> tuple[tuple[Sentence, ...], tuple[Sentence, ...]]:
    held = set(Random(seed).sample(range(len(sentences)), min(len(sentences) // HELD_OUT, MAX_HELD_OUT)))
    return (
        tuple(sentence for number, sentence in enumerate(sentences) if number not in held),
        tuple(sentences[number] for number in sorted(held)),
    )


def train_sections(
    corpus: Corpus, names: Collection[str], kept: Mapping[str, Section], progress: Progress = silent
) -> Iterator[tuple[str, Section]]:
    """Train the named sections, and yield each when it is done. They may build on each other, and on those `kept`."""
    sections = dict(kept)
    corpus = replace(corpus, parts=Parts(sections))
    kinds = [kind for kind in SECTIONS.values() if kind.name in names]
    done, total = 0.0, sum(kind.effort for kind in kinds)
    for kind in kinds:
        part = resolve_name(kind.trainer)(corpus, portion(progress, done / total, (done + kind.effort) / total))
        done += kind.effort
        if part is not None:
            sections[kind.name] = part.section()
            yield kind.name, sections[kind.name]


def assemble(card: Card, sections: Mapping[str, Section], corpus: Corpus, progress: Progress = silent) -> Model:
    """Put sections together, and complete the card with the size of the corpus and the dev scores."""
    sections = {name: sections[name] for name in SECTIONS if name in sections}
    card = replace(
        card,
        sentences=len(corpus.sentences),
        words=sum(len(sentence.tree) for sentence in corpus.sentences),
        sentence_ids=tuple(sentence.sent_id for sentence in corpus.sentences),
    )
    model = Model(pack(card, sections, compress=False))
    scores = {}
    if any(sentence.reference and sentence.reference.forms for sentence in corpus.dev):
        steps = len(ordering_names()) + 1
        for number, order in enumerate(ordering_names()):
            share = portion(progress, number / steps, (number + 1) / steps)
            result = evaluate(corpus.dev[:MAX_HELD_OUT], model, Settings(order=order), share)
            scores[order] = {name: round(getattr(result, name), 2) for name in ("bleu", "nist", "dist")}
    progress("Packing the model", 0.9)
    return Model(pack(replace(card, dev_scores=scores), sections))
