"""Users' text made literal for LaTeX, XML and spreadsheets."""

import csv
import html
import io
import re
from collections.abc import Iterable, Sequence

_LATEX = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    # Brackets would start an optional argument or a node of a tree; quotes and angles print as other signs.
    | {character: f"{{{character}}}" for character in "[]"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
    }
)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_NOT_PLAIN = re.compile(f"[&<>\"'{_CONTROLS.pattern[1:]}")
_FORMULA_STARTS = ("=", "+", "-", "@")


def latex(text: str) -> str:
    r"""Write text so that LaTeX prints it as it stands, on one line.

    >>> print(latex("50% of a_b --> $5"))
    50\% of a\_b -{}-\textgreater{} \$5
    """
    escaped = " ".join(_CONTROLS.sub("", text).split()).translate(_LATEX)
    return re.sub(r"([-',])(?=\1)", r"\1{}", escaped)


def xml(text: str) -> str:
    """Write text for an HTML or SVG element or attribute.

    >>> xml('<unk> & "b"')
    '&lt;unk&gt; &amp; &quot;b&quot;'
    """
    return html.escape(_CONTROLS.sub("\ufffd", text)) if _NOT_PLAIN.search(text) else text


def spreadsheet(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    r"""Write a table as CSV that Excel opens as UTF-8, and in which no text runs as a formula. Numbers stay numbers.

    >>> spreadsheet(["word", "weight"], [["=1+1", -0.5]]).decode("utf-8-sig")
    "word,weight\r\n'=1+1,-0.5\r\n"
    """
    table = io.StringIO()
    csv.writer(table).writerows([_cell(value) for value in row] for row in (header, *rows))
    return table.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    return "'" + value if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value
