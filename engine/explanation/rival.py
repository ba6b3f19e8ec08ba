"""A rival order: its derivation and its rank, or what stands in its way."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from engine.errors import OrdinoError
from engine.explanation.baseline import Baseline, Rules
from engine.explanation.rules import table_of
from engine.irtg.kbest import Derivation
from engine.models.lm import lm_terms
from engine.morphology.surface import Surface
from engine.ordering.grammar import concatenate
from engine.ordering.hints import twin_groups
from engine.ordering.model import Underivable
from engine.ordering.rule import OrderingRule
from engine.ordering.treebank import domain_orders
from engine.ordering.treebank_rules.model import Configuration
from engine.realization import Candidate, inflect
from engine.ud.projectivity import has_crossing_arcs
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
        return f"{self.place:,}{ending}" + " or lower" * (not self.exact)


def spell_out(baseline: Baseline, order: Sequence[int]) -> Surface:
    """Inflect any order of the tree's words."""
    result = baseline.result
    return inflect([(result.sentence, [order])], result.model, result.settings)[0][0]


def derive_domain(baseline: Baseline, sequence: tuple[int, ...]) -> Rules:
    """The best rules for one order of a domain. Raises `Obstacle`."""
    head = min(sequence)
    if sequence == baseline.sequences[head]:
        return baseline.rules.get(head, ())
    try:
        return baseline.ordering.derive(baseline.result.grammar, sequence)
    except Underivable as error:
        message = str(error)
        if error.kind == "hint" and baseline.result.settings.order == "irtg":
            table = table_of(baseline)
            if (rule := Configuration.of(baseline.tree, sequence, table.tags)) in table.counts:
                message += f". That hint pruned {table.names[rule]}, {rule}, whose count is {table.counts[rule]:,}"
        raise Obstacle(message, error.kind, error.words) from error


def derive(baseline: Baseline, order: Sequence[int]) -> Candidate:
    """The best derivation of an order, weighed as the realizer weighs its own. Raises `Obstacle`."""
    tree, result = baseline.tree, baseline.result
    if has_crossing_arcs(tree, order):
        raise _crossing(baseline, order)
    order = _with_twins_settled(tree, order)
    if listed := next((each for each in result.candidates if each.order == order), None):
        return listed
    domains = [derive_domain(baseline, sequence) for sequence in domain_orders(tree, order)]
    built: dict[int, Derivation[OrderingRule]] = {}
    for head in reversed(range(len(tree))):
        built[head] = Derivation(OrderingRule(head, (head,)), (), 0, (head,))
        for rule in domains[head]:
            parts = tuple(built[word] for word in rule.sequence)
            cost = sum(part.cost for part in parts) - rule.fixed
            built[head] = Derivation(rule, parts, cost, concatenate(rule, [part.key for part in parts]))
    surface = spell_out(baseline, order)
    return Candidate(built[0], surface, lm_terms(result.settings.lm, [surface.text])[0] if result.settings.lm else None)


def rank(baseline: Baseline, rival: Candidate) -> Rank:
    """Where a derivation stands among all. A language model ranks only the sentences that it was shown."""
    result = baseline.result
    weights = [each.fixed for each in result.candidates]
    known = rival.fixed >= weights[-1]
    if not known and not result.settings.lm:
        weights, complete = baseline.leading
        known = complete or rival.fixed >= weights[-1]
    return Rank(1 + sum(weight > rival.fixed for weight in weights), known)


def join_domains(sequences: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The order that has each word's domain in the given sequence.

    >>> join_domains([(1, 0), (2, 1), (2,)])
    (2, 1, 0)
    """
    phrases: dict[int, list[int]] = {}
    for head in reversed(range(len(sequences))):
        phrases[head] = [each for word in sequences[head] for each in ([head] if word == head else phrases.pop(word))]
    return tuple(phrases[0])


def move(tree: Tree, order: Sequence[int], word: int, gap: int) -> tuple[int, ...]:
    """Drag a word to the gap before the place `gap`. Once it leaves its own phrase, it takes that phrase along."""
    places = [place for place, each in enumerate(order) if each in tree.subtree(word)]
    moved = [word] if places[0] <= gap <= places[-1] + 1 else [order[place] for place in places]
    staying = set(order) - set(moved)
    return (*filter(staying.__contains__, order[:gap]), *moved, *filter(staying.__contains__, order[gap:]))


def _with_twins_settled(tree: Tree, order: Sequence[int]) -> tuple[int, ...]:
    """Rename the words of identical sister subtrees so that they stand in canonical order, as in the realizer."""
    place = {word: at for at, word in enumerate(order)}
    for head in range(len(tree)):
        for group in twin_groups(tree, head):
            pairs = zip(group, sorted(group, key=place.__getitem__), strict=True)
            place |= {new + step: place[old + step] for new, old in pairs for step in range(tree.sizes[new])}
    return tuple(sorted(place, key=place.__getitem__))


def _crossing(baseline: Baseline, order: Sequence[int]) -> Obstacle:
    words = baseline.tree.words
    place = {word: at for at, word in enumerate(order)}
    spans = {
        word: sorted((at, -1 if (head := words[word].head) is None else place[head])) for word, at in place.items()
    }
    crossing = [
        (first, second)
        for first, second in combinations(sorted(spans, key=spans.__getitem__), 2)
        if spans[first][0] < spans[second][0] < spans[first][1] < spans[second][1]
    ]

    def arc(word: int) -> str:
        if (head := words[word].head) is None:
            return f"the root's arc to {baseline.quote(word)}"
        return f"the {words[word].deprel} arc from {baseline.quote(head)} to {baseline.quote(word)}"

    def obscurity(pair: tuple[int, int]) -> tuple[int, int]:
        lengths = (end - start for start, end in map(spans.__getitem__, pair))
        return sum(not word or words[word].deprel == "punct" for word in pair), sum(lengths)

    first, second = min(crossing, key=obscurity)
    more = f" ({len(crossing):,} pairs of arcs cross in all)" * (len(crossing) > 1)
    message = f"{arc(first)} crosses {arc(second)}{more}, and rules only put whole phrases side by side"
    return Obstacle(message, "crossing", sorted({word for pair in crossing for word in pair}))
