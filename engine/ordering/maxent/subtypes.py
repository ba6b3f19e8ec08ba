"""The same sentence without the subtypes that people do not type.

One treebank never says `aux`, but always `aux:tense` or `aux:pass`. From it, a model would learn nothing about `aux`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from engine.ud.sentence import Sentence

_SELDOM = 0.05
"""A source always gives a subtype if it has the bare relation this seldom, against the commonest subtype."""


def unsubtyped(sentences: Sequence[Sentence], share: float, seed: int) -> Iterator[Sentence]:
    """Copy this share of the sentences that have a subtype which stands in for the bare relation, without it."""
    counts = Counter((each.source, word.deprel) for each in sentences for word in each.tree.words)
    usual = {(source, relation.partition(":")[0]): relation for (source, relation), _ in counts.most_common()[::-1]}
    bare = {
        (source, relation): base
        for (source, base), relation in usual.items()
        if counts[source, base] < _SELDOM * counts[source, relation]
    }
    random = Random(seed)
    for each in sentences if bare else ():
        words = [word._replace(deprel=bare.get((each.source, word.deprel), word.deprel)) for word in each.tree.words]
        if tuple(words) != each.tree.words and random.random() < share:
            yield each.with_words(words)[0]
