"""What `maxent` and `ngram` share: a rule is one whole order of one domain, weighted by its probability there.

P(order) = exp(score) / Z, over the orders that the hints allow. The sentence grammar keeps each domain's best orders.
Where a model has lifts, a rule also bears the probability that each of its members has this host.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import factorial

from engine.irtg.forest import SCALE
from engine.ordering.domain import DomainOrder, Members, nested_members
from engine.ordering.grammar import SentenceGrammar, SlashedRule
from engine.ordering.hints import contradictions, count_orders, settle_twins
from engine.ordering.lifts.hosting import Hosting
from engine.ordering.lifts.slashes import Category, compositions, crossed, hinted_pairs
from engine.ordering.model import Funnel, OrderingModel, Underivable, hint_error
from engine.ordering.rule import OrderingRule, Rules
from engine.ordering.search.orders import EXACT_WITH_BIGRAMS, DomainScores, best_orders, required_precedence, with_pairs
from engine.settings import Settings
from engine.ud.projectivity import Lift
from engine.ud.tree import Tree


class LogLinearModel(OrderingModel):
    """An ordering model that scores every order of a domain."""

    @abstractmethod
    def scores(self, tree: Tree, domains: Sequence[Members]) -> Iterator[DomainScores]:
        """The scores of each of these domains."""

    def allowed_scores(self, tree: Tree, domains: Sequence[Members]) -> Iterator[DomainScores]:
        """The same, but no lifted member may stand beside the phrase that it left.

        A beam could run out of other orders. So in a wide domain, which only a rival has, such orders count towards Z.
        """
        for members, scores in zip(domains, self.scores(tree, domains), strict=True):
            yield scores.apart(nested_members(tree, members)) if len(members) <= EXACT_WITH_BIGRAMS else scores

    def grammar(self, tree: Tree, settings: Settings, k: int = 1) -> SentenceGrammar:
        hosting = self.lifts.hosting(tree) if self.lifts else None
        return self.grammar_with(tree, hosting, hosting.likely() if hosting else (), k)

    def grammar_with(self, tree: Tree, hosting: Hosting | None, lifts: Sequence[Lift], k: int) -> SentenceGrammar:
        """The sentence grammar that has rules for these lifts."""
        changed = crossed(tree, lifts)
        domains = [tree.domain(head) for head, own in enumerate(tree.dependents) if own and head not in changed]
        rules, approximate = [], set()
        for members, scores in zip(domains, self.scores(tree, domains), strict=True):
            ranking = best_orders(scores, required_precedence(tree, members), k * _lookalikes(tree, members))
            rules += _rules(members, ranking.orders, ranking.log_z, hosting)
            if not ranking.exact:
                approximate.add(members[0])
        tags = tuple(word.upos or word.xpos or "_" for word in tree.words)
        grammar = SentenceGrammar(tree, tuple(rules), tags, frozenset(approximate), hosting=hosting)
        if not lifts:
            return grammar
        slashed = tuple(self._slashed_rules(tree, hosting, lifts, k))
        rules += dict.fromkeys(each.rule for each in slashed if len(each.rule.sequence) > 1)
        return replace(grammar, rules=tuple(rules), lifts=tuple(lifts), slashed=slashed)

    def _slashed_rules(
        self, tree: Tree, hosting: Hosting | None, lifts: Sequence[Lift], k: int
    ) -> Iterator[SlashedRule]:
        """The rules of the domains that lifts can change; those of a phrase come after those of its parts."""
        named: dict[tuple[int, ...], OrderingRule] = {}

        @cache
        def normalized(members: Members) -> tuple[DomainScores, list[OrderingRule], float]:
            scores = next(self.allowed_scores(tree, [members]))
            ranking = best_orders(scores, required_precedence(tree, members), k * _lookalikes(tree, members))
            return scores, _rules(members, ranking.orders, ranking.log_z, hosting), ranking.log_z

        @cache
        def best_rules(members: Members, hinted: frozenset[tuple[int, int]]) -> list[OrderingRule]:
            """The hints of lifted words take orders away, but leave the weights of the others as they are."""
            if len(members) == 1:
                return [OrderingRule(members[0], members, name="gap")]
            scores, rules, log_z = normalized(members)
            if hinted:
                required = with_pairs(required_precedence(tree, members), hinted)
                orders = (
                    [] if required is None else best_orders(scores, required, k * _lookalikes(tree, members)).orders
                )
                rules = _rules(members, orders, log_z, hosting)
            return [named.setdefault(rule.sequence, rule) for rule in rules]

        built: set[Category] = set()
        for composition in compositions(tree, lifts):
            if all(part in built or not part.slash for part in composition.parts):
                slashes = {part.head: part.slash for part in composition.parts}
                for rule in best_rules(composition.members, frozenset(hinted_pairs(tree, composition))):
                    built.add(composition.category)
                    yield SlashedRule(rule, composition.category.slash, tuple(slashes[word] for word in rule.sequence))

    def derive(self, grammar: SentenceGrammar, sequence: Sequence[int]) -> Rules:
        tree, order = grammar.tree, DomainOrder(sequence)
        if len(order) == 1:
            return ()
        if against := contradictions(tree, order):
            raise hint_error(tree, *against[0])
        settled, members = settle_twins(tree, order), order.members
        for rule in grammar.rules_by_head[order.head]:
            if rule.sequence == settled:
                return (rule._replace(sequence=tuple(order)),)
        for pair in nested_members(tree, members):
            phrase, word = (members[number] for number in pair)
            if abs(order.index(phrase) - order.index(word)) == 1:
                message = f"“{tree.words[word].lemma}” would be back in the phrase of “{tree.words[phrase].lemma}”"
                raise Underivable(message, "rule", (phrase, word))
        scores = next(self.allowed_scores(tree, [members]))
        log_z = best_orders(scores, required_precedence(tree, members), 1).log_z
        numbers = tuple(map(members.index, order))
        return (_rules(members, [(numbers, scores.of(numbers))], log_z, grammar.hosting)[0]._replace(name="order"),)

    def funnel(self, grammar: SentenceGrammar, settings: Settings) -> Funnel:
        tree = grammar.tree
        heads = [word for word, dependents in enumerate(tree.dependents) if dependents]
        steps = [
            ("orders of a head and its dependents", sum(count_orders(tree, head, hinted=False) for head in heads)),
            ("agree with the hints", sum(count_orders(tree, head) for head in heads)),
            ("are kept as rules, the best for each head", len(grammar.rules)),
        ]
        if grammar.hosting and grammar.possible_lifts:
            steps.append(
                (f"of {grammar.possible_lifts:,} possible lifts are likely enough for rules", len(grammar.lifts))
            )
        return Funnel(tuple(steps))


def _rules(
    members: Members, orders: Sequence[tuple[tuple[int, ...], float]], log_z: float, hosting: Hosting | None
) -> list[OrderingRule]:
    hosted, lifts = (hosting.of_domain(members), hosting.lifts_in(members)) if hosting else (0, ())
    shift, found = hosted - round(log_z * SCALE), []
    for rank, (order, score) in enumerate(orders, 1):
        sequence, fixed = tuple(map(members.__getitem__, order)), round(score * SCALE) + shift
        found.append(OrderingRule(members[0], sequence, fixed, f"order_{rank}", hosted=hosted, lifts=lifts))
    return found


def _lookalikes(tree: Tree, members: Members) -> int:
    """How many orders may spell the same words, as when one pronoun is there in two relations; at most 24."""
    words = tree.words
    repeated = len(members) - len({words[word][:4] for word in members})
    if not repeated:
        return 1
    free = sum(not words[word].hint or words[word].head != members[0] for word in members)
    return factorial(min(4, free, repeated + 1))
