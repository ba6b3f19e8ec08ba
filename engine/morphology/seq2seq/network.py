"""The seq2seq inflector in torch, and its training. Only training imports this module."""

import copy
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from engine.learning.threads import one_thread
from engine.lexicon.tags import Tags
from engine.morphology.seq2seq.actions import FIXED_ACTIONS, UNKNOWN, Request, actions_between
from engine.morphology.seq2seq.examples import PADDING, Batch, Examples, Pair, chances, masked
from engine.morphology.seq2seq.model import Matrix, Numbers, Seq2Seq
from engine.morphology.seq2seq.muon import Muon
from engine.progress import Progress, silent

NARROW, WIDE = 64, 96
"""The hidden units. Embeddings are half as wide."""
MANY_CHANGES = 400
"""A language whose forms differ from their lemmas in so many ways gets the wide network. Others gain little by it."""
DROPOUT = 0.15
BATCH = 64
RATE = 0.015
"""Adam's, for the embeddings, the biases and the output layer."""
MATRIX_RATE = 1.92
"""Muon's, for the other weights, times the number of hidden units."""
MIN_EPOCHS, MAX_EPOCHS = 12, 40
TURNS = 100_000
"""Within those limits, the epochs times the words."""
MAX_SYMBOLS = 2_400_000
"""Training reads and writes at most this many symbols, which bounds its time whatever the machine."""
AMENDS = 0.5
"""A word that is drawn with chance p counts 1/p to this power. With 1 the gradient would be unbiased, but noisy."""
CONTINUED = 0.25
"""The share of a whole training that is spent on going on from a trained network."""
MIN_STEPS = 60
CHECKS = 6
PATIENCE = 3
_WARMING_STEPS = 20
_MAX_VOCABULARY = 3000
_MAX_ACTIONS = 600


