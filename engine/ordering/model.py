"""What every ordering model offers: a grammar for a tree, and the reasons behind it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.errors import OrdinoError
from engine.ordering.grammar import SentenceGrammar
from engine.ordering.rule import OrderingRule, Rules
from engine.ordering.treebank import Treebank
from engine.sections.section import Section
from engine.settings import Settings
from engine.ud.tree import Tree

if TYPE_CHECKING:
    from engine.ordering.lifts.model import LiftModel


class Evidence(NamedTuple):
    """One term of a rule's score: a treebank rule, an n-gram or a constraint."""

    label: str
    weight: float
    """What it adds to the log weight each time that it applies."""
    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs
    """Its cases in the treebank."""
    against: int | None
    """Its counterexamples, where the model counts them."""
    source: Hashable
    """Identifies it in its model; `OrderingModel.cases` takes it."""
    times: int = 1
    words: tuple[int, ...] = ()
    """The words of the tree that it applies to."""

    @property
    def value(self) -> float:
        return self.weight * self.times


class Case(NamedTuple):
    """A place in a treebank that a count counted."""

    sentence: int
    """An index into `Treebank.sentences`."""
    words: tuple[int, ...]
    supports: bool = True


@dataclass(frozen=True)
class Funnel:
    """How a sentence grammar was pruned."""

    steps: tuple[tuple[str, int], ...]
    """Each step in words, with how many rules or orders are left after it."""
    removed: tuple[OrderingRule, ...] = ()
    """Rules that fit the tree but contradict a hint, where the model has a list of them."""


@dataclass(frozen=True)
class Query:
    """Which of a model's entries to list. An empty field matches everything."""

    head: str = ""
    """The head's tag."""
    relation: str = ""
    lemma: str = ""
    sort: Literal["count", "weight"] = "count"
    """Most cases first, or the weight furthest from neutral first."""
    limit: int | None = 500


class Underivable(OrdinoError):
    """A rival order has no derivation. `words` are those at fault."""

    def __init__(self, message: str, kind: Literal["crossing", "hint", "rule"], words: tuple[int, ...]) -> None:
        super().__init__(message)
        self.kind = kind
        self.words = words


class OrderingModel(ABC):
    """To add a model, implement this and an `Explainer`, and add a line to `engine.sections.registry`."""

    lifts: "LiftModel | None" = None
    """The choice of hosts. A model without it derives no crossing arcs."""

    @property
    def minds_commas(self) -> bool:
        """Whether no comma is stranded needlessly. Models of format 1, which have no lifts, rank by weight alone."""
        return self.lifts is not None

    @abstractmethod
    def grammar(self, tree: Tree, settings: Settings, k: int = 1) -> SentenceGrammar:
        """The sentence grammar, with enough rules for the `k` best sentences."""

    def grammars(self, trees: Sequence[Tree], settings: Settings, k: int = 1) -> Iterator[SentenceGrammar]:
        """The same for several trees, which a model may do faster than one by one."""
        return (self.grammar(tree, settings, k) for tree in trees)

    def fallback(self, tree: Tree, settings: Settings) -> SentenceGrammar | None:
        """The binary rules to use when alto runs out of time, for a model that has them."""
        return None

    @abstractmethod
    def derive(self, grammar: SentenceGrammar, sequence: Sequence[int]) -> Rules:
        """The best rules for one order of one whole domain. Raises `Underivable`."""

    @abstractmethod
    def evidence(self, tree: Tree, rule: OrderingRule) -> list[Evidence]:
        """The terms of a rule, largest first.

        Their values sum to its log weight plus a constant that is the same for all orders of the domain.
        """

    @abstractmethod
    def funnel(self, grammar: SentenceGrammar, settings: Settings) -> Funnel:
        """What pruning did."""

    @abstractmethod
    def browse(self, query: Query, settings: Settings) -> tuple[int, list[Evidence]]:
        """How many of the model's entries match, and the first of them."""

    @abstractmethod
    def cases(self, source: Hashable, treebank: Treebank) -> list[Case]:
        """Find what an entry counted. In the training sentences, there are `count` for it and `against` against."""

    @abstractmethod
    def section(self) -> Section:
        """The model's part of a model file."""


def hint_error(tree: Tree, first: int, second: int) -> Underivable:
    """Explain that hints put `second` before `first`."""
    head = tree.words[max(first, second)].head

    def name(word: int) -> str:
        return f"“{tree.words[word].lemma}”" + ("" if word == head else f" (lin={tree.words[word].hint:+d})")

    return Underivable(f"it contradicts a hint: {name(second)} must precede {name(first)}", "hint", (first, second))
