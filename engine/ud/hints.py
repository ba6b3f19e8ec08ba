"""SR'19's `lin`: the order of conjuncts, names, compounds and punctuation, which is content rather than grammar."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from engine.ud.tree import Word

RANKED_RELATIONS = frozenset(
    {"punct", "conj", "compound", "compound:prt", "compound:svc", "flat", "flat:foreign", "flat:name", "fixed"}
)


def derive_hints(words: Sequence[Word]) -> list[Word]:
    """Give words that stand in their sentence's order the hints that SR'19's organisers would (Mille et al. 2019).

    >>> words = [Word("oh", deprel="punct", head=1), Word("go"), Word("!", deprel="punct", head=1)]
    >>> [word.hint for word in derive_hints(words)]
    [-1, None, 1]
    """
    ranked: dict[int, list[int]] = defaultdict(list)
    for index, word in enumerate(words):
        if word.head is not None and word.deprel in RANKED_RELATIONS:
            ranked[word.head].append(index)

    hinted = [word if word.hint is None else word._replace(hint=None) for word in words]
    for head, dependents in ranked.items():
        left = bisect_left(dependents, head)
        # The last ranked dependent goes without, if it is a conjunct and has no other before it on the right.
        if words[dependents[-1]].deprel == "conj" and len(dependents) - left <= 1:
            dependents.pop()
        for place, index in enumerate(dependents):
            hinted[index] = Word(*words[index][:-1], place - left + (place >= left))
    return hinted
