"""How large the two networks are, and how long they train. Both follow from the treebank's size, never from a clock."""

from dataclasses import dataclass

_TOY = 1500
"""With fewer words than this, a larger network would learn no more."""


@dataclass(frozen=True, kw_only=True)
class Recipe:
    size: int
    """Of each direction of an LSTM layer."""
    depth: int
    embedding: int
    steps: int
    batch: int
    """In words for the parser, and in characters for the tokenizer."""
    rate: float = 0.004
    decay: float = 0.05
    dropout: float = 0.33
    unknown: float = 0.2
    """How often a known word is shown as an unknown one."""


def parser_recipe(words: int, gpu: bool) -> Recipe:
    if words < _TOY:
        return Recipe(size=24, depth=1, embedding=16, steps=20 + words // 20, batch=200, rate=0.02, dropout=0.1)
    if not gpu and words >= 300_000:
        return Recipe(size=128, depth=2, embedding=64, steps=8000, batch=800, rate=0.005, dropout=0.3)
    if not gpu:
        batch = 400 if words < 100_000 else 800
        steps = min(25 * words, 3_000_000) // batch
        return Recipe(size=112, depth=2, embedding=64, steps=steps, batch=batch, rate=0.005, dropout=0.25)
    if words < 100_000:
        return Recipe(size=144, depth=3, embedding=64, steps=800 + words // 100, batch=2500, dropout=0.4)
    if words < 300_000:
        return Recipe(size=176, depth=3, embedding=80, steps=2200, batch=5000)
    return Recipe(size=240, depth=3, embedding=96, steps=4000, batch=6000)


def tokenizer_recipe(words: int, gpu: bool) -> Recipe:
    if words < _TOY:
        return Recipe(size=16, depth=1, embedding=16, steps=20 + words // 12, batch=500, rate=0.04, dropout=0.0)
    steps, batch = (400 + words // 500, 24_000) if gpu else (min(100 + words // 50, 1500), 3000)
    return Recipe(size=64, depth=2, embedding=40, steps=steps, batch=batch, rate=0.008, dropout=0.15, unknown=0.15)
