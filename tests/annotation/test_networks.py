"""The networks give the same scores in NumPy as in torch."""

import numpy as np
import pytest
import torch

from engine.annotation import networks
from engine.annotation.analysis import analyses
from engine.annotation.cues import END, START, character_cues
from engine.annotation.layers import Layers, quantize
from engine.annotation.recipe import Recipe
from engine.annotation.tokenizer import Tokenizer
from tests.annotation.toy import toy_model

RECIPE = Recipe(size=6, depth=3, embedding=5, steps=0, batch=0)


@pytest.fixture(autouse=True)
def on_the_processor(monkeypatch):
    monkeypatch.setattr(networks, "has_gpu", lambda: False)


def randomized(network):
    random = np.random.default_rng(0)
    shapes = {name: weight.shape for name, weight in network.state_dict().items()}
    layers = Layers(quantize({name: random.normal(0, 0.4, shape).astype(np.float32) for name, shape in shapes.items()}))
    networks.initialize(network, 0, layers.weights)
    network.eval().requires_grad_(False)
    return layers


def test_the_parser_scores_a_sentence_among_others_as_torch_does_alone():
    inventory = toy_model().parser.inventory
    network = networks.ParserNetwork(inventory, RECIPE, 0)
    layers = randomized(network)
    forms = ["The", "big", "big", "owl", "antidisestablishmentarian", "picks", "it", "up", "at", "the", "hen", "."]
    heads = [4, 4, 4, 6, 4, 0, 6, 6, 11, 11, 6, 6]
    _, found, _ = analyses([["it"], forms, ["up"] * 20], inventory, layers)

    cues, letters = map(torch.from_numpy, inventory.numbers([START, *forms, END]))
    scores = network.scores(letters, torch.arange(len(cues))[None], cues[None], torch.tensor([[0, *heads, 0]]))
    tags, rules, arcs, relations = (each[0, 1:-1] for each in scores)
    assert found.tags == pytest.approx(tags.log_softmax(1).numpy(), abs=1e-3)
    assert found.rules == pytest.approx(rules.log_softmax(1).numpy(), abs=1e-3)
    assert found.arcs == pytest.approx(arcs[:, :-1].log_softmax(1).numpy(), abs=1e-3, rel=1e-5)
    assert found.relations(heads)[:5, 1:] == pytest.approx(relations[:5, 1:].log_softmax(1).numpy(), abs=1e-3)


def test_the_tokenizer_scores_characters_as_torch_does():
    symbols = toy_model().parser.tokenizer.symbols
    network = networks.TokenizerNetwork(symbols.size, RECIPE, 0)
    tokenizer = Tokenizer(symbols, randomized(network), {}, False)
    text = "The owl lifts'nt."
    wanted = network.scores(torch.from_numpy(symbols.numbers(character_cues(END + text + END)))[None])[0, 1:-1]
    assert tokenizer.scores(["x", text, "long " * 200])[1] == pytest.approx(wanted.numpy(), abs=1e-4)


def test_stored_weights_are_within_half_a_step_of_the_trained_ones():
    weight = np.random.default_rng(0).normal(size=(7, 40)).astype(np.float32) * np.logspace(-1, 1, 7)[:, None]
    restored = Layers(quantize({"w": weight})).weights["w"]
    assert (np.abs(restored - weight) <= np.abs(weight).max(axis=1, keepdims=True) / 61).all()
