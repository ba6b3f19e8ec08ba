import shutil
import subprocess

import pytest

from engine.render import latex
from engine.render.branching import Node
from tests.render.samples import awkward_line, line

PACKAGES = ["tikz-dependency.sty", "forest.sty", "gb4e.sty", "environ.sty", "standalone.cls"]
FRENCH = line(("petit", 2), ("livre", 0), glosses=["small", "book"])
SCRIPTS = line(("книгу", 0), ("الرئيس", 1), ("शहरों", 1), ("書いた。", 1), ("學校", 1), ("샀다", 1), ("ʾilā_1", 1))


def test_tikz_edges_count_columns_from_the_left():
    assert "{2}{1}{dep}" in latex.tikz_dependency(FRENCH, "")


def test_tikz_puts_the_first_arabic_word_on_the_right():
    figure = latex.tikz_dependency(line(("كتاب", 0), ("جديد", 1)), "")
    assert figure.index("جديد") < figure.index("كتاب")
    assert "{2}{1}{dep}" in figure


def test_a_glossed_example_aligns_words_and_glosses():
    lines = [text.strip() for text in latex.gb4e(FRENCH, "a small book", "").splitlines()]
    assert lines[-5:-2] == [r"\gll {petit} {livre} \\", r"{small} {book} \\", r"\glt `a small book'"]


def test_a_signature_cannot_leave_its_comment():
    assert "\n% model:a \\input{b}\n" in latex.forest(Node("x"), "model:a\n\\input{b}")


def test_each_script_gets_a_font_that_has_it():
    figure = latex.gb4e(line(("書い", 0), ("x", 1), ("책", 1)), "", "")
    assert r"{{\cjkfont 書い}} {x} {{\hangulfont 책}}" in figure
    assert figure.startswith("% !TeX program = xelatex")


@pytest.mark.parametrize(
    "write",
    [
        lambda drawn: latex.tikz_dependency(drawn, "model:a_b"),
        lambda drawn: latex.gb4e(drawn, " ".join(drawn.texts), "model:a_b"),
        lambda drawn: latex.forest(Node("rule_1", "PRP$", tuple(Node(text, text) for text in drawn.texts)), "a_b"),
    ],
    ids=["tikz-dependency", "gb4e", "forest"],
)
@pytest.mark.parametrize("drawn", [awkward_line(), SCRIPTS], ids=["markup", "scripts"])
def test_an_export_compiles_with_every_letter(tmp_path, drawn, write):
    document = write(drawn)
    program = document.splitlines()[0].split()[-1]
    found = shutil.which(program) and subprocess.run(["kpsewhich", *PACKAGES], capture_output=True).stdout.split()
    if not found or len(found) < len(PACKAGES):
        pytest.skip(f"needs {program} with {', '.join(PACKAGES)}")
    (tmp_path / "figure.tex").write_text(document, encoding="utf-8")
    command = [program, "-interaction=nonstopmode", "-halt-on-error", "figure"]
    compiled = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert compiled.returncode == 0, compiled.stdout[-2000:]
    assert "Missing character" not in (tmp_path / "figure.log").read_text(errors="replace")
