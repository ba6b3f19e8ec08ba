"""From a count to the training sentences that it counted."""

from collections.abc import Hashable
from typing import NamedTuple

from engine.agreement.grounds import Ground, instances
from engine.explanation.narrowing import narrowed
from engine.explanation.placement import Placement
from engine.models import Model
from engine.ordering.maxent.constraints import Constraint
from engine.ordering.model import Case
from engine.ordering.treebank import Treebank
from engine.ud.sentence import Sentence, Token


class Cases(NamedTuple):
    """The places that bear an entry out, and those that go against it; the shortest sentences first."""

    examples: list[Case]
    counterexamples: list[Case]


def find_cases(model: Model, order: str, source: Hashable, treebank: Treebank) -> Cases:
    """Look for the `source` of some `Evidence`: a `Placement`, a feature's `Ground`, or an entry of `order`."""
    if isinstance(source, Ground):
        found = list(map(Case._make, instances(source, treebank.sentences)))
    elif isinstance(source, Placement):
        found = source.cases(treebank)
    elif isinstance(source, Constraint):
        part, numbers = narrowed(treebank, source)
        found = [Case(numbers[at], words, met) for at, words, met in model.ordering(order).cases(source, part)]
    else:
        found = model.ordering(order).cases(source, treebank)
    found.sort(key=lambda case: len(treebank.sentences[case.sentence].tree))
    return Cases([case for case in found if case.supports], [case for case in found if not case.supports])


def written(sentence: Sentence) -> list[tuple[Token, tuple[int, ...]]]:
    """A training sentence's tokens, each with the words that it spells. Without forms, lemmas stand in."""
    order = sentence.reference.order if sentence.reference else ()
    tokens = sentence.reference.tokens if sentence.reference else ()
    found, start = [], 0
    for token in tokens or [Token(sentence.tree.words[word].lemma) for word in order]:
        found.append((token, order[start : start + token.size]))
        start += token.size
    return found
