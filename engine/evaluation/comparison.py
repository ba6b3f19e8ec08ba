"""Realize trees whose original sentences are known, and measure how close the results come.

Beside SR'19's three scores, the two halves of the task are measured apart: lemma BLEU for the order alone, and
inflection accuracy, with the words in their original order, for the forms alone. Letter case never counts.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations, islice
from math import inf
from typing import Any, NamedTuple

from engine.errors import InputError
from engine.evaluation import metrics
from engine.models import Model, choose_model
from engine.morphology.surface import Surface
from engine.ordering.hints import settle_twins
from engine.progress import Progress, silent
from engine.realization import Realization, batches, inflect, realize_all, signature
from engine.settings import Settings
from engine.ud.projectivity import has_crossing_arcs
from engine.ud.sentence import Reference, Refusal, Sentence
from engine.ud.tree import Tree

BEST_LISTED = 5
_BATCH = 100
_LENGTHS = ((1, 5), (6, 10), (11, 15), (16, 20), (21, 30), (31, 40), (41, 1000))


@dataclass(frozen=True)
class Comparison:
    """One realized sentence beside its original. Texts are tokens joined by spaces."""

    output: str
    original: str
    output_lemmas: str
    original_lemmas: str
    words: int
    right_forms: int | None
    """None if nothing was inflected or the file has no forms."""
    has_forms: bool
    """If not, `output` and `original` are lemmas too."""
    among_best: bool
    crossing: bool
    in_training_data: bool
    relations: tuple[str, ...]
    """Of every dependent."""
    wrong_side: tuple[str, ...]
    """The relations of the dependents on the wrong side of their heads."""
    wrong_rank: tuple[str, ...]
    """The relations of those on the right side, but in the wrong order with a sister that is also."""

    @property
    def exact(self) -> bool:
        return self.output.lower().split() == self.original.lower().split()


class RelationErrors(NamedTuple):
    """How the dependents with one relation were placed."""

    relation: str
    words: int
    wrong_side: int
    wrong_rank: int

    @property
    def errors(self) -> int:
        return self.wrong_side + self.wrong_rank


class LengthErrors(NamedTuple):
    """How the sentences of one band of lengths came out."""

    shortest: int
    longest: int
    sentences: int
    exact: int
    dependents: int
    misplaced: int


@dataclass(frozen=True)
class Evaluation:
    """The measures of one file. Shares run from 0 to 100."""

    bleu: float
    nist: float
    dist: float
    exact_match: float
    among_5_best: float
    """How often the original order is one of the five best."""
    lemma_bleu: float
    inflection_accuracy: float | None
    sentences: int
    """Those that were scored."""
    in_training_data: int
    """How many of them the model learnt from. They make the scores too high."""
    refused: int
    without_reference: int
    without_forms: int
    """Scored on their lemmas, since the file gives their order alone."""
    crossing: int
    """Originals with crossing arcs, which only a model with lifts can derive."""
    by_relation: tuple[RelationErrors, ...]
    """Most errors first."""
    by_length: tuple[LengthErrors, ...]
    signature: str

    def to_json(self) -> dict[str, Any]:
        """What `ordino evaluate --format json` prints."""
        return asdict(self) | {
            "by_relation": [row._asdict() for row in self.by_relation],
            "by_length": [row._asdict() for row in self.by_length],
        }


def evaluate(
    sentences: Iterable[Sentence | Refusal],
    model: Model | str | None = None,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Realize and score. Refused sentences and those without an original are counted, and left out of the scores.

    `progress` learns the share done only if `sentences` is a sequence.
    """
    total = len(sentences) if isinstance(sentences, Sequence) else inf
    model, sentences = choose_model(model, sentences)
    settings = Settings.given(settings)
    counts: Counter[str] = Counter()

    def with_originals() -> Iterator[Sentence]:
        for done, item in enumerate(sentences, start=1):
            if done % _BATCH == 0:
                progress("Scoring", done / total)
            if isinstance(item, Sentence) and item.reference:
                yield item
            else:
                counts["refused" if isinstance(item, Refusal) else "without_reference"] += 1

    comparisons = [comparison for _, comparison in compare_all(with_originals(), model, settings) if comparison]
    return summarize(comparisons, signature(model, settings), **counts)


def compare_all(
    sentences: Iterable[Sentence | Refusal], model: Model, settings: Settings
) -> Iterator[tuple[Realization | Refusal, Comparison | None]]:
    """Yield each sentence's realization, with a comparison where it has an original."""
    # Inflection is the slow part, so runners-up are only spelt out for a language model, which needs their text.
    k = BEST_LISTED if settings.lm else 1
    for batch in batches(sentences, _BATCH):
        results = list(realize_all(batch, model, settings, k))
        originals = {
            place: (result.sentence, [reference.order])
            for place, result in enumerate(results)
            if isinstance(result, Realization)
            and (reference := result.sentence.reference)
            and reference.order != result.best.order
        }
        surfaces = dict(zip(originals, inflect(list(originals.values()), model, settings), strict=True))
        for place, result in enumerate(results):
            if isinstance(result, Realization) and result.sentence.reference:
                [in_original_order] = surfaces.get(place, [result.best.surface])
                yield result, _compare(result, result.sentence.reference, in_original_order)
            else:
                yield result, None


