"""A rival order: its derivation and its rank, or what stands in its way."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

from engine.errors import OrdinoError
from engine.explanation.baseline import Baseline
from engine.irtg.kbest import Derivation
from engine.morphology.surface import Surface
from engine.ordering.commas import stranded
from engine.ordering.derivation import derive_order
from engine.ordering.domain import DomainOrder
from engine.ordering.hints import all_contradictions, settle_all_twins
from engine.ordering.model import Underivable
from engine.ordering.rule import OrderingRule, Rules
from engine.realization import Candidate, Realization, inflect, spell_out
from engine.ud.tree import Tree

Kind = Literal["words", "crossing", "hint", "rule", "alone"]


class Obstacle(OrdinoError):
    """Why there is no rival to weigh. `words` are those at fault."""

    def __init__(self, message: str, kind: Kind, words: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.kind = kind
        self.words = tuple(words)


class Rank(NamedTuple):
    """A place in the ranking or, if not `exact`, the best place that it could be."""

    place: int
    exact: bool = True

    def __str__(self) -> str:
        """
        >>> print(Rank(22), "/", Rank(13), "/", Rank(101, exact=False))
        22nd / 13th / 101st or lower
        """
        ending = "th" if self.place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(self.place % 10, "th")
        return f"{self.place:,}{ending}{'' if self.exact else ' or lower'}"


def surface_of(baseline: Baseline, order: Sequence[int]) -> Surface:
    """Inflect any order of the tree's words."""
    result = baseline.result
    return inflect([(result.sentence, [order])], result.model, result.settings)[0][0]


@contextmanager
def _as_obstacle() -> Iterator[None]:
    try:
        yield
    except Underivable as error:
        raise Obstacle(str(error), error.kind, error.words) from error


def derive_domain(baseline: Baseline, sequence: Sequence[int]) -> Rules:
    """The best rules for one order of a domain. Raises `Obstacle`."""
    with _as_obstacle():
        return baseline.known.get(DomainOrder(sequence)) or baseline.ordering.derive(baseline.result.grammar, sequence)


def derivation_in(
    result: Realization, order: Sequence[int], known: Mapping[DomainOrder, Rules] | None = None
) -> Derivation[OrderingRule]:
    """The best derivation of an order of a realization's tree. Raises `Obstacle`."""
    if sorted(order) != list(range(size := len(result.sentence.tree))):
        raise OrdinoError(f"an order must list each of the words 0 to {size - 1} once")
    with _as_obstacle():
        return derive_order(result.model.ordering(result.settings.order), result.grammar, order, known)


def derive(result: Realization, order: Sequence[int], known: Mapping[DomainOrder, Rules] | None = None) -> Candidate:
    """An order, weighed and spelt out as the realizer does with its own. Raises `Obstacle`."""
    derivation = derivation_in(result, order, known)
    listed = next((each for each in result.candidates if each.order == derivation.key), None)
    if listed:
        return listed
    [[rival]] = spell_out([(result.sentence, [derivation])], result.model, result.settings)
    if result.model.ordering(result.settings.order).minds_commas and (count := stranded(result.grammar.tree, order)):
        return replace(rival, stranded=max(0, count - stranded(result.grammar.tree, result.grammar.best(1)[0].key)))
    return rival


def yielding_hints(baseline: Baseline, orders: Iterable[Sequence[int]]) -> tuple[int, ...]:
    """The words whose hints were derived from the input's order, and which one of these orders contradicts."""
    sentence, words = baseline.result.sentence, baseline.tree.words
    if sentence.reference is None or any("lin=" in row.feats or "lin=" in row.misc for row in sentence.rows):
        return ()
    whole = (settle_all_twins(sentence.tree, order) for order in orders if sorted(order) == list(range(len(words))))
    pairs = [pair for order in whole for pair in all_contradictions(sentence.tree, order)]
    return tuple(sorted({word for pair in pairs for word in pair if words[word].head == words[max(pair)].head}))


def without_hints_on(result: Realization, words: Collection[int]) -> Realization:
    """The realization's tree and grammar without some hints, and so with no candidates. Words keep their indices."""
    if not words:
        return result
    kept = (word._replace(hint=None) if at in words else word for at, word in enumerate(result.sentence.tree.words))
    sentence = replace(result.sentence, tree=Tree.canonical(tuple(kept)))
    grammar = result.model.ordering(result.settings.order).grammar(sentence.tree, result.settings)
    return replace(result, completion=replace(result.completion, sentence=sentence), grammar=grammar, candidates=())


def baseline_for(result: Realization, order: Sequence[int]) -> Baseline:
    """Put an order in the place of the best. Raises `Obstacle`."""
    return Baseline(replace(result, candidates=(derive(result, order),)))


def rank(baseline: Baseline, rival: Candidate) -> Rank:
    """Where a derivation stands among all. A language model ranks only the sentences that it was shown."""
    result = baseline.result
    weights = [each.fixed for each in result.candidates]
    known = rival.fixed >= weights[-1]
    if not known and not result.settings.lm:
        weights, complete = baseline.leading
        known = complete or rival.fixed >= weights[-1]
    return Rank(1 + sum(weight > rival.fixed for weight in weights), known)


def move(tree: Tree, order: Sequence[int], word: int, gap: int) -> tuple[int, ...]:
    """Drag a word to the gap before the place `gap`. Once it leaves its own phrase, it takes that phrase along."""
    places = [place for place, each in enumerate(order) if each in tree.subtree(word)]
    moved = [word] if places[0] <= gap <= places[-1] + 1 else [order[place] for place in places]
    staying = set(order) - set(moved)
    return (*filter(staying.__contains__, order[:gap]), *moved, *filter(staying.__contains__, order[gap:]))
