"""Matching patterns against a domain, and turning their weights into scores: the inner loops of training.

A domain's *matches* are a flat array: for each dependent A, the templates with the head, then those with each sister B;
`walk` says where.
"""

import numpy as np

from engine.ordering.maxent import layout
from engine.ordering.maxent.layout import DEMANDS, HEAD, MAX_CONDITIONS, SISTER, SLOTS, Templates, Values, Weights
from engine.ordering.search.arrays import ANYWHERE, Floats, Ints, Keys
from engine.ordering.search.compiled import compiled, mix

cell, verdict = compiled(layout.cell), compiled(layout.verdict)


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
                value = words[0 if role == HEAD else member, columns[template, condition]]
                if role == SISTER:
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
