"""Matching patterns against a domain, and turning their weights into scores: the inner loops of `maxent`.

Words are rows of value numbers, one column for each property, and 0 where a value is unknown. A domain's *matches* are
a flat array: for each dependent A, the templates with the head, then those with each sister B; `walk` says where.
A pattern has one weight for each of `SLOTS` demands.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ordering.maxent.constraints import Demand
from engine.ordering.properties import NAMES
from engine.ordering.search.compiled import Floats, Ints, Keys, compiled, mix, place_of
from engine.ordering.search.lattice import ANYWHERE, LEFT, RIGHT

Values = NDArray[np.int32]
Weights = NDArray[np.float32]

SLOTS = 8
MAX_CONDITIONS = 6
DEMANDS = np.array([[0, 1, 2, Demand.FIRST, Demand.LAST, -1, -1, -1], [0, 1, 2, 3, 4, 5, 6, -1]])
"""The demand of each slot, for patterns with the head and for those with a sister."""

_A, _H, _B = range(3)
ADJACENT = 3
"""The plane of bigram steps, which follows the three planes of pairs in one array of *cells*."""


class Templates(NamedTuple):
    """Templates as arrays. Those with the head come first; within one, conditions come in the order A, H, B."""

    roles: Ints
    """`[template, condition]`: whose property is asked, or -1 past the last condition."""
    columns: Ints
    symmetric: NDArray[np.bool_]
    """Asks the same of A and B, so that only one way round is matched."""
    with_head: int

    @classmethod
    def of(cls, templates: Sequence[Sequence[str]]) -> "Templates":
        roles = np.full((len(templates), MAX_CONDITIONS), -1)
        columns = np.zeros_like(roles)
        for number, template in enumerate(templates):
            for place, name in enumerate(template):
                roles[number, place], columns[number, place] = "AHB".index(name[0]), NAMES.index(name[2:])
        symmetric = [np.array_equal(asked[of == _A], asked[of == _B]) for of, asked in zip(roles, columns, strict=True)]
        with_sister = (roles == _B).any(axis=1)
        if (with_sister[:-1] > with_sister[1:]).any():
            raise ValueError("templates with the head must come first")
        return cls(roles, columns, np.array(symmetric) & with_sister, int((~with_sister).sum()))


@compiled
def count_matches(templates: Templates, size: int) -> int:
    """The length of the matches of a domain with `size` members."""
    return (size - 1) * (templates.with_head + (size - 2) * (len(templates.roles) - templates.with_head))


@compiled
def walk(templates: Templates, size: int) -> Ints:
    """A row for each dependent and each other member: the two, their first template, and the ends of their matches."""
    rows, row, match = np.empty(((size - 1) * (size - 1), 5), np.int64), 0, 0
    for member in range(1, size):
        for other in range(size):
            if other != member:
                first, last = (templates.with_head, len(templates.roles)) if other else (0, templates.with_head)
                rows[row] = member, other, first, match, match + last - first
                row, match = row + 1, match + last - first
    return rows


@compiled
def keys_in(templates: Templates, words: Values) -> Keys:
    """The key of each match among the members whose rows are given, or 0 where a template does not apply."""
    size, roles, columns = len(words), templates.roles, templates.columns
    # A key is made of two halves, so that each is computed once for a member and not once for a pair.
    as_first, as_second = np.zeros((size, len(roles)), np.int64), np.zeros((size, len(roles)), np.int64)
    for member in range(1, size):
        for template in range(len(roles) if size > 2 else templates.with_head):
            first, second = mix(0, template), 1
            for condition in range(MAX_CONDITIONS):
                role = roles[template, condition]
                if role < 0:
                    break
                value = words[0 if role == _H else member, columns[template, condition]]
                if role == _B:
                    second = second << 20 | value if second and value else 0
                else:
                    first = mix(first, value) if first and value else 0
            as_first[member, template], as_second[member, template] = first, second
    as_second[0] = 1

    keys = np.zeros(count_matches(templates, size), np.int64)
    for member, other, first_template, start, stop in walk(templates, size):
        for match in range(start, stop):
            template = first_template + match - start
            first, second = as_first[member, template], as_second[other, template]
            if first and second and not (templates.symmetric[template] and as_second[member, template] >= second):
                keys[match] = mix(first, second)
    return keys


@compiled
def index_patterns(templates: Templates, kinds: Values, values: Values, table: Keys) -> Values:
    """Enter patterns, each a template's number and a row of values, in `table`. Return the pattern at each place."""
    found = np.full(len(table), -1, np.int32)
    for pattern in range(len(kinds)):
        first, second = mix(0, kinds[pattern]), 1
        for condition in range(MAX_CONDITIONS):
            role = templates.roles[kinds[pattern], condition]
            if role == _B:
                second = second << 20 | values[pattern, condition]
            elif role >= 0:
                first = mix(first, values[pattern, condition])
        key = mix(first, second)
        place = place_of(table, key)
        table[place], found[place] = key, pattern
    return found


