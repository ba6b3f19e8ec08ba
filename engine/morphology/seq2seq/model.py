"""The trained seq2seq inflector (Kovács et al. 2019, section 4), and the search for its best outputs.

A biLSTM reads the lemma and tags; an LSTM with Luong attention writes edit actions while a pointer moves along the
lemma, so copying needs no learning letter by letter. `network` defines and trains it in torch. Here the same weights
run in NumPy, because importing torch takes longer than inflecting a whole test set.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.lexicon.spelling import AGAIN, compose
from engine.morphology.seq2seq.actions import COPY, DROP, END, FIXED_ACTIONS, UNKNOWN, Request
from engine.morphology.surface import Attention
from engine.sections import stored
from engine.sections.section import Section

Matrix = NDArray[np.float64]
Numbers = NDArray[np.int64]

BEAM = 4
_MARGIN = np.log(0.02)
"""An output that is this much less likely than the best is given up."""
_MAX_WRITTEN = 16
_BATCH = 32


def weight_shapes(symbols: int, actions: int, embedding: int, hidden: int) -> dict[str, tuple[int, ...]]:
    """Name the network's weights, as torch does. `hidden` is the size of the decoder, and of both encoders together."""
    shapes: dict[str, tuple[int, ...]] = {
        "symbols.weight": (symbols, embedding),
        "actions.weight": (actions, embedding),
        "attention.weight": (hidden, hidden),
        "combine.weight": (hidden, 2 * hidden),
        "combine.bias": (hidden,),
        "output.weight": (actions, hidden),
        "output.bias": (actions,),
    }
    for name, inputs, size in (
        ("encoder.{}_l0", embedding, hidden // 2),
        ("encoder.{}_l0_reverse", embedding, hidden // 2),
        ("decoder.{}_l0", embedding + hidden, hidden),
    ):
        shapes[name.format("weight_ih")], shapes[name.format("weight_hh")] = (4 * size, inputs), (4 * size, size)
        shapes[name.format("bias_ih")] = shapes[name.format("bias_hh")] = (4 * size,)
    return shapes


class _Lstm(NamedTuple):
    """One LSTM's weights, arranged so that a step takes one look-up, one product and one sigmoid for all gates."""

    by_symbol: Matrix
    """What each embedded symbol adds to the gates, with the biases."""
    by_state: Matrix
    """For any further input, followed by the hidden state."""

    @classmethod
    def of(cls, weights: Mapping[str, Matrix], name: str, embedding: str) -> "_Lstm":
        from_input, from_state, bias, more_bias = (
            weights[name.format(part)] for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        embedded, further = np.split(from_input.T, [weights[embedding].shape[1]])
        # One of the four gates is a tanh, and tanh(x) = 2 sigmoid(2x) - 1.
        doubled = np.repeat([1.0, 1.0, 2.0, 1.0], from_state.shape[1])
        by_state = np.ascontiguousarray(np.concatenate([further, from_state.T]) * doubled)
        return cls((weights[embedding] @ embedded + bias + more_bias) * doubled, by_state)

    def step(self, symbols: Numbers, state: Matrix, cell: Matrix) -> tuple[Matrix, Matrix]:
        """The next hidden state and cell."""
        gates = _sigmoid(self.by_symbol[symbols] + state @ self.by_state).reshape(len(cell), 4, -1)
        admit, keep, new, emit = gates.swapaxes(0, 1)
        cell = keep * cell + admit * (2 * new - 1)
        return emit * _tanh(cell), cell


@np.errstate(over="ignore")
def _sigmoid(values: Matrix) -> Matrix:
    return np.asarray(1 / (1 + np.exp(-values)))


def _tanh(values: Matrix) -> Matrix:
    """NumPy's own takes twice as long."""
    return 2 * _sigmoid(2 * values) - 1


class _Hypothesis(NamedTuple):
    word: int
    score: float = 0.0
    read: int = 0
    output: str = ""
    actions: tuple[int, ...] = ()
    attention: tuple[Matrix, ...] = ()
    row: int = 0
    """Where the decoder's state after the last step is."""

    def form(self, lemma: str) -> str:
        return self.output.replace(AGAIN, lemma) or lemma


def _log_softmax(scores: Matrix) -> Matrix:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


class Seq2Seq:
    """Vocabularies and weights. Nothing changes after it is made, so threads may share it."""

    VERSION = 1

    def __init__(
        self, symbols: Sequence[str], actions: Sequence[str], weights: Mapping[str, Matrix], position: bool
    ) -> None:
        self.symbols, self.actions, self.weights, self.position = symbols, actions, weights, position
        self._number = {symbol: index for index, symbol in enumerate(symbols)}

    @property
    def hidden(self) -> int:
        """The size of the decoder, and of both encoders together."""
        return len(self.weights["combine.bias"])

    def reads(self, lemma: str) -> bool:
        """Whether training saw the script that a lemma is in, as far as its letters tell."""
        return any(letter in self._number or not letter.isascii() for letter in lemma if letter.isalpha())

    def guess(self, requests: Sequence[Request]) -> list[dict[str, float]]:
        """Give the likeliest forms for each request, best first, with their probabilities."""
        by_length = sorted(dict.fromkeys(requests), key=lambda request: len(self._input(request)))
        found = {}
        for start in range(0, len(by_length), _BATCH):
            batch = by_length[start : start + _BATCH]
            for request, ends in zip(batch, self._search(batch), strict=True):
                forms: dict[str, float] = defaultdict(float)
                for end in ends:
                    forms[end.form(request.lemma)] += float(np.exp(end.score))
                # Rounding hides the last bits, which depend on the size of the batch.
                ranked = sorted(forms.items(), key=lambda item: -item[1])
                found[request] = {form: max(round(share, 6), 1e-6) for form, share in ranked}
        return [found[request] for request in requests]

    def attention(self, request: Request) -> Attention:
        """Follow the best output step by step."""
        best = self._search([request])[0][0]
        letters = iter(request.lemma)
        steps = [
            next(letters) if action == COPY else f"−{next(letters)}" if action == DROP else f"+{self.actions[action]}"
            for action in best.actions[:-1]
        ]
        rows = tuple(tuple(row.tolist()) for row in best.attention)
        return Attention(tuple(self._input(request)), (*steps, "end"), rows, compose(best.form(request.lemma)))

    def _input(self, request: Request) -> list[str]:
        """Spell a request, without the tags that training did not see."""
        return [symbol for symbol in request.symbols() if len(symbol) == 1 or symbol in self._number]

    @cached_property
    def _lstms(self) -> tuple[_Lstm, _Lstm, _Lstm]:
        """The forward and backward encoders, and the decoder."""
        return (
            _Lstm.of(self.weights, "encoder.{}_l0", "symbols.weight"),
            _Lstm.of(self.weights, "encoder.{}_l0_reverse", "symbols.weight"),
            _Lstm.of(self.weights, "decoder.{}_l0", "actions.weight"),
        )

    def _encode(self, symbols: Numbers, widths: Numbers) -> Matrix:
        """Read rows of these widths in both directions. Either way, the padding is read last."""
        words, places = np.arange(len(symbols)), np.arange(symbols.shape[1])[:, None]
        size = self.hidden // 2
        memory = np.empty((*symbols.shape, 2, size))
        forward, backward, _ = self._lstms
        for half, (lstm, steps) in enumerate(((forward, places), (backward, widths - 1 - places))):
            hidden = cell = np.zeros((1, size))
            rows = np.zeros_like(words)
            for at in steps:
                # Words that have read the same so far share a row. Backwards, that is all those with the same tags.
                distinct, rows = np.unique(rows * len(self.symbols) + symbols[words, at], return_inverse=True)
                earlier, read = np.divmod(distinct, len(self.symbols))
                hidden, cell = lstm.step(read, hidden[earlier], cell[earlier])
                memory[words, at, half] = hidden[rows]
        return memory.reshape(*symbols.shape, 2 * size)

    def _search(self, requests: Sequence[Request]) -> list[list[_Hypothesis]]:
        """Run a beam search, and list each request's finished outputs, best first."""
        inputs = [[self._number.get(symbol, 0) for symbol in self._input(request)] for request in requests]
        widths = np.array(list(map(len, inputs)))
        padding = np.arange(widths.max()) >= widths[:, None]
        symbols = np.zeros(padding.shape, np.int64)
        symbols[~padding] = np.concatenate(inputs)
        memory = self._encode(symbols, widths)
        half = memory.shape[2] // 2
        hidden = np.concatenate([memory[np.arange(len(inputs)), widths - 1, :half], memory[:, 0, half:]], axis=1)
        cell = np.zeros_like(hidden)
        lengths = np.array([len(request.lemma) for request in requests])
        live = [_Hypothesis(word, row=word) for word in range(len(requests))]
        finished: list[list[_Hypothesis]] = [[] for _ in requests]
        while live:
            words, read, rows, last = np.array(
                [(one.word, one.read, one.row, one.actions[-1] if one.actions else END) for one in live]
            ).T
            seen = np.concatenate([memory[words, read + 1], hidden[rows]], axis=1)
            hidden, cell = self._lstms[-1].step(last, seen, cell[rows])
            scores, attention = self._attend(hidden, memory[words], padding[words])
            at_end = read == lengths[words]
            scores[~at_end, END] = scores[at_end, COPY] = -np.inf
            scores[at_end | (symbols[words, read + 1] == 0), DROP] = -np.inf
            scores[len(live[0].actions) - read >= _MAX_WRITTEN, len(FIXED_ACTIONS) :] = -np.inf
            live = self._extend(live, _log_softmax(scores), attention, requests, finished)
        return [sorted(ends, key=lambda end: -end.score)[:BEAM] for ends in finished]

    def _attend(self, hidden: Matrix, memory: Matrix, padding: NDArray[np.bool_]) -> tuple[Matrix, Matrix]:
        """Score the actions by Luong's general attention."""
        weights = self.weights
        fits = (memory @ (hidden @ weights["attention.weight"].T)[:, :, None])[:, :, 0]
        attention = np.exp(_log_softmax(np.where(padding, -np.inf, fits)))
        both = np.concatenate([hidden, (attention[:, None] @ memory)[:, 0]], axis=1)
        combined = _tanh(both @ weights["combine.weight"].T + weights["combine.bias"])
        return combined @ weights["output.weight"].T + weights["output.bias"], attention

    def _extend(
        self,
        live: Sequence[_Hypothesis],
        scores: Matrix,
        attention: Matrix,
        requests: Sequence[Request],
        finished: Sequence[list[_Hypothesis]],
    ) -> list[_Hypothesis]:
        """Take each word's best next actions. Outputs that end join `finished`, and the others are returned."""
        rows, actions = np.nonzero(scores >= scores.max(axis=1, keepdims=True) + _MARGIN)
        moves = defaultdict(list)
        for row, action, score in zip(rows.tolist(), actions.tolist(), scores[rows, actions].tolist(), strict=True):
            moves[live[row].word].append((live[row].score + score, row, action))
        extended: list[_Hypothesis] = []
        for word, found in moves.items():
            found.sort(reverse=True)
            best = max([found[0][0], *(end.score for end in finished[word])])
            for score, row, action in found[:BEAM]:
                if score < best + _MARGIN:
                    break
                old = live[row]
                letter = (
                    requests[word].lemma[old.read] if action == COPY else "" if action <= DROP else self.actions[action]
                )
                read = old.read + (action in (COPY, DROP))
                new = _Hypothesis(
                    word,
                    score,
                    read,
                    old.output + letter,
                    (*old.actions, action),
                    (*old.attention, attention[row]),
                    row,
                )
                (finished[word] if action == END else extended).append(new)
        return extended

    def section(self) -> Section:
        """Store the weights as float16."""
        sizes = [self.weights["symbols.weight"].shape[1], self.hidden]
        data = {"symbols": list(self.symbols), "actions": list(self.actions), "sizes": sizes, "position": self.position}
        return Section(self.VERSION, data, {name: array.astype(np.float16) for name, array in self.weights.items()})

    @classmethod
    def from_section(cls, section: Section) -> "Seq2Seq":
        """Read what `section` stored."""
        symbols, actions = stored.list_of(str, section, "symbols"), stored.list_of(str, section, "actions")
        sizes = stored.list_of(int, section, "sizes")
        stored.require(len(sizes) == 2 and all(0 < size <= 1024 and size % 2 == 0 for size in sizes), "bad sizes")
        stored.require(symbols[:1] == [UNKNOWN] and {"<L>", "</L>"} <= set(symbols), "bad symbols")
        fixed = len(FIXED_ACTIONS)
        stored.require(tuple(actions[:fixed]) == FIXED_ACTIONS and set(map(len, actions[fixed:])) <= {1}, "bad actions")
        shapes = weight_shapes(len(symbols), len(actions), *sizes)
        weights = {name: stored.weights(section, name, shape) for name, shape in shapes.items()}
        return cls(symbols, actions, weights, section.data.get("position") is True)
