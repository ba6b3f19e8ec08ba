import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from engine.lexicon.spelling import AGAIN
from engine.lexicon.tags import Tags
from engine.morphology.seq2seq import network
from engine.morphology.seq2seq.actions import Request, actions_between
from engine.morphology.seq2seq.examples import PADDING, Examples
from engine.morphology.seq2seq.muon import orthogonalized

words = st.text("abc", min_size=1, max_size=7)


@given(words, words)
def test_the_actions_spell_the_form(lemma, form):
    letters, output = iter(lemma), ""
    *actions, last = actions_between(lemma, form)
    for action in actions:
        if action == "<copy>":
            output += next(letters)
        elif action == "<drop>":
            next(letters)
        else:
            output += action.replace(AGAIN, lemma)
    assert (output, list(letters), last) == (form, [], "<end>")


@given(st.lists(st.tuples(words, words), max_size=30), st.integers(1, 5))
def test_batches_hold_each_word_once_with_its_pointer_on_the_next_letter(pairs, size):
    symbols, actions = ["<unk>", "<L>", "</L>", *"abc"], ["<end>", "<copy>", "<drop>", AGAIN, *"abc"]
    examples = Examples([(Request(lemma, Tags("", "", "")), form) for lemma, form in pairs], symbols, actions)
    found = []
    for rows in examples.deal(np.arange(len(pairs)), size, np.random.default_rng(0)):
        assert len(rows) <= size
        for read, previous, pointers, wanted in zip(*examples[rows], strict=True):
            steps = [actions[number] for number in wanted if number != PADDING]
            assert [actions[number] for number in previous[: len(steps)]] == ["<end>", *steps[:-1]]
            lemma = "".join(symbols[number] for number in read[1:-1])
            pointed = [symbols[number] for number in read[pointers]]
            written = {"<drop>": "", "<end>": "", AGAIN: lemma}
            letters = [pointed[at] if step == "<copy>" else written.get(step, step) for at, step in enumerate(steps)]
            found.append((lemma, "".join(letters)))
    assert sorted(found) == sorted(pairs)


@pytest.mark.parametrize("shape", [(3, 8, 20), (3, 20, 8)])
def test_an_orthogonalized_step_keeps_its_singular_vectors_and_evens_out_their_values(shape):
    matrices = torch.randn(shape, generator=torch.Generator().manual_seed(0))
    left, _, right = torch.linalg.svd(matrices, full_matrices=False)
    values = left.mT @ orthogonalized(matrices * 1000) @ right.mT
    assert torch.allclose(values, torch.diag_embed(diagonal := values.diagonal(dim1=1, dim2=2)), atol=1e-4)
    assert 0.6 < diagonal.min() <= diagonal.max() < 1.25


@pytest.mark.parametrize("lemma", ["lamp", "mouse", "ukulele"])
def test_numpy_gives_the_probability_that_torch_does(morphology, lemma):
    seq2seq = morphology.seq2seq
    request = Request(lemma, Tags("NOUN", "NNS", "Number=Plur"))
    form, probability = next(iter(seq2seq.guess([request])[0].items()))
    trained = network.Network(len(seq2seq.symbols), len(seq2seq.actions), seq2seq.hidden, torch.Generator()).eval()
    trained.load_state_dict({name: torch.from_numpy(array) for name, array in seq2seq.weights.items()})
    right, loss = network._check(trained, Examples([(request, form)], seq2seq.symbols, seq2seq.actions))
    assert right == 1
    assert probability == pytest.approx(np.exp(-loss), abs=0.01)


def test_it_learns_prefixes_inner_changes_and_reduplication():
    draw = random.Random(0)
    stems = list(
        dict.fromkeys("".join(draw.choice(part) for part in ("ptkmnls", "a", "ptkmnls", "iu")) for _ in range(200))
    )
    rules = {
        "A": lambda stem: "me" + stem,
        "B": lambda stem: stem.replace("a", "o"),
        "C": lambda stem: f"{stem}-{stem}",
    }
    pairs = [(Request(stem, Tags(tag, "", "")), rule(stem)) for stem in stems for tag, rule in rules.items()]
    seq2seq = network.train_seq2seq(pairs[30:], [])
    guesses = seq2seq.guess([request for request, _ in pairs[:30]])
    assert [next(iter(forms)) for forms in guesses] == [form for _, form in pairs[:30]]


def test_training_stops_when_dev_only_gets_worse(monkeypatch):
    monkeypatch.setattr(network, "PATIENCE", 2)
    results = iter((100 - 10 * check, float(check)) for check in range(100))
    monkeypatch.setattr(network, "_check", lambda *_: next(results))
    pairs, shares = [(Request("aa", Tags("", "", "")), "aas")], []
    network.train_seq2seq(pairs, pairs, progress=lambda _, share: shares.append(share))
    assert shares[-1] == pytest.approx(3 / network.CHECKS)


def test_many_changes_get_the_wide_network_and_going_on_keeps_its_width(monkeypatch):
    monkeypatch.setattr(network, "MANY_CHANGES", 3)
    pairs = [(Request("aa", Tags(ending, "", "")), "aa" + ending) for ending in "abc"]
    narrow = network.train_seq2seq(pairs[:2], [])
    assert (narrow.hidden, network.train_seq2seq(pairs, []).hidden) == (network.NARROW, network.WIDE)
    assert network.train_seq2seq(pairs, [], start=narrow).hidden == network.NARROW
