"""Dependency n-grams, after DCU at SR'11 (Guo, Hogan and van Genabith 2011).

A domain is read as a sequence of relations, with the head as `pred`: nsubj pred obj. Each *level* is a trigram model of
such sequences that adds something to the relations (a tag, the lemma) or conditions them on the head. An order scores
the sum of λ · log P over the levels, with the λ tuned on dev.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.learning.corpus import Corpus
from engine.ordering.domain import DomainOrder, Members
from engine.ordering.model import Case, Evidence, Query
from engine.ordering.ngram import smoothing
from engine.ordering.ngram.smoothing import EDGE, UNKNOWN, Counts
from engine.ordering.properties import NAMES, Description
from engine.ordering.rule import OrderingRule
from engine.ordering.search.arrays import Floats, Ints
from engine.ordering.search.interpolation import choices, fit_weights
from engine.ordering.search.loglinear import LogLinearModel
from engine.ordering.search.orders import DomainScores
from engine.ordering.treebank import Treebank, treebanks
from engine.progress import Progress, silent
from engine.sections.section import Section
from engine.settings import Settings
from engine.ud.tree import Tree

GRID = 1 << 24
MAX_TRIGRAM_MEMBERS = 40
"""Wider domains are scored with bigrams."""
RARE = "(rare)"
"""Stands for a lemma that was seen fewer than `MIN_LEMMA_COUNT` times."""
MIN_LEMMA_COUNT = 3
START, END = "<start>", "<end>"


class Level(NamedTuple):
    """One trigram model: the head's property that it is conditioned on, and those added to each relation."""

    name: str
    given: str = ""
    added: tuple[str, ...] = ()

    def spell(self, words: Mapping[str, Sequence[str]], sequence: Sequence[int]) -> tuple[str, list[str]]:
        """The condition of a domain, and the symbol for each member, given the columns of the words' properties."""
        head = DomainOrder(sequence).head
        symbols = ["pred" if word == head else words["rel"][word] for word in sequence]
        for name in self.added:
            symbols = [f"{symbol}\t{words[name][word]}" for symbol, word in zip(symbols, sequence, strict=True)]
        return words[self.given][head] if self.given else "", symbols


LEVELS = (
    Level("relations"),
    Level("relations, given the head's relation", "rel"),
    Level("relations, given the head's UPOS", "upos"),
    Level("relations, given the head's XPOS", "xpos"),
    Level("relations, given the head's lemma", "lemma"),
    Level("relations, given the head's punctuation", "punct"),
    Level("relations with UPOS", added=("upos",)),
    Level("relations with XPOS", added=("xpos",)),
    Level("relations with features", added=("feats",)),
    Level("relations with lemmas", added=("lemma",)),
    Level("relations with hints", added=("rank",)),
    Level("relations with lengths", added=("weight",)),
    Level("relations with adpositions", added=("marker",)),
)


class Gram(NamedTuple):
    """An n-gram of one level, which is what a count counts."""

    level: int
    condition: str
    symbols: tuple[str, ...]


