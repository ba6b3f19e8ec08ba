"""Z, its gradient and the best orders of one domain, against all permutations."""

from itertools import combinations, permutations
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.ordering.maxent.marginals import marginals
from engine.ordering.maxent.passes import gradient
from engine.ordering.search import lattice
from engine.ordering.search import orders as search
from engine.ordering.search.arrays import ANYWHERE, LEFT, NEVER, RIGHT
from engine.ordering.search.interpolation import HeldOutDomain, fit_weights, likelihood
from engine.ordering.search.orders import DomainScores, best_orders


def random_domain(size, trigram, seed, coarse=False):
    """Coarse scores make many ties."""
    random = np.random.default_rng(seed)
    width = size + 1

    def scores(*shape):
        return random.integers(-1, 2, shape) / 1.0 if coarse else random.integers(-256, 257, shape) / 128

    levels = np.where(random.random(size) < 0.4, random.integers(-2, 3, size), np.nan)
    return scores(3, width, width), scores(width if trigram else 1, width, width), levels[:, None] < levels


domains = st.builds(random_domain, st.integers(2, 5), st.booleans(), st.integers(0, 10**6), st.booleans())


def uses(order, pairs, steps):
    """How often an order uses each score."""
    in_pairs, in_steps = np.zeros(pairs.shape), np.zeros(steps.shape)
    left, right = order[: order.index(0)], order[order.index(0) + 1 :]
    for plane, members in ((ANYWHERE, order), (LEFT, left), (RIGHT, right)):
        for first, second in combinations(members, 2):
            in_pairs[plane, first, second] += 1
    line = [len(order), len(order), *order, len(order)]
    for earlier, last, new in zip(line, line[1:], line[2:], strict=False):
        in_steps[earlier if len(steps) > 1 else 0, last, new] += 1
    return in_pairs, in_steps


def every_order(pairs, steps, required):
    scored = []
    for order in permutations(range(len(required))):
        if not any(required[second, first] for first, second in combinations(order, 2)):
            in_pairs, in_steps = uses(order, pairs, steps)
            scored.append((order, (in_pairs * pairs).sum() + (in_steps * steps).sum()))
    return sorted(scored, key=lambda each: (-each[1], each[0]))


def log_z(scored):
    return np.logaddexp.reduce([score for _, score in scored])


@given(domains)
def test_best_orders_and_z(domain):
    pairs, steps, required = domain
    want = every_order(*domain)
    have = best_orders(DomainScores(pairs, steps), required, 200)
    assert have.orders == want
    assert have.log_z == pytest.approx(log_z(want))


@given(domains)
def test_the_layered_search_agrees_with_all_permutations(domain):
    pairs, steps, required = domain
    want = every_order(pairs, steps[:1], required)
    with patch.object(search.permutations, "MOST_MEMBERS", 1):
        have = best_orders(DomainScores(pairs, steps[:1]), required, 200)
    assert have.orders == want
    assert have.log_z == pytest.approx(log_z(want))


@given(st.lists(st.tuples(domains, st.integers(1, 3)), max_size=8))
def test_many_domains_at_once_are_ranked_as_each_alone(several):
    requests = [(DomainScores(pairs, steps), required, k) for (pairs, steps, required), k in several]
    assert search.rankings(requests) == [best_orders(*request) for request in requests]


@given(domains)
def test_expectations(domain):
    pairs, steps, _ = domain
    scored = every_order(*domain)
    shares = np.exp([score - log_z(scored) for _, score in scored])
    counts = [uses(order, pairs, steps) for order, _ in scored]
    have = lattice.expectations(*domain)
    assert have[0] == pytest.approx(log_z(scored))
    for part in (0, 1):
        want = sum(share * each[part] for share, each in zip(shares, counts, strict=True))
        np.testing.assert_allclose(have[1 + part], want, atol=1e-9)


