from engine.morphology.surface import Attention
from engine.render.attention import heat_map
from tests.render.samples import elements, places


def drawn(lemma, steps, output):
    symbols = ("<L>", *lemma, "</L>")
    return heat_map(Attention(symbols, steps, ((1 / len(symbols),) * len(symbols),) * len(steps), output))


def test_the_outline_moves_on_after_a_copy_or_a_drop():
    cells = elements(drawn("try", ("t", "r", "−y", "+i", "+e", "+s", "end"), "tries"), "rect")
    columns = sorted({float(cell.get("x")) for cell in cells})
    assert [columns.index(float(cell.get("x"))) for cell in cells if cell.get("stroke")] == [1, 2, 3, 4, 4, 4, 4]


def test_an_arabic_lemma_runs_from_the_right():
    x = places(drawn("في", ("ف", "ي", "end"), "في"))
    assert x["<L>"] > x["</L>"]


def test_the_markers_are_explained():
    assert "<L> and </L> enclose the lemma's letters." in places(drawn("try", ("t", "end"), "t"))
