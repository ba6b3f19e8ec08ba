from engine.render.branching import Node, forest_environment, tree_diagram
from tests.render.samples import places

TREE = Node("top", children=(Node("inner", children=(Node("a"), Node("b"))), Node("c")))


def test_leaves_keep_their_order_under_their_parents():
    x = places(tree_diagram(TREE))
    assert x["a"] < x["inner"] < x["b"] < x["c"]


def test_right_to_left_mirrors_the_tree():
    x = places(tree_diagram(TREE, right_to_left=True))
    assert x["a"] > x["b"] > x["c"]


def test_latex_brackets_follow_the_tree():
    assert "".join(forest_environment(TREE).split("\n")[1:-1]).replace(" ", "") == "[{top}[{inner}[{a}][{b}]][{c}]]"


def test_a_chain_deeper_than_the_stack_is_drawn():
    chain = Node("leaf")
    for number in range(2000):
        chain = Node(str(number), children=(chain,))
    assert len(places(tree_diagram(chain))) == 2001
