"""The probability of each host for each word of one tree, and the lifts that are worth giving rules to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import log

from engine.irtg.forest import SCALE
from engine.ordering.domain import Members
from engine.ud.projectivity import Lift, ancestors
from engine.ud.tree import Tree

LIKELY = 0.02
"""The least probability of a host that gets rules."""
MOST_LIFTS = 40
MOST_THROUGH_ONE_WORD = 4
WIDEST_CROSSED = 10
"""Each lift can double the rules of the words that it passes. So their number and those domains are limited."""
_HALF = round(log(0.5) * SCALE)


@dataclass(frozen=True)
class Hosting:
    """Log probabilities in fixed point: for each word that has a choice, its head's first, and then each ancestor's.

    The last entry stands for all ancestors from there up. The nearest gets half of it, the next a quarter, and so on.
    """

    tree: Tree
    choices: Mapping[int, Sequence[int]]

    def fixed(self, word: int, host: int) -> int:
        """log P(host | word)."""
        if word not in self.choices:
            return 0
        own = self.choices[word]
        if host == self.tree.words[word].head:
            return own[0]
        path, last = list(ancestors(self.tree, word)), len(own) - 1
        steps = path.index(host)
        return own[steps] if steps < last else own[last] + _HALF * min(steps - last + 1, len(path) - 1 - last)

    def of_domain(self, members: Members) -> int:
        """The log probability that all these words have the first as their host."""
        host, dependents = members[0], members[1:]
        if dependents == self.tree.dependents[host]:
            return sum([self.choices[word][0] for word in dependents]) if host else 0
        return sum([self.fixed(word, host) for word in dependents])

    def lifts_in(self, members: Members) -> tuple[Lift, ...]:
        """The lifts that bring these words together."""
        words, host = self.tree.words, members[0]
        if members[1:] == self.tree.dependents[host]:
            return ()
        return tuple([Lift(word, head or 0, host) for word in members[1:] if (head := words[word].head) != host])

    def likely(self, least: float = LIKELY) -> tuple[Lift, ...]:
        """The likeliest lifts, as many as the limits allow."""
        floor, stays, found = log(least) * SCALE, log(1 - least / 2) * SCALE, []
        for word, own in self.choices.items():
            if own[0] <= stays and max(own[1:]) >= floor:
                path = list(islice(ancestors(self.tree, word), len(own)))
                found += [(-self.fixed(word, host), word, path[:stop]) for stop, host in enumerate(path[1:], 2)]
        kept: list[Lift] = []
        passing: Counter[int] = Counter()
        for cost, word, path in sorted(found):
            has_room = all(
                passing[each] < MOST_THROUGH_ONE_WORD and len(self.tree.dependents[each]) < WIDEST_CROSSED
                for each in path
            )
            if -cost >= floor and has_room and len(kept) < MOST_LIFTS:
                kept.append(Lift(word, path[0], path[-1]))
                passing.update(path)
        return tuple(sorted(kept))
