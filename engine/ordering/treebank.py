"""Ordered sentences, seen as domains: what the ordering models learn from and cite."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from engine.learning.corpus import Corpus, featured
from engine.ordering.domain import DomainOrder, domain_orders
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree

T = TypeVar("T")


class Domain(NamedTuple):
    """A head and the members of its domain, in the order observed."""

    sentence: int
    tree: Tree
    head: int
    sequence: DomainOrder


class Treebank:
    """Sentences that have a reference order, with indexes that are built when first needed."""

    def __init__(self, sentences: Iterable[Sentence], lifted: bool = False) -> None:
        self.lifted = lifted
        """Whether a word belongs to the domain of its host, or always to that of its head."""
        self.sentences = tuple(sentence for sentence in sentences if sentence.reference)
        self._views: dict[Callable[[Treebank], Any], Any] = {}

    @cached_property
    def domains(self) -> list[Domain]:
        """Every domain that has two members or more."""
        return [
            Domain(number, sentence.tree, head, sequence)
            for number, sentence in enumerate(self.sentences)
            if sentence.reference
            for head, sequence in enumerate(domain_orders(sentence.tree, sentence.reference.order, self.lifted))
            if len(sequence) > 1
        ]

    @cached_property
    def _by_relation(self) -> dict[str, list[Domain]]:
        index = defaultdict(list)
        for domain in self.domains:
            for relation in {domain.tree.words[word].deprel for word in domain.sequence if word != domain.head}:
                index[relation].append(domain)
        return dict(index)

    def candidates(self, relations: Iterable[str]) -> Sequence[Domain]:
        """Domains among which are all those that have every one of these relations."""
        return min((self._by_relation.get(relation, []) for relation in relations), key=len, default=self.domains)

    def view(self, build: Callable[["Treebank"], T]) -> T:
        """A model's own index of the treebank, built once."""
        if build not in self._views:
            self._views[build] = build(self)
        built: T = self._views[build]
        return built


def with_lifts(treebank: Treebank) -> Treebank:
    """The same sentences, with each lifted word in the domain of its host."""
    return Treebank(treebank.sentences, lifted=True)


def treebanks(corpus: Corpus) -> tuple[Treebank, Treebank]:
    """The sentences to learn from, and those to tune on."""
    return Treebank(corpus.view(featured)), Treebank(corpus.dev)
