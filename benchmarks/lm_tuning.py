"""Dev BLEU for each weight of the language model and each length of the list that it rescores."""

from collections.abc import Iterator

from benchmarks.data import sentences, treebank_file
from benchmarks.tables import table
from engine.evaluation import metrics
from engine.evaluation.comparison import compare_all
from engine.models import load_model
from engine.models.lm import WEIGHT, lm_terms
from engine.realization import Realization, realize_all
from engine.settings import Settings

LANGUAGE_MODEL = "distilbert/distilgpt2"
_WEIGHTS = (0.0, 0.2, 0.35, 0.5, 0.7, 1.0, 1.5)
_LENGTHS = (5, 10, 20)
_EVERY = 4
"""All the dev sentences would take the language model most of an hour."""

Scored = tuple[float, float, str]
"""A sentence's log weight, its log probability under the language model, and its tokens."""


def _scored(result: Realization) -> list[Scored]:
    terms = lm_terms(LANGUAGE_MODEL, [each.text for each in result.candidates])
    return [
        (each.log_weight, term / WEIGHT, " ".join(token.text for token in each.surface.tokens))
        for each, term in zip(result.candidates, terms, strict=True)
    ]


def tuning_table() -> Iterator[str]:
    model, dev = load_model("en-2019"), sentences(treebank_file("en-2019", "dev"))[::_EVERY]
    originals = [comparison.original for _, comparison in compare_all(dev, model, Settings()) if comparison]
    lists = [_scored(each) for each in realize_all(dev, model, k=max(_LENGTHS)) if isinstance(each, Realization)]

    def bleu(length: int, weight: float) -> float:
        winners = (max(listed[:length], key=lambda each: each[0] + weight * each[1]) for listed in lists)
        return metrics.bleu([tokens for _, _, tokens in winners], originals)

    rows = ([length, *(bleu(length, weight) for weight in _WEIGHTS)] for length in _LENGTHS)
    return table(["list's length", *(f"weight {weight:g}" for weight in _WEIGHTS)], rows)
