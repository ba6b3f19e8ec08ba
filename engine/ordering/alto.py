"""Ordering with real alto: the sentence grammar is exported, and alto parses the tree's graph."""

import time
from collections import Counter
from dataclasses import replace
from decimal import Decimal

from engine.irtg.alto import AltoError, AltoTimeout, Check, ask_alto
from engine.irtg.forest import SCALE
from engine.irtg.grammar import ARITHMETIC
from engine.irtg.kbest import Derivation
from engine.irtg.term import Term, fold
from engine.ordering.derivation import total_fixed
from engine.ordering.export import Export, decimal_weight, export, ud_graph
from engine.ordering.grammar import SentenceGrammar, concatenate
from engine.ordering.hints import inversions
from engine.ordering.rule import OrderingRule

__all__ = ["AltoTimeout", "alto_derivations", "check_with_alto"]

_SMALLEST_LOG_WEIGHT = -500
"""alto multiplies floats, which reach zero at about e to the -745."""
_MOST_TREES = 2000
"""How far down alto's list to look for distinct sentences and for ties."""


def _for_alto(grammar: SentenceGrammar) -> tuple[Export, Decimal]:
    """The export, and the factor that turns its derivations' weights into the true ones.

    Where alto's products would reach zero, each rule is raised by a fixed amount for each dependent that it attaches.
    Every derivation attaches them all, so the ranking stays the same.
    """
    exported, tree, dependents = export(grammar), grammar.tree, grammar.tree.dependents
    best: Counter[int] = Counter()
    for rule in next(grammar.derivations(distinct=False)).rules():
        best[rule.head] += rule.fixed
    if best.total() > _SMALLEST_LOG_WEIGHT * SCALE:
        return exported, Decimal(1)
    raises = [-best[word.head] // len(dependents[word.head]) if word.head is not None else 0 for word in tree.words]
    start, *rules = exported.grammar.rules
    for number, written in enumerate(rules):
        rule = exported.sources[written.label]
        rules[number] = replace(
            written, weight=decimal_weight(rule.fixed + sum(raises[word] for word in rule.dependents))
        )
    return replace(exported, grammar=replace(exported.grammar, rules=(start, *rules))), decimal_weight(-sum(raises))


def _derivation(exported: Export, tree: Term) -> Derivation[OrderingRule]:
    def build(node: Term, below: list[Derivation[OrderingRule]]) -> Derivation[OrderingRule]:
        rule = exported.sources[node.symbol]
        by_word = dict(zip((rule.head, *rule.dependents), below, strict=False))
        children = tuple(by_word[word] for word in rule.sequence) if below else ()
        cost = sum(child.cost for child in children) - rule.fixed
        return Derivation(rule, children, cost, concatenate(rule, [child.key for child in children]))

    return fold(tree.children[0], build)


def alto_derivations(grammar: SentenceGrammar, k: int, distinct: bool = True) -> list[Derivation[OrderingRule]]:
    """alto's k best, in the form and with the order of ties that `SentenceGrammar.derivations` gives."""
    tree, (exported, _) = grammar.tree, _for_alto(grammar)

    def standing(derivation: Derivation[OrderingRule]) -> tuple[int, int, tuple[int, ...]]:
        place = {word: number for number, word in enumerate(derivation.key)}
        domains = (sorted(tree.domain(head), key=place.__getitem__) for head in place if tree.dependents[head])
        return derivation.cost, sum(inversions(tree, domain) for domain in domains), derivation.key

    wanted = 4 * k + 12
    while True:
        answer = ask_alto(exported.grammar, {"ud": ud_graph(tree)}, wanted)
        if not answer.trees:
            raise AltoError("alto found no parse for this sentence grammar")
        listed = sorted((_derivation(exported, each) for each, _ in answer.trees), key=standing)
        kept: dict[object, Derivation[OrderingRule]] = {}
        for each in listed:
            kept.setdefault(tuple(tree.words[word][:4] for word in each.key) if distinct else each, each)
        best = list(kept.values())[:k]
        if len(listed) < wanted or wanted >= _MOST_TREES or (len(best) == k and best[-1].cost < listed[-1].cost):
            return best
        wanted = min(8 * wanted, _MOST_TREES)


def check_with_alto(grammar: SentenceGrammar) -> Check:
    """The best weight according to the realizer's own chart and according to alto, with their times."""
    start = time.perf_counter()
    ours = next(grammar.derivations())
    seconds = time.perf_counter() - start
    exported, factor = _for_alto(grammar)
    answer = ask_alto(exported.grammar, {"ud": ud_graph(grammar.tree)}, 1)
    theirs = ARITHMETIC.multiply(answer.trees[0][1], factor) if answer.trees else None
    return Check(decimal_weight(total_fixed(ours)), seconds, theirs, answer.seconds)
