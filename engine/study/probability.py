"""A model's probability that a token's first member precedes, with the rest of the sentence as it was written.

Two dependents may swap places. A dependent of the head may take any place among that head's phrases.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from engine.explanation.orders import log_probability
from engine.explanation.rival import Obstacle
from engine.models import Model
from engine.ordering.search.loglinear import LogLinearModel
from engine.ordering.search.orders import DomainScores
from engine.progress import Progress
from engine.realization import batches, complete, realize
from engine.settings import Settings
from engine.study.alternation import Alternation, Tokens, is_named
from engine.study.words import Words
from engine.ud.projectivity import lifts
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree

Order = tuple[int, ...]

_SETTINGS = Settings(inflect="none")
_SCORED_AT_ONCE = 32
_BATCH = 200


def without_hints(sentence: Sentence, relations: str) -> Sentence:
    """Drop the hints of these relations, and close the gaps in their sisters' ranks, which would give them away."""
    tree, words = sentence.tree, list(sentence.tree.words)
    for sisters in tree.dependents:
        hinted = {word: hint for word in sisters if (hint := words[word].hint)}
        dropped = [hinted.pop(word) for word in list(hinted) if is_named(words[word].deprel, relations)]
        for word in sisters if dropped else ():
            hint = hinted.get(word)
            nearer = sum(0 < other / hint < 1 for other in dropped) if hint else 0
            words[word] = words[word]._replace(hint=hint and hint - nearer * (1 if hint > 0 else -1))
    return sentence.with_words(words)[0]


def _runs(order: Order, phrases: Sequence[range]) -> list[Order]:
    """Cut an order wherever it enters or leaves one of the phrases."""
    owners = {word: number for number, phrase in enumerate(phrases) for word in phrase}
    return [tuple(run) for _, run in groupby(order, owners.get)]


def alternatives(tree: Tree, order: Order, first: int, second: int) -> Iterator[Order]:
    """The orders that a token chooses among. Of an interrupted phrase, only the part with its head moves."""
    with_head = tree.words[first].head == second
    members = (second, *tree.dependents[second]) if with_head else (first, second)
    runs = _runs(
        order, [range(each, each + 1) if with_head and each == second else tree.subtree(each) for each in members]
    )
    places = {word: at for at, run in enumerate(runs) for word in run}
    own, other = places[first], places[second]
    if with_head:
        moved = runs.pop(own)
        inside = [at for at, run in enumerate(runs) if run[0] in tree.subtree(second)]
        arrangements = [[*runs[:at], moved, *runs[at:]] for at in sorted({own, *inside, *(at + 1 for at in inside)})]
    else:
        arrangements = [runs, [runs[{own: other, other: own}.get(at, at)] for at in range(len(runs))]]
    return (tuple(word for run in each for word in run) for each in arrangements)


def _log_weights(
    sentence: Sentence, model: Model, head: int, scores: DomainScores, orders: Sequence[Order]
) -> list[float]:
    """log P of orders that differ around one head, up to a constant. Without crossing arcs there, one domain tells."""
    tree, ordering = sentence.tree, model.ordering(_SETTINGS.order)
    if ordering.lifts and any(head in (lift.head, lift.host) for order in orders for lift in lifts(tree, order)):
        result = realize(sentence, model, _SETTINGS)
        ids = [[result.sentence.ids.index(sentence.ids[word]) for word in order] for order in orders]
        return [log_probability(result, order) for order in ids]
    members = {word: number for number, word in enumerate(tree.domain(head))}
    return scores.of_each([tuple(members[word] for word in order if word in members) for order in orders])


def _head(sentence: Sentence, word: int) -> int:
    return sentence.tree.words[word].head or 0


def _probability(sentence: Sentence, first: int, second: int, model: Model, scores: DomainScores) -> float | None:
    assert sentence.reference
    orders = list(alternatives(sentence.tree, sentence.reference.order, first, second))
    try:
        logs = np.array(_log_weights(sentence, model, _head(sentence, first), scores, orders))
    except Obstacle:  # an order with crossing arcs goes against a hint that the file gives
        return None
    weights = np.exp(logs - logs.max())
    return float(weights[[order.index(first) < order.index(second) for order in orders]].sum() / weights.sum())


def probabilities(
    words: Words, alternation: Alternation, tokens: Tokens, model: Model, progress: Progress
) -> list[float | None]:
    """One for each token. The model sees no hint for the relations under study."""
    numbers, counts = np.unique(words.sentence[tokens.first], return_counts=True)
    relations = f"{alternation.first},{alternation.second}"
    sentences = (without_hints(words.sentences[number], relations) for number in numbers.tolist())
    completions = (each for batch in batches(sentences, _BATCH) for each in complete(batch, model, _SETTINGS))
    own = (each.sentence for each, count in zip(completions, counts.tolist(), strict=True) for _ in range(count))
    cases = (
        (sentence, *(sentence.ids.index(words.id_of(rows.item(at))) for rows in tokens))
        for at, sentence in enumerate(own)
    )
    ordering = model.ordering(_SETTINGS.order)
    assert isinstance(ordering, LogLinearModel)
    found: list[float | None] = []
    for batch in batches(cases, _SCORED_AT_ONCE):
        progress("Asking the model", len(found) / len(tokens.first))
        scored = ordering.scores_in([(each.tree, [each.tree.domain(_head(each, first))]) for each, first, _ in batch])
        for (sentence, first, second), scores in zip(batch, scored, strict=True):
            found.append(_probability(sentence, first, second, model, scores))
    return found
