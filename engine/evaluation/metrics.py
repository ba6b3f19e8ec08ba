"""BLEU, NIST and DIST, as SR'19 defines them (Mille et al. 2019).

Sentences are strings of tokens. They are lower-cased, split at white space and paired by position.

>>> scores = score(["the otters painted a café ."], ["The otters painted a café ."])
>>> scores.bleu, scores.dist
(100.0, 100.0)
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from typing import Any

from engine.errors import InputError
from engine.version import __version__


@dataclass(frozen=True)
class Scores:
    """The three measures of one output, with a signature that says how they were made."""

    bleu: float
    nist: float
    dist: float
    sentences: int
    signature: str

    def to_json(self) -> dict[str, Any]:
        """The scores under their own names."""
        return asdict(self)

    def __str__(self) -> str:
        return f"BLEU  {self.bleu:8.4f}\nNIST  {self.nist:8.4f}\nDIST  {self.dist:8.4f}"


def score(outputs: Sequence[str], references: Sequence[str]) -> Scores:
    """All three measures. A sentence that could not be realized is an empty output."""
    if len(outputs) != len(references):
        raise InputError(
            f"the output has {len(outputs):,} sentences and the reference {len(references):,}; they pair by position"
        )
    signature = f"ordino:{__version__}|{method()}"
    return Scores(
        bleu(outputs, references), nist(outputs, references), dist(outputs, references), len(outputs), signature
    )


def method() -> str:
    """The part of a signature that names the measures' settings."""
    return f"case:lower|tok:space|bleu:smooth2|nist:n4|nltk:{version('nltk')}"


def bleu(outputs: Sequence[str], references: Sequence[str]) -> float:
    """NLTK's corpus BLEU with smoothing method 2, from 0 to 100."""
    from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu

    hypotheses = list(map(_tokens, outputs))
    if not any(hypotheses):
        return 0.0
    wanted = [[_tokens(reference)] for reference in references]
    return 100 * float(corpus_bleu(wanted, hypotheses, smoothing_function=SmoothingFunction().method2))


def nist(outputs: Sequence[str], references: Sequence[str]) -> float:
    """NLTK's corpus NIST with n = 4."""
    from nltk.translate.nist_score import corpus_nist

    hypotheses = list(map(_tokens, outputs))
    wanted = [[_tokens(reference)] for reference in references]
    # NLTK divides by the number of n-grams. Lengths of which the output has none add nothing, so leave them out.
    longest = min(4, max(map(len, hypotheses), default=0))
    return float(corpus_nist(wanted, hypotheses, n=longest)) if longest and any(one for [one] in wanted) else 0.0


def dist(outputs: Sequence[str], references: Sequence[str]) -> float:
    """100 × (1 − Σ character edit distance / Σ length of the longer string).

    >>> dist(["a cat"], ["a hat"])
    80.0
    """
    from rapidfuzz.distance import Levenshtein

    pairs = [(" ".join(_tokens(one)), " ".join(_tokens(other))) for one, other in zip(outputs, references, strict=True)]
    length = sum(max(map(len, pair)) for pair in pairs)
    return 100 * (1 - sum(Levenshtein.distance(*pair) for pair in pairs) / length) if length else 0.0


def _tokens(text: str) -> list[str]:
    return text.lower().split()
