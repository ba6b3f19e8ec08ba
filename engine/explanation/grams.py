"""The explainer of `ngram`: a term for each level, with the n-grams that only one of the two orders has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from engine.explanation.baseline import Baseline
from engine.explanation.explainer import Explainer
from engine.explanation.moves import whole_choice
from engine.explanation.terms import Citation, OddsTerm, total
from engine.explanation.wording import counted
from engine.ordering.model import Evidence
from engine.ordering.properties import PROPERTIES, Factor
from engine.ordering.rule import OrderingRule, Rules

if TYPE_CHECKING:
    from engine.ordering.ngram.model import Gram, NgramModel


class GramExplainer(Explainer):
    """Terms by level."""

    entries = "N-grams"
    description = "Dependency n-grams: how likely each member of a domain is after the two before it."

    def terms(self, baseline: Baseline, ours: Rules, theirs: Rules) -> list[OddsTerm]:
        return _gram_terms(baseline, ours[0], theirs[0])

    def reason(self, chief: OddsTerm, terms: Sequence[OddsTerm]) -> str:
        won, lost = chief.examples
        if won.evidence.count <= lost.evidence.count:
            return f"chiefly because the {chief.ground} favour “{won.instance}” over “{lost.instance}”."
        return (
            f"chiefly because of the {chief.ground}: the treebank has {counted(won.evidence)} like "
            f"“{won.instance}”, and {lost.evidence.count:,} like the rival's “{lost.instance}”."
        )


def _gram(evidence: Evidence) -> "Gram":
    return cast("Gram", evidence.source)


def _gram_terms(baseline: Baseline, best: OrderingRule, rival: OrderingRule) -> list[OddsTerm]:
    """Compare two orders of a domain."""
    levels = cast("NgramModel", baseline.ordering).levels
    surplus: Counter[Gram] = Counter()
    entries = {}
    for sign, rule in ((1, best), (-1, rival)):
        for evidence in baseline.ordering.evidence(baseline.tree, rule):
            surplus[_gram(evidence)] += sign * evidence.times
            entries[_gram(evidence)] = evidence
    groups = defaultdict(list)
    for gram, times in surplus.items():
        if times:
            name, given = levels[gram.level].name, (gram.condition or "_") if levels[gram.level].given else ""
            label = entries[gram].label.removesuffix(f" ({name} {given})" if given else f" ({name})")
            ground = f"{name} “{given}”" if given else name
            evidence = entries[gram]._replace(label=label, times=abs(times))
            groups[ground].append(Citation(evidence, times * evidence.weight, times > 0, _instance(baseline, evidence)))
    choice, words = whole_choice(baseline, best.sequence, rival.sequence)
    terms = []
    for ground, citations in groups.items():
        citations.sort(key=lambda citation: -abs(citation.value))
        level = levels[_gram(citations[0].evidence).level]
        factor = PROPERTIES[level.given or level.added[0]].factor if level.given or level.added else Factor.RELATION
        cited = tuple(citations)
        terms.append(
            OddsTerm(f"n-grams of {ground}", total(cited), choice, words, cited, _contrast(cited), factor=factor)
        )
    return terms


def _instance(baseline: Baseline, evidence: Evidence) -> str:
    from engine.ordering.ngram.model import END, START  # it loads numba, which `irtg` does without

    symbols, forms = _gram(evidence).symbols, [baseline.forms[word] for word in evidence.words]
    return " ".join(["#" if symbols[0] == START else "", *forms, "#" if symbols[-1] == END else ""]).strip()


def _contrast(citations: Sequence[Citation]) -> tuple[Citation, Citation]:
    """The winner's n-gram and the loser's for the member on which they differ most, if the treebank has one of them."""
    sign = 1 if total(citations) > 0 else -1
    winners, losers = (
        {_gram(each.evidence).symbols[-1]: each for each in citations if each.in_best == (side > 0)}
        for side in (sign, -sign)
    )
    pairs = [(winners[symbol], losers[symbol]) for symbol in winners if symbol in losers]
    return max(pairs, key=lambda pair: (pair[0].evidence.count > 0 < sign * total(pair), sign * total(pair)))
