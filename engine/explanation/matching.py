"""Read typed words as an order of a tree.

The text is matched letter by letter, so it needs no spaces. Where words repeat there are several *readings*; the search
looks first for those that can be derived, and the best of them is taken. Punctuation that was left out is put where it
does the rival most good.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import combinations, groupby, islice, product
from unicodedata import east_asian_width

from engine.explanation.baseline import Baseline
from engine.explanation.rival import Obstacle, derive_domain
from engine.explanation.spellings import Spelling, is_mark, is_punctuation, normalize, spellings
from engine.ordering.domain import domain_orders, join_domains
from engine.ordering.hints import contradictions, ranks, twin_groups
from engine.ud.tree import Tree

_MOST_READINGS = 64
_MOST_STEPS = 20_000
_MOST_PLACINGS = 60
_WIDEST_PLACED = 20
_MOST_NAMED = 6
_UNTANGLING_ROUNDS = 5
_NEVER = -(1 << 100)
"""The log weight of what cannot be derived."""

Order = tuple[int, ...]


def read_order(baseline: Baseline, typed: str) -> Order:
    """The order that some text stands for. Raises `Obstacle` if its words are not the tree's."""
    text = _Text(baseline, normalize(typed))
    for listed in baseline.result.candidates:
        if listed.lifts and normalize(listed.text) == text.text:
            return listed.order
    for unusual, hinted in product((False, True), (True, False)):
        if readings := list(islice(text.readings(_Phrasing(baseline, hinted), unusual), _MOST_READINGS)):
            return _best(baseline, readings)
    if reading := next(text.readings(None, unusual=True), None):
        return _with_marks_by_their_heads(baseline, _untangled(baseline, reading))
    raise text.mismatch()


def _optional(tree: Tree) -> list[int]:
    """The words that need not be typed."""
    return [word for word in range(1, len(tree)) if is_punctuation(tree.words[word]) and not tree.dependents[word]]


class _Phrasing:
    """Which word may come next if every phrase is to be unbroken. Sets of words are held as the bits of a number."""

    def __init__(self, baseline: Baseline, hinted: bool) -> None:
        tree = self.tree = baseline.tree
        self.phrases = [((1 << size) - 1) << word for word, size in enumerate(tree.sizes)]
        self.needed = self.phrases[0] - sum(1 << word for word in _optional(tree))
        # For each member of each domain, the words that hints put later.
        self.later: dict[tuple[int, int], int] = defaultdict(int)
        self.twin_before: dict[int, int] = {}
        for head in (word for word, dependents in enumerate(tree.dependents) if dependents):
            beyond = 0
            outside_in = sorted(ranks(tree, tree.domain(head)), key=lambda pair: -pair[1]) if hinted else ()
            for _, equals in groupby(outside_in, key=lambda pair: pair[1]):
                later = beyond
                for word, _ in equals:
                    self.later[head, word] = later
                    beyond |= 1 << head if word == head else self.phrases[word]
            for group in twin_groups(tree, tree.domain(head)):
                self.twin_before.update(zip(group[1:], group, strict=False))

    def allows(self, order: Order, placed: int, word: int) -> bool:
        """Whether `word` may follow: it leaves only finished phrases, and enters only new ones."""
        words = self.tree.words
        left: int | None = order[-1] if order else None
        while left is not None and not self.phrases[left] >> word & 1:
            if self.phrases[left] & self.needed & ~placed:
                return False
            left = words[left].head
        entered = word
        while entered != left and (head := words[entered].head) is not None:
            twin = self.twin_before.get(entered)
            if placed & (self.phrases[entered] | self.later[head, entered]) or (
                twin and not placed & self.phrases[twin]
            ):
                return False
            entered = head
        return not placed & self.later[word, word]


