"""A figure as a whole LaTeX document. It compiles to a cropped PDF at most 16 cm wide, and its body can be pasted.

Figures are broken or folded by an estimate of their text's width. Where that errs, or a paper's lines are shorter,
`fitted` shrinks them by the difference.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from engine.render import svg
from engine.render.escaping import latex

WIDTH = 445
"""In points, like all lengths here: 16 cm, less the border."""
NORMAL, SMALL, SCRIPT = 10, 8, 7
"""The sizes of \\normalsize, \\footnotesize and \\scriptsize."""
_WIDEST_CELL = 180
_LONG_WORD, _PIECE = re.compile(r"(\S{19,})"), 6
_LAST_LATIN_1 = "\xff"
_ALPHABETS = (
    "Armenian Bengali Devanagari Ethiopic Georgian Gujarati Gurmukhi Hebrew Kannada Khmer Lao Malayalam Myanmar "
    "Sinhala Tamil Telugu Thai Tibetan"
)
_FONTS = {
    "arabic": "[Script=Arabic]{Noto Naskh Arabic}",
    "hangul": "{Noto Serif CJK KR}",
    "cjk": "{Noto Serif CJK JP}",
} | {script.lower(): f"[Script={script}]{{Noto Serif {script}}}" for script in _ALPHABETS.split()}
"""For the scripts that Noto Serif lacks, by the first word of their letters' names in Unicode."""


def width_of(text: str, size: float = NORMAL) -> float:
    """Estimate the width of a `cell`."""
    return min(svg.text_width(text, size, svg.SERIF), _WIDEST_CELL)


def running(text: str) -> str:
    r"""Write text in its script's direction. A very long word may be broken, where nothing else helps.

    >>> print(running("كتاب جديد"))
    \beginR{}كتاب جديد\endR{}
    """
    parts = _LONG_WORD.split(text)
    pieces = [
        textwrap.wrap(part, _PIECE, break_on_hyphens=False) if at % 2 else [part] for at, part in enumerate(parts)
    ]
    written = " ".join(filter(None, (r"\penalty9999{}".join(map(latex, each)) for each in pieces)))
    return rf"\beginR{{}}{written}\endR{{}}" if svg.is_right_to_left([text]) else written


def cell(text: str, size: float = NORMAL) -> str:
    """Write a word for a box of its own, in several lines if it would dwarf the figure."""
    if width_of(text, size) == _WIDEST_CELL:
        return rf"\parbox[t]{{{_WIDEST_CELL}pt}}{{\raggedright {running(text)}}}"
    return running(text)


def fitted(lines: Iterable[str]) -> list[str]:
    """A box in a paragraph of its own, no wider than the line. Its document needs the package adjustbox."""
    return [r"\noindent\begin{adjustbox}{max width=\linewidth}", *lines, r"\end{adjustbox}\par"]


def stacked(parts: Iterable[Sequence[str]]) -> list[str]:
    """Paragraphs with some space between them."""
    return [line for part in parts for line in (r"\medskip", *part)][1:]


def document(body: Iterable[str], packages: Sequence[str], signature: str) -> str:
    """Wrap lines of LaTeX. Past Latin-1 it asks for XeLaTeX and the Noto fonts, which Overleaf has."""
    text = "\n".join(body)
    if max(text) <= _LAST_LATIN_1:
        program, fonts = "pdflatex", [r"\usepackage[T1]{fontenc}"]
    else:
        program, fonts = "xelatex", [r"\usepackage{fontspec}", r"\setmainfont{Noto Serif}"]
        runs = [(script, "".join(run)) for script, run in groupby(text, _script)]
        used = sorted({script for script, _ in runs if script})
        fonts += [rf"\newfontfamily\{script}font{_FONTS[script]}" for script in used]
        if used:
            fonts.append(r"\linespread{1.25}")
        if r"\beginR" in text:
            fonts.append(r"\TeXXeTstate=1")
        text = "".join(rf"{{\{script}font {run}}}" if script else run for script, run in runs)
    return "\n".join(
        [
            f"% !TeX program = {program}",
            f"% {' '.join(signature.split())}",
            rf"\documentclass[border=4pt, varwidth={WIDTH}pt]{{standalone}}",
            *fonts,
            *(rf"\usepackage{{{package}}}" for package in packages),
            r"\begin{document}",
            text,
            r"\end{document}",
            "",
        ]
    )


def _script(character: str) -> str:
    """The key in `_FONTS` of the font that a character needs, if it needs one."""
    name = unicodedata.name(character, "").partition(" ")[0].lower()
    if name in _FONTS:
        return name
    return "cjk" if unicodedata.east_asian_width(character) in ("W", "F") else ""
