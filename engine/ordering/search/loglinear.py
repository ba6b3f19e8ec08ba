"""What `maxent` and `ngram` share: a rule is one whole order of one domain, weighted by its probability there.

P(order) = exp(score) / Z, over the orders that the hints allow. The sentence grammar keeps each domain's best orders.
Where a model has lifts, a rule also bears the probability that each of its members has this host.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, groupby
from math import factorial
from typing import NamedTuple

from engine.irtg.forest import SCALE
from engine.ordering import commas
from engine.ordering.domain import DomainOrder, Members, nested_members
from engine.ordering.grammar import SentenceGrammar, SlashedRule
from engine.ordering.hints import contradictions, count_orders, settle_twins
from engine.ordering.lifts.hosting import Hosting
from engine.ordering.lifts.slashes import Category, Composition, compositions, crossed, hinted_pairs
from engine.ordering.model import Funnel, OrderingModel, Underivable, hint_error
from engine.ordering.rule import OrderingRule, Rules
from engine.ordering.search.orders import (
    EXACT_WITH_BIGRAMS,
    DomainRanking,
    DomainScores,
    Request,
    best_orders,
    rankings,
    required_precedence,
    with_pairs,
)
from engine.settings import Settings
from engine.ud.projectivity import Lift
from engine.ud.tree import Tree

_WORDS_AT_ONCE = 10_000
_FURTHER_ORDERS = 120
"""How far down a domain's orders to look for one that strands no comma."""
_Searched = Mapping[Members, tuple[Request, DomainRanking]]


class _Plan(NamedTuple):
    """The domains that a tree's grammar needs: those that no lift can change, and the versions of the others."""

    tree: Tree
    hosting: Hosting | None
    lifts: tuple[Lift, ...]
    settled: list[Members]
    crossed: list[Members]
    compositions: list[Composition]

    @classmethod
    def of(cls, tree: Tree, hosting: Hosting | None, lifts: Sequence[Lift]) -> "_Plan":
        changed, ways = (crossed(tree, lifts), compositions(tree, lifts)) if lifts else ((), [])
        settled = [(head, *own) for head, own in enumerate(tree.dependents) if own and head not in changed]
        versions = dict.fromkeys(each.members for each in ways if len(each.parts) > 1)
        return cls(tree, hosting, tuple(lifts), settled, list(versions), ways)

    def grammar(self, searched: _Searched) -> SentenceGrammar:
        rules, approximate = [], set()
        for members in self.settled:
            orders, log_z, exact = searched[members][1]
            rules += _rules(members, orders, log_z, self.hosting)
            if not exact:
                approximate.add(members[0])
        slashed = tuple(self._slashed_rules(searched)) if self.lifts else ()
        rules += dict.fromkeys(each.rule for each in slashed if len(each.rule.sequence) > 1)
        tags = tuple([word.upos or word.xpos or "_" for word in self.tree.words])
        return SentenceGrammar(
            self.tree,
            tuple(rules),
            tags,
            frozenset(approximate),
            hosting=self.hosting,
            lifts=self.lifts,
            slashed=slashed,
            agrees_with_hints=True,
        )

    def grammar_without_stranding(self, searched: _Searched, k: int) -> SentenceGrammar:
        """If one of the `k` best sentences strands a comma, look further where the marks are, and rule that out."""
        tree, grammar = self.tree, self.grammar(searched)
        kinds = commas.kinds(tree)
        if commas.COMMA not in kinds or not any(commas.stranded(tree, each.key) for each in grammar.best(k)):
            return grammar
        marked = {word for word, kind in enumerate(kinds) if kind != commas.WORD}
        wider = {
            members: (
                request,
                ranking if marked.isdisjoint(tree.subtree(members[0])) else _widened(tree, members, request),
            )
            for members, (request, ranking) in searched.items()
        }
        return commas.unstranded(self.grammar(wider))

    def _slashed_rules(self, searched: _Searched) -> Iterator[SlashedRule]:
        """The rules of the domains that lifts can change; those of a phrase come after those of its parts."""
        named: dict[tuple[int, ...], OrderingRule] = {}

        @cache
        def best_rules(members: Members, hinted: frozenset[tuple[int, int]]) -> list[OrderingRule]:
            """The hints of lifted words take orders away, but leave the weights of the others as they are."""
            if len(members) == 1:
                return [OrderingRule(members[0], members, name="gap")]
            (scores, by_hints, k), (orders, log_z, _) = searched[members]
            if hinted:
                required = with_pairs(by_hints, hinted)
                orders = [] if required is None else best_orders(scores, required, k).orders
            return [named.setdefault(rule.sequence, rule) for rule in _rules(members, orders, log_z, self.hosting)]

        built: set[Category] = set()
        for composition in self.compositions:
            if all(part in built or not part.slash for part in composition.parts):
                slashes = {part.head: part.slash for part in composition.parts}
                for rule in best_rules(composition.members, frozenset(hinted_pairs(self.tree, composition))):
                    built.add(composition.category)
                    yield SlashedRule(rule, composition.category.slash, tuple(slashes[word] for word in rule.sequence))