@compiled
def look_up(keys: Keys, table: Keys, found: Values) -> Values:
    """The pattern of each key, or -1."""
    matches = np.full(len(keys), -1, np.int32)
    for match in range(len(keys)):
        if keys[match]:
            matches[match] = found[place_of(table, keys[match])]
    return matches


@compiled
def cell(demand: int, member: int, other: int, edge: int) -> tuple[int, int, int]:
    """The cell that counts exactly when a demand is met."""
    if demand == Demand.FIRST.value:
        return ADJACENT, edge, member
    if demand == Demand.LAST.value:
        return ADJACENT, member, edge
    plane = (ANYWHERE, ADJACENT, LEFT, RIGHT)[(demand + 1) // 2]
    return (plane, other, member) if demand and demand % 2 == 0 else (plane, member, other)


@compiled
def verdict(demand: int, member: int, other: int, head: int, size: int) -> int:
    """Given three places in an order: 1 if it meets the demand, -1 if not, and 0 if the demand's side is not theirs."""
    if demand == Demand.PRECEDES.value:
        met = member < other
    elif demand == Demand.FOLLOWS.value:
        met = member > other
    elif demand == Demand.FIRST.value or demand == Demand.LAST.value:
        met = member == (0 if demand == Demand.FIRST.value else size - 1)
    elif demand <= Demand.DIRECTLY_AFTER.value:
        met = other - member == (1 if demand == Demand.DIRECTLY_BEFORE.value else -1)
    elif (max(member, other) > head) if demand <= Demand.FOLLOWS_ON_LEFT.value else (min(member, other) < head):
        return 0
    else:
        met = (member < other) == (demand % 2 == 1)
    return 1 if met else -1


@compiled
def fill_cells(pairs: Ints, matches: Values, size: int, weights: Weights) -> Floats:
    """Sum the weights of the matches along a `walk`. A negative weight for preceding rewards following instead."""
    cells = np.zeros((4, size + 1, size + 1))
    sums = np.empty(SLOTS, np.float32)
    for member, other, _, start, stop in pairs:
        sums[:] = 0.0
        following = 0.0
        for match in range(start, stop):
            pattern = matches[match]
            if pattern >= 0:
                following += max(-weights[pattern, 0], 0.0)
                for slot in range(SLOTS):
                    sums[slot] += weights[pattern, slot]
        for slot in range(SLOTS):
            demand = DEMANDS[min(other, 1), slot]
            if demand >= 0:
                cells[cell(demand, member, other, size)] += sums[slot]
        cells[ANYWHERE, member, other] += following
        cells[ANYWHERE, other, member] += following
    return cells


@compiled
def domain_cells(templates: Templates, words: Values, table: Keys, found: Values, weights: Weights) -> Floats:
    """From the rows of a domain's members to its cells, in one call."""
    matches = look_up(keys_in(templates, words), table, found)
    return fill_cells(walk(templates, len(words)), matches, len(words), weights)


@compiled
def met_constraints(templates: Templates, matches: Values, places: Ints, weights: Weights) -> Ints:
    """One row for each time that an order meets a constraint: pattern × SLOTS + slot, the member A, and the other."""
    size, met = len(places), [0][:0]
    for member, other, _, start, stop in walk(templates, size):
        for pattern in matches[start:stop]:
            for slot in range(SLOTS if pattern >= 0 else 0):
                weight = weights[pattern, slot]
                demand = Demand.FOLLOWS.value if slot == 0 and weight < 0 else DEMANDS[min(other, 1), slot]
                if weight and verdict(demand, places[member], places[other], places[0], size) > 0:
                    met.extend((pattern * SLOTS + slot, member, other))
    return np.array(met).reshape(-1, 3)
