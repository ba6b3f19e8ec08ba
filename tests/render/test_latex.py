import re

import pytest

from engine import read, realize
from engine.render import latex
from engine.render.branching import Node
from engine.render.derivation import derivation_tree, linearization_of
from engine.render.forest import environments
from tests.render.samples import awkward_line, line
from tests.render.tex import check_fit_for_a_paper

FRENCH = line(("petit", 2), ("livre", 0), glosses=["small", "book"])
ARABIC = line(*((f"كلمات{at}", at - 1 if at % 3 == 2 else at) for at in range(24)))
SCRIPTS = line(("книгу", 0), ("الرئيس", 1), ("शहरों", 1), ("書いた。", 1), ("學校", 1), ("샀다", 1), ("ʾilā_1", 1))


def test_tikz_edges_count_columns_from_the_left():
    assert "{2}{1}{dep}" in latex.tikz_dependency(FRENCH, "")


def test_tikz_puts_the_first_arabic_word_on_the_right():
    figure = latex.tikz_dependency(line(("كتاب", 0), ("جديد", 1)), "")
    assert figure.index("جديد") < figure.index("كتاب")
    assert "{2}{1}{dep}" in figure


def test_a_glossed_example_aligns_words_and_glosses():
    lines = [text.strip() for text in latex.gb4e(FRENCH, "a small book", "").splitlines()]
    assert lines[-6:-3] == [r"\gll {petit} {livre} \\", r"{small} {book} \\", r"\glt `a small book'"]


def test_a_signature_cannot_leave_its_comment():
    assert "\n% model:a \\input{b}\n" in latex.forest(Node("x"), "model:a\n\\input{b}")


def test_each_script_gets_a_font_that_has_it():
    figure = latex.gb4e(line(("書い", 0), ("x", 1), ("책", 1)), "", "")
    assert r"{{\cjkfont 書い}} {x} {{\hangulfont 책}}" in figure
    assert figure.startswith("% !TeX program = xelatex")


def test_each_arc_of_a_broken_sentence_is_drawn_once_between_its_own_words():
    found = []
    for row in latex.tikz_dependency(ARABIC, "").split(r"\begin{deptext}")[1:]:
        columns = [re.search(r"}(\d+)", cell)[1] for cell in row.splitlines()[1].split(r"\&")]
        edges = re.findall(r"depedge\[.*?]{(\d+)}{(\d+)}{dep}", row)
        found += [(int(columns[int(head) - 1]), int(columns[int(own) - 1])) for head, own in edges]
    assert sorted(found) == sorted(ARABIC.arcs.values())


def test_brackets_follow_the_tree():
    (lines,) = environments(Node("top", children=(Node("inner", children=(Node("a"), Node("b"))), Node("c"))))
    assert "".join(lines[1:-1]).replace(" ", "") == "[{top}[{inner}[{a}][{b}]][{c}]]"


def test_a_folded_tree_has_each_word_once_and_names_each_part_twice():
    tree = Node("w0", is_word=True)
    for number in range(1, 60):
        tree = Node("rule", children=(tree, Node(f"w{number}", is_word=True)))
    text = "".join(line for part in environments(tree) for line in part)
    assert sorted(re.findall(r"w\d+", text)) == sorted(f"w{number}" for number in range(60))
    assert re.findall(r"{(T\d+)}", text)
    assert sorted(re.findall(r"{(T\d+)}", text)) == sorted(re.findall(r"(T\d+):", text))


def flat(drawn):
    return Node("rule_1", "PRP$", tuple(Node(text, "X", is_word=True) for text in drawn.texts))


def test_the_first_arabic_leaf_stands_on_the_right(tmp_path):
    words = check_fit_for_a_paper(latex.forest(flat(line(("كتاب", 0), ("جديد", 1), ("x", 1))), ""), tmp_path)
    assert words["x"] == min(words[text] for text in words if text.isalpha() and text != "X")


@pytest.fixture(scope="module")
def figures():
    """A line and a tree, for each kind of sentence."""
    result = realize(next(each for each in read("sample_data/examples/en.conllu") if each.sent_id == "long"), "en")
    made_up = {"markup": awkward_line(), "scripts": SCRIPTS, "arabic": ARABIC}
    long = linearization_of(result, result.best, tagged=True), derivation_tree(result, result.best)
    return {"long": long} | {name: (drawn, flat(drawn)) for name, drawn in made_up.items()}


@pytest.mark.parametrize(
    "write",
    [
        lambda drawn, _: latex.tikz_dependency(drawn, "model:a_b"),
        lambda drawn, _: latex.gb4e(drawn, " ".join(drawn.texts), "model:a_b"),
        lambda _, tree: latex.forest(tree, "model:a_b"),
    ],
    ids=["tikz-dependency", "gb4e", "forest"],
)
@pytest.mark.parametrize("kind", ["long", "markup", "scripts", "arabic"])
def test_an_export_goes_into_a_paper_unchanged(tmp_path, figures, kind, write):
    check_fit_for_a_paper(write(*figures[kind]), tmp_path)


def test_tikz_dashes_a_crossing_arc_and_marks_the_host():
    figure = latex.tikz_dependency(line(("what", 4), ("did", 3), ("say", 0), ("buy", 3)), "")
    assert re.findall(r"(dashed|below).*]({.*})", figure) == [("dashed", "{4}{1}{dep}"), ("below", "{3}{1}{host}")]
