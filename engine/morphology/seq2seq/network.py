"""The seq2seq inflector in torch, and its training. Only training imports this module."""

import copy
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from engine.learning.threads import one_thread
from engine.lexicon.tags import Tags
from engine.morphology.seq2seq.actions import COPY, DROP, END, FIXED_ACTIONS, UNKNOWN, Request, actions_between
from engine.morphology.seq2seq.model import Seq2Seq
from engine.progress import Progress, silent

Pair = tuple[Request, str]

EMBEDDING = 48
HIDDEN = 128
DROPOUT = 0.2
BATCH = 48
RATE = 0.004
EPOCHS = 40
ENOUGH = 50
THIN = 0.7
MAX_SYMBOLS = 4_000_000
"""Training reads and writes at most this many symbols, which bounds its time whatever the machine."""
CONTINUED = 0.2
"""The share of a whole training that is spent on going on from a trained network."""
MIN_STEPS = 60
CHECKS = 12
PATIENCE = 5
_MAX_VOCABULARY = 3000
_MAX_ACTIONS = 600
_PADDING = -100


class Network(nn.Module):
    """A biLSTM encoder and an LSTM decoder with Luong attention. The decoder also sees the letter under its pointer."""

    def __init__(self, symbols: int, actions: int, generator: torch.Generator) -> None:
        super().__init__()
        self.generator = generator
        self.symbols = nn.Embedding(symbols, EMBEDDING)
        self.actions = nn.Embedding(actions, EMBEDDING)
        self.encoder = nn.LSTM(EMBEDDING, HIDDEN // 2, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(EMBEDDING + HIDDEN, HIDDEN, batch_first=True)
        self.attention = nn.Linear(HIDDEN, HIDDEN, bias=False)
        self.combine = nn.Linear(2 * HIDDEN, HIDDEN)
        self.output = nn.Linear(HIDDEN, actions)
        # All randomness comes from the generator, so that trainings in other threads cannot change this one.
        for name, weight in self.named_parameters():
            bound = 1.0 if name.startswith(("symbols", "actions")) else HIDDEN**-0.5
            nn.init.uniform_(weight, -bound, bound, generator=generator)

    def forward(self, symbols: Tensor, previous: Tensor, pointers: Tensor) -> Tensor:
        """Score every action at every step, given the actions before it and where they left the pointer."""
        memory, (last, _) = self.encoder(self._drop(self.symbols(symbols)))
        start = torch.cat([last[0], last[1]], dim=1)[None]
        pointed = memory.gather(1, pointers[:, :, None].expand(-1, -1, HIDDEN))
        inputs = self._drop(torch.cat([self.actions(previous), pointed], dim=2))
        hidden, _ = self.decoder(inputs, (start, torch.zeros_like(start)))
        attention = (self.attention(hidden) @ memory.transpose(1, 2)).softmax(dim=2)
        combined = self.combine(torch.cat([hidden, attention @ memory], dim=2)).tanh()
        scores: Tensor = self.output(self._drop(combined))
        return scores

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout, with one mask for all steps of a word."""
        if not self.training:
            return values
        kept = torch.rand(len(values), 1, values.shape[2], generator=self.generator) >= DROPOUT
        return values * (kept / (1 - DROPOUT))


class _Encoded(NamedTuple):
    symbols: list[int]
    actions: list[int]
    pointers: list[int]
    tags: Tags


def _encode(pairs: Sequence[Pair], symbols: Sequence[str], actions: Sequence[str]) -> list[_Encoded]:
    """Number the pairs that the actions can spell."""
    symbol_number = {symbol: index for index, symbol in enumerate(symbols)}
    action_number = {action: index for index, action in enumerate(actions)}
    encoded = []
    for request, form in pairs:
        steps = [action_number.get(action, _PADDING) for action in actions_between(request.lemma, form)]
        if _PADDING not in steps:
            read = [symbol_number.get(one, 0) for one in request.symbols() if len(one) == 1 or one in symbol_number]
            pointers = accumulate((int(step in (COPY, DROP)) for step in steps[:-1]), initial=1)
            encoded.append(_Encoded(read, steps, list(pointers), request.tags))
    return encoded


def _batches(examples: Sequence[_Encoded], size: int, shuffler: random.Random) -> list[Sequence[_Encoded]]:
    """Deal the examples into batches whose inputs have one length, so that the encoder needs no padding."""
    by_length = defaultdict(list)
    for example in shuffler.sample(examples, len(examples)):
        by_length[len(example.symbols)].append(example)
    batches: list[Sequence[_Encoded]] = []
    for alike in by_length.values():
        parts = math.ceil(len(alike) / size)
        batches += [alike[start::parts] for start in range(parts)]
    shuffler.shuffle(batches)
    return batches


def _run(network: Network, batch: Sequence[_Encoded]) -> tuple[Tensor, int]:
    """Give the summed loss of a batch, and the number of its words whose every action comes out best."""
    longest = max(len(example.actions) for example in batch)

    def padded(rows: Iterator[list[int]], filler: int) -> Tensor:
        return torch.from_numpy(np.array([row + [filler] * (longest - len(row)) for row in rows]))

    wanted = padded((example.actions for example in batch), _PADDING)
    scores = network(
        torch.from_numpy(np.array([example.symbols for example in batch])),
        padded(([END, *example.actions[:-1]] for example in batch), END),
        padded((example.pointers for example in batch), 0),
    )
    loss = nn.functional.cross_entropy(scores.flatten(0, 1), wanted.flatten(), ignore_index=_PADDING, reduction="sum")
    return loss, int(((scores.argmax(dim=2) == wanted) | (wanted == _PADDING)).all(dim=1).sum())


def _check(network: Network, dev: Sequence[_Encoded]) -> tuple[int, float]:
    """Count the dev words that come out right, and sum their loss."""
    network.eval()
    with torch.no_grad():
        results = [_run(network, batch) for batch in _batches(dev, 256, random.Random(0))]
    network.train()
    return sum(right for _, right in results), sum(float(loss) for loss, _ in results)


def _turns(examples: Sequence[_Encoded]) -> list[float]:
    """Say in what share of the epochs each example takes part.

    Tags with thousands of lemmas that all inflect alike would take most of the time and teach little. Whole sets of
    tags are thinned, so the odds of a form for given tags stay as they are.
    """
    changes: dict[Tags, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for example in examples:
        changes[example.tags][tuple(action for action in example.actions if action != COPY)] += 1
    shares = {}
    for tags, counts in changes.items():
        irregular = counts.total() - max(counts.values())
        shares[tags] = min(1.0, (ENOUGH + 3 * irregular) / counts.total()) ** THIN
    return [shares[example.tags] for example in examples]


def _schedule(examples: Sequence[_Encoded], shuffler: random.Random) -> list[Sequence[_Encoded]]:
    """List all the batches of a training."""
    turns = _turns(examples)
    batches: list[Sequence[_Encoded]] = []
    epochs = symbols = 0
    while examples and (epochs < EPOCHS or len(batches) < MIN_STEPS):
        epochs += 1
        epoch = [example for example, share in zip(examples, turns, strict=True) if shuffler.random() < share]
        for batch in _batches(epoch, BATCH, shuffler):
            batches.append(batch)
            symbols += sum(len(example.symbols) + len(example.actions) for example in batch)
            if symbols > MAX_SYMBOLS:
                return batches
    return batches


def _fit(
    network: Network, batches: Sequence[Sequence[_Encoded]], dev: Sequence[_Encoded], rate: float, progress: Progress
) -> None:
    """Train by Adam with a falling rate. Stop early, and go back to the best weights, if dev gets clearly worse."""
    optimizer = torch.optim.Adam(network.parameters(), rate, fused=True)
    best_right, best_loss, best_weights, waited = -1, math.inf, None, 0
    for step, batch in enumerate(batches, 1):
        progress("Training the seq2seq inflector", step / len(batches))
        optimizer.param_groups[0]["lr"] = rate * min(step / 20, 1.0, 1.5 * (1.02 - step / len(batches)))
        optimizer.zero_grad()
        (_run(network, batch)[0] / BATCH).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        if dev and (len(batches) - step) % math.ceil(len(batches) / CHECKS) == 0:
            right, loss = _check(network, dev)
            waited += 1
            # A dev set is small, so accuracy within its noise counts as no worse, and later weights are preferred.
            if right >= best_right - math.sqrt(len(dev)) / 4 or loss < best_loss:
                best_right, best_loss = max(right, best_right), min(loss, best_loss)
                best_weights, waited = copy.deepcopy(network.state_dict()), 0
            if waited >= PATIENCE:
                break
    if best_weights is not None:
        network.load_state_dict(best_weights)


def _commonest(counts: Mapping[str, int], least: int, limit: int) -> list[str]:
    ranked = sorted((item for item in counts if counts[item] >= least), key=lambda item: (-counts[item], item))
    return ranked[:limit]


def train_seq2seq(
    train: Sequence[Pair],
    dev: Sequence[Pair],
    *,
    start: Seq2Seq | None = None,
    seed: int = 0,
    position: bool = False,
    progress: Progress = silent,
) -> Seq2Seq:
    """Train on pairs of a request and its form. Symbols seen only once stand in for the unseen ones.

    Given a `start` that was trained on most of the pairs, go on from it for a while.
    """
    brackets = Request("", Tags("", "", "")).symbols()
    read = Counter(symbol for request, _ in train for symbol in request.symbols() if symbol not in brackets)
    written = Counter(
        action for request, form in train for action in actions_between(request.lemma, form) if len(action) == 1
    )
    symbols = [UNKNOWN, *brackets, *_commonest(read, 2, _MAX_VOCABULARY)]
    actions = [*FIXED_ACTIONS, *_commonest(written, 1, _MAX_ACTIONS)]
    if start:
        symbols, actions = list(start.symbols), list(start.actions)
    batches = _schedule(_encode(train, symbols, actions), random.Random(seed))
    with one_thread():
        network = Network(len(symbols), len(actions), torch.Generator().manual_seed(seed))
        if start:
            network.load_state_dict({name: torch.tensor(weight) for name, weight in start.weights.items()})
            batches = batches[: math.ceil(len(batches) * CONTINUED)]
        _fit(network, batches, _encode(dev, symbols, actions), RATE / 3 if start else RATE, progress)
    weights = {name: weight.half().double().numpy() for name, weight in network.state_dict().items()}
    return Seq2Seq(symbols, actions, weights, position)
