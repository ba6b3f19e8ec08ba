"""What an audit or a sketch may ask about a word, by name, and how to say it.

A name is a property (`upos`) or a feature (`Number`), perhaps of another word: `head.subject.Number`.
`beside Number` is all the word's other features.

>>> condition("head.upos", "VERB"), condition("subject.Number", "")
("head's tag VERB", 'no subject with Number')
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from engine.ordering.treebank import Treebank
from engine.study.words import NOWHERE, Column, Ints, Words, combine

_BESIDE = "beside "
_CORE = ("nsubj", "csubj", "obj", "iobj", "expl", "cop", "aux", "ccomp", "xcomp", "mark", "case", "cc", "det")


def binned(numbers: Ints, limits: Sequence[int]) -> Column:
    """Group numbers into ranges that end at these limits, and one for all above.

    >>> binned(np.array([1, 3, 9]), (1, 3)).texts()
    ['1', '2–3', '4 or more']
    """
    lows = [1, *(limit + 1 for limit in limits)]
    names = [str(low) if low == high else f"{low}–{high}" for low, high in zip(lows, limits, strict=False)]
    return Column(np.searchsorted(limits, numbers) + 1, ["", *names, f"{lows[-1]} or more"])


def _side(words: Words) -> Column:
    return Column(np.where(words.head == NOWHERE, 0, 2 - words.precedes), ["", "before", "after"])


def _core(words: Words, of_head: bool) -> Column:
    """Which of the core relations a word's dependents have, or its sisters."""
    bits = np.zeros(len(words), np.int64)
    for at, name in enumerate(_CORE):
        has = words.universal.among(name)
        counts = np.bincount(words.head[has], minlength=len(words))
        bits += (counts[words.head] > has if of_head else counts > 0) << at
    sets, codes = np.unique(np.append(0, bits), return_inverse=True)
    names = [" + ".join(name for at, name in enumerate(_CORE) if each >> at & 1) for each in sets.tolist()]
    return Column(codes[1:], names)


def _beside(words: Words, name: str) -> Column:
    """A word's features without one."""
    return words.feats.map(lambda feats: "|".join(each for each in feats.split("|") if not each.startswith(f"{name}=")))


def _inflection(words: Words) -> Column:
    """What turns the lemma into the form: the ending that goes, and the one that comes."""
    _, rows, codes = np.unique(combine(words.lemma.codes, words.form.codes), return_index=True, return_inverse=True)
    edits = []
    for lemma, form in zip(words.lemma.take(rows).texts(), words.form.take(rows).texts(), strict=True):
        stem = Prefix.similarity(lemma.lower(), form.lower())
        edits.append(f"-{lemma[stem:]} → -{form[stem:]}".lower() if lemma[stem:] or form[stem:] else "")
    return Column.of(edits).take(codes)


def _ending(letters: int) -> Callable[[Words], Column]:
    return lambda words: words.form.map(lambda form: form.lower()[-letters:])


def distances(words: Words, dependents: Ints, heads: Ints) -> Column:
    """How many words apart each pair stands."""
    return binned(np.abs(words.place[dependents] - words.place[heads]), (1, 2, 3, 5, 8, 13))


def crossings(words: Words, dependents: Ints, heads: Ints) -> Ints:
    """For each pair of words, the number of arcs that an arc between them would cross. Pairs come sorted by sentence.

    The root has an arc from before the sentence. Arcs to punctuation do not count.
    """
    found = np.zeros(len(dependents), np.int64)
    counted = ~words.universal.among("punct")
    sentences, firsts = np.unique(words.sentence[dependents], return_index=True)
    for sentence, (first, last) in zip(sentences.tolist(), pairwise([*firsts, len(dependents)]), strict=True):
        start, end = words.starts[sentence : sentence + 2].tolist()
        rows = start + np.flatnonzero(counted[start:end])
        places = np.append(words.place[start:end] - start + 1, 0)
        own, above = places[rows - start], places[np.maximum(words.head[rows] - start, NOWHERE)]
        table = np.zeros((end - start + 1, end - start + 1), np.int64)
        table[np.minimum(own, above), np.maximum(own, above)] = 1
        upto = table.cumsum(axis=0).cumsum(axis=1)  # the arcs from at most i to at most j
        low, high = np.sort([places[dependents[first:last] - start], places[heads[first:last] - start]], axis=0)
        entering = upto[low - 1, high - 1] - upto[low - 1, low]
        leaving = upto[high - 1, -1] - upto[low, -1] - upto[high - 1, high] + upto[low, high]
        found[first:last] = entering + leaving
    return found