class LogLinearModel(OrderingModel):
    """An ordering model that scores every order of a domain."""

    @abstractmethod
    def scores(self, tree: Tree, domains: Sequence[Members]) -> Iterator[DomainScores]:
        """The scores of each of these domains."""

    def scores_in(self, trees: Sequence[tuple[Tree, Sequence[Members]]]) -> Iterator[DomainScores]:
        """The same for the domains of several trees, which a model may do faster than one by one."""
        return (each for tree, domains in trees for each in self.scores(tree, domains))

    def allowed_scores(self, trees: Sequence[tuple[Tree, Sequence[Members]]]) -> Iterator[DomainScores]:
        """The same, but no lifted member may stand beside the phrase that it left.

        A beam could run out of other orders. So in a wide domain, which only a rival has, such orders count towards Z.
        """
        domains = ((tree, members) for tree, several in trees for members in several)
        for (tree, members), scores in zip(domains, self.scores_in(trees), strict=True):
            yield scores.apart(nested_members(tree, members)) if len(members) <= EXACT_WITH_BIGRAMS else scores

    def grammar(self, tree: Tree, settings: Settings, k: int = 1) -> SentenceGrammar:
        return next(self.grammars([tree], settings, k))

    def grammars(self, trees: Sequence[Tree], settings: Settings, k: int = 1) -> Iterator[SentenceGrammar]:
        words = accumulate(map(len, trees))
        for _, group in groupby(trees, lambda _: next(words) // _WORDS_AT_ONCE):
            some = list(group)
            hostings = self.lifts.hostings(some) if self.lifts else [None] * len(some)
            plans = [
                _Plan.of(tree, each, each.likely() if each else ()) for tree, each in zip(some, hostings, strict=True)
            ]
            yield from self._grammars(plans, k)

    def grammar_with(self, tree: Tree, hosting: Hosting | None, lifts: Sequence[Lift], k: int) -> SentenceGrammar:
        """The sentence grammar that has rules for these lifts."""
        return next(self._grammars([_Plan.of(tree, hosting, lifts)], k))

    def _grammars(self, plans: Sequence[_Plan], k: int) -> Iterator[SentenceGrammar]:
        """Score and search all the domains together."""
        wanted = [(plan.tree, [*plan.settled, *plan.crossed]) for plan in plans]
        domains = ((tree, members) for tree, several in wanted for members in several)
        requests = [
            (scores, required_precedence(tree, members), k * _lookalikes(tree, members))
            for (tree, members), scores in zip(domains, self.allowed_scores(wanted), strict=True)
        ]
        searched = zip(requests, rankings(requests), strict=True)
        for plan, (_, several) in zip(plans, wanted, strict=True):
            own = {members: next(searched) for members in several}
            yield plan.grammar_without_stranding(own, k) if self.minds_commas else plan.grammar(own)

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
        scores = next(self.allowed_scores([(tree, [members])]))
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


def _widened(tree: Tree, members: Members, request: Request) -> DomainRanking:
    """A domain's best orders for each way in which they could strand a comma."""
    scores, required, k = request
    found = best_orders(scores, required, k + _FURTHER_ORDERS)
    orders = found.orders
    if len(orders) > _FURTHER_ORDERS and (meetings := commas.bad_meetings(tree, members)):
        # In a wide domain, all of those may strand one of its own commas.
        apart = [order for order, _ in best_orders(scores.avoiding(meetings), required, _FURTHER_ORDERS).orders]
        scored = dict(zip(apart, scores.of_each(apart), strict=True)) | dict(orders)
        orders = sorted(scored.items(), key=lambda each: (-each[1], each[0]))
    return found._replace(orders=commas.varied(tree, members, orders, k))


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
    if len({words[word].lemma for word in members}) == len(members):
        return 1
    repeated = len(members) - len({words[word][:4] for word in members})
    free = sum(not words[word].hint or words[word].head != members[0] for word in members)
    return factorial(min(4, free, repeated + 1))
