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


@pytest.mark.parametrize("lemma", ["lamp", "mouse", "ukulele"])
def test_numpy_gives_the_probability_that_torch_does(morphology, lemma):
    seq2seq = morphology.seq2seq
    request = Request(lemma, Tags("NOUN", "NNS", "Number=Plur"))
    form, probability = next(iter(seq2seq.guess([request])[0].items()))
    trained = network.Network(len(seq2seq.symbols), len(seq2seq.actions), torch.Generator()).eval()
    trained.load_state_dict({name: torch.from_numpy(array) for name, array in seq2seq.weights.items()})
    with torch.no_grad():
        loss, right = network._run(trained, network._encode([(request, form)], seq2seq.symbols, seq2seq.actions))
    assert right == 1
    assert probability == pytest.approx(np.exp(-float(loss)), abs=0.01)


def test_it_learns_prefixes_inner_changes_and_reduplication(monkeypatch):
    monkeypatch.setattr(network, "EPOCHS", 20)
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
