"""Training `maxent` by exact conditional likelihood, with AdaGrad (Duchi, Hazan and Singer 2011).

Every pattern seen is trained first. The constraints that matter most are then kept and trained again on their own, and
all weights are scaled so that the probabilities fit the dev sentences. In each visit to a domain some templates are
dropped, and sometimes hints, XPOS or FEATS are hidden, so that one model serves trees without them. Copies of a few
sentences with their punctuation attached elsewhere shape the weights too, but add no pattern and no count.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.learning.corpus import Corpus
from engine.ordering.maxent.model import GRID, MaxEntModel
from engine.ordering.maxent.patterns import (
    ADJACENT,
    DEMANDS,
    MAX_CONDITIONS,
    SLOTS,
    Templates,
    Values,
    Weights,
    cell,
    count_matches,
    fill_cells,
    keys_in,
    span,
    verdict,
)
from engine.ordering.maxent.punctuation import variants
from engine.ordering.maxent.templates import TEMPLATES
from engine.ordering.maxent.word_table import WordTable
from engine.ordering.properties import NEED_FEATS, NEED_HINTS, NEED_XPOS
from engine.ordering.search import lattice
from engine.ordering.search.compiled import Floats, Ints, Keys, compiled, place_of
from engine.ordering.search.interpolation import fit_scale
from engine.ordering.search.orders import EXACT_WITH_BIGRAMS
from engine.ordering.treebank import Treebank, treebanks
from engine.progress import Progress, portion, silent

_CHUNK = 4000
"""Domains between two reports of progress."""


@dataclass(frozen=True)
class Recipe:
    """The settings of training, tuned on the dev data of seven languages together."""

    rate: float = 0.022
    sister_rate: float = 0.011
    """For constraints on two sisters. There are more of them for each word, and they overfit sooner."""
    epochs: int = 4
    final_epochs: int = 3
    dropout: float = 0.4
    hide_hints: float = 0.25
    hide_xpos: float = 0.25
    hide_feats: float = 0.1
    damping: float = 0.05
    """Where AdaGrad's sum of squared gradients starts."""

    def constraints(self, domains: int) -> int:
        """How many to keep. More do not help a small treebank, and would make a large one's model slow to load."""
        return min(300_000 + 8 * domains, 800_000)

    def reattached(self, words: int) -> float:
        """The share of sentences copied with other punctuation. Only a small treebank loses BLEU by it."""
        return 0.1 if words >= 50_000 else 0.0


class Examples(NamedTuple):
    """Domains, laid end to end."""

    starts: Ints
    members: Ints
    """Rows of the word table, the head first."""
    places: Ints
    """Where each member stood."""
    ranks: Floats
    """Each member's hint: 0 for the head, and NaN for none."""
    match_starts: Ints

    @classmethod
    def of(cls, treebank: Treebank, table: WordTable, templates: Templates) -> "Examples":
        members, places, ranks, sizes = [], [], [], []
        for sentence, tree, head, sequence in treebank.domains:
            domain = tree.domain(head)
            members += [table.starts[sentence] + word for word in domain]
            places += sorted(range(len(sequence)), key=sequence.__getitem__)
            ranks += [0, *(tree.words[word].hint or np.nan for word in domain[1:])]
            sizes.append(len(domain))
        match_starts = np.cumsum([0, *(count_matches(templates, size) for size in sizes)])
        return cls(
            np.cumsum([0, *sizes]),
            np.array(members, np.int64),
            np.array(places, np.int64),
            np.array(ranks),
            match_starts,
        )


@compiled
def _collect(
    templates: Templates, words: Values, examples: Examples, domains: Ints, matches: Values, table: Keys, found: Values
) -> Values:
    """Number the patterns of some domains. `found[-1]` counts them. Return the new ones: template, then values."""
    new = np.zeros(
        (examples.match_starts[domains[-1] + 1] - examples.match_starts[domains[0]], 1 + MAX_CONDITIONS), np.int32
    )
    known = found[-1]
    for domain in domains:
        members = examples.members[examples.starts[domain] : examples.starts[domain + 1]]
        keys, match = keys_in(templates, words, members), 0
        for member in range(1, len(members)):
            for other in range(len(members)):
                if other == member:
                    continue
                start, stop = span(templates, other)
                for template in range(start, stop):
                    key, pattern = keys[match], -1
                    if key:
                        place = place_of(table, key)
                        if not table[place] and found[-1] < len(table) * 3 // 4:
                            table[place], found[place] = key, found[-1]
                            row = new[found[-1] - known]
                            row[0] = template
                            for condition in range(MAX_CONDITIONS):
                                role = templates.roles[template, condition]
                                if role >= 0:
                                    word = members[(member, 0, other)[role]]
                                    row[1 + condition] = words[word, templates.columns[template, condition]]
                            found[-1] += 1
                        if table[place]:
                            pattern = found[place]
                    matches[examples.match_starts[domain] + match] = pattern
                    match += 1
    return new[: found[-1] - known].copy()