class _Text:
    """Normalized text, and the spellings that it holds."""

    def __init__(self, baseline: Baseline, text: str) -> None:
        self.baseline, self.text = baseline, text
        self.optional = set(_optional(baseline.tree))
        self.by_initial: dict[str, list[Spelling]] = defaultdict(list)
        for spelling in spellings(baseline, text):
            self.by_initial[spelling.text[0]].append(spelling)
        own = normalize(" ".join(baseline.forms.values()))
        self.passed = {
            each for each in set(text) if each == " " or (is_mark(each) and text.count(each) > own.count(each))
        }
        """Spaces, and marks of which the tree has not so many."""

    def _at(self, start: int) -> list[Spelling]:
        return [each for each in self.by_initial[self.text[start]] if self.text.startswith(each.text, start)]

    def readings(self, rule: _Phrasing | None, unusual: bool) -> Iterator[Order]:
        """Ways to read the whole text as all the words, punctuation aside; by depth-first search."""
        needed = sum(1 << word for word in range(len(self.baseline.tree)) if word not in self.optional)
        agenda: list[tuple[int, Order, int]] = [(0, (), 0)]
        seen = set()
        for _ in range(_MOST_STEPS):
            if not agenda:
                return
            start, order, placed = agenda.pop()
            if (key := (start, order if rule else placed)) in seen:
                continue
            seen.add(key)
            if start == len(self.text):
                if placed & needed == needed:
                    yield order
                continue
            if self.text[start] in self.passed:
                agenda.append((start + 1, order, placed))
            for spelling in reversed(self._at(start)):
                longer, larger = order, placed
                for word in spelling.words if spelling.usual or unusual else ():
                    if larger >> word & 1 or (rule and not rule.allows(longer, larger, word)):
                        break
                    longer, larger = (*longer, word), larger | 1 << word
                if len(longer) == len(order) + len(spelling.words):
                    agenda.append((start + len(spelling.text), longer, larger))

    def mismatch(self) -> Obstacle:
        """Name the words that are unknown, repeated or missing."""
        used: set[int] = set()
        strange, start = [], 0
        while start < len(self.text):
            left_over, start = self._consume(start, used)
            strange += left_over
        forms = self.baseline.forms
        missing = [word for word in forms if word not in used and word not in self.optional]
        known = {each.text for group in self.by_initial.values() for each in group}
        unknown, repeated = ([text for text in strange if (text in known) == wanted] for wanted in (False, True))
        faults = [
            f"{_listed(texts)} {'are' if len(texts) > 1 else 'is'} {fault}"
            for texts, fault in (
                (unknown, "not in the tree"),
                (repeated, "there too often"),
                ([forms[word] for word in missing], "missing"),
            )
            if texts
        ]
        message = ", and ".join(faults) or "they can be read in too many ways; drag the words instead"
        absent = {normalize(forms[word]): forms[word] for word in missing}
        if len(unknown) == 1 and (close := get_close_matches(unknown[0], absent, n=1, cutoff=0.7)):
            message += f" (perhaps a slip for “{absent[close[0]]}”)"
        return Obstacle(message, "words", missing)

    def _consume(self, start: int, used: set[int]) -> tuple[list[str], int]:
        """Read greedily up to the next space, adding words to `used`. Return what is left over, and where to go on."""
        text, at, taken, left_over = self.text, start, set[int](), ""
        while at < len(text) and text[at] != " ":
            free = [each for each in self._at(at) if used.isdisjoint(each.words) and taken.isdisjoint(each.words)]
            if spelling := max(free, key=self._preference, default=None):
                taken.update(spelling.words)
                at, left_over = at + len(spelling.text), left_over + " "
            else:
                at, left_over = at + 1, left_over + (" " if is_mark(text[at]) else text[at])
        chunk = text[start:at]
        # In a script with spaces, a word that is only partly known is unknown as a whole.
        if left_over.strip() and not any(east_asian_width(each) == "W" for each in chunk):
            return [chunk.strip("".join(filter(is_mark, chunk)))], at + 1
        used |= taken
        return left_over.split(), at + 1

    def _preference(self, spelling: Spelling) -> tuple[int, bool, bool]:
        return len(spelling.text), spelling.text == normalize(self.baseline.forms[spelling.words[0]]), spelling.usual


