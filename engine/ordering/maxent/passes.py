"""The passes over a treebank that train `maxent`: collecting patterns, learning their weights, and counting."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ordering.domain import is_lifted
from engine.ordering.maxent.intrinsics import adagrad, prefetch
from engine.ordering.maxent.layout import DEMANDS, MAX_CONDITIONS, SLOTS, Templates, Values, Weights
from engine.ordering.maxent.marginals import marginals
from engine.ordering.maxent.patterns import cell, count_matches, fill_cells, keys_in, verdict, walk
from engine.ordering.search import lattice
from engine.ordering.search.arrays import ADJACENT, ANYWHERE, LEFT, NEVER, RIGHT, Floats, Ints, Keys, Precedence
from engine.ordering.search.compiled import compiled, place_of
from engine.ordering.search.orders import EXACT_WITH_BIGRAMS
from engine.ordering.treebank import Treebank
from engine.ordering.word_table import WordTable

PACE = 2 * SLOTS - 1
"""No demand has the last slot. So this column of the state can hold a factor on a pattern's learning rate."""

_AHEAD = 32
"""How many matches in advance their memory is asked for."""


class Examples(NamedTuple):
    """Domains, laid end to end."""

    starts: Ints
    members: Ints
    """Rows of the word table, the head first."""
    places: Ints
    """Where each member stood."""
    ranks: Floats
    """Each member's hint: 0 for the head, and NaN for none."""
    subtrees: Ints
    """Two columns: where each member's subtree begins and ends in its tree."""
    match_starts: Ints

    @classmethod
    def of(cls, treebank: Treebank, table: WordTable, templates: Templates) -> "Examples":
        rows, ranks, subtrees, sizes = [], [], [], []
        places: list[int] = []
        for domain in treebank.domains:
            tree, head, members = domain.tree, domain.head, domain.sequence.members
            rows += table.rows(domain, members)
            places += map(domain.sequence.index, members)
            hints = (None if is_lifted(tree, word, head) else tree.words[word].hint for word in members[1:])
            ranks += [0, *(hint or np.nan for hint in hints)]
            subtrees += [(word, word + tree.sizes[word]) for word in members]
            sizes.append(len(members))
        matches = {size: count_matches(templates, size) for size in set(sizes)}
        return cls(
            np.cumsum([0, *sizes]),
            np.array(rows, np.int64),
            np.array(places, np.int64),
            np.array(ranks),
            np.array(subtrees, np.int64).reshape(-1, 2),
            np.cumsum([0, *map(matches.__getitem__, sizes)]),
        )


@compiled
def collect(
    templates: Templates, words: Values, examples: Examples, domains: Ints, matches: Values, table: Keys, found: Values
) -> Values:
    """Number the patterns of some domains. `found[-1]` counts them. Return the new ones: template, then values."""
    room = examples.match_starts[domains[-1] + 1] - examples.match_starts[domains[0]]
    new, known = np.empty((room, 1 + MAX_CONDITIONS), np.int32), found[-1]
    for domain in domains:
        rows = words[examples.members[examples.starts[domain] : examples.starts[domain + 1]]]
        keys, own = keys_in(templates, rows), matches[examples.match_starts[domain] :]
        for member, other, first_template, start, stop in walk(templates, len(rows)):
            for match in range(start, stop):
                ahead = (keys[min(match + _AHEAD, len(keys) - 1)] >> 8) & (len(table) - 1)
                prefetch(table, ahead)
                prefetch(found, ahead)
                own[match] = -1
                key = keys[match]
                if not key:
                    continue
                place = place_of(table, key)
                if not table[place] and found[-1] < len(table) * 3 // 4:
                    table[place], found[place] = key, found[-1]
                    template = first_template + match - start
                    row = new[found[-1] - known]
                    row[0], row[1:] = template, 0
                    for condition in range(MAX_CONDITIONS):
                        role = templates.roles[template, condition]
                        if role >= 0:
                            whose = member if role == 0 else 0 if role == 1 else other
                            row[1 + condition] = rows[whose, templates.columns[template, condition]]
                    found[-1] += 1
                if table[place]:
                    own[match] = found[place]
    return new[: found[-1] - known].copy()


