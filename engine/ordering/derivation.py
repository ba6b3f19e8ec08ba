"""The one way to weigh a given order, whether it is a rival, an original or one of a minimal pair."""

from collections.abc import Mapping, Sequence

from engine.irtg.kbest import Derivation
from engine.ordering.domain import DomainOrder, domain_orders
from engine.ordering.grammar import SentenceGrammar, concatenate
from engine.ordering.hints import contradictions, settle_all_twins
from engine.ordering.model import OrderingModel, Underivable, hint_error
from engine.ordering.rule import OrderingRule, Rules
from engine.ud.projectivity import Lift, crossing_pairs, lifts
from engine.ud.tree import Tree


def rules_by_order(derivation: Derivation[OrderingRule]) -> dict[DomainOrder, Rules]:
    """The order of each of a derivation's domains, with the rules that build it."""
    by_head: dict[int, Rules] = {}
    for rule in derivation.rules():
        if len(rule.sequence) > 1:
            by_head[rule.head] = (rule, *by_head.get(rule.head, ()))
    return {order_of(rules): rules for rules in by_head.values()}


def order_of(rules: Rules) -> DomainOrder:
    """The order that some rules give their domain."""
    head = rules[0].head
    sequence: tuple[int, ...] = (head,)
    for rule in rules:
        middle = rule.sequence.index(head)
        sequence = (*rule.sequence[:middle], *sequence, *rule.sequence[middle + 1 :])
    return DomainOrder(sequence)


def derive_order(
    model: OrderingModel,
    grammar: SentenceGrammar,
    order: Sequence[int],
    known: Mapping[DomainOrder, Rules] | None = None,
) -> Derivation[OrderingRule]:
    """The best derivation of an order of the whole tree, with the weight that the search would give it.

    The domains in `known` are not scored again. Raises `Underivable`.
    """
    tree = grammar.tree
    order = settle_all_twins(tree, order)
    if lifted := lifts(tree, order):
        if grammar.hosting is None:
            raise _crossing_error(tree, order)
        _check_hints(tree, order, lifted)
    built: dict[int, Derivation[OrderingRule]] = {}
    domains = [(known or {}).get(each) or _rules(model, grammar, each) for each in domain_orders(tree, order)]
    for head in reversed(range(len(tree))):
        built[head] = Derivation(OrderingRule(head, (head,)), (), 0, (head,))
        for rule in domains[head]:
            parts = tuple(built[word] for word in rule.sequence)
            cost = sum(part.cost for part in parts) - rule.fixed
            built[head] = Derivation(rule, parts, cost, concatenate(rule, [part.key for part in parts]))
    return built[0]


def total_fixed(derivation: Derivation[OrderingRule]) -> int:
    """A derivation's log weight in fixed point."""
    return sum(rule.fixed for rule in derivation.rules())


def _rules(model: OrderingModel, grammar: SentenceGrammar, sequence: DomainOrder) -> Rules:
    return model.derive(grammar, sequence) if len(sequence) > 1 else ()


def _check_hints(tree: Tree, order: Sequence[int], lifted: Sequence[Lift]) -> None:
    """A lifted word's hint binds it to its true head and sisters."""
    by_head = domain_orders(tree, order, lifted=False)
    for head in sorted({lift.head for lift in lifted}):
        if against := contradictions(tree, by_head[head]):
            raise hint_error(tree, *against[0])


def _crossing_error(tree: Tree, order: Sequence[int]) -> Underivable:
    words, crossing = tree.words, crossing_pairs(tree, order)
    place: dict[int | None, int] = {None: -1} | {word: at for at, word in enumerate(order)}

    def arc(word: int) -> str:
        if (head := words[word].head) is None:
            return f"the root's arc to “{words[word].lemma}”"
        return f"the {words[word].deprel} arc from “{words[head].lemma}” to “{words[word].lemma}”"

    def obscurity(pair: tuple[int, int]) -> tuple[int, int]:
        length = sum(abs(place[word] - place[words[word].head]) for word in pair)
        return sum(not word or words[word].deprel == "punct" for word in pair), length

    first, second = min(crossing, key=obscurity)
    more = f" ({len(crossing):,} pairs of arcs cross in all)" if len(crossing) > 1 else ""
    message = f"{arc(first)} crosses {arc(second)}{more}, and this model's rules only put whole phrases side by side"
    return Underivable(message, "crossing", tuple(sorted({word for pair in crossing for word in pair})))
