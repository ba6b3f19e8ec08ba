"""The configurations that a treebank has, with their counts and weights."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import log
from typing import NamedTuple

from engine.irtg.forest import SCALE
from engine.ordering.domain import DomainOrder
from engine.settings import Settings, Tags
from engine.ud.tree import Tree

Slot = tuple[str, str]
"""A dependent's relation and tag."""


class Configuration(NamedTuple):
    """A rule at the level of tags."""

    tags: Tags
    head: str
    left: tuple[Slot, ...]
    right: tuple[Slot, ...]

    @classmethod
    def of(cls, tree: Tree, sequence: Sequence[int], tags: Tags) -> "Configuration":
        """The configuration of a head and some of its dependents in this order."""
        slots = tuple((tree.words[word].deprel, tag_of(tree, word, tags)) for word in sequence)
        place = DomainOrder(sequence).middle
        return cls(tags, slots[place][1], slots[:place], slots[place + 1 :])

    def __str__(self) -> str:
        """
        >>> print(Configuration("xpos", "VBG", (), (("obj", "PRP"),)))
        [VBG] obj:PRP
        """
        return " ".join([*map(":".join, self.left), f"[{self.head}]", *map(":".join, self.right)])


def tag_of(tree: Tree, word: int, tags: Tags) -> str:
    """A word's tag in one tag set."""
    return (tree.words[word].xpos if tags == "xpos" else tree.words[word].upos) or "_"


@cache
def fixed_log(number: int) -> int:
    """The logarithm in fixed point, summed over prime factors so that 2 × 6 and 3 × 4 tie exactly."""
    for factor in range(2, int(number**0.5) + 1):
        if number % factor == 0:
            return fixed_log(factor) + fixed_log(number // factor)
    return round(log(number) * SCALE)


class RuleTable:
    """The configurations of one tag set with their counts, commonest first."""

    def __init__(self, tags: Tags, counts: Mapping[Configuration, int], leaves: Mapping[str, int], roots: int) -> None:
        """`leaves` counts childless words by tag; `roots` is the root attachment's share of Z."""
        self.tags = tags
        self.counts = counts
        self.leaves = leaves
        self.roots = roots
        self.head_totals = Counter({tag: count + 1 for tag, count in leaves.items()})
        for configuration, count in counts.items():
            self.head_totals[configuration.head] += count + 1
        self.total = max(1, self.head_totals.total() + roots)

    @cached_property
    def names(self) -> dict[Configuration, str]:
        return {configuration: f"rule_{number}" for number, configuration in enumerate(self.counts, 1)}

    @cached_property
    def _by_bag(self) -> dict[tuple[str, tuple[Slot, ...]], list[Configuration]]:
        """Configurations by head and sorted slots. Every prefix of a key is a key too, so a search can stop early."""
        index: dict[tuple[str, tuple[Slot, ...]], list[Configuration]] = {}
        for configuration in self.counts:
            bag = tuple(sorted(configuration.left + configuration.right))
            index.setdefault((configuration.head, bag), []).append(configuration)
            while (bag := bag[:-1]) and (configuration.head, bag) not in index:
                index[configuration.head, bag] = []
        return index

    def fitting(self, head: str, slots: Mapping[Slot, Sequence[int]]) -> Iterator[Configuration]:
        """The configurations that need no dependents beyond `slots`."""
        bags: list[tuple[Slot, ...]] = [()]
        for slot in sorted(slots):
            for bag in bags[:]:
                for _ in slots[slot]:
                    bag += (slot,)
                    if (configurations := self._by_bag.get((head, bag))) is None:
                        break
                    bags.append(bag)
                    yield from configurations

    def fixed_weight(self, configuration: Configuration, settings: Settings, bonus: int = 0) -> int:
        total = self.head_totals[configuration.head] if settings.normalize == "head" else 0
        return fixed_log(self.counts.get(configuration, 0) + bonus + 1) - fixed_log(total or self.total)
