"""Realize whole files for the Batch page: a row for each sentence, then the scores of all three ordering models.

The functions that take `send` are the work of an `engine.processes.job.Job`.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from typing import NamedTuple, cast

from engine.evaluation import metrics
from engine.evaluation.comparison import Comparison, Evaluation, compare_all, summarize
from engine.irtg.forest import SCALE
from engine.jobs.uploads import FileReport, Opened, Upload, open_all
from engine.models import Model, fitting_model
from engine.models.text import model_for_text
from engine.ordering.derivation import derive_order, rules_by_order, total_fixed
from engine.ordering.domain import domain_orders, join_domains
from engine.ordering.model import Underivable
from engine.processes.job import Step
from engine.progress import Progress, portion
from engine.realization import Realization, batches, refusal_json, signature, to_conllu
from engine.sections.registry import ordering_names
from engine.settings import Order, Settings
from engine.ud.reading import count_lines
from engine.ud.sentence import Layout, Refusal, Sentence, Token, detokenize
from engine.ud.writing import format_refusal, with_unique_ids

REALIZING = "Realizing"
"""The name of the step during which outcomes arrive."""
_ROWS_AT_ONCE = 50


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one sentence."""

    file: str
    source: Sentence | Refusal
    conllu: str
    json: str
    tokens: tuple[Token, ...] = ()
    comparison: Comparison | None = None
    dist: float | None = None
    """DIST against the original."""
    lead: float | None = None
    """The log odds of the best order against the second; None if there is no second."""
    surprise: float | None = None
    """The log odds of the best order against the original; infinite if the grammar cannot derive that."""
    approximate: bool = False
    relations: frozenset[str] = frozenset()
    """Of its dependents."""
    model: str = ""
    """The name on the card of the model that realized it."""

    @property
    def text(self) -> str:
        return detokenize(self.tokens)

    @property
    def original(self) -> tuple[Token, ...]:
        """The original's tokens, or its lemmas if the file has no forms; empty if it has no original."""
        if isinstance(self.source, Refusal) or not (reference := self.source.reference):
            return ()
        return reference.tokens or tuple(Token(self.source.tree.words[word].lemma) for word in reference.order)


class Scored(NamedTuple):
    """One ordering model's measures on the whole batch."""

    order: Order
    evaluation: Evaluation


Message = FileReport | list[Outcome] | Step | Scored
Send = Callable[[Message], None]


def run_batch(
    send: Send,
    uploads: Sequence[Upload],
    model: Model | None,
    settings: Settings,
    layout: Layout | None,
    own: Sequence[Model] = (),
) -> None:
    """Report on each file, send the outcomes in order, and then score each ordering model if there are originals.

    Without a `model`, each file gets the one that fits it, from the bundled ones and the visitor's `own`.
    """
    files = open_all(
        uploads,
        layout,
        send,
        lambda trees: model or fitting_model(trees, own),
        lambda text: model or model_for_text(text, own),
    )
    ids: Counter[str] = Counter()
    columns = tuple({name: None for file in files for name in file.columns})

    def progress(name: str, share: float) -> None:
        send(Step(name, share))

    outcomes: list[Outcome] = []
    originals: dict[Model, list[Sentence]] = {}
    total, done = sum(len(file.upload.content) for file in files), 0
    for file in files:
        assert file.model
        start, done = done, done + len(file.upload.content)
        for some in _realize_file(
            file, file.model, settings, columns, ids, portion(progress, start / total, done / total)
        ):
            outcomes += some
            sources = (each.source for each in some if isinstance(each.source, Sentence) and each.comparison)
            originals.setdefault(file.model, []).extend(sources)
            send(some)

    if comparisons := [outcome.comparison for outcome in outcomes if outcome.comparison]:
        counts = sum(isinstance(outcome.source, Refusal) for outcome in outcomes), len(outcomes)
        progress("Scoring", 1)
        score_batch(send, comparisons, settings.order, joint_signature(originals, settings), *counts)
        others = [replace(settings, order=order) for order in ordering_names() if order != settings.order]
        for place, other in enumerate(others):
            compared = _compare_again(
                originals, other, portion(progress, place / len(others), (place + 1) / len(others))
            )
            score_batch(send, compared, other.order, joint_signature(originals, other), *counts)


