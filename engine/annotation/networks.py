"""The tokenizer's and the parser's networks in torch, and how they are fitted. Only training imports this module."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from engine.annotation.analysis import REACH, WIDTH, Inventory
from engine.annotation.examples import IGNORED, Batch
from engine.annotation.layers import LEAK, Layers, quantize
from engine.annotation.recipe import Recipe
from engine.annotation.tokenizer import ENDINGS
from engine.progress import Progress

_LETTER_SIZE = 24
_IMPOSSIBLE = -1e4


def has_gpu() -> bool:
    return torch.cuda.is_available()


def _device() -> str:
    return "cuda" if has_gpu() else "cpu"


class Dropout(nn.Module):
    """All randomness comes from one generator, so that trainings in other threads cannot change this one."""

    def __init__(self, rate: float, seed: int) -> None:
        super().__init__()
        self.rate = rate
        self.generator = torch.Generator(_device()).manual_seed(seed)

    def forward(self, values: Tensor) -> Tensor:
        """One mask serves all the words of a sentence."""
        if not self.training:
            return values
        kept = values.new_empty(len(values), 1, values.shape[2]).bernoulli_(1 - self.rate, generator=self.generator)
        return values * kept.div_(1 - self.rate)


class Encoder(nn.Module):
    """BiLSTM layers. Each but the first adds to what it is given."""

    def __init__(self, inputs: int, recipe: Recipe, drop: Dropout) -> None:
        super().__init__()
        self.drop = drop
        sizes = [inputs] + [2 * recipe.size] * (recipe.depth - 1)
        self.layers = nn.ModuleList(nn.LSTM(size, recipe.size, batch_first=True, bidirectional=True) for size in sizes)

    def forward(self, values: Tensor) -> Tensor:
        for number, layer in enumerate(self.layers):
            output, _ = layer(self.drop(values))
            values = output + values if number else output
        return values


class TokenizerNetwork(nn.Module):
    def __init__(self, symbols: int, recipe: Recipe, seed: int) -> None:
        super().__init__()
        self.drop = Dropout(recipe.dropout, seed)
        self.cues = nn.Embedding(symbols, recipe.embedding)
        self.encoder = Encoder(recipe.embedding, recipe, self.drop)
        self.endings = nn.Linear(2 * recipe.size, len(ENDINGS) + 1)

    def scores(self, cues: Tensor) -> Tensor:
        scores: Tensor = self.endings(self.drop(self.encoder(self.cues(cues).sum(dim=2))))
        return scores

    def forward(self, cues: Tensor, endings: Tensor, final: Tensor) -> Tensor:
        """The loss of a batch of stretches of text."""
        scores = self.scores(cues)
        breaks = functional.binary_cross_entropy_with_logits(scores[..., -1], final.float())
        return 10 * (_loss(scores[..., :-1], endings) + breaks)


class ParserNetwork(nn.Module):
    def __init__(self, inventory: Inventory, recipe: Recipe, seed: int) -> None:
        super().__init__()
        size, words = recipe.size, recipe.embedding + recipe.size
        self.drop = Dropout(recipe.dropout, seed)
        self.cues = nn.Embedding(inventory.cues.size, recipe.embedding)
        self.letters = nn.Embedding(inventory.letters.size, _LETTER_SIZE)
        self.filters = nn.Linear(WIDTH * _LETTER_SIZE, size)
        self.encoder = Encoder(words, recipe, self.drop)
        self.tagging = nn.Linear(2 * size + words, size)
        self.attributes = nn.Linear(size, len(inventory.attributes))
        self.rules = nn.Linear(size, len(inventory.lemmatizer.rules))
        self.roles = nn.Linear(2 * size, 4 * size)
        self.biaffine = nn.Linear(size, size)
        self.distances = nn.Linear(size, 2 * REACH + 1)
        self.relations = nn.Linear(3 * size, len(inventory.relations))
        self.values_of_tags = torch.from_numpy(inventory.attributes).to(_device())

    def scores(self, letters: Tensor, running: Tensor, cues: Tensor, heads: Tensor) -> tuple[Tensor, ...]:
        """The scores of tags, lemma rules, heads, and relations to the given `heads`.

        `letters` has a row for each distinct word, and `running` says which row stands at each place.
        """
        filtered = self.filters(self.letters(letters).unfold(1, WIDTH, 1).flatten(2))
        spelt = functional.embedding(running, filtered.max(dim=1).values.tanh())
        words = torch.cat([self.cues(cues).sum(dim=2), spelt], dim=2)
        encoded = self.encoder(words)
        tagging = self.drop(functional.leaky_relu(self.tagging(self.drop(torch.cat([encoded, words], dim=2))), LEAK))
        roles = self.drop(functional.leaky_relu(self.roles(self.drop(encoded)), LEAK))
        seeking, offering, as_dependent, as_head = roles.chunk(4, dim=2)
        ids = torch.arange(running.shape[1], device=running.device)
        distances = ids - ids[:, None]
        arcs = self.biaffine(seeking) @ offering.transpose(1, 2)
        arcs = arcs + self.distances(seeking).gather(2, (distances.clamp(-REACH, REACH) + REACH).expand_as(arcs))
        above = as_head.gather(1, heads.clamp(min=0)[..., None].expand_as(as_head))
        return (
            self.attributes(tagging) @ self.values_of_tags,
            self.rules(tagging),
            arcs.masked_fill(distances == 0, _IMPOSSIBLE),
            self.relations(torch.cat([as_dependent, above, as_dependent * above], dim=2)),
        )

    def forward(self, letters: Tensor, running: Tensor, cues: Tensor, wanted: Tensor, fitting: Tensor) -> Tensor:
        """The loss of a batch. `fitting` says which sets of tags agree with what the treebank gives for a word."""
        given, rules, heads, relations = wanted.unbind(dim=2)
        tags, rule_scores, arcs, relation_scores = self.scores(letters, running, cues, heads)
        real = heads != IGNORED
        beyond = ~real
        beyond[:, 0] = False
        fit = -((tags.softmax(dim=2) * fitting[given]).sum(dim=2) + 1e-12).log()
        return (
            (fit * real).sum() / real.sum()
            + _loss(rule_scores, rules) / 2
            + _loss(arcs.masked_fill(beyond[:, None], _IMPOSSIBLE), heads)
            + _loss(relation_scores, relations)
        )


def _loss(scores: Tensor, wanted: Tensor) -> Tensor:
    total = functional.cross_entropy(scores.flatten(0, 1), wanted.flatten(), ignore_index=IGNORED, reduction="sum")
    return total / (wanted != IGNORED).sum().clamp(min=1)


def initialize(network: nn.Module, seed: int, weights: Mapping[str, NDArray[Any]] | None = None) -> None:
    """Start from the given weights, or else from random ones."""
    if weights is not None:
        network.load_state_dict({name: torch.from_numpy(weight) for name, weight in weights.items()})
        return
    generator = torch.Generator().manual_seed(seed)
    for name, weight in network.named_parameters():
        if weight.ndim == 1 or name.startswith("biaffine"):
            nn.init.zeros_(weight)
        else:
            bound = {"cues.weight": 0.15, "letters.weight": 1.0}.get(name, weight.shape[1] ** -0.5)
            nn.init.uniform_(weight, -bound, bound, generator=generator)


def fit(network: nn.Module, batches: Iterator[Batch], recipe: Recipe, name: str, progress: Progress) -> Layers:
    """Train by AdamW, with a rate that rises briefly and then falls to nothing."""
    device = _device()
    if has_gpu():
        torch.set_float32_matmul_precision("high")
    network.to(device)
    weights = list(network.parameters())
    optimizer = torch.optim.AdamW(weights, recipe.rate, (0.9, 0.95), weight_decay=recipe.decay, fused=True)
    for step in range(recipe.steps):
        done = step / recipe.steps
        progress(name, done)
        optimizer.param_groups[0]["lr"] = recipe.rate * min(0.1 + done / 0.03, 1.0, 1.5 * (1 - done))
        optimizer.zero_grad()
        network(*(torch.from_numpy(array).to(device, non_blocking=True) for array in next(batches))).backward()
        nn.utils.clip_grad_norm_(weights, 2.0)
        optimizer.step()
    return Layers(quantize({name: np.array(weight.cpu().numpy()) for name, weight in network.state_dict().items()}))
