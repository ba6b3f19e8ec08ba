"""Training a whole model: each registered section in turn, then the card with its dev scores."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from math import ceil
from pkgutil import resolve_name
from random import Random

from engine.annotation.attachment import attachment_score
from engine.errors import InputError, ModelError
from engine.evaluation.comparison import evaluate
from engine.learning.corpus import Corpus
from engine.lexicon.form_table import FormTable
from engine.models import Card, Model
from engine.models.archive import SMALLEST, pack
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
SCORED = 300
"""The scores on a card are for at most this many dev sentences, evenly spread."""


def train(
    sentences: Iterable[Sentence | Refusal],
    dev: Iterable[Sentence | Refusal] | None = None,
    *,
    card: Card | None = None,
    keep_sentences: bool = False,
    parser: bool = True,
    forms: FormTable | None = None,
    position: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Model:
    """Train a model. Refusals, and sentences without a reference order, are passed over.

    Without `dev`, it is tuned and scored on a part of the sentences, and then learns from them all.
    The same sentences and seed give the same model. `progress` may raise to cancel.
    """
    training, tuning = ordered(sentences), ordered(dev or ())
    if dev is not None and not tuning:
        raise ModelError("no dev sentence has its word order: give a UD file, or an SR'19 file with original_id")
    if not _has_order(training):
        raise ModelError(
            "there is nothing to learn from: training needs sentences of two or more words in their original order, "
            "as in a UD treebank or an SR'19 training file with original_id"
        )
    if not isinstance(card, Card | None):
        raise ModelError(f'card must be made by Card, as in Card(language="Welsh"), not {card!r}')
    card = replace(
        card or Card(),
        dev_scores={},
        las=None,
        settings={"seed": seed, "position": position, "sentences_kept": keep_sentences, "dev_held_out": dev is None},
    )
    corpus = Corpus(
        sentences=training,
        dev=tuning,
        paradigms=tuple(forms or ()),
        seed=seed,
        position=position,
        keep_sentences=keep_sentences,
    )
    names = [name for name in SECTIONS if parser or name != "parser"]
    if dev is None and (trial := _hold_out(corpus)):
        first = _train_all(card, trial, names, portion(progress, 0, 0.5))
        card, corpus, progress = first.card, replace(corpus, tuned=first.parts), portion(progress, 0.5, 1)
    model = _train_all(card, corpus, names, portion(progress, 0, 0.98))
    progress("Packing the model", 0.98)
    return model.packed(sentences=keep_sentences)


def _train_all(card: Card, corpus: Corpus, names: Collection[str], progress: Progress) -> Model:
    sections = dict(train_sections(corpus, names, {}, portion(progress, 0, 0.93)))
    return _scored(card, sections, corpus, portion(progress, 0.93, 1))


def ordered(items: Iterable[Sentence | Refusal]) -> tuple[Sentence, ...]:
    """The sentences that a model can learn from. A file that cannot be read to its end raises `InputError`."""
    return tuple(
        item for item in map(unbroken, check_sentences(items)) if isinstance(item, Sentence) and item.reference
    )


def unbroken(item: Sentence | Refusal) -> Sentence | Refusal:
    """Stop at the place where a file breaks off: a model of its first part would pass for one of the whole."""
    if isinstance(item, Refusal) and item.breaks_off:
        raise InputError(f"{item.error.message}, and training needs the whole file", item.error.line)
    return item


def _has_order(sentences: Iterable[Sentence]) -> bool:
    return any(len(each.tree) > 1 for each in sentences)


def _hold_out(corpus: Corpus) -> Corpus | None:
    """The corpus with some of its sentences as dev, if it can spare any."""
    size = len(corpus.sentences)
    held = set(Random(corpus.seed).sample(range(size), min(size // HELD_OUT, MAX_HELD_OUT)))
    rest = tuple(sentence for number, sentence in enumerate(corpus.sentences) if number not in held)
    dev = tuple(corpus.sentences[number] for number in sorted(held))
    return replace(corpus, sentences=rest, dev=dev, keep_sentences=False) if dev and _has_order(rest) else None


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
    """Put together the model of a public treebank, whose card may name the sentences that it learnt from."""
    model = _scored(card, sections, corpus, portion(progress, 0, 0.9))
    progress("Packing the model", 0.9)
    return Model(pack(model.card, model.parts.sections, level=SMALLEST))


def _scored(card: Card, sections: Mapping[str, Section], corpus: Corpus, progress: Progress) -> Model:
    """An uncompressed model, whose card has the size of the corpus and, if that has dev sentences, their scores."""
    sections = {name: sections[name] for name in SECTIONS if name in sections}
    card = replace(
        card,
        sentences=len(corpus.sentences),
        words=sum(len(sentence.tree) for sentence in corpus.sentences),
        sentence_ids=tuple(sentence.sent_id for sentence in corpus.sentences),
    )
    model = Model(pack(card, sections, compress=False))
    if not any(sentence.reference and sentence.reference.forms for sentence in corpus.dev):
        return model
    dev = corpus.dev[:: ceil(len(corpus.dev) / SCORED)]
    scores, steps = {}, len(ordering_names())
    for number, order in enumerate(ordering_names()):
        share = portion(progress, number / steps, (number + 1) / steps)
        result = evaluate(dev, model, Settings(order=order), share)
        scores[order] = {name: round(getattr(result, name), 2) for name in ("bleu", "nist", "dist")}
    las = attachment_score(dev, model.parser) if "parser" in sections else None
    return Model(pack(replace(card, dev_scores=scores, las=las), sections, compress=False))