@compiled
def gradient(cells: Floats, places: Ints, required: lattice.Precedence) -> tuple[float, Floats]:
    """The log probability of the observed order, and its gradient with respect to the cells."""
    size, order = len(places), np.argsort(places)
    log_z, in_pairs, in_steps = lattice.expectations(cells[:ADJACENT], cells[ADJACENT:], required)
    slope = -np.concatenate((in_pairs, in_steps))
    for first in range(size):
        for second in range(first + 1, size):
            slope[lattice.ANYWHERE, order[first], order[second]] += 1
            if second < places[0] or first > places[0]:
                slope[lattice.LEFT if second < places[0] else lattice.RIGHT, order[first], order[second]] += 1
        slope[ADJACENT, order[first], order[first + 1] if first + 1 < size else size] += 1
    slope[ADJACENT, size, order[0]] += 1
    return lattice.score(cells[:ADJACENT], cells[ADJACENT:], order) - log_z, slope


@compiled
def _learn(
    templates: Templates,
    examples: Examples,
    matches: Values,
    domains: Ints,
    active: NDArray[np.bool_],
    hinted: NDArray[np.bool_],
    state: Weights,
    rates: Weights,
) -> None:
    """Visit some domains. A row of `state` holds a pattern's weights, then its summed squared gradients."""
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
        own = matches[examples.match_starts[domain] : examples.match_starts[domain + 1]]
        _, slope = gradient(fill_cells(templates, own, size, state, active[visit]), places, required)
        match = 0
        for member in range(1, size):
            for other in range(size):
                if other == member:
                    continue
                for slot in range(SLOTS):
                    demand = DEMANDS[min(other, 1), slot]
                    slopes[slot] = slope[cell(demand, member, other, size)] if demand >= 0 else 0.0
                first, last = span(templates, other)
                for template in range(first, last if np.abs(slopes).max() > 1e-3 else first):
                    pattern = own[match + template - first]
                    if pattern >= 0 and active[visit, template]:
                        for slot in range(SLOTS):
                            squares = state[pattern, SLOTS + slot] + slopes[slot] * slopes[slot]
                            state[pattern, SLOTS + slot] = squares
                            state[pattern, slot] += rates[template] * slopes[slot] / np.sqrt(squares)
                match += last - first


@compiled
def _count(templates: Templates, examples: Examples, matches: Values, patterns: int) -> NDArray[np.uint32]:
    """`[0]`: how often the treebank meets each pattern's demands. `[1]`: how often it does not."""
    counts = np.zeros((2, patterns, SLOTS), np.uint32)
    match = 0
    for domain in range(len(examples.starts) - 1):
        places = examples.places[examples.starts[domain] : examples.starts[domain + 1]]
        for member in range(1, len(places)):
            for other in range(len(places)):
                if other == member:
                    continue
                start, stop = span(templates, other)
                for slot in range(SLOTS):
                    demand = DEMANDS[min(other, 1), slot]
                    met = verdict(demand, places[member], places[other], places[0], len(places)) if demand >= 0 else 0
                    for pattern in matches[match : match + (stop - start if met else 0)]:
                        if pattern >= 0:
                            counts[0 if met > 0 else 1, pattern, slot] += 1
                match += stop - start
    return counts


