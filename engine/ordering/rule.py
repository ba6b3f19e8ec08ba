"""A rule of a sentence grammar, and the ways to write it."""

from collections.abc import Hashable, Sequence
from math import exp
from typing import NamedTuple

from engine.irtg.forest import SCALE
from engine.ud.projectivity import Lift
from engine.ud.tree import Tree


class OrderingRule(NamedTuple):
    """Attaches some dependents to a head, around whatever the head has already."""

    head: int
    sequence: tuple[int, ...]
    """The head and those dependents, from left to right. The head alone makes the word's terminal rule."""
    fixed: int = 0
    """The log weight in fixed point, so that sums compare exactly."""
    name: str = ""
    """Its name in the model (`rule_615`) or among its domain's orders (`order_2`); not unique in a grammar."""
    source: Hashable = None
    """What the model needs to find the rule's evidence."""
    added: bool = False
    """Made up for this tree, and never seen in the treebank."""
    hosted: int = 0
    """The part of `fixed` that is the log probability of its dependents' being ordered here, and by no other host."""
    lifts: tuple[Lift, ...] = ()
    """Those of its dependents that come from further down."""

    @property
    def dependents(self) -> tuple[int, ...]:
        return tuple(word for word in self.sequence if word != self.head)

    @property
    def log_weight(self) -> float:
        return self.fixed / SCALE

    @property
    def weight(self) -> float:
        return exp(self.log_weight)

    def notation(self, tags: Sequence[str]) -> str:
        """The rule at the level of tags, as the paper prints it.

        >>> OrderingRule(0, (1, 0), name="rule_7").notation(["VBZ", "NNP"])
        'VBZ -> rule_7(VBZ,NNP)'
        """
        return f"{tags[self.head]} -> {self.name}({','.join(tags[word] for word in (self.head, *self.dependents))})"

    def string_term(self) -> str:
        """The yield as a balanced term of the string algebra, in which ?1 is the head.

        >>> OrderingRule(0, (1, 2, 0, 3)).string_term()
        '*(*(?2,?3),*(?1,?4))'
        """
        variables = {word: f"?{number}" for number, word in enumerate((self.head, *self.dependents), 1)}

        def concatenation(words: Sequence[int]) -> str:
            if len(words) == 1:
                return variables[words[0]]
            middle = (len(words) + 1) // 2
            return f"*({concatenation(words[:middle])},{concatenation(words[middle:])})"

        return concatenation(self.sequence)

    def in_words(self, tree: Tree) -> str:
        """Say which words the rule puts on which side."""
        place = self.sequence.index(self.head)
        sides = [
            ", ".join(f"{tree.words[word].deprel} “{tree.words[word].lemma}”" for word in words) + f" {side}"
            for words, side in ((self.sequence[:place], "on its left"), (self.sequence[place + 1 :], "on its right"))
            if words
        ]
        return f"“{tree.words[self.head].lemma}” takes {' and '.join(sides) or 'no dependents'}"


Rules = tuple[OrderingRule, ...]
"""The rules that build one domain, innermost first."""
