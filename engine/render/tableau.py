"""A tableau for a paper or a spreadsheet."""

from math import exp

from engine.explanation.tableau import Tableau
from engine.render.escaping import latex, spreadsheet
from engine.render.latex_document import document

_TYPOGRAPHY = str.maketrans({"“": "``", "”": "''", "…": r"\dots{}"})


def _text(text: str) -> str:
    return latex(text).translate(_TYPOGRAPHY)


def tableau_latex(tableau: Tableau) -> str:
    """The tableau as it stands on the page, with the lighter columns folded into one."""
    contest, columns, others = tableau.contest, tableau.columns, len(tableau.folded) > 0
    heads = [rf"\parbox[b]{{6em}}{{\centering\small\strut {_text(column.label)}\strut}}" for column in columns]
    weights = [f"{column.weight:.2f}" for column in columns]
    top = [["", "", *heads, *["others"] * others, "$H$", "$P$"], ["", "weight", *weights, *[""] * others, "", ""]]
    rows = [
        [
            r"$\Rightarrow$" * (entrant.sequence == contest.winner),
            _text(tableau.candidate(row)),
            *("$*$" * column.violated[row] for column in columns),
            *[f"${tableau.rest(row):.2f}$"] * others,
            f"${tableau.harmony(row):.2f}$",
            f"{exp(contest.log_probability(entrant)):.3f}",
        ]
        for row, entrant in enumerate(contest.entrants)
    ]
    head, body = ([f"  {' & '.join(cells)} \\\\" for cells in part] for part in (top, rows))
    lines = [
        rf"\begin{{tabular}}{{|rl||{'c|' * (len(columns) + others)}|r|r|}}",
        r"  \hline",
        *head,
        r"  \hline\hline",
        *(rf"{line} \hline" for line in body),
        r"\end{tabular}",
    ]
    return document(lines, [], contest.inquiry.result.signature)


def tableau_csv(tableau: Tableau) -> bytes:
    """All the columns, with the weights in the first row and 1 for a violation."""
    contest, columns = tableau.contest, tableau.columns + tableau.folded
    header = ["candidate", *(column.label for column in columns), "harmony", "probability", "signature"]
    weights = ["weight", *(column.weight for column in columns), "", "", contest.inquiry.result.signature]
    rows = [
        [
            tableau.candidate(row),
            *(int(column.violated[row]) for column in columns),
            tableau.harmony(row),
            exp(contest.log_probability(entrant)),
            "",
        ]
        for row, entrant in enumerate(contest.entrants)
    ]
    return spreadsheet(header, [weights, *rows])
