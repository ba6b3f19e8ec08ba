"""The sentence grammar: the pruned, weighted IRTG for one tree, and its chart.

A chart item is a word and the set of its dependents attached so far, and also a slash where arcs cross the phrase.
Derivations come best first. Equal weights are ordered by the fewest inversions of hint ranks, then by
canonical order.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, islice, repeat
from typing import NamedTuple

from engine.irtg.forest import Edge, Forest, Item
from engine.irtg.kbest import Derivation, Key, kbest
from engine.ordering.attachments import TIE_STEPS, attachments
from engine.ordering.lifts.hosting import Hosting
from engine.ordering.lifts.slashes import WHOLE, Slash
from engine.ordering.rule import OrderingRule
from engine.ud.projectivity import Lift
from engine.ud.tree import Tree

_Edges = dict[Item, list[Edge[OrderingRule]]]


class Ends(NamedTuple):
    """Whether a phrase begins and ends with a comma, a stop or a word. The empty string leaves it open."""

    first: str = ""
    last: str = ""


ANY_ENDS = Ends()


class SlashedRule(NamedTuple):
    """A rule for a whole domain, with the slash of its own phrase and those of the phrases in its sequence."""

    rule: OrderingRule
    slash: Slash
    below: tuple[Slash, ...]
    ends: Ends = ANY_ENDS
    ends_below: tuple[Ends, ...] = ()
    """Empty, unless states are split to keep commas from being stranded."""

    def parts(self) -> Iterator[tuple[int, Slash, Ends]]:
        return zip(self.rule.sequence, self.below, self.ends_below or repeat(ANY_ENDS), strict=False)


@dataclass(frozen=True)
class SentenceGrammar:
    """The rules that attach dependents. Start and terminal rules weigh 1 and are not listed."""

    tree: Tree
    rules: tuple[OrderingRule, ...]
    tags: tuple[str, ...]
    """Each word's tag, which names its state."""
    approximate: frozenset[int] = frozenset()
    """The heads whose domains were past the limit of exact search."""
    chained: frozenset[int] = frozenset()
    """Those among them that have binary rules only. The chart attaches their dependents in one fixed sequence."""
    hosting: Hosting | None = None
    """The probability of each word's hosts, if the model has lifts."""
    lifts: tuple[Lift, ...] = ()
    """The lifts that have rules. A rival may use the others too."""
    slashed: tuple[SlashedRule, ...] = ()
    """How rules are put together where those lifts, or commas, split the states; parts come first."""
    agrees_with_hints: bool = False
    """Whether it is known that no rule inverts two hints."""
    _best: dict[int, list[Derivation[OrderingRule]]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def possible_lifts(self) -> int:
        """How many lifts the tree allows: one for each word and each ancestor of its head."""
        return sum(size - 1 - len(own) for size, own in zip(self.tree.sizes, self.tree.dependents, strict=True))

    @cached_property
    def rules_by_head(self) -> tuple[tuple[OrderingRule, ...], ...]:
        grouped: list[list[OrderingRule]] = [[] for _ in self.tree.words]
        for rule in self.rules:
            grouped[rule.head].append(rule)
        return tuple(map(tuple, grouped))

    def with_slashes(self) -> list[SlashedRule]:
        """Every rule with its states, whether or not they are split."""
        split = {each.rule.head for each in self.slashed}
        plain = (rule for rule in dict.fromkeys(self.rules) if rule.head not in split)
        return [*(SlashedRule(rule, WHOLE, (WHOLE,) * len(rule.sequence)) for rule in plain), *self.slashed]

    def chart(self, viterbi: bool = False) -> Forest[OrderingRule]:
        """Parse the tree: every way to attach each dependent exactly once.

        With `viterbi`, edges that cannot be in a best derivation may be left out.
        """
        complete = [(word, (1 << len(dependents)) - 1) for word, dependents in enumerate(self.tree.dependents)]
        edges: _Edges = {}
        slashed = defaultdict(list)
        for each in self.slashed:
            slashed[each.rule.head].append(each)

        def item(word: int, slash: Slash, ends: Ends) -> Item:
            return (*complete[word], slash, ends) if slash or any(ends) else complete[word]

        for head in reversed(range(len(self.tree))):
            edges[head, 0] = [_terminal(head)]
            for each in slashed.get(head, ()):
                tails = tuple((head, 0) if part[0] == head else item(*part) for part in each.parts())
                edge = Edge(each.rule, tails, -each.rule.fixed * TIE_STEPS)
                edges.setdefault(item(head, each.slash, each.ends), []).append(edge)
            if self.tree.dependents[head] and head not in slashed:
                self._attach(head, complete, edges, viterbi)
        return Forest(complete[0], edges)

    def _attach(self, head: int, complete: Sequence[Item], edges: _Edges, viterbi: bool) -> None:
        """Add the items of one head to the chart, smaller sets first."""
        rules, size = self.rules_by_head[head], len(self.tree.dependents[head])
        if self.agrees_with_hints and rules and all(len(rule.sequence) > size for rule in rules):
            steps = {(1 << size) - 1: [(rule, 0, -rule.fixed * TIE_STEPS) for rule in rules]}
        else:
            steps = attachments(self.tree, head, rules, head in self.chained, viterbi)
        for attached, ways in steps.items():
            edges[head, attached] = [
                Edge(rule, tuple([(head, before) if word == head else complete[word] for word in rule.sequence]), cost)
                for rule, before, cost in ways
            ]

    def derivations(self, distinct: bool = True) -> Iterator[Derivation[OrderingRule]]:
        """Yield derivations best first. Each one's `key` is its order, and its children follow its rule's `sequence`.

        With `distinct`, only the best derivation of each word sequence is kept.
        """
        content = [word[:4] for word in self.tree.words].__getitem__
        return kbest(self.chart(), concatenate, (lambda order: tuple(map(content, order))) if distinct else None)

    def best(self, k: int) -> list[Derivation[OrderingRule]]:
        """The first `k` of the distinct derivations. They are kept, since the model looks at them too."""
        if k not in self._best:
            only = (
                self.agrees_with_hints and not self.slashed and len(self.rules) == sum(map(bool, self.tree.dependents))
            )
            if only:
                self._best[k] = [self._only_derivation()]
            else:
                found = kbest(self.chart(viterbi=True), concatenate) if k == 1 else self.derivations()
                self._best[k] = list(islice(found, k))
        return self._best[k]

    def _only_derivation(self) -> Derivation[OrderingRule]:
        """With one rule for each whole domain, there is nothing to search."""
        built = list(map(_word, range(len(self.tree))))
        for rule in sorted(self.rules, reverse=True):
            parts = tuple([built[word] for word in rule.sequence])
            cost = sum([part.cost for part in parts]) - rule.fixed * TIE_STEPS
            built[rule.head] = Derivation(rule, parts, cost, tuple([word for part in parts for word in part.key]))
        return built[0]


@cache
def _terminal(word: int) -> Edge[OrderingRule]:
    return Edge(OrderingRule(word, (word,)), (), 0)


@cache
def _word(word: int) -> Derivation[OrderingRule]:
    return Derivation(_terminal(word).rule, (), 0, (word,))


def concatenate(rule: OrderingRule, yields: Sequence[Key]) -> Key:
    """A rule's yield, from those of its tails."""
    return tuple(chain.from_iterable(yields)) or rule.sequence