class Network(nn.Module):
    """A biLSTM encoder and an LSTM decoder with Luong attention. The decoder also sees the letter under its pointer."""

    def __init__(self, symbols: int, actions: int, hidden: int, generator: torch.Generator) -> None:
        super().__init__()
        self.generator, embedding = generator, hidden // 2
        self.symbols = nn.Embedding(symbols, embedding)
        self.actions = nn.Embedding(actions, embedding)
        self.encoder = nn.LSTM(embedding, hidden // 2, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(embedding + hidden, hidden, batch_first=True)
        self.attention = nn.Linear(hidden, hidden, bias=False)
        self.combine = nn.Linear(2 * hidden, hidden)
        self.output = nn.Linear(hidden, actions)
        # All randomness comes from the generator, so that trainings in other threads cannot change this one.
        for name, weight in self.named_parameters():
            bound = 1.0 if name.startswith(("symbols", "actions")) else hidden**-0.5
            nn.init.uniform_(weight, -bound, bound, generator=generator)

    def forward(self, symbols: Tensor, previous: Tensor, pointers: Tensor) -> Tensor:
        """Score every action at every step, given the actions before it and where they left the pointer."""
        memory, (last, _) = self.encoder(self._drop(self.symbols(symbols)))
        start = torch.cat([last[0], last[1]], dim=1)[None]
        pointed = memory.gather(1, pointers[:, :, None].expand(-1, -1, memory.shape[2]))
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


def _run(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    """Give the loss of each word of a batch, and the scores of the actions."""
    *inputs, wanted = map(torch.from_numpy, batch)
    scores = network(*inputs)
    losses = nn.functional.cross_entropy(scores.flatten(0, 1), wanted.flatten(), ignore_index=PADDING, reduction="none")
    return losses.view_as(wanted).sum(dim=1), scores


def _check(network: Network, dev: Examples) -> tuple[int, float]:
    """Count the words whose every action comes out best, and sum the loss of all."""
    right, loss = 0, 0.0
    network.eval()
    with torch.no_grad():
        for rows in dev.deal(np.arange(len(dev)), 256, np.random.default_rng(0)):
            losses, scores = _run(network, batch := dev[rows])
            right += int(((scores.argmax(dim=2).numpy() == batch.wanted) | (batch.wanted == PADDING)).all(axis=1).sum())
            loss += float(losses.sum())
    network.train()
    return right, loss


class _Learner:
    """A network with its optimizers, and what it has lately lost on each word."""

    def __init__(self, network: Network, examples: Examples, seed: int) -> None:
        self.network, self.examples, self.random = network, examples, np.random.default_rng(seed)
        matrices: list[Tensor] = []
        others: list[Tensor] = []
        for name, weight in network.named_parameters():
            is_inner = weight.ndim == 2 and not name.startswith(("symbols", "actions", "output"))
            (matrices if is_inner else others).append(weight)
        self.muon, self.adam = Muon(matrices), torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
        self.losses = np.ones(len(examples))

    def train(self, length: float, pace: float) -> Iterator[float]:
        """Go through this share of a whole training at falling rates. Yield how much is done after each step."""
        examples, steps, symbols, epoch = self.examples, 0, 0, 0
        epochs = min(max(TURNS / max(len(examples), 1), MIN_EPOCHS), MAX_EPOCHS)
        while examples:
            drawn = self.random.random(len(examples)) < examples.turns * chances(self.losses)
            batches = examples.deal(np.flatnonzero(drawn), BATCH, self.random)
            for number, rows in enumerate(batches, 1):
                steps, symbols = steps + 1, symbols + int(examples.sizes[rows].sum())
                by_epochs = min((epoch + number / len(batches)) / epochs, steps / MIN_STEPS)
                done = min(max(by_epochs, symbols / MAX_SYMBOLS) / length, 1.0)
                losses = self._step(rows, pace * min(steps / _WARMING_STEPS, 1.0, 1.3 * (1.02 - done)))
                # The losses of the first epochs are soon out of date.
                self.losses[rows] = losses if epoch < 2 else (self.losses[rows] + losses) / 2
                yield done
                if done == 1:
                    return
            epoch += 1

    def _step(self, rows: Numbers, pace: float) -> Matrix:
        """Learn from a batch, and give its losses."""
        self.network.zero_grad()
        losses, _ = _run(self.network, masked(self.examples[rows], self.random))
        weights = torch.from_numpy(chances(self.losses[rows]) ** -AMENDS / BATCH).float()
        losses.backward(weights)  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 2.0, foreach=True)
        self.adam.param_groups[0]["lr"] = pace * RATE
        self.adam.step()
        self.muon.step(pace * MATRIX_RATE / self.network.decoder.hidden_size)
        return losses.detach().double().numpy()


def _fit(network: Network, steps: Iterator[float], dev: Examples, progress: Progress) -> None:
    """Take the steps. Stop early, and go back to the best weights, if dev gets clearly worse."""
    best_right, best_loss, best_weights, waited, checks = -1, math.inf, None, 0, 0
    for done in steps:
        progress("Training the seq2seq inflector", done)
        if dev and int(done * CHECKS) > checks:
            right, loss = _check(network, dev)
            waited, checks = waited + 1, int(done * CHECKS)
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
    examples = Examples(train, symbols, actions)
    hidden = start.hidden if start else WIDE if examples.changes >= MANY_CHANGES else NARROW
    with one_thread():
        network = Network(len(symbols), len(actions), hidden, torch.Generator().manual_seed(seed))
        if start:
            network.load_state_dict({name: torch.tensor(weight) for name, weight in start.weights.items()})
        learner = _Learner(network, examples, seed)
        steps = learner.train(CONTINUED, 1 / 3) if start else learner.train(1, 1)
        _fit(network, steps, Examples(dev, symbols, actions), progress)
    weights = {name: weight.half().double().numpy() for name, weight in network.state_dict().items()}
    return Seq2Seq(symbols, actions, weights, position)