class _Trainer:
    """The training domains, their matches, and the weights so far."""

    def __init__(self, treebank: Treebank, names: Sequence[Sequence[str]], recipe: Recipe, seed: int) -> None:
        self.names, self.recipe, self.random = names, recipe, np.random.default_rng(seed)
        self.templates = Templates.of(names)
        self.attested = len(treebank.domains)
        """How many domains are the treebank's own. Those of the copies follow them."""
        share = recipe.reattached(sum(len(sentence.tree) for sentence in treebank.sentences))
        if copies := list(variants(treebank.sentences, share, seed)):
            treebank = Treebank([*treebank.sentences, *copies])
        self.table = treebank.view(WordTable.of)
        self.examples = Examples.of(treebank, self.table, self.templates)
        self.domains = np.arange(len(self.examples.starts) - 1)
        self.matches = np.empty(self.examples.match_starts[-1], np.int32)
        self.patterns = np.zeros((0, 1 + MAX_CONDITIONS), np.int32)
        self.state = np.zeros((0, 2 * SLOTS), np.float32)

    def collect(self, progress: Progress) -> None:
        """Find the patterns. When the table is full, in a very large treebank, further ones are passed over."""
        table = np.zeros(min(1 << 24, 4 << len(self.matches).bit_length()), np.int64)
        found = np.zeros(len(table) + 1, np.int32)
        new = [self.patterns]
        for start in range(0, len(self.domains), _CHUNK):
            progress("Collecting constraints", start / len(self.domains))
            chunk = self.domains[start : start + _CHUNK]
            new.append(_collect(self.templates, self.table.words, self.examples, chunk, self.matches, table, found))
        attested = self.matches[: self.examples.match_starts[self.attested]].max(initial=-1) + 1
        copied = self.matches[self.examples.match_starts[self.attested] :]
        copied[copied >= attested] = -1
        self.patterns = np.concatenate(new)[:attested]
        self.state = np.zeros((len(self.patterns), 2 * SLOTS), np.float32)
        self.state[:, SLOTS:] = self.recipe.damping

    def learn(self, epochs: int, progress: Progress) -> None:
        recipe = self.recipe
        needs = np.array(
            [
                [any(name[2:] in need for name in names) for names in self.names]
                for need in (NEED_HINTS, NEED_XPOS, NEED_FEATS)
            ]
        )
        rates = np.full(len(self.names), recipe.sister_rate, np.float32)
        rates[: self.templates.with_head] = recipe.rate
        visits = np.concatenate([self.random.permutation(self.domains) for _ in range(epochs)])
        for start in range(0, len(visits), _CHUNK):
            progress("Weighting constraints", start / len(visits))
            chunk = visits[start : start + _CHUNK]
            hidden = self.random.random((len(chunk), 3)) < (recipe.hide_hints, recipe.hide_xpos, recipe.hide_feats)
            active = (self.random.random((len(chunk), len(self.names))) >= recipe.dropout) & ~(hidden @ needs)
            _learn(self.templates, self.examples, self.matches, chunk, active, ~hidden[:, 0], self.state, rates)

    def prune(self) -> None:
        """Keep the constraints whose loss would cost most: weight squared times curvature (LeCun et al. 1990)."""
        saliency = np.square(self.state[:, :SLOTS])
        saliency *= np.sqrt(self.state[:, SLOTS:])
        flat = saliency.reshape(-1)
        surplus = len(flat) - self.recipe.constraints(len(self.domains)) - 1
        kept = saliency > (max(np.partition(flat, surplus)[surplus], 1e-6) if surplus >= 0 else 1e-6)
        rows = np.flatnonzero(kept.any(axis=1))
        rows = rows[np.lexsort(self.patterns[rows].T[::-1])]
        renumber = np.full(len(self.patterns) + 1, -1, np.int32)
        renumber[rows] = np.arange(len(rows))
        for part in np.array_split(self.matches, 64):
            part[:] = renumber[part]
        self.patterns, self.state = self.patterns[rows], self.state[rows]
        self.state[:, :SLOTS] = np.where(kept[rows], self.state[:, :SLOTS], 0)
        self.state[:, SLOTS:] = np.where(kept[rows], self.recipe.damping, np.inf)

    def model(self, scale: float) -> MaxEntModel:
        steps = np.rint(self.state[:, :SLOTS] * scale * GRID).astype(np.int16)
        rows = np.flatnonzero(steps.any(axis=1))
        steps, kinds = steps[rows].reshape(-1), self.patterns[rows, 0]
        used = np.union1d(self.patterns[rows, 1:], [0])
        values = np.searchsorted(used, self.patterns[rows, 1:]).astype(np.int32)
        constraints = np.flatnonzero(steps)
        attested = self.examples._replace(starts=self.examples.starts[: self.attested + 1])
        counts = _count(self.templates, attested, self.matches, len(self.patterns))[:, rows].reshape(2, -1)
        vocabulary = [self.table.vocabulary[number] for number in used]
        return MaxEntModel(
            self.names, vocabulary, kinds, values, constraints, steps[constraints], counts[:, constraints]
        )


def train_maxent(
    train: Treebank,
    dev: Treebank,
    seed: int = 0,
    progress: Progress = silent,
    recipe: Recipe | None = None,
    templates: Sequence[Sequence[str]] = TEMPLATES,
) -> MaxEntModel:
    """Train on `train`; `dev` only sets the scale of the weights, and may be empty."""
    recipe = recipe or Recipe()
    progress("Collecting constraints", 0)
    trainer = _Trainer(train, templates, recipe, seed)
    trainer.collect(portion(progress, 0.1, 0.25))
    trainer.learn(recipe.epochs, portion(progress, 0.25, 0.65))
    trainer.prune()
    trainer.learn(recipe.final_epochs, portion(progress, 0.65, 0.9))
    progress("Calibrating probabilities", 0.9)
    # Dropout leaves the weights too large by this much, which is where calibration starts.
    scale = 1 - recipe.dropout
    return trainer.model(scale * fit_scale(trainer.model(scale), dev))


def train_section(corpus: Corpus, progress: Progress) -> MaxEntModel:
    return train_maxent(*corpus.view(treebanks), corpus.seed, progress)