def _crossing(words: Words) -> Column:
    rows, codes = np.flatnonzero(words.head != NOWHERE), np.zeros(len(words), np.int64)
    codes[rows] = 1 + (crossings(words, rows, words.head[rows]) > 0)
    return Column(codes, ["", "no", "another"])


class _Property(NamedTuple):
    column: Callable[[Words], Column]
    noun: str
    wording: str = "{noun} {value}"


_QUOTED = "{noun} “{value}”"
_PROPERTIES = {
    "form": _Property(lambda words: words.form.map(str.lower), "form", _QUOTED),
    "lemma": _Property(lambda words: words.lemma.map(str.lower), "lemma", _QUOTED),
    "upos": _Property(lambda words: words.upos, "tag"),
    "xpos": _Property(lambda words: words.xpos, "XPOS"),
    "feats": _Property(lambda words: words.feats, "features"),
    "relation": _Property(lambda words: words.relation, "relation"),
    "side": _Property(_side, "head", "{value} its head"),
    "distance": _Property(lambda words: distances(words, words.rows, words.head), "distance"),
    "crossing": _Property(_crossing, "arc", "crossing {value} arc"),
    "length": _Property(lambda words: binned(words.length, (1, 3, 8)), "length"),
    "dependents": _Property(lambda words: _core(words, False), "core dependents"),
    "sisters": _Property(lambda words: _core(words, True), "core sisters"),
    "inflection": _Property(_inflection, "inflection"),
    **{f"ending{size}": _Property(_ending(size), "ending", _QUOTED) for size in (1, 2, 3)},
}


def _by_relation(*relations: str) -> Callable[[Words], Ints]:
    return lambda words: words.dependent(words.universal.among(*relations))


_LINKS: dict[str, tuple[str, Callable[[Words], Ints]]] = {
    "head": ("head", lambda words: words.head),
    "subject": ("subject", _by_relation("nsubj")),
    "determiner": ("determiner", _by_relation("det")),
    "adjective": ("adjective", _by_relation("amod")),
    "auxiliary": ("auxiliary", _by_relation("aux", "cop")),
    "marker": ("marker", _by_relation("case", "mark")),
    "previous": ("left neighbour", lambda words: words.at(words.edges[0] - 1)),
    "next": ("right neighbour", lambda words: words.at(words.edges[1] + 1)),
}


class Properties:
    """The columns of a treebank's words by name, each built when first asked for."""

    def __init__(self, treebank: Treebank) -> None:
        self.words = treebank.view(Words)
        self._columns: dict[str, Column] = {}
        self._links: dict[str, Ints] = {}

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            link, _, rest = name.partition(".")
            if name in _PROPERTIES:
                self._columns[name] = _PROPERTIES[name].column(self.words)
            elif rest and link in _LINKS:
                self._columns[name] = self[rest].take(self.link(link))
            elif name.startswith(_BESIDE):
                self._columns[name] = _beside(self.words, name.removeprefix(_BESIDE))
            else:
                self._columns[name] = self.words.feature(name)
        return self._columns[name]

    def link(self, name: str) -> Ints:
        """For each word, the row of its `head`, its `head.subject`, and so on."""
        if name not in self._links:
            step, _, rest = name.partition(".")
            rows = _LINKS[step][1](self.words)
            self._links[name] = np.where(rows == NOWHERE, NOWHERE, self.link(rest)[rows]) if rest else rows
        return self._links[name]


def condition(name: str, value: str) -> str:
    """Say in a few words that a word has this value of a property."""
    *path, last = name.split(".")
    owner = "'s ".join(_LINKS[step][0] for step in path if step in _LINKS)
    if last in _PROPERTIES:
        _, noun, wording = _PROPERTIES[last]
    elif name.startswith(_BESIDE):
        noun, wording = "other features", "{noun} {value}"
    else:
        noun, wording = last, "{noun}={value}"
    if value:
        return (f"{owner}'s " if owner else "") + wording.format(noun=noun, value=value)
    if not owner:
        return f"no {noun}"
    return f"no {owner}" if last in ("form", "lemma", "upos", "relation") else f"no {owner} with {noun}"
