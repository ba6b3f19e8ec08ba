"""Compiling a LaTeX export and looking at the page. A figure that is too wide, or cut by the edge, logs no warning."""

import os
import re
import shutil
import subprocess

import pytest
from PIL import Image, ImageOps

DPI = 144
WIDEST, TALLEST = (cm / 2.54 * DPI for cm in (16, 24))
LINE = 445
LEAST_SCALE = 0.9
MISSING = "needs LaTeX (on Debian: apt-get install texlive-xetex texlive-humanities poppler-utils)"


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def check_fit_for_a_paper(document, folder):
    """Check that it fits a page unshrunk, has every letter, and has no ink at the edge. Returns each word's x."""
    program = document.splitlines()[0].split()[-1]
    if not (shutil.which(program) and shutil.which("pdftoppm") and run(folder, "sh", "-c", "kpsewhich gb4e.sty; true")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    measured = (
        document.replace(r"\begin{document}", r"\newlength\unshrunk\begin{document}")
        .replace(r"\begin{adjustbox}{", r"\begin{adjustbox}{gstore width=\unshrunk, ")
        .replace(r"\end{adjustbox}", r"\end{adjustbox}\typeout{unshrunk \the\unshrunk}")
    )
    (folder / "figure.tex").write_text(measured, encoding="utf-8")
    run(folder, program, "-interaction=nonstopmode", "-halt-on-error", "figure")
    log = (folder / "figure.log").read_text(errors="replace")
    assert "Missing character" not in log
    assert all(LINE / float(width) >= LEAST_SCALE for width in re.findall(r"^unshrunk ([\d.]+)pt", log, re.MULTILINE))

    run(folder, "pdftoppm", "-r", str(DPI), "-gray", "-singlefile", "figure.pdf", "figure")
    with Image.open(folder / "figure.pgm") as page:
        left, top, right, bottom = ImageOps.invert(page).getbbox()
        assert page.width <= WIDEST
        assert page.height <= TALLEST
        assert min(left, top, page.width - right, page.height - bottom) >= 3
    boxes = run(folder, "pdftotext", "-bbox", "figure.pdf", "-")
    return {word: float(x) for x, word in re.findall(r'<word xMin="([\d.]+)".*?>(.*?)</word>', boxes)}
