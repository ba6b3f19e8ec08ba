"""How likely each word's head is, given its relation and the rest of its tree.

Each word near it, and not below it, is an alternative. A cue is how often such a pair is an arc in other sentences.
"""

from collections.abc import Iterator

import numpy as np

from engine.progress import Progress
from engine.study.audit.choice import Floats, elsewhere, fit_weights, log_probabilities, spread
from engine.study.audit.labels import Judged
from engine.study.properties import Properties, binned, crossings, distances
from engine.study.words import Ints, Words, combine

REACH = 30
"""How far from a word its alternatives are sought."""
PART = 40_000
"""A larger treebank is judged in parts of about this many words, which bounds the memory."""
_SMOOTHING = 0.5

# `d.` is the dependent, `h.` the alternative head, and the other names describe the pair.
_GENERAL = ("d.relation", "h.upos", "side")
_TEMPLATES = (
    ("crossings",),
    ("crossings", "d.relation"),
    ("distance", "side"),
    ("d.relation", "distance", "side"),
    ("d.relation", "gap", "side"),
    ("d.relation", "nearer", "side"),
    ("d.relation", "h.upos", "nearer", "side"),
    ("d.relation", "h.upos", "like", "side"),
    ("d.relation", "taken"),
    ("d.relation", "h.relation"),
    ("d.relation", "h.relation", "side", "edge"),
    ("d.relation", "d.upos", "h.upos", "side", "edge"),
    ("d.relation", "h.xpos"),
    ("d.relation", "h.lemma"),
    ("d.relation", "h.dependents"),
    ("d.relation", "h.VerbForm"),
    ("d.relation", "commas", "side"),
    ("d.relation", "clashes"),
    ("d.relation", "d.marker.lemma", "h.upos", "side"),
    ("d.relation", "d.lemma", "h.upos", "side"),
    ("d.relation", "d.lemma", "h.relation", "side"),
    ("d.relation", "d.lemma", "gap", "side"),
    ("d.lemma", "h.lemma"),
    ("d.marker.lemma", "d.relation", "h.lemma"),
    ("h.upos",),
    ("h.relation",),
)


def _pairs(words: Words, rows: Ints) -> tuple[Ints, Ints]:
    """Each word with each of its alternatives, from left to right. Its own head is among them, however far off."""
    places = words.place[rows, None] + np.arange(-REACH, REACH + 1)
    annotated = words.place[words.head[rows]]
    places[:, 0], places[:, -1] = np.minimum(places[:, 0], annotated), np.maximum(places[:, -1], annotated)
    sentences = words.sentence[rows, None]
    inside = (places >= words.starts[sentences]) & (places < words.starts[sentences + 1])
    dependents, heads = np.broadcast_to(rows[:, None], places.shape)[inside], words.in_order[places[inside]]
    outside = (heads < dependents) | (heads >= dependents + words.size[dependents])
    return dependents[outside], heads[outside]


def _between(marked: Ints, low: Ints, high: Ints) -> Ints:
    """How many marked entries lie strictly between two."""
    upto = np.cumsum(marked)
    return np.asarray(upto[high - 1] - upto[low], np.int64)


def _nearer(groups: Ints, counted: Ints, before: Ints) -> Ints:
    """For each pair, how many counted pairs of its group have their head nearer to the dependent; at most 3."""
    order = np.lexsort((np.where(before, 1, -1) * np.arange(len(groups)), groups))
    passed = np.cumsum(counted[order]) - counted[order]
    found = np.empty(len(groups), np.int64)
    found[order] = passed - passed[np.searchsorted(groups[order], groups[order])]
    return np.minimum(found, 3)