def joint_signature(models: Iterable[Model], settings: Settings) -> str:
    """The signature of a batch, whose files may have different models."""
    return " + ".join(dict.fromkeys(signature(model, settings) for model in models))


def score_batch(
    send: Send, comparisons: Sequence[Comparison], order: Order, settings_signature: str, refused: int, total: int
) -> None:
    """Score the sentences that are done, of `total` with the refused ones."""
    send(Scored(order, summarize(comparisons, settings_signature, refused, total - refused - len(comparisons))))


def lead(realization: Realization) -> float | None:
    """The log odds of the best order against the second, or None if there is no other."""
    weights = [candidate.fixed for candidate in realization.candidates]
    if len(weights) == 1:
        derivations = islice(realization.grammar.derivations(), 2)
        weights = [total_fixed(derivation) for derivation in derivations]
    return (weights[0] - weights[1]) / SCALE if len(weights) > 1 else None


def surprise(realization: Realization) -> float | None:
    """The ordering model's log odds for its best order against the original, or None without an original.

    Where the model has no lifts, an original with crossing arcs is judged with each phrase where its head stands.
    """
    sentence, best, grammar = realization.sentence, realization.best, realization.grammar
    if sentence.reference is None:
        return None
    ordering, order = realization.model.ordering(realization.settings.order), sentence.reference.order
    if not grammar.hosting:
        order = join_domains(domain_orders(sentence.tree, order, lifted=False))
    try:
        original = derive_order(ordering, grammar, order, rules_by_order(best.derivation))
    except Underivable:
        return inf
    return (total_fixed(best.derivation) - total_fixed(original)) / SCALE


def _realize_file(
    file: Opened, model: Model, settings: Settings, columns: Sequence[str], ids: Counter[str], progress: Progress
) -> Iterator[list[Outcome]]:
    lines = count_lines(file.upload.content)
    outcomes = (_outcome(file, *pair, columns, ids) for pair in compare_all(file.items, model, settings))
    for some in filter(None, batches(outcomes, _ROWS_AT_ONCE)):
        yield some
        last = some[-1].source
        progress(REALIZING, min(1, ((last.error.line if isinstance(last, Refusal) else last.line) or 0) / lines))


def _outcome(
    file: Opened,
    result: Realization | Refusal,
    comparison: Comparison | None,
    columns: Sequence[str],
    ids: Counter[str],
) -> Outcome:
    """Only the CoNLL-U needs an ID that is not among `ids`."""
    [named] = with_unique_ids([result if isinstance(result, Refusal) else result.sentence], ids)
    if isinstance(result, Refusal):
        conllu = format_refusal(cast(Refusal, named), columns, file.enhanced)
        return Outcome(file.upload.name, result, conllu, json.dumps(refusal_json(result), ensure_ascii=False))
    best, notices = result.best, [*result.sentence.notices, *result.notices]
    alone = replace(result, candidates=(best,))
    conllu = to_conllu(
        replace(alone, completion=replace(result.completion, sentence=cast(Sentence, named))), columns, notices
    )
    return Outcome(
        file.upload.name,
        replace(result.sentence, rows=(), notices=tuple(notices)),
        conllu,
        json.dumps(alone.to_json(), ensure_ascii=False),
        best.surface.tokens,
        comparison,
        dist=metrics.dist([comparison.output], [comparison.original]) if comparison else None,
        lead=lead(result),
        surprise=surprise(result),
        approximate=result.approximate,
        relations=frozenset(word.deprel for word in result.sentence.tree.words[1:]),
        model=result.model.name,
    )


def _compare_again(
    originals: Mapping[Model, Sequence[Sentence]], settings: Settings, progress: Progress
) -> list[Comparison]:
    comparisons: list[Comparison] = []
    total = sum(map(len, originals.values()))
    for model, sentences in originals.items():
        for some in batches(sentences, 2 * _ROWS_AT_ONCE):
            progress("Comparing the other ordering models", len(comparisons) / total)
            comparisons += [comparison for _, comparison in compare_all(some, model, settings) if comparison]
    return comparisons