@compiled
def gradient(cells: Floats, places: Ints, required: Precedence) -> tuple[float, Floats]:
    """The log probability of the observed order, and its gradient with respect to the cells."""
    size, order = len(places), np.argsort(places)
    log_z, expected = marginals(cells, required)
    slope = -expected
    for first in range(size):
        for second in range(first + 1, size):
            slope[ANYWHERE, order[first], order[second]] += 1
            if second < places[0] or first > places[0]:
                slope[LEFT if second < places[0] else RIGHT, order[first], order[second]] += 1
        slope[ADJACENT, order[first], order[first + 1] if first + 1 < size else size] += 1
    slope[ADJACENT, size, order[0]] += 1
    return lattice.score(cells[:ADJACENT], cells[ADJACENT:], order) - log_z, slope


@compiled
def _keep_active(pairs: Ints, matches: Values, active: NDArray[np.bool_], state: Weights) -> Values:
    """The matches of the active templates alone; the `walk` is changed to suit.

    Passing over the others in the later loops would keep the processor from fetching many weights at once.
    """
    kept, count = np.empty(len(matches) + 1, np.int32), 0
    for pair in pairs:
        shift, start, stop = pair[2] - pair[3], pair[3], pair[4]
        pair[3] = count
        for match in range(start, stop):
            kept[count] = matches[match]
            count += (matches[match] >= 0) & active[match + shift]
        pair[4] = count
        for match in range(pair[3], count):
            prefetch(state, kept[match] * 2 * SLOTS)
    return kept


@compiled
def learn(
    templates: Templates,
    examples: Examples,
    matches: Values,
    domains: Ints,
    active: NDArray[np.bool_],
    hinted: NDArray[np.bool_],
    state: Weights,
    rates: Weights,
) -> None:
    """Visit some domains. A row of `state` holds a pattern's weights, then its summed squared gradients.

    `rates` has the learning rate for patterns with the head, and that for those with a sister.
    """
    slopes = np.zeros(SLOTS, np.float32)
    for visit, domain in enumerate(domains):
        start, stop = examples.starts[domain], examples.starts[domain + 1]
        size, places, ranks = stop - start, examples.places[start:stop], examples.ranks[start:stop]
        if size > EXACT_WITH_BIGRAMS:
            continue
        required = np.zeros((size, size), np.bool_)
        for first in range(size if hinted[visit] else 0):
            for second in range(size):
                required[first, second] = ranks[first] < ranks[second] and places[first] < places[second]
        if required.sum() == size * (size - 1) // 2:
            continue
        pairs = walk(templates, size)
        own = matches[examples.match_starts[domain] : examples.match_starts[domain + 1]]
        own = _keep_active(pairs, own, active[visit], state)
        cells, subtrees = fill_cells(pairs, own, size, state), examples.subtrees[start:stop]
        for first in range(1, size):
            for second in range(first + 1, size):
                if subtrees[second, 0] < subtrees[first, 1]:
                    cells[ADJACENT, first, second] = cells[ADJACENT, second, first] = NEVER
        _, slope = gradient(cells, places, required)
        for member, other, _, first, last in pairs:
            steepest = 0.0
            for slot in range(SLOTS):
                demand = DEMANDS[min(other, 1), slot]
                slopes[slot] = slope[cell(demand, member, other, size)] if demand >= 0 else 0.0
                steepest = max(steepest, abs(slopes[slot]))
            if steepest > 1e-3:
                rate = rates[min(other, 1)]
                for match in range(first, last):
                    adagrad(state, own[match], slopes, rate * state[own[match], PACE])


@compiled
def count(templates: Templates, examples: Examples, matches: Values, patterns: int) -> NDArray[np.uint32]:
    """`[pattern, 0]`: how often the treebank meets each of its demands. `[pattern, 1]`: how often it does not."""
    counts, found = np.zeros((patterns, 2 * SLOTS), np.uint32), np.zeros(2 * SLOTS, np.uint32)
    for domain in range(len(examples.starts) - 1):
        places = examples.places[examples.starts[domain] : examples.starts[domain + 1]]
        own = matches[examples.match_starts[domain] :]
        for member, other, _, start, stop in walk(templates, len(places)):
            for slot in range(SLOTS):
                demand = DEMANDS[min(other, 1), slot]
                met = verdict(demand, places[member], places[other], places[0], len(places)) if demand >= 0 else 0
                found[slot], found[SLOTS + slot] = met > 0, met < 0
            for pattern in own[start:stop]:
                if pattern >= 0:
                    for column in range(2 * SLOTS):
                        counts[pattern, column] += found[column]
    return counts.reshape(patterns, 2, SLOTS)