def _describe(properties: Properties, dependents: Ints, heads: Ints) -> dict[str, Ints]:
    words = properties.words
    low, high = np.sort([words.place[dependents], words.place[heads]], axis=0)
    before = (words.place[dependents] == low).astype(np.int64)
    crossed = crossings(words, dependents, heads)
    first, last = words.edges
    gap = np.where(before, high - last[dependents], first[dependents] - low)
    within = (first[heads] < first[dependents]) & (last[heads] > last[dependents])
    slots = combine(
        np.append(words.head + 1, heads + 1), np.append(words.relation.codes, words.relation.codes[dependents])
    )
    filled = np.bincount(slots[: len(words)], minlength=slots.max() + 1)[slots[len(words) :]]
    clashes = np.zeros(len(heads), np.int64)
    for bit, name in enumerate(("Gender", "Number", "Case", "Person")):
        own, other = properties[name].codes[dependents], properties[name].codes[heads]
        clashes += ((own != other) & (own > 0) & (other > 0)) << bit
    return {
        "side": before,
        "distance": distances(words, dependents, heads).codes,
        "gap": binned(gap, (1, 2, 3, 5, 8)).codes,
        "edge": within + 2 * (crossed > 0),
        "crossings": np.minimum(crossed, 3),
        "nearer": np.where(crossed, 4, _nearer(2 * dependents + before, (crossed == 0).astype(np.int64), before)),
        "like": _nearer(combine(dependents, before, words.upos.codes[heads]), np.ones_like(before), before),
        "taken": np.minimum(filled - (words.head[dependents] == heads), 2),
        "commas": np.minimum(_between(words.upos.among("PUNCT")[words.in_order].astype(np.int64), low, high), 2),
        "clashes": clashes,
    }


def _cues(properties: Properties, dependents: Ints, heads: Ints) -> Iterator[Floats]:
    """For each template, the log of how many more of its pairs are arcs than the general template expects."""
    pair = _describe(properties, dependents, heads)
    attached = properties.words.head[dependents] == heads
    sentences = properties.words.sentence[dependents]

    def codes(name: str) -> Ints:
        return pair[name] if name in pair else properties[name[2:]].codes[dependents if name[0] == "d" else heads]

    ones = np.ones(len(heads), np.float32)
    rate = np.full(len(heads), attached.mean())
    for general in (("d.relation", "side"), _GENERAL):
        arcs, pairs = elsewhere(combine(*map(codes, general)), sentences, attached, ones)
        rate = (arcs + _SMOOTHING) / (pairs + _SMOOTHING / rate)
    yield np.log(rate).astype(np.float32)
    for template in _TEMPLATES:
        arcs, expected = elsewhere(combine(*map(codes, template)), sentences, attached, rate)
        yield np.log((arcs + _SMOOTHING) / (expected.clip(0) + _SMOOTHING)).astype(np.float32)


def judge_heads(properties: Properties, rows: Ints, progress: Progress) -> Judged:
    """Judge the heads of these rows, none of which is a root."""
    if not len(rows):
        return Judged(rows, rows, np.zeros(0, np.float32))
    parts: list[Judged] = []
    for part in np.array_split(rows, count := -(-len(rows) // PART)):
        progress("Checking heads", len(parts) / count)
        parts.append(_judge_part(properties, part))
    return Judged(*map(np.concatenate, zip(*parts, strict=True)))


def _judge_part(properties: Properties, rows: Ints) -> Judged:
    dependents, heads = _pairs(properties.words, rows)
    attached = properties.words.head[dependents] == heads
    cues = np.empty((1 + len(_TEMPLATES), len(heads)), np.float32)
    for line, cue in zip(cues, _cues(properties, dependents, heads), strict=True):
        line[:] = cue
    sample = rows[spread(len(rows))]
    sampled = np.isin(dependents, sample)
    weights = fit_weights(cues[:, sampled], np.searchsorted(dependents[sampled], sample), attached[sampled])
    starts = np.searchsorted(dependents, rows)
    logs = log_probabilities(weights @ cues, starts)
    rivals = np.where(attached, -np.inf, logs)
    best = np.lexsort((-rivals, dependents))[starts]
    # Where there are many alternatives, each one of them is less likely as a mistake.
    log_odds = rivals[best] - logs[attached] - np.log(np.diff(starts, append=len(heads))) / 2
    return Judged(rows, heads[best], log_odds.astype(np.float32))
