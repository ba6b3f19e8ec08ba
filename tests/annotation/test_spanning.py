from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.annotation.spanning import best_heads


def is_tree(heads):
    return list(heads).count(0) == 1 and nx.is_arborescence(nx.DiGraph((h, d) for d, h in enumerate(heads, 1)))


def total(scores, heads):
    return sum(scores[word, head] for word, head in enumerate(heads))


@given(st.integers(1, 4), st.integers(0, 10**6), st.sampled_from([2, 1000]))
def test_no_tree_with_one_root_scores_higher(size, seed, values):
    scores = np.random.default_rng(seed).integers(values, size=(size, size + 1)).astype(np.float32)
    heads = best_heads(scores)
    assert is_tree(heads)
    trees = filter(is_tree, product(range(size + 1), repeat=size))
    assert total(scores, heads) == max(total(scores, each) for each in trees)


@pytest.mark.parametrize("seed", range(5))
def test_nested_cycles_give_what_networkx_gives(seed):
    scores = np.random.default_rng(seed).normal(size=(25, 26))
    scores[:, 0] -= 100
    graph = nx.DiGraph((h, d + 1, {"weight": scores[d, h]}) for d in range(25) for h in range(26) if h != d + 1)
    assert set(nx.maximum_spanning_arborescence(graph).edges) == {(h, d) for d, h in enumerate(best_heads(scores), 1)}


def test_arcs_may_cross():
    wanted = [3, 0, 2, 2]
    assert best_heads(np.eye(5)[wanted]) == wanted
