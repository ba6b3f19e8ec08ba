"""Fitting a few weights to held-out domains: the n-gram models' shares, or the one scale of `maxent`'s weights."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.ordering.domain import Members
from engine.ordering.hints import contradictions, count_orders, settle_twins
from engine.ordering.search import lattice
from engine.ordering.search.arrays import Floats, Ints, Precedence
from engine.ordering.search.loglinear import LogLinearModel
from engine.ordering.search.orders import required_precedence
from engine.ordering.treebank import Treebank
from engine.ud.tree import Tree

_MAX_MEMBERS = 9
_MAX_DOMAINS = 12_000
_AT_ONCE = 400
_PRIOR = 10.0
"""How hard the weights are pulled to their starting values, which matters when there is little dev data."""


class HeldOutDomain(NamedTuple):
    """A domain with more than one allowed order. Its scores have a leading axis, with one entry for each weight."""

    pairs: Floats
    steps: Floats
    required: Precedence
    observed: Ints


def choices(
    dev: Treebank, scores: Callable[[Sequence[tuple[Tree, Sequence[Members]]]], Iterator[tuple[Floats, Floats]]]
) -> list[HeldOutDomain]:
    """The dev domains that are worth fitting to, with the `scores` of each."""
    usable = [
        domain
        for domain in dev.domains
        if len(domain.sequence) <= _MAX_MEMBERS
        and (domain.sequence.members != domain.tree.domain(domain.head) or count_orders(domain.tree, domain.head) > 1)
        and not contradictions(domain.tree, domain.sequence)
    ]
    found = []
    for start in range(0, min(len(usable), _MAX_DOMAINS), _AT_ONCE):
        some = usable[start : start + _AT_ONCE]
        groups = groupby(some, lambda domain: domain.tree)
        scored = scores([(tree, [each.sequence.members for each in group]) for tree, group in groups])
        for (_, tree, _, order), (pairs, steps) in zip(some, scored, strict=True):
            observed = np.searchsorted(order.members, settle_twins(tree, order))
            found.append(HeldOutDomain(pairs, steps, required_precedence(tree, order.members), observed))
    return found


def likelihood(choice: HeldOutDomain, weights: Floats, observed: Floats) -> tuple[float, Floats]:
    """The log probability of the observed order, whose score in each component is `observed`, and its gradient."""
    flat_pairs, flat_steps = choice.pairs.reshape(len(weights), -1), choice.steps.reshape(len(weights), -1)
    pairs = (weights @ flat_pairs).reshape(choice.pairs.shape[1:])
    steps = (weights @ flat_steps).reshape(choice.steps.shape[1:])
    log_z, in_pairs, in_steps = lattice.expectations(pairs, steps, choice.required)
    return float(weights @ observed) - log_z, observed - flat_pairs @ in_pairs.ravel() - flat_steps @ in_steps.ravel()


def fit_weights(data: Sequence[HeldOutDomain], start: Floats) -> Floats:
    """Maximize conditional likelihood by Newton steps, with the gradients' outer products as curvature (BHHH)."""
    observed = [
        np.array(
            [lattice.score(pairs, steps, each.observed) for pairs, steps in zip(each.pairs, each.steps, strict=True)]
        )
        for each in data
    ]
    best, best_value, step = start, -np.inf, np.zeros_like(start)
    for _ in range(12 if data else 0):
        weights = best + step
        values, slopes = zip(
            *(likelihood(each, weights, own) for each, own in zip(data, observed, strict=True)), strict=True
        )
        value = sum(values) - _PRIOR / 2 * float(np.square(weights - start).sum())
        if value < best_value:
            step = step / 2
            continue
        best, gained, best_value = weights, value - best_value, value
        if gained < 0.1:
            break
        gradients = np.array(slopes)
        curvature = gradients.T @ gradients + _PRIOR * np.eye(len(start))
        step = np.linalg.solve(curvature, gradients.sum(axis=0) - _PRIOR * (weights - start))
    return best


def fit_scale(model: LogLinearModel, dev: Treebank) -> float:
    """The factor on all of a model's scores that makes the dev orders most likely."""
    data = choices(dev, lambda trees: ((each.pairs[None], each.steps[None]) for each in model.allowed_scores(trees)))
    return float(np.clip(fit_weights(data, np.ones(1))[0], 0.25, 4))
