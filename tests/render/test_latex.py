import re
import shutil
import subprocess

import pytest

from engine.render import latex
from engine.render.branching import Node
from tests.render.samples import AWKWARD, awkward_line, line

PACKAGES = ["tikz-dependency.sty", "forest.sty", "gb4e.sty"]
FRENCH = line(("petit", 2), ("livre", 0), glosses=["small", "book"])


def test_tikz_edges_count_columns_from_the_left():
    assert "{2}{1}{dep}" in latex.tikz_dependency(FRENCH, "")


def test_tikz_puts_the_first_arabic_word_on_the_right():
    figure = latex.tikz_dependency(line(("كتاب", 0), ("جديد", 1)), "")
    assert r"{جديد} \& {كتاب}" in figure
    assert "{2}{1}{dep}" in figure


def test_a_glossed_example_aligns_words_and_glosses():
    lines = [text.strip() for text in latex.gb4e(FRENCH, "a small book", "").splitlines()]
    assert lines[-4:-1] == [r"\gll {petit} {livre} \\", r"{small} {book} \\", r"\glt `a small book'"]


def test_a_signature_cannot_leave_its_comment():
    assert latex.forest(Node("x"), "model:a\n\\input{b}").startswith("% model:a \\input{b}\n%")


def test_the_exports_compile_with_markup_in_words(tmp_path):
    found = shutil.which("pdflatex") and subprocess.run(["kpsewhich", *PACKAGES], capture_output=True).stdout.split()
    if not found or len(found) < len(PACKAGES):
        pytest.skip("needs pdflatex with tikz-dependency, forest and gb4e")
    tree = Node("rule_1", "PRP$", tuple(Node(text, text, is_word=True) for text in AWKWARD))
    fragments = [
        latex.tikz_dependency(awkward_line(), "model:a_b"),
        latex.forest(tree, "model:a_b"),
        latex.gb4e(awkward_line(), " ".join(AWKWARD), "model:a_b"),
    ]
    body = "\n\n".join(fragments)
    preamble = "\n".join(dict.fromkeys(re.findall(r"^% (\\usepackage.*)", body, flags=re.MULTILINE)))
    document = f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    (tmp_path / "figures.tex").write_text(document, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "figures"]
    compiled = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert compiled.returncode == 0, compiled.stdout[-2000:]
