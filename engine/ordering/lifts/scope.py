"""The clause that a wh-phrase asks about, and whether a language brings its wh-phrases to the front.

A small treebank may have no question like “What do you want to buy?”. Its simple questions still show that wh-phrases
move, and where they do, they move to the clause over which they take scope.
"""

from collections import Counter

from engine.ordering.phrase_facts import NONE, RELATIVE
from engine.ordering.properties import Columns, Description
from engine.ordering.treebank import Treebank
from engine.ud.projectivity import ancestors
from engine.ud.tree import Tree, inverse

_FEW = 10
"""Fewer wh-phrases than about this many show little."""


def is_wh(described: Columns, word: int) -> bool:
    return described["whphrase"][word] not in ("", NONE)


def scope(tree: Tree, described: Columns, word: int) -> int:
    """Climb out of infinitives, and of clauses that have a subordinator or are part of a relative clause."""
    path = list(ancestors(tree, word))
    for head in path:
        relation = tree.words[head].deprel.partition(":")[0]
        relative = RELATIVE in described["whphrase"][word] and relation == "ccomp"
        if not (relation == "xcomp" or relative or (relation == "ccomp" and described["subordinated"][head] != NONE)):
            return head
    return path[-1]


def fronting(treebank: Treebank) -> float:
    """How much more often wh-phrases precede their head than other words in the same relations do, from 0 to 1."""
    seen: Counter[tuple[bool, str]] = Counter()
    before: Counter[tuple[bool, str]] = Counter()
    for sentence in treebank.sentences:
        described, places = Description(sentence.tree), inverse(sentence.reference.order if sentence.reference else ())
        for at, word in enumerate(sentence.tree.words):
            if word.head is not None and (relation := word.deprel.partition(":")[0]) in ("obj", "obl"):
                seen[kind := (is_wh(described, at), relation)] += 1
                before[kind] += places[at] < places[word.head]
    surplus = sum(
        before[True, relation] - seen[True, relation] * before[False, relation] / max(seen[False, relation], 1)
        for relation in ("obj", "obl")
    )
    return max(0.0, surplus / (seen[True, "obj"] + seen[True, "obl"] + _FEW))
