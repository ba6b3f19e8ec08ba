"""Training `maxent` by exact conditional likelihood, with AdaGrad (Duchi, Hazan and Singer 2011).

Every pattern seen is trained first. The constraints that matter most are then kept and trained again on their own, and
all weights are scaled so that the probabilities fit the dev sentences. In each visit to a domain some templates are
dropped, and sometimes hints, XPOS or FEATS are hidden, so that one model serves trees without them. Copies of a few
sentences, with other punctuation or without subtypes, shape the weights too, but add no pattern and no count.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from engine.learning.corpus import Corpus
from engine.ordering.maxent import passes, questions
from engine.ordering.maxent.layout import MAX_CONDITIONS, SLOTS, Templates, Weights
from engine.ordering.maxent.model import GRID, MaxEntModel
from engine.ordering.maxent.punctuation import variants
from engine.ordering.maxent.subtypes import unsubtyped
from engine.ordering.maxent.templates import TEMPLATES
from engine.ordering.phrase_facts import NONE
from engine.ordering.properties import NAMES, PROPERTIES
from engine.ordering.search.interpolation import fit_scale
from engine.ordering.treebank import Treebank, treebanks, with_lifts
from engine.ordering.word_table import WordTable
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
    unsubtyped: float = 0.2
    thinned: Mapping[str, float] = field(default_factory=dict)
    """For some sources, the share of their domains that an epoch visits.

    Their habits are taken up by constraints on `style`, which the finished model lacks. So it orders like the others.
    """
    paces: Mapping[str, float] = field(
        default_factory=lambda: {"H.style": 12, "H.tensed": 5, "A.moves": 5, "H.asking": 4, "H.mood": 3}
    )
    """Factors on the rates of templates that ask for these properties, which are few against all the others."""
    damping: float = 0.05
    """Where AdaGrad's sum of squared gradients starts."""

    def constraints(self, domains: int) -> int:
        """How many to keep. More do not help a small treebank, and would make a large one's model slow to load."""
        return min(300_000 + 8 * domains, 800_000)

    def reattached(self, words: int) -> float:
        """The share of sentences copied with other punctuation. Only a small treebank loses BLEU by it."""
        return 0.1 if words >= 50_000 else 0.0


def _new_state(patterns: int) -> Weights:
    """Zeros, laid out so that each pattern's row is one line of the processor's cache."""
    width = 2 * SLOTS
    room = np.zeros((patterns + 1) * width, np.float32)
    start = -room.ctypes.data // room.itemsize % width
    return room[start : start + patterns * width].reshape(patterns, width)


