"""A logistic regression, by statsmodels, that says plainly when the data cannot bear one.

Where some predictors decide the outcome without exception (separation), no finite estimate is the best. The fit is
then penalized with a log-F(1, 1) prior (Greenland and Mansournia 2015), which adds half a token of each outcome for
each predictor.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM

from engine.study.words import Ints, Mask

Floats = NDArray[np.float64]

MIN_TOKENS = 20
MIN_CASES = 5
"""Each order needs so many tokens, and a predictor so many that differ from its commonest value."""


class Effect(NamedTuple):
    """What one more unit of a predictor adds to the log odds that the first member precedes, with a 95% interval."""

    predictor: str
    estimate: float
    low: float
    high: float
    p: float


@dataclass(frozen=True)
class Regression:
    """The effects, or else a note on why there are none."""

    effects: tuple[Effect, ...] = ()
    intercept: Effect | None = None
    penalized: bool = False
    note: str = ""
    left_out: Mapping[str, str] = field(default_factory=dict)
    """The predictors without an effect, each with the reason."""


def _usable(predictors: Mapping[str, Ints | Mask], size: int) -> tuple[Floats, dict[str, str]]:
    """The design matrix, which begins with the intercept, and the predictors that it lacks."""
    design: Floats = np.ones((size, 1))
    left_out = {}
    for name, values in predictors.items():
        wider = np.column_stack([design, values.astype(np.float64)])
        if (varying := size - np.bincount(values).max()) < MIN_CASES:
            left_out[name] = "almost constant" if varying else "constant"
        elif np.linalg.matrix_rank(wider.T @ wider) < wider.shape[1]:
            left_out[name] = "determined by the other predictors"
        else:
            design = wider
    return design, left_out


def is_separated(design: Floats, outcome: Floats) -> bool:
    """Whether some sum of the predictors is never on the wrong side of 0, and sometimes on the right (Konis 2007)."""
    signed = design * (2 * outcome - 1)[:, None]
    return bool(linprog(-signed.sum(axis=0), -signed, np.zeros(len(signed)), bounds=(-1, 1)).fun < -1e-6)


def regress(outcome: Mask, predictors: Mapping[str, Ints | Mask]) -> Regression:
    """Estimate the effect of each predictor, the others being equal."""
    size, rarer = len(outcome), int(min(outcome.sum(), (~outcome).sum()))
    if size < MIN_TOKENS:
        return Regression(note=f"There are too few tokens for a regression: {size}, and it needs {MIN_TOKENS}.")
    if not rarer:
        return Regression(note="All tokens have the same order, so there is no alternation to explain.")
    if rarer < MIN_CASES:
        return Regression(
            note=f"Too few tokens have the rarer order for a regression: {rarer}, and it needs {MIN_CASES}."
        )
    design, left_out = _usable(predictors, size)
    if not (names := [name for name in predictors if name not in left_out]):
        return Regression(note="Every predictor is constant, or almost, so none has an effect.", left_out=left_out)

    table, weights = np.unique(np.column_stack([outcome, design]), axis=0, return_counts=True)
    note = ""
    if penalized := is_separated(table[:, 1:], table[:, 0]):
        added = [np.column_stack([np.full(len(names), each), np.eye(len(names) + 1)[1:]]) for each in (0, 1)]
        table, weights = np.vstack([table, *added]), np.append(weights, np.full(2 * len(names), 0.5))
        note = (
            "Some predictor values go with one order only (perfect separation), so the fit is penalized, with a "
            "log-F(1, 1) prior. The largest effects are then surer in their sign than in their size."
        )
    with np.errstate(over="ignore"):
        fit = GLM(table[:, 0], table[:, 1:], Binomial(), var_weights=weights).fit()
    figures = np.column_stack([fit.params, fit.conf_int(), fit.pvalues]).tolist()
    intercept, *effects = (Effect(name, *row) for name, row in zip(["intercept", *names], figures, strict=True))
    return Regression(tuple(effects), intercept, penalized, note, left_out)
