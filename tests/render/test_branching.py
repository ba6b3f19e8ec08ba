from itertools import pairwise

from engine.render.branching import Node, tree_diagram
from tests.render.samples import elements, places

TREE = Node("top", children=(Node("inner", children=(Node("a"), Node("b"))), Node("c")))


def test_leaves_keep_their_order_under_their_parents():
    x = places(tree_diagram(TREE))
    assert x["a"] < x["inner"] < x["b"] < x["c"]


def test_right_to_left_mirrors_the_tree():
    x = places(tree_diagram(TREE, right_to_left=True))
    assert x["a"] > x["b"] > x["c"]


def test_a_tree_too_wide_for_a_page_is_read_downwards():
    words = [f"word{at}" for at in range(40)]
    pairs = tuple(Node("pair", children=(Node(words[at]), Node(words[at + 1]))) for at in range(0, 40, 2))
    drawn = tree_diagram(Node("top", children=pairs), may_turn=True)
    y = {text.text: float(text.get("y")) for text in elements(drawn, "text")}
    assert all(y[one] + 16 < y[two] for one, two in pairwise(words))
    assert places(drawn)["top"] < places(drawn)["pair"] < places(drawn)["word0"] < 300


def test_a_chain_deeper_than_the_stack_is_drawn():
    chain = Node("leaf")
    for number in range(2000):
        chain = Node(str(number), children=(chain,))
    assert len(places(tree_diagram(chain))) == 2001