class _Trainer:
    """The training domains, their matches, and the weights so far."""

    def __init__(self, treebank: Treebank, names: Sequence[Sequence[str]], recipe: Recipe, seed: int) -> None:
        self.names, self.recipe, self.random = names, recipe, np.random.default_rng(seed)
        self.templates = Templates.of(names)
        own = len(treebank.sentences)
        share = recipe.reattached(sum(len(sentence.tree) for sentence in treebank.sentences))
        copies = *variants(treebank.sentences, share, seed), *unsubtyped(treebank.sentences, recipe.unsubtyped, seed)
        treebank = Treebank([*treebank.sentences, *copies], lifted=True)
        self.attested = sum(domain.sentence < own for domain in treebank.domains)
        """How many domains are the treebank's own. Those of the copies follow them."""
        table = WordTable(treebank)
        self.vocabulary, self.words = table.matrix()
        styles = {source: number for number, source in enumerate(recipe.thinned, len(self.vocabulary))}
        by_sentence = [styles.get(sentence.source, 0) for sentence in treebank.sentences]
        self.words[: table.starts[-1], NAMES.index("style")] = np.repeat(by_sentence, np.diff(table.starts))
        self.examples = passes.Examples.of(treebank, table, self.templates)
        self.domains = np.arange(len(self.examples.starts) - 1)
        sources = (treebank.sentences[domain.sentence].source for domain in treebank.domains)
        self.shares = np.array([recipe.thinned.get(source, 1) for source in sources])
        self.shares = self.shares * questions.visits(treebank, recipe.thinned)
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
            new.append(passes.collect(self.templates, self.words, self.examples, chunk, self.matches, table, found))
        attested = self.matches[: self.examples.match_starts[self.attested]].max(initial=-1) + 1
        copied = self.matches[self.examples.match_starts[self.attested] :]
        copied[copied >= attested] = -1
        self.patterns = np.concatenate(new)[:attested]
        self.state = _new_state(len(self.patterns))
        self.state[:, SLOTS:] = self.recipe.damping

    def learn(self, epochs: int, progress: Progress) -> None:
        recipe = self.recipe
        needs = np.array(
            [
                [any(PROPERTIES[name[2:]].needs == need for name in names) for names in self.names]
                for need in ("hints", "xpos", "feats")
            ]
        )
        rates = np.array([recipe.rate, recipe.sister_rate], np.float32)
        paces = [max(recipe.paces.get(name, 1) for name in names) for names in self.names]
        self.state[:, passes.PACE] = np.array(paces)[self.patterns[:, 0]]
        # Nearly every word is no wh-phrase, so those patterns are as common as any.
        moving = np.array(["A.moves" in names for names in self.names])[self.patterns[:, 0]]
        self.state[moving & (self.patterns[:, 1] == self.vocabulary.index(NONE)), passes.PACE] = 1
        times = (self.shares + self.random.random((epochs, len(self.domains)))).astype(np.int64)
        visits = np.concatenate([self.random.permutation(self.domains.repeat(each)) for each in times])
        for start in range(0, len(visits), _CHUNK):
            progress("Weighting constraints", start / len(visits))
            chunk = visits[start : start + _CHUNK]
            hidden = self.random.random((len(chunk), 3)) < (recipe.hide_hints, recipe.hide_xpos, recipe.hide_feats)
            active = (self.random.random((len(chunk), len(self.names))) >= recipe.dropout) & ~(hidden @ needs)
            passes.learn(self.templates, self.examples, self.matches, chunk, active, ~hidden[:, 0], self.state, rates)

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
        weights = np.where(kept[rows], self.state[rows, :SLOTS], 0)
        self.patterns, self.state = self.patterns[rows], _new_state(len(rows))
        self.state[:, :SLOTS] = weights
        self.state[:, SLOTS:] = np.where(kept[rows], self.recipe.damping, np.inf)

    def count(self) -> NDArray[np.uint32]:
        """The treebank's own counts for each pattern."""
        attested = self.examples._replace(starts=self.examples.starts[: self.attested + 1])
        return passes.count(self.templates, attested, self.matches, len(self.patterns))

    def model(self, counts: NDArray[np.uint32], scale: float) -> MaxEntModel:
        steps = np.rint(self.state[:, :SLOTS] * (scale * GRID)).astype(np.int16)
        general = np.array(["H.style" not in names for names in self.names])
        rows = np.flatnonzero(steps.any(axis=1) & general[self.patterns[:, 0]])
        steps, kinds = steps[rows].reshape(-1), (np.cumsum(general, dtype=np.int32) - 1)[self.patterns[rows, 0]]
        used = np.union1d(self.patterns[rows, 1:], [0])
        values = np.searchsorted(used, self.patterns[rows, 1:]).astype(np.int32)
        constraints = np.flatnonzero(steps)
        kept = counts[rows].transpose(1, 0, 2).reshape(2, -1)[:, constraints]
        vocabulary = [self.vocabulary[number] for number in used]
        names = list(compress(self.names, general))
        return MaxEntModel(names, vocabulary, kinds, values, constraints, steps[constraints], kept, scale)


def train_maxent(
    train: Treebank,
    dev: Treebank,
    seed: int = 0,
    progress: Progress = silent,
    recipe: Recipe | None = None,
    templates: Sequence[Sequence[str]] = TEMPLATES,
    scale: float | None = None,
) -> MaxEntModel:
    """Train on `train`. Unless `scale` is given, `dev` sets the scale of the weights; it may be empty."""
    recipe = recipe or Recipe()
    progress("Collecting constraints", 0)
    trainer = _Trainer(train, templates, recipe, seed)
    trainer.collect(portion(progress, 0.1, 0.25))
    trainer.learn(recipe.epochs, portion(progress, 0.25, 0.65))
    trainer.prune()
    trainer.learn(recipe.final_epochs, portion(progress, 0.65, 0.9))
    progress("Calibrating probabilities", 0.9)
    counts = trainer.count()
    if scale is None:
        # Dropout leaves the weights too large by this much, which is where calibration starts.
        scale = 1 - recipe.dropout
        scale *= fit_scale(trainer.model(counts, scale), dev.view(with_lifts))
    return trainer.model(counts, scale)


def train_section(corpus: Corpus, progress: Progress) -> MaxEntModel:
    scale = corpus.tuned["maxent"].scale if corpus.tuned else None
    return train_maxent(*corpus.view(treebanks), corpus.seed, progress, Recipe(thinned=corpus.thinned), scale=scale)
