"""What crosses: the words that stand apart from their head's phrase."""

from collections.abc import Iterator

import numpy as np

from engine.study.sketch.claims import Claim
from engine.study.words import Words
from engine.ud.projectivity import lifts

_MOST_KINDS = 6


def crossings(words: Words) -> Iterator[Claim]:
    """First the sentences with crossing arcs, then the relations that cross most often. Punctuation does not count."""
    lifted = np.zeros(len(words), np.bool_)
    counted = ~words.universal.among("punct") | (words.size > 1)
    first, last = words.edges
    for number in np.unique(words.sentence[last - first >= words.size]).tolist():
        start, end = words.starts[number : number + 2]
        order = words.in_order[start:end]
        for lift in lifts(words.sentences[number].tree, (order[counted[order]] - start).tolist()):
            lifted[start + lift.word] = True
    rows = np.flatnonzero(lifted)
    numbers, firsts = np.unique(words.sentence[rows], return_index=True)
    roots = np.delete(words.starts[:-1], numbers)
    yield Claim(
        text="Sentences in which a word stands apart from its head's phrase, so that arcs cross",
        holds=words.cases(rows[firsts], words.head[rows[firsts]]),
        fails=words.cases(roots),
    )
    counts = np.bincount(words.relation.codes[rows])
    for code in np.argsort(-counts, kind="stable")[: min(_MOST_KINDS, np.count_nonzero(counts))].tolist():
        own = np.flatnonzero(words.relation.codes == code)
        cases = words.cases(own, words.head[own])
        text = f"Words with the relation {words.relation.values[code]} that stand apart"
        yield Claim(text=text, holds=cases[lifted[own]], fails=cases[~lifted[own]])
