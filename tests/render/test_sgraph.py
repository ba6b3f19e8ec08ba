from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from engine.irtg.sgraph import SGraph, read_graph
from engine.render.sgraph import sgraph_diagram
from tests.render.samples import AWKWARD, elements


def texts(graph):
    return [text.text for text in elements(sgraph_diagram(graph), "text")]


@st.composite
def graphs(draw):
    nodes = st.integers(0, (size := draw(st.integers(1, 6))) - 1)
    labels = draw(st.lists(st.none() | st.sampled_from(AWKWARD), min_size=size, max_size=size))
    edges = draw(st.lists(st.tuples(nodes, st.sampled_from(AWKWARD), nodes), max_size=8, unique=True))
    return SGraph(tuple(labels), tuple(edges), draw(st.dictionaries(st.sampled_from(["root", "a", "b"]), nodes)))


@given(graphs())
def test_every_label_and_source_is_drawn_as_text(graph):
    sources = [f"<{source}>" for source in graph.sources]
    assert sorted(texts(graph)) == sorted([*filter(None, graph.labels), *(edge[1] for edge in graph.edges), *sources])


@given(graphs())
def test_nodes_do_not_overlap(graph):
    outlines = [box for box in elements(sgraph_diagram(graph), "rect") if box.get("stroke")]
    boxes = [[float(box.get(name)) for name in ("x", "y", "width")] for box in outlines]
    assert len(boxes) == len(graph.labels)
    for (x1, y1, width1), (x2, y2, width2) in combinations(boxes, 2):
        assert y1 != y2 or x1 + width1 < x2 or x2 + width2 < x1


def test_the_root_source_is_at_the_top():
    drawn = sgraph_diagram(read_graph("(j / John :nsubj-of (s<root> / sleeps))"))
    y = {text.text: float(text.get("y")) for text in elements(drawn, "text")}
    assert y["sleeps"] < y["nsubj"] < y["John"]
