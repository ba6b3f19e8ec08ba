"""The order that others are weighed against, with what every question about it needs, worked out once."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from engine.explanation.explainer import explainer_of
from engine.explanation.terms import OddsTerm
from engine.irtg.forest import Edge, Forest, Item
from engine.irtg.kbest import Derivation, kbest
from engine.ordering.derivation import rules_by_order, total_fixed
from engine.ordering.domain import domain_orders
from engine.ordering.grammar import SentenceGrammar, concatenate
from engine.ordering.hints import twin_groups
from engine.ordering.properties import describe
from engine.ordering.rule import OrderingRule, Rules
from engine.realization import Realization
from engine.ud.projectivity import hosts

LISTED = 5
"""How many of a domain's orders are set side by side."""
WIDEST = 40
"""The most members of a domain whose constraints or n-grams are gone through one by one."""

_RANKED = 100
_RANKED_WORDS = 6000
"""A rival is ranked among the `_RANKED` best sentences, or as many as have this many words in all."""
_WHOLE_PHRASE = 3
_COMPARISONS_KEPT = 80


class Baseline:
    """A realization's first candidate. Keep one for as long as questions are asked about the same realization."""

    def __init__(self, result: Realization) -> None:
        self.result = result
        self.tree = result.sentence.tree
        self.ordering = result.model.ordering(result.settings.order)
        self.forms = {word: form.text for word, form in zip(result.best.order, result.best.surface.forms, strict=True)}
        self.sequences = domain_orders(self.tree, result.best.order)
        self.described = describe(self.tree)
        self.explainer = explainer_of(result.settings.order)
        self.hosts = hosts(self.tree, result.best.order)
        self.known = rules_by_order(result.best.derivation)
        self.rules = {order.head: rules for order, rules in self.known.items()}
        """The rules of each domain that has two members or more, by its head."""
        self._phrases: dict[int, str] = {}
        self._terms: dict[tuple[Rules, Rules], Sequence[OddsTerm]] = {}

    def terms(self, ours: Rules, theirs: Rules) -> Sequence[OddsTerm]:
        """Split the log odds of two orders of one domain. A verdict and a tableau often ask about the same two."""
        if (found := self._terms.get((ours, theirs))) is None:
            if len(self._terms) >= _COMPARISONS_KEPT:
                self._terms.clear()
            found = self._terms[ours, theirs] = self.explainer.terms(self, ours, theirs)
        return found

    @cached_property
    def places(self) -> dict[int, int]:
        """Where each word stands in the best order."""
        return {word: place for place, word in enumerate(self.result.best.order)}

    def phrase(self, word: int, head: int) -> str:
        """A member of the domain of `head`: the head alone, or a dependent with its phrase, cut short if it is long."""
        if word == head:
            return self.forms[word]
        if word not in self._phrases:
            self._phrases[word] = self._abridged(word)
        return self._phrases[word]

    def phrase_words(self, word: int) -> list[int]:
        """A word, with all that stand in its domain and in theirs."""
        found = [word]
        for head in found:
            found += [each for each in self.sequences[head] if each != head]
        return found

    def _abridged(self, word: int) -> str:
        places = sorted(self.places[each] for each in self.phrase_words(word))
        kept = places
        if len(places) > _WHOLE_PHRASE:
            spoken = [place for place in places if self.tree.words[self.result.best.order[place]].deprel != "punct"]
            kept = sorted({*spoken[:1], self.places[word], *spoken[-1:]})
        order, text = self.result.best.order, ""
        for place in kept:
            if text:
                text += " … " if place - 1 not in kept else " " if self._spaces[place - 1] else ""
            text += self.forms[order[place]]
        return text

    def quote(self, word: int, head: int | None = None) -> str:
        """A word in quotation marks: with its phrase, if the head of the domain in question is given."""
        return f"“{self.phrase(word, word if head is None else head)}”"

    @cached_property
    def _spaces(self) -> list[bool]:
        """Whether a space follows each place. The parts of a contraction are written apart."""
        tokens = self.result.best.surface.tokens
        return [space for token in tokens for space in (*[True] * (token.size - 1), token.space_after)]

    def grammar(self, k: int) -> SentenceGrammar:
        """A sentence grammar with the rules of the `k` best sentences."""
        result = self.result
        if self.explainer.counts_rules or len(result.candidates) >= k:
            return result.grammar
        return self.ordering.grammar(self.tree, result.settings, k)

    @cached_property
    def listed_rules(self) -> tuple[tuple[OrderingRule, ...], ...]:
        """For each head, the rules of at least its `LISTED` best orders."""
        return self.grammar(LISTED).rules_by_head

    @cached_property
    def leading(self) -> tuple[list[int], bool]:
        """The fixed-point log weights of the best sentences, and whether there are no others."""
        limit = min(_RANKED, _RANKED_WORDS // len(self.tree))
        if limit <= len(self.result.candidates):
            return [each.fixed for each in self.result.candidates], False
        derivations = self.grammar(limit).derivations(distinct=not self.result.settings.all_derivations)
        weights = [total_fixed(each) for each in islice(derivations, limit)]
        return weights, len(weights) < limit

    @cached_property
    def _charts(self) -> dict[int, dict[Item, Sequence[Edge[OrderingRule]]]]:
        """The chart's items, by head."""
        charts: dict[int, dict[Item, Sequence[Edge[OrderingRule]]]] = defaultdict(dict)
        for item, edges in self.grammar(LISTED).chart().edges.items():
            charts[edges[0].rule.head][item] = edges
        return charts

    def domain_derivations(self, head: int) -> Iterator[Derivation[OrderingRule]]:
        """The best derivation of each order of one domain, best first. Each `key` holds the domain's members alone."""
        dependents = self.tree.dependents[head]
        leaves = {next(reversed(self._charts[word])): [Edge(OrderingRule(word, (word,)), (), 0)] for word in dependents}
        twins = {word: group[0] for group in twin_groups(self.tree, self.tree.domain(head)) for word in group}

        def identity(sequence: Sequence[int]) -> Hashable:
            return tuple(twins.get(word, word) for word in sequence)

        chart = self._charts[head]
        return kbest(Forest(next(reversed(chart)), {**leaves, **chart}), concatenate, identity)