@given(st.integers(2, 5), st.integers(0, 10**6), st.sampled_from([1, 10, 40, 1000]))
def test_marginals_hold_for_scores_of_any_size(size, seed, scale):
    pairs, steps, required = random_domain(size, False, seed)
    pairs, steps = pairs * scale, steps * scale
    steps[0, 1, 2] = steps[0, 2, 1] = NEVER
    scored = every_order(pairs, steps, required)
    want = sum(np.exp(score - log_z(scored)) * np.concatenate(uses(order, pairs, steps)) for order, score in scored)
    have = marginals(np.concatenate([pairs, steps]), required)
    assert have[0] == pytest.approx(log_z(scored))
    np.testing.assert_allclose(have[1], want, atol=1e-8)


@given(st.integers(2, 4), st.integers(0, 10**6))
def test_maxent_gradient_is_the_slope_of_the_log_likelihood(size, seed):
    pairs, steps, required = random_domain(size, False, seed)
    cells, observed = np.concatenate([pairs, steps]), every_order(pairs, steps, required)[-1][0]

    def log_likelihood(cells):
        scored = every_order(cells[:3], cells[3:], required)
        return dict(scored)[observed] - log_z(scored)

    value, slope = gradient(cells, np.argsort(observed), required)
    nudge = np.random.default_rng(seed).normal(size=cells.shape) * 1e-6
    assert value == pytest.approx(log_likelihood(cells))
    assert 2 * (slope * nudge).sum() == pytest.approx(
        log_likelihood(cells + nudge) - log_likelihood(cells - nudge), abs=1e-11
    )


@given(st.integers(2, 4), st.integers(0, 10**6))
def test_ngram_gradient_is_the_slope_of_the_log_likelihood(size, seed):
    all_pairs, all_steps, required = zip(*(random_domain(size, True, seed + level) for level in range(3)), strict=True)
    observed = every_order(all_pairs[0], all_steps[0], required[0])[-1][0]
    choice = HeldOutDomain(np.array(all_pairs), np.array(all_steps), required[0], np.array(observed))

    def log_likelihood(weights):
        mixed = [np.tensordot(weights, part, 1) for part in choice[:2]]
        scored = every_order(*mixed, choice.required)
        return dict(scored)[observed] - log_z(scored)

    weights = np.array([0.5, 0.2, 0.9])
    own = np.array([DomainScores(*level).of(observed) for level in zip(all_pairs, all_steps, strict=True)])
    value, slope = likelihood(choice, weights, own)
    want = [(log_likelihood(weights + nudge) - log_likelihood(weights - nudge)) / 2e-6 for nudge in np.eye(3) * 1e-6]
    assert value == pytest.approx(log_likelihood(weights))
    assert slope == pytest.approx(want, abs=1e-5)


def test_fitting_finds_the_weight_that_made_the_data():
    random, data = np.random.default_rng(0), []
    for seed in range(600):
        pairs, steps, required = random_domain(3, False, seed)
        scored = every_order(0.4 * pairs, 0.4 * steps, required)
        drawn = random.choice(len(scored), p=np.exp([score - log_z(scored) for _, score in scored]))
        data.append(HeldOutDomain(pairs[None], steps[None], required, np.array(scored[drawn][0])))
    assert fit_weights(data, np.ones(1))[0] == pytest.approx(0.4, abs=0.06)


@pytest.mark.parametrize("trigram", [False, True])
def test_a_beam_with_room_for_every_order_is_exact(monkeypatch, trigram):
    monkeypatch.setattr(search, "EXACT_WITH_BIGRAMS", 2)
    monkeypatch.setattr(search, "EXACT_WITH_TRIGRAMS", 2)
    monkeypatch.setattr(search.permutations, "MOST_MEMBERS", 2)
    pairs, steps, required = random_domain(5, trigram, 3)
    have = best_orders(DomainScores(pairs, steps), required, 200)
    assert (have.orders, have.exact) == (every_order(pairs, steps, required), False)


def test_the_beam_finds_the_best_order_of_a_wide_domain(monkeypatch):
    pairs, steps, required = random_domain(12, False, 5)
    want = best_orders(DomainScores(pairs, steps), required, 1)
    monkeypatch.setattr(search, "EXACT_WITH_BIGRAMS", 2)
    assert best_orders(DomainScores(pairs, steps), required, 1).orders == want.orders