def summarize(
    comparisons: Sequence[Comparison], settings_signature: str, refused: int = 0, without_reference: int = 0
) -> Evaluation:
    """Add comparisons up."""
    if not comparisons:
        if refused and not without_reference:
            raise InputError("every sentence was refused, so there is nothing to score")
        raise InputError(
            "no sentence has an original order to compare with; that takes an ordered UD file, or original_id in FEATS"
        )
    scores = metrics.score([each.output for each in comparisons], [each.original for each in comparisons])
    inflected = [each for each in comparisons if each.right_forms is not None]
    right_forms = sum(each.right_forms or 0 for each in inflected)
    return Evaluation(
        bleu=scores.bleu,
        nist=scores.nist,
        dist=scores.dist,
        exact_match=100 * sum(each.exact for each in comparisons) / len(comparisons),
        among_5_best=100 * sum(each.among_best for each in comparisons) / len(comparisons),
        lemma_bleu=metrics.bleu(
            [each.output_lemmas for each in comparisons], [each.original_lemmas for each in comparisons]
        ),
        inflection_accuracy=100 * right_forms / sum(each.words for each in inflected) if inflected else None,
        sentences=len(comparisons),
        in_training_data=sum(each.in_training_data for each in comparisons),
        refused=refused,
        without_reference=without_reference,
        without_forms=sum(not each.has_forms for each in comparisons),
        crossing=sum(each.crossing for each in comparisons),
        by_relation=_by_relation(comparisons),
        by_length=_by_length(comparisons),
        signature=f"{settings_signature}|{metrics.method()}",
    )


def differing_domains(
    tree: Tree, order: Sequence[int], original: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each domain that two orders arrange differently, as each has it. Identical sisters count as the same."""
    places = [{word: place for place, word in enumerate(each)} for each in (order, original)]
    for head in (word for word, dependents in enumerate(tree.dependents) if dependents):
        ours, theirs = (tuple(sorted(tree.domain(head), key=place.__getitem__)) for place in places)
        if ours != theirs:
            ours, theirs = settle_twins(tree, ours), settle_twins(tree, theirs)
        if ours != theirs:
            yield ours, theirs


def _compare(realization: Realization, reference: Reference, in_original_order: Surface) -> Comparison:
    tree, best = realization.sentence.tree, realization.best

    def lemmas(order: Sequence[int]) -> str:
        return " ".join(tree.words[word].lemma for word in order)

    output, original = lemmas(best.order), lemmas(reference.order)
    right_forms = None
    if reference.forms:
        output = " ".join(each.text for each in (best.surface.tokens if reference.contracted else best.surface.forms))
        original = " ".join(token.text for token in reference.tokens)
        if realization.sentence.lemmatized:
            pairs = zip(in_original_order.forms, reference.forms, strict=True)
            right_forms = sum(form.text.lower() == written.lower() for form, written in pairs)
    wrong_side, wrong_rank = _misplaced(tree, best.order, reference.order)
    return Comparison(
        output=output,
        original=original,
        output_lemmas=lemmas(best.order),
        original_lemmas=lemmas(reference.order),
        words=len(tree),
        right_forms=right_forms,
        has_forms=bool(reference.forms),
        among_best=_is_among_best(realization, reference.order),
        crossing=has_crossing_arcs(tree, reference.order),
        in_training_data=realization.model.trained_on(realization.completion.typed.tree),
        relations=tuple(word.deprel for word in tree.words[1:]),
        wrong_side=tuple(tree.words[word].deprel for word in wrong_side),
        wrong_rank=tuple(tree.words[word].deprel for word in wrong_rank),
    )


def _is_among_best(realization: Realization, order: Sequence[int]) -> bool:
    tree, settings = realization.sentence.tree, realization.settings

    def matches(other: Sequence[int]) -> bool:
        return all(tree.words[one][:4] == tree.words[two][:4] for one, two in zip(order, other, strict=True))

    if any(matches(candidate.order) for candidate in realization.candidates):
        return True
    if settings.lm:
        return False
    grammar = realization.model.ordering(settings.order).grammar(tree, settings, BEST_LISTED)
    return any(matches(derivation.key) for derivation in islice(grammar.derivations(), BEST_LISTED))


def _misplaced(tree: Tree, order: Sequence[int], original: Sequence[int]) -> tuple[list[int], list[int]]:
    wrong_side: list[int] = []
    wrong_rank: set[int] = set()
    for ours, theirs in differing_domains(tree, order, original):
        head = min(ours)
        crossed = set(ours[: ours.index(head)]) ^ set(theirs[: theirs.index(head)])
        wrong_side += sorted(crossed)
        place = {word: rank for rank, word in enumerate(theirs)}
        for first, second in combinations((word for word in ours if word not in crossed), 2):
            if place[first] > place[second]:
                wrong_rank.update((first, second))
    return wrong_side, sorted(wrong_rank)


def _by_relation(comparisons: Sequence[Comparison]) -> tuple[RelationErrors, ...]:
    words = Counter(relation for each in comparisons for relation in each.relations)
    wrong_side = Counter(relation for each in comparisons for relation in each.wrong_side)
    wrong_rank = Counter(relation for each in comparisons for relation in each.wrong_rank)
    rows = [RelationErrors(name, count, wrong_side[name], wrong_rank[name]) for name, count in words.items()]
    return tuple(sorted(rows, key=lambda row: (-row.errors, row.relation)))


def _by_length(comparisons: Sequence[Comparison]) -> tuple[LengthErrors, ...]:
    rows = []
    for shortest, longest in _LENGTHS:
        if band := [each for each in comparisons if shortest <= each.words <= longest]:
            exact = sum(each.exact for each in band)
            dependents = sum(len(each.relations) for each in band)
            misplaced = sum(len(each.wrong_side) + len(each.wrong_rank) for each in band)
            rows.append(LengthErrors(shortest, longest, len(band), exact, dependents, misplaced))
    return tuple(rows)
