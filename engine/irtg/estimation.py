"""Learn the weights of a grammar from inputs alone, by expectation maximization (Lari and Young 1990).

The weights of each state's rules sum to 1. An iteration finds how often each rule is expected to be used in the corpus
under the present weights, and makes those counts the new weights. That never lowers the corpus's likelihood.

>>> from engine.irtg.reader import read_grammar
>>> grammar = read_grammar('''interpretation string: de.up.ling.irtg.algebra.StringAlgebra
... S! -> more(S) [string] *(ha,?1)
... S -> end [string] ha''')
>>> training = Training(grammar, "string", ["ha", "ha ha ha", "ho"])
>>> [float(count) for count in training.iteration(0).counts], str(training.left_out[0])
([2.0, 2.0], 'line 3: “ho” is left out. No rule covers the word “ho”.')
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal, localcontext
from typing import NamedTuple

from engine import files
from engine.errors import InputError, OrdinoError
from engine.irtg.chart import Chart, trim
from engine.irtg.grammar import ARITHMETIC, Grammar, Rule
from engine.irtg.limits import MAX_CORPUS_BYTES, MAX_CORPUS_EDGES, Budget, LimitError
from engine.irtg.parsing import Parse
from engine.irtg.tokens import excerpt
from engine.irtg.totals import expected_counts

_SMALLEST = Decimal("1e-300")
"""A useless rule's weight may be squared at each iteration. Below this, which alto could not read, it is 0."""


class Iteration(NamedTuple):
    """Some weights, and what they make of the corpus. Both lists follow the grammar's rules."""

    weights: list[Decimal]
    counts: list[Decimal]
    log_likelihood: float


def corpus_lines(source: files.Source) -> list[str]:
    """The lines of a file that has one input in each."""
    return list(files.read_lines(source, MAX_CORPUS_BYTES))


def _normalize(rules: Sequence[Rule], amounts: Sequence[Decimal], otherwise: Sequence[Decimal]) -> list[Decimal]:
    """Each rule's share of its state's amount. A state that has nothing to share takes the other weights."""
    with localcontext(ARITHMETIC):
        totals: dict[str, Decimal] = defaultdict(Decimal)
        for rule, amount in zip(rules, amounts, strict=True):
            totals[rule.state] += amount
        rows = zip(rules, amounts, otherwise, strict=True)
        shares = [amount / totals[rule.state] if totals[rule.state] else other for rule, amount, other in rows]
        return [share if share >= _SMALLEST else Decimal(0) for share in shares]


class Training:
    """A corpus, parsed once, and the iterations so far. Empty lines are passed over."""

    def __init__(self, grammar: Grammar, name: str, lines: Iterable[str], max_edges: int = MAX_CORPUS_EDGES) -> None:
        grammar.interpretation(name)
        if negative := next((rule for rule in grammar.rules if rule.weight < 0), None):
            raise negative.remark("has a negative weight, which cannot be a probability")
        self.grammar = grammar
        self.left_out: list[InputError] = []
        self.edges = 0
        """The size of all the charts together, and so the work of one iteration."""
        self._charts: dict[str, Chart] = {}
        self._frequencies: Counter[str] = Counter()
        reasons: dict[str, str] = {}
        for number, line in enumerate(lines, 1):
            if not (text := line.strip()):
                continue
            if text not in self._charts and text not in reasons and (reason := self._parse(name, text)):
                reasons[text] = reason
            if text in reasons:
                self.left_out.append(InputError(f"“{excerpt(text)}” is left out. {reasons[text]}", number))
            else:
                self._frequencies[text] += 1
            if self.edges > max_edges:
                raise LimitError(f"line {number}: the charts of the corpus pass the limit of {max_edges:,} rules")
        self._kept: list[Iteration] = []

    def _parse(self, name: str, text: str) -> str | None:
        """Keep an input's chart, or say why it has none."""
        try:
            if fault := files.fault_of(text):
                raise InputError(fault)
            parse = Parse(self.grammar, {name: text}, unifying=True)
            if not parse.chart.goals:
                return parse.reason
            weighty = {item: [edge for edge in edges if edge.rule.weight] for item, edges in parse.runs.edges.items()}
        except OrdinoError as error:
            return f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}."
        if not (chart := trim(parse.runs.goals, weighty)).goals:
            return "Each of its derivations weighs 0."
        self._charts[text] = chart
        self.edges += sum(map(len, chart.edges.values()))
        return None

    @property
    def size(self) -> int:
        """The number of inputs that are learnt from."""
        return self._frequencies.total()

    def _expect(self, weights: list[Decimal]) -> Iteration:
        by_rule = dict(zip(self.grammar.rules, weights, strict=True))
        counts = dict.fromkeys(self.grammar.rules, Decimal(0))
        log_likelihood = Decimal(0)
        with localcontext(ARITHMETIC):
            for text, frequency in self._frequencies.items():
                inside, expected = expected_counts(self._charts[text], by_rule.__getitem__, Budget())
                log_likelihood += frequency * inside.ln()
                for rule, count in expected.items():
                    counts[rule] += frequency * count
        return Iteration(weights, list(counts.values()), float(log_likelihood))

    def iterations(self) -> Iterator[Iteration]:
        """Without end. The first has the grammar's own weights, scaled to sum to 1."""
        if not self.size:
            raise InputError("the corpus has no input that the grammar can parse, so there is nothing to learn from")
        weights = [rule.weight for rule in self.grammar.rules]
        iteration = self._expect(_normalize(self.grammar.rules, weights, weights))
        while True:
            yield iteration
            iteration = self._after(iteration)

    def _after(self, iteration: Iteration) -> Iteration:
        return self._expect(_normalize(self.grammar.rules, iteration.counts, iteration.weights))

    def iteration(self, number: int) -> Iteration:
        """The state after so many iterations. It is kept, as are those before it."""
        while len(self._kept) <= number:
            self._kept.append(self._after(self._kept[-1]) if self._kept else next(self.iterations()))
        return self._kept[number]
