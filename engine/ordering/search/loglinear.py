"""What `maxent` and `ngram` share: a rule is one whole order of one domain, weighted by its probability there.

P(order) = exp(score) / Z, over the orders that the hints allow. The sentence grammar keeps each domain's best orders.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import factorial

from engine.irtg.forest import SCALE
from engine.ordering.grammar import SentenceGrammar
from engine.ordering.hints import contradictions, count_orders, settle_twins
from engine.ordering.model import Funnel, hint_error
from engine.ordering.rule import OrderingRule
from engine.ordering.search.orders import DomainScores, best_orders, required_precedence
from engine.settings import Settings
from engine.ud.tree import Tree


class LogLinearModel(ABC):
    """An ordering model that scores every order of a domain."""

    @abstractmethod
    def scores(self, tree: Tree, heads: Sequence[int]) -> Iterator[DomainScores]:
        """The scores of each of these heads' domains."""

    def grammar(self, tree: Tree, settings: Settings, k: int = 1) -> SentenceGrammar:
        heads = [word for word, dependents in enumerate(tree.dependents) if dependents]
        rules, approximate = [], set()
        for head, scores in zip(heads, self.scores(tree, heads), strict=True):
            members = tree.domain(head)
            ranking = best_orders(scores, required_precedence(tree, head), k * _lookalikes(tree, members))
            for rank, (order, score) in enumerate(ranking.orders, 1):
                sequence = tuple(map(members.__getitem__, order))
                rules.append(OrderingRule(head, sequence, _fixed(score, ranking.log_z), f"order_{rank}"))
            if not ranking.exact:
                approximate.add(head)
        tags = tuple(word.upos or word.xpos or "_" for word in tree.words)
        return SentenceGrammar(tree, tuple(rules), tags, frozenset(approximate))

    def derive(self, grammar: SentenceGrammar, sequence: Sequence[int]) -> tuple[OrderingRule, ...]:
        tree, head = grammar.tree, min(sequence)
        if len(sequence) == 1:
            return ()
        if against := contradictions(tree, sequence):
            raise hint_error(tree, *against[0])
        settled = settle_twins(tree, sequence)
        for rule in grammar.rules_by_head[head]:
            if rule.sequence == settled:
                return (rule._replace(sequence=tuple(sequence)),)
        scores = next(self.scores(tree, [head]))
        log_z = best_orders(scores, required_precedence(tree, head), 1).log_z
        score = scores.of(tuple(map(tree.domain(head).index, sequence)))
        return (OrderingRule(head, tuple(sequence), _fixed(score, log_z), "order"),)

    def funnel(self, grammar: SentenceGrammar) -> Funnel:
        tree = grammar.tree
        heads = [word for word, dependents in enumerate(tree.dependents) if dependents]
        steps = (
            ("orders of a head and its dependents", sum(count_orders(tree, head, hinted=False) for head in heads)),
            ("agree with the hints", sum(count_orders(tree, head) for head in heads)),
            ("are kept as rules, the best for each head", len(grammar.rules)),
        )
        return Funnel(steps)


def _fixed(score: float, log_z: float) -> int:
    return round(score * SCALE) - round(log_z * SCALE)


def _lookalikes(tree: Tree, members: Sequence[int]) -> int:
    """How many orders may spell the same words, as when one pronoun is there in two relations; at most 24."""
    unhinted = [word for word in members if word == members[0] or not tree.words[word].hint]
    spellings = {tree.words[word][:4] for word in members}
    return factorial(min(4, len(unhinted), len(members) - len(spellings) + 1))
