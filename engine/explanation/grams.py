"""Terms for `ngram`: one for each member that the two orders predict from different neighbours.

Its grounds are the model's levels, each with the n-gram that the best order has and the one that the rival has.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from engine.explanation.differences import differences
from engine.explanation.inquiry import Inquiry, Rules
from engine.explanation.terms import Citation, Ground, Term
from engine.ordering.ngram import END, Gram, NgramModel


def gram_terms(inquiry: Inquiry, best: Rules, rival: Rules) -> list[Term]:
    """Compare two orders of a domain, member by member. None stands for the domain's end."""
    levels = cast(NgramModel, inquiry.ordering).levels
    groups: dict[int | None, dict[int, list[Citation]]] = defaultdict(lambda: defaultdict(list))
    for evidence, (ours, theirs) in differences(inquiry, (best, rival)):
        gram = cast(Gram, evidence.source)
        predicted = None if gram.symbols[-1] == END else evidence.words[-1]
        groups[predicted][gram.level].append(Citation(evidence, ours - theirs))
    terms = []
    for word, by_level in groups.items():
        grounds = [
            Ground(levels[level].name, value, tuple(group))
            for level, group in by_level.items()
            if (value := sum(citation.value for citation in group))
        ]
        grounds.sort(key=lambda ground: -abs(ground.value))
        citations = tuple(citation for ground in grounds for citation in ground.examples)
        label = _statement(inquiry, word, best[0].sequence, rival[0].sequence)
        value = sum(ground.value for ground in grounds)
        terms.append(Term(label, value, () if word is None else (word,), citations, tuple(grounds)))
    return terms


def _statement(inquiry: Inquiry, word: int | None, best: Sequence[int], rival: Sequence[int]) -> str:
    head = min(best)
    before = [sequence[: None if word is None else sequence.index(word)] for sequence in (best, rival)]
    length = 2 if before[0][-1:] == before[1][-1:] else 1
    ours, theirs = (" ".join(inquiry.quote(each, head) for each in words[-length:]) for words in before)
    if word is None:
        return f"the phrase of {inquiry.quote(head)} ends with {ours}, not with {theirs}"
    ours, theirs = (f"after {words}" if words else "first" for words in (ours, theirs))
    return f"{inquiry.quote(word, head)} comes {ours}, not {theirs}"