class NgramModel(LogLinearModel):
    """`trigrams` has rows of level, condition, three symbols and count; all but the count index `symbols`."""

    VERSION = 1

    def __init__(
        self,
        levels: Sequence[Level],
        lemmas: Sequence[str],
        symbols: Sequence[str],
        trigrams: NDArray[np.int32],
        weights: Floats,
    ) -> None:
        self.levels, self.symbols, self.weights = levels, symbols, weights
        self._lemmas, self._trigrams = frozenset(lemmas), trigrams
        self._numbers = {symbol: number for number, symbol in enumerate(symbols) if number != EDGE}
        self._counts = Counts.of(trigrams)
        seen = np.zeros((len(levels), len(symbols)), np.bool_)
        seen[trigrams[:, 0], trigrams[:, 4]] = True
        self._sizes = seen.sum(axis=1) + 1

    @classmethod
    def train(cls, train: Treebank, dev: Treebank, progress: Progress = silent) -> "NgramModel":
        """Count trigrams in `train`, and tune the levels' weights on `dev`, which may be empty."""
        frequencies = Counter(word.lemma.lower() for sentence in train.sentences for word in sentence.tree.words)
        lemmas = frozenset(lemma for lemma, count in frequencies.items() if count >= MIN_LEMMA_COUNT)
        counts: Counter[tuple[int, str, str, str, str]] = Counter()
        for number, (_, tree, _, sequence) in enumerate(train.domains):
            if number % 2000 == 0:
                progress("Counting n-grams", 0.6 * number / len(train.domains))
            words = _blurred(tree, lemmas)
            for index, level in enumerate(LEVELS):
                condition, spelt = level.spell(words, sequence)
                line = [START, START, *spelt, START]
                counts.update((index, condition, *gram) for gram in zip(line, line[1:], line[2:], strict=False))
        symbols = [START, *sorted({symbol for gram in counts for symbol in gram[1:]} - {START})]
        number_of = {symbol: number for number, symbol in enumerate(symbols)}.__getitem__
        rows = sorted((gram[0], *map(number_of, gram[1:]), count) for gram, count in counts.items())
        start = np.full(len(LEVELS), 1.5 / len(LEVELS))
        model = cls(LEVELS, sorted(lemmas), symbols, np.array(rows, np.int32).reshape(-1, 6), start)

        def components(trees: Sequence[tuple[Tree, Sequence[Members]]]) -> Iterator[tuple[Floats, Floats]]:
            for tree, members in ((tree, members) for tree, domains in trees for members in domains):
                steps = model.log_probabilities(tree, members)
                yield np.zeros((len(steps), 3, *steps.shape[2:])), steps

        progress("Tuning the n-gram models' weights", 0.7)
        model.weights = np.round(fit_weights(choices(dev, components), start), 3)
        return model

    def _spell(self, tree: Tree, members: Members) -> tuple[list[str], list[list[str]]]:
        """Each level's condition, and its symbol for each member of the domain."""
        words = _blurred(tree, self._lemmas)
        spelt = [level.spell(words, members) for level in self.levels]
        return [condition for condition, _ in spelt], [symbols for _, symbols in spelt]

    def _encode(self, symbols: Sequence[str]) -> list[int]:
        return [EDGE if symbol in (START, END) else self._numbers.get(symbol, UNKNOWN) for symbol in symbols]

    def log_probabilities(self, tree: Tree, members: Members) -> Floats:
        """Each level's log P(c | a b) for all members a, b and c of a domain, with the edge last."""
        conditions, symbols = self._spell(tree, members)
        number = self._numbers.get
        encoded = np.array([[*[number(symbol, UNKNOWN) for symbol in line], EDGE] for line in symbols])
        trigram = len(symbols[0]) <= MAX_TRIGRAM_MEMBERS
        return smoothing.log_probabilities(
            self._counts, np.array(self._encode(conditions)), encoded, self._sizes, trigram
        )

    def _terms(self, log_probabilities: Floats) -> Floats:
        return np.rint(log_probabilities * (self.weights * GRID)[:, None, None, None]) / GRID

    def scores(self, tree: Tree, domains: Sequence[Members]) -> Iterator[DomainScores]:
        for members in domains:
            steps = self._terms(self.log_probabilities(tree, members)).sum(axis=0)
            yield DomainScores(np.zeros((3, *steps.shape[1:])), steps)

    def evidence(self, tree: Tree, rule: OrderingRule) -> list[Evidence]:
        members = DomainOrder(rule.sequence).members
        edge = len(members)
        line = [edge, edge, *map(members.index, rule.sequence), edge]
        terms = self._terms(self.log_probabilities(tree, members))
        length = 3 if terms.shape[1] > 1 else 2
        found: dict[Gram, Evidence] = {}
        for level, (condition, symbols) in enumerate(zip(*self._spell(tree, members), strict=True)):
            spelt = [START, START, *(symbols[member] for member in line[2:-1]), END]
            for stop in range(3, len(line) + 1):
                gram = Gram(level, condition, tuple(spelt[stop - length : stop]))
                earlier, last, new = line[stop - 3 : stop]
                if gram not in found:
                    weight = terms.item(level, earlier if length == 3 else 0, last, new)
                    found[gram] = self._entry(gram, weight)._replace(times=0)
                words = tuple(members[member] for member in line[stop - length : stop] if member != edge)
                found[gram] = found[gram]._replace(times=found[gram].times + 1, words=found[gram].words or words)
        return sorted(found.values(), key=lambda term: -abs(term.value))

    def _entry(self, gram: Gram, weight: float) -> Evidence:
        level = self.levels[gram.level]
        condition, *symbols = self._encode([gram.condition, *gram.symbols])
        count = smoothing.count_of(self._counts, gram.level, condition, np.array(symbols))
        *history, new = (_written(symbol) for symbol in gram.symbols)
        after = "first" if history[-1] == START else f"after {' '.join(history)}"
        given = f" {gram.condition or '_'}" if level.given else ""
        return Evidence(f"{new} {after} ({level.name}{given})", weight, count, None, gram)

    def browse(self, query: Query, settings: Settings) -> tuple[int, list[Evidence]]:
        rows = self._trigrams
        parts = [symbol.split("\t") for symbol in self.symbols]

        def having(name: str, value: str, relation: str = "") -> NDArray[np.bool_]:
            """The rows in which the head or a member, perhaps of one relation alone, has this property."""
            meets = np.array([value in part[1:] and relation in ("", part[0]) for part in parts])
            adds = np.array([name in level.added for level in self.levels])[rows[:, 0]]
            given = np.array([name == level.given for level in self.levels])[rows[:, 0]]
            found: NDArray[np.bool_] = adds & meets[rows[:, 2:5]].any(axis=1)
            found |= given & (rows[:, 1] == self._numbers.get(value, UNKNOWN))
            return found

        wanted = np.ones(len(rows), np.bool_)
        if query.head:
            wanted &= having("upos", query.head, "pred") | having("xpos", query.head, "pred")
        if query.relation:
            wanted &= np.array([part[0] == query.relation for part in parts])[rows[:, 2:5]].any(axis=1)
        if query.lemma:
            wanted &= having("lemma", query.lemma.lower())
        rows = rows[wanted]
        terms = self.weights[rows[:, 0]] * smoothing.log_probabilities_of(self._counts, rows, self._sizes)
        ranking = np.argsort(-np.abs(terms) if query.sort == "weight" else -rows[:, 5], kind="stable")[: query.limit]
        return len(rows), [self._entry(self._gram(rows[index]), float(terms[index])) for index in ranking]

    def _gram(self, row: Ints) -> Gram:
        condition, earlier, last, new = (self.symbols[number] for number in row[1:5])
        return Gram(int(row[0]), condition, (earlier, last, END if new == START else new))

    def cases(self, source: Hashable, treebank: Treebank) -> list[Case]:
        if not isinstance(source, Gram):
            return []
        level, length, cases = self.levels[source.level], len(source.symbols), []
        relations = [symbol.partition("\t")[0] for symbol in source.symbols]
        for sentence, tree, head, sequence in treebank.candidates(set(relations) - {"pred", START, END}):
            line = [START, START, *("pred" if word == head else tree.words[word].deprel for word in sequence), END]
            for stop in range(3, len(line) + 1):
                if line[stop - length : stop] != relations:
                    continue
                condition, symbols = level.spell(_blurred(tree, self._lemmas), sequence)
                spelt = (START, START, *symbols, END)
                if (condition, spelt[stop - length : stop]) == (source.condition, source.symbols):
                    cases.append(Case(sentence, sequence[max(0, stop - length - 2) : stop - 2]))
        return cases

    def section(self) -> Section:
        data = {
            "levels": self.levels,
            "weights": self.weights.tolist(),
            "lemmas": sorted(self._lemmas),
            "symbols": self.symbols,
        }
        return Section(self.VERSION, data, {"trigrams": self._trigrams.T})

    @classmethod
    def from_section(cls, section: Section) -> "NgramModel":
        data = section.data
        levels = [Level(str(name), given, tuple(added)) for name, given, added in data["levels"]]
        symbols, weights = list(map(str, data["symbols"])), np.array(data["weights"], np.float64)
        trigrams = np.ascontiguousarray(section.arrays["trigrams"].T, np.int32)
        if not (
            all({level.given, *level.added} <= {"", *NAMES} and "" not in level.added for level in levels)
            and weights.shape == (len(levels),)
            and 0 < len(levels) <= 64
            and (np.abs(weights) < 100).all()
            and trigrams.shape[1:] == (6,)
            and (trigrams >= (0, 0, 0, 0, 0, 1)).all()
            and (trigrams[:, 1:5] < len(symbols)).all()
        ):
            raise ValueError("its arrays do not fit together")
        return cls(levels, data["lemmas"], symbols, trigrams, weights)


@lru_cache(maxsize=16)
def _blurred(tree: Tree, lemmas: frozenset[str]) -> Description:
    """The properties of a tree's words, with all rare lemmas as one."""
    described = Description(tree)
    described["lemma"] = [lemma if lemma in lemmas else RARE for lemma in described["lemma"]]
    return described


def _written(symbol: str) -> str:
    relation, *added = symbol.split("\t")
    return f"{relation}[{', '.join(added)}]" if any(added) else relation


def train_section(corpus: Corpus, progress: Progress) -> NgramModel:
    model = NgramModel.train(*corpus.view(treebanks), progress)
    if corpus.tuned:
        model.weights = corpus.tuned["ngram"].weights
    return model
