"""A figure as a whole LaTeX document. It compiles to a cropped PDF, and its body can be pasted into a paper."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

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


def document(body: Iterable[str], packages: Sequence[str], signature: str, paragraphs: bool = False) -> str:
    """Wrap lines of LaTeX. Past Latin-1 it asks for XeLaTeX and the Noto fonts, which Overleaf has.

    `paragraphs` is for a body of running text, rather than one box.
    """
    text = "\n".join(body)
    if max(text) <= _LAST_LATIN_1:
        program, fonts = "pdflatex", [r"\usepackage[T1]{fontenc}"]
    else:
        program, fonts = "xelatex", [r"\usepackage{fontspec}", r"\setmainfont{Noto Serif}"]
        runs = [(script, "".join(run)) for script, run in groupby(text, _script)]
        used = sorted({script for script, _ in runs if script})
        fonts += [rf"\newfontfamily\{script}font{_FONTS[script]}" for script in used]
        text = "".join(rf"{{\{script}font {run}}}" if script else run for script, run in runs)
    return "\n".join(
        [
            f"% !TeX program = {program}",
            f"% {' '.join(signature.split())}",
            rf"\documentclass[border=4pt{', varwidth' * paragraphs}]{{standalone}}",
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
