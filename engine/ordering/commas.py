"""Stranded commas: one that begins the sentence, or stands before another comma, a stop or a closing bracket.

No domain can see this alone, since the comma may lie deep in one phrase and the stop in the next. So the sentence
grammar's states are split by how their phrases begin and end, and only the derivations that strand fewest are kept.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.irtg.forest import SCALE
from engine.ordering.domain import Members
from engine.ordering.grammar import ANY_ENDS, Ends, SentenceGrammar, SlashedRule
from engine.ordering.lifts.slashes import WHOLE, Slash
from engine.ud.tree import Tree

COMMA, STOP, WORD = "comma", "stop", "word"
PENALTY = 30 * SCALE
"""What a rival's log weight loses for each comma that it strands beyond those of the best order."""
_OPENING = "\"'¿¡"
"""Unicode classes these with the stops, but a comma may well stand before them."""
_MOST_SPLITS = 32
"""Into how many rules one may be split."""

_Phrase = tuple[int, Slash]
_Fewest = Mapping[Ends, int]
"""For each way in which a phrase can begin and end, the fewest commas that it strands."""


@lru_cache(maxsize=1024)
def _kind(mark: str) -> str:
    if len(mark) == 1 and "COMMA" in unicodedata.name(mark, ""):
        return COMMA
    return STOP if mark and unicodedata.category(mark[0]) in ("Po", "Pe") and mark[0] not in _OPENING else WORD


def kinds(tree: Tree) -> list[str]:
    """Whether each word is a comma, a stop, or anything else."""
    return [_kind(word.lemma) if word.deprel == "punct" else WORD for word in tree.words]


def _strands(last: str, first: str) -> bool:
    """Whether a comma is stranded where two things meet. Nothing comes before the start of the sentence."""
    return last == COMMA and first != WORD if last else first == COMMA


def stranded(tree: Tree, order: Sequence[int]) -> int:
    """How many commas an order strands."""
    return sum(_strands(*pair) for pair in pairwise(["", *map(kinds(tree).__getitem__, order)]))


def bad_meetings(tree: Tree, members: Members) -> list[tuple[int, int]]:
    """The pairs of a domain's own marks that strand a comma. The number after the members' is the sentence's start."""
    kind = kinds(tree)
    marks = {number: kind[word] for number, word in enumerate(members) if kind[word] != WORD and tree.sizes[word] == 1}
    before = marks if members[0] else {**marks, len(members): ""}
    return [(one, other) for one in before for other in marks if one != other and _strands(before[one], marks[other])]


def varied(
    tree: Tree, members: Members, orders: Sequence[tuple[tuple[int, ...], float]], k: int
) -> list[tuple[tuple[int, ...], float]]:
    """Thin out a domain's orders, best first, to the `k` best for each way in which they could strand a comma."""
    kind, words, edge = kinds(tree), tree.words, len(members)

    def could(side: int, *wanted: str) -> set[int]:
        return {
            number
            for number, member in enumerate(members)
            for word in (tree.subtree(member) if number else [member])
            if kind[word] in wanted and (word == member or (words[word].hint or 0) * side >= 0)
        }

    starting, ending = could(-1, COMMA, STOP) | {edge}, could(1, COMMA) | {edge}
    groups: dict[frozenset[tuple[int, int]], list[tuple[tuple[int, ...], float]]] = defaultdict(list)
    for each in orders:
        risks = frozenset(
            pair for pair in pairwise((edge, *each[0], edge)) if pair[0] in ending and pair[1] in starting
        )
        if sum(len(group) for fewer, group in groups.items() if fewer <= risks) < k:
            groups[risks].append(each)
    kept = {order for group in groups.values() for order, _ in group}
    return [each for each in orders if each[0] in kept]


class _Split(NamedTuple):
    """A rule's parts so far, with what is asked of each, and how the next must begin."""

    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs
    parts: tuple[Ends, ...]
    first: str


def _fewest(phrase: _Fewest, asked: Ends) -> int | None:
    fitting = (
        count for ends, count in phrase.items() if asked.first in ("", ends.first) and asked.last in ("", ends.last)
    )
    return min(fitting, default=None)


def _splits(parts: Sequence[_Fewest], asked: Ends, is_root: bool) -> list[_Split]:
    """The ways to make a phrase from these parts that strand fewest. A part is only asked what matters."""
    firsts = [sorted({ends.first for ends in part}) for part in parts]
    lasts = [sorted({ends.last for ends in part}) for part in parts]
    splits = [_Split(0, (), asked.first)]
    if is_root and COMMA in firsts[0]:
        splits = [_Split(_strands("", first), (), first) for first in firsts[0]]
    for at, part in enumerate(parts):
        meetings = [(asked.last if at + 1 == len(parts) else "", "", False)]
        if at + 1 < len(parts) and COMMA in lasts[at] and firsts[at + 1] != [WORD]:
            meetings = [(last, first, _strands(last, first)) for last in lasts[at] for first in firsts[at + 1]]
        longer = []
        for last, following, strands in meetings:
            for count, earlier, first in splits:
                if (own := _fewest(part, Ends(first, last))) is not None:
                    needed = Ends(first * (len(firsts[at]) > 1), last * (len(lasts[at]) > 1))
                    longer.append(_Split(count + own + strands, (*earlier, needed), following))
        splits = []
        for following in dict.fromkeys(each.first for each in longer):
            alike = [each for each in longer if each.first == following]
            least = min(each.count for each in alike)
            splits += [each for each in alike if each.count == least][:_MOST_SPLITS]
    return splits


def unstranded(grammar: SentenceGrammar) -> SentenceGrammar:
    """The grammar of those derivations that strand as few commas as any. Their weights stay as they are."""
    alone = [{Ends(kind, COMMA if kind == COMMA else WORD): 0} for kind in kinds(grammar.tree)]
    rules: dict[_Phrase, list[SlashedRule]] = defaultdict(list)
    for each in sorted(grammar.with_slashes(), key=lambda each: -each.rule.head):
        rules[each.rule.head, each.slash].append(each)
    fewest: dict[_Phrase, dict[Ends, int]] = {}

    def parts(each: SlashedRule) -> list[_Fewest]:
        head = each.rule.head
        return [
            alone[word] if word == head else fewest.get((word, slash), alone[word]) for word, slash, _ in each.parts()
        ]

    def best(phrase: _Phrase, asked: Ends) -> Iterator[tuple[int, SlashedRule]]:
        for each in rules[phrase]:
            for split in _splits(parts(each), asked, is_root=not phrase[0]):
                yield split.count, each._replace(ends=asked, ends_below=split.parts)

    for phrase, own in rules.items():
        outer = (
            Ends(left.first, right.last)
            for each in own
            for known in [parts(each)]
            for left in known[0]
            for right in known[-1]
        )
        counts = (
            {ends: [count for count, _ in best(phrase, ends)] for ends in dict.fromkeys(outer)} if phrase[0] else {}
        )
        fewest[phrase] = {ends: min(found) for ends, found in counts.items() if found}

    kept: list[SlashedRule] = []
    wanted: dict[_Phrase, set[Ends]] = defaultdict(set, {(0, WHOLE): {ANY_ENDS}})
    for phrase in reversed(rules):
        for asked in sorted(wanted[phrase]):
            found = list(best(phrase, asked))
            least = min(count for count, _ in found)
            for each in (each for count, each in found if count == least):
                kept.append(each)
                for word, slash, ends in each.parts():
                    if word != phrase[0]:
                        wanted[word, slash].add(ends)
    return replace(grammar, slashed=tuple(sorted(kept, key=lambda each: -each.rule.head)))
