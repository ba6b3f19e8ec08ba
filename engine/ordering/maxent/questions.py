"""How much the questions of a treebank count in training.

Users ask for questions far more often than treebanks have them. And where a language inverts its questions, a treebank
also has statements with a question mark, as in “You left?”, which no tree tells from the question “Did you leave?”.
"""

from collections.abc import Collection

import numpy as np

from engine.ordering.phrase_facts import NONE
from engine.ordering.properties import describe
from engine.ordering.search.arrays import Floats
from engine.ordering.treebank import Domain, Treebank

_VISITS = 3.0
_UNINVERTED = 0.1
"""The visits to a question that has the order of a statement, in a language that inverts."""
_LEAST, _INVERTING, _SELDOM = 50, 0.65, 0.3
"""A language inverts if, of at least so many questions, this share do, and at most the last share of its statements."""


def _is_inverted(domain: Domain) -> bool | None:
    """Whether the subject follows the first auxiliary, or else the head.

    None where nothing could invert: there is no subject, or it is the wh-phrase, or a subordinator opens the clause.
    """
    words, phrases = domain.tree.words, describe(domain.tree)["wh"]
    relations = [words[word].deprel.partition(":")[0] if word != domain.head else "" for word in domain.sequence]
    subjects = [at for at, relation in enumerate(relations) if relation in ("nsubj", "expl")]
    if not subjects or "mark" in relations or any(phrases[domain.sequence[at]] not in ("", NONE) for at in subjects):
        return None
    verb = next((at for at, relation in enumerate(relations) if relation in ("aux", "cop")), domain.sequence.middle)
    return subjects[-1] > verb


def visits(treebank: Treebank, unusual: Collection[str]) -> Floats:
    """How often an epoch visits each domain. Whether the language inverts is judged without the `unusual` sources."""
    found = np.ones(len(treebank.domains))
    inverted: dict[bool, list[bool]] = {False: [], True: []}
    uninverted = []
    for number, domain in enumerate(treebank.domains):
        if domain.head:
            continue
        asks, inverts = bool(describe(domain.tree)["asking"][0]), _is_inverted(domain)
        found[number] = _VISITS if asks else 1
        if inverts is not None and treebank.sentences[domain.sentence].source not in unusual:
            inverted[asks].append(inverts)
        if asks and inverts is False:
            uninverted.append(number)
    statements, questions = inverted[False], inverted[True]
    if len(questions) >= _LEAST and np.mean(questions) >= _INVERTING and sum(statements) <= _SELDOM * len(statements):
        found[uninverted] = _UNINVERTED
    return found