def _listed(texts: Sequence[str]) -> str:
    named = [f"“{text[:40]}”" for text in texts[:_MOST_NAMED]]
    *first, last = [*named, f"{len(texts) - _MOST_NAMED:,} more"] if len(texts) > _MOST_NAMED else named
    return f"{', '.join(first)} and {last}" if first else last


def _best(baseline: Baseline, readings: Sequence[Order]) -> Order:
    """Complete some projective readings with their punctuation, and take the heaviest."""

    @cache
    def completed(head: int, typed: Order) -> tuple[int, Order]:
        weighed = []
        for sequence in _placings(baseline, head, typed):
            weighed.append((_NEVER, sequence))
            with suppress(Obstacle):
                weighed[-1] = sum(rule.fixed for rule in derive_domain(baseline, sequence)), sequence
        return max(weighed, key=lambda pair: pair[0])

    def domains(reading: Order) -> list[tuple[int, Order]]:
        sequences = domain_orders(baseline.tree, reading, lifted=False)
        return [completed(head, typed or (head,)) for head, typed in enumerate(sequences)]

    most = max(map(len, readings))
    options = (domains(reading) for reading in readings if len(reading) == most)
    chosen = max(options, key=lambda option: sum(weight for weight, _ in option))
    return join_domains([sequence for _, sequence in chosen])


def _placings(baseline: Baseline, head: int, typed: Order) -> list[Order]:
    """Ways to add a domain's missing marks: those that keep to the hints, and then to the best order, first."""
    tree, places = baseline.tree, baseline.places
    if len(typed) == len(best := sorted(tree.domain(head), key=places.__getitem__)):
        return [typed]
    if typed == tuple(word for word in best if word in typed):
        return [tuple(best)]
    placings = [typed]
    for mark in (word for word in best if word not in typed):
        if len(best) > _WIDEST_PLACED:
            gap = sum(places[word] < places[mark] for word in placings[0])
            placings = [(*placings[0][:gap], mark, *placings[0][gap:])]
            continue
        longer = [(*each[:gap], mark, *each[gap:]) for each in placings for gap in range(len(each) + 1)]
        faults = {each: len(contradictions(tree, each)) for each in longer}
        fewest = min(faults.values())
        allowed = [each for each in longer if faults[each] == fewest]
        allowed.sort(key=lambda each: sum(places[left] > places[right] for left, right in combinations(each, 2)))
        placings = allowed[:_MOST_PLACINGS]
    return placings


def _untangled(baseline: Baseline, reading: Order) -> Order:
    """Swap words that are spelt alike for as long as that shortens their arcs."""
    tree = baseline.tree
    place = {word: at for at, word in enumerate(reading)}
    alike = defaultdict(list)
    for word in reading:
        alike[normalize(baseline.forms[word])].append(word)

    def length(word: int) -> int:
        linked = (tree.words[word].head, *tree.dependents[word])
        return sum((place[word] - place[other]) ** 2 for other in linked if other is not None and other in place)

    pairs = list(islice((pair for words in alike.values() for pair in combinations(words, 2)), _MOST_STEPS))
    for _ in range(_UNTANGLING_ROUNDS):
        for first, second in pairs:
            before = length(first) + length(second)
            place[first], place[second] = place[second], place[first]
            if length(first) + length(second) >= before:
                place[first], place[second] = place[second], place[first]
    return tuple(sorted(place, key=place.__getitem__))


def _with_marks_by_their_heads(baseline: Baseline, reading: Order) -> Order:
    """Complete a reading whose arcs cross: a missing mark goes to the edge of its head's phrase, on its usual side."""
    order, tree = list(reading), baseline.tree
    for mark in sorted(set(range(len(tree))) - set(reading), reverse=True):
        head = tree.words[mark].head or 0
        step, at = -1 if baseline.places[mark] < baseline.places[head] else 1, order.index(head)
        while 0 <= at + step < len(order) and order[at + step] in tree.subtree(head):
            at += step
        order.insert(max(at, at + step), mark)
    return tuple(order)
