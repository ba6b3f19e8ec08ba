"""A tableau for a paper or a spreadsheet."""

import re
from collections.abc import Sequence
from math import exp

from engine.explanation.baseline import Baseline
from engine.explanation.hosts import HostTableau
from engine.explanation.tableau import Columns, Tableau
from engine.render.escaping import spreadsheet
from engine.render.latex_document import SMALL, WIDTH, document, fitted, running, stacked, width_of
from engine.render.svg import is_right_to_left

_TYPOGRAPHY = str.maketrans({"“": "``", "”": "''", "…": r"\dots{}"})
LEAST_COST = 0.05
"""A smaller cost would be printed as 0.0, and gets no mark."""
_PADDING = 8
_HAND, _NUMBER, _NAMED, _NUMBERED = 18, 32, 44, 32
"""The widths of columns, with their padding: the winner's mark, a figure, and a constraint by name or by number."""
_NARROWEST = 110
"""Constraints are numbered, and named beneath the tableau, where the candidates would get less than this."""


def _text(text: str) -> str:
    return running(text).translate(_TYPOGRAPHY)


def _label(label: str) -> str:
    """English that quotes words “like this”, each quotation in its own direction."""
    pieces = re.split("( ?“|” ?)", label)
    return "".join(piece.translate(_TYPOGRAPHY) if at % 2 else _text(piece) for at, piece in enumerate(pieces))


def tableau_latex(tableau: Tableau) -> str:
    """The tableau as it stands on the page, with the lighter columns folded into one."""
    contest = tableau.contest
    names = [tableau.candidate(row) for row in range(len(contest.candidates))]
    shares = [exp(contest.log_probability(candidate)) for candidate in contest.candidates]
    winner = [candidate.sequence for candidate in contest.candidates].index(contest.winner)
    return _latex(tableau, names, shares, winner, contest.baseline.result.signature)


def host_names(tableau: HostTableau, baseline: Baseline) -> list[str]:
    """The rows of a tableau of hosts, in words."""
    head, *others = map(baseline.quote, tableau.hosts)
    return [f"stays with {head}", *(f"lifted to {other}" for other in others)]


def hosts_latex(tableau: HostTableau, baseline: Baseline) -> str:
    """The tableau of a word's hosts."""
    winner = tableau.hosts.index(tableau.winner)
    return _latex(tableau, host_names(tableau, baseline), tableau.probabilities, winner, baseline.result.signature)


def _latex(tableau: Columns, candidates: Sequence[str], shares: Sequence[float], winner: int, signature: str) -> str:
    columns, others = tableau.columns, ["rest"] if tableau.folded else []
    wanted = max(sum(width_of(word) + 3 for word in candidate.split()) for candidate in candidates)
    free = WIDTH - _HAND - _PADDING - _NUMBER * (2 + len(others))
    widths = [max(_NAMED, *(width_of(word, SMALL) + _PADDING for word in column.label.split())) for column in columns]
    labels = [_label(column.label) for column in columns]
    if free - sum(widths) >= min(wanted, _NARROWEST):
        heads = [
            rf"\parbox[b]{{{width - _PADDING:.0f}pt}}{{\centering\footnotesize\strut {label}\strut}}"
            for label, width in zip(labels, widths, strict=True)
        ]
        key = []
    else:
        heads, widths = [f"C{number}" for number in range(1, len(columns) + 1)], [_NUMBERED] * len(columns)
        entries = (rf"  \noindent {head}: {label}\par" for head, label in zip(heads, labels, strict=True))
        key = [[r"{\small\raggedright", *entries, "}"]]
    rows = [
        [
            r"$\Rightarrow$" if row == winner else "",
            _label(candidate),
            *(
                rf"$*$\,{{\footnotesize {cost:.1f}}}" if (cost := each.costs[row]) >= LEAST_COST else ""
                for each in columns
            ),
            *(f"${tableau.rest(row):z.1f}$" for _ in others),
            f"${tableau.harmony(row):z.1f}$",
            f"{shares[row]:.3f}",
        ]
        for row, candidate in enumerate(candidates)
    ]
    head, *body = (f"  {' & '.join(cells)} \\\\" for cells in [["", "", *heads, *others, "$H$", "$P$"], *rows])
    room, ragged = free - sum(widths), r"\raggedleft" if is_right_to_left(candidates) else r"\raggedright"
    first = "l" if wanted <= room else rf">{{{ragged}\arraybackslash}}p{{{room:.0f}pt}}"
    lines = [
        rf"\setlength{{\tabcolsep}}{{{_PADDING // 2}pt}}%",
        rf"\begin{{tabular}}{{|r{first}||{'c|' * (len(columns) + len(others))}|r|r|}}",
        r"  \hline",
        head,
        r"  \hline\hline",
        *(rf"{line} \hline" for line in body),
        r"\end{tabular}",
    ]
    return document(stacked([fitted(lines), *key]), ["array", "adjustbox"], signature)


def tableau_csv(tableau: Tableau) -> bytes:
    """All the columns, with the weights in the first row and in each cell the share of the weight that it costs."""
    contest, columns = tableau.contest, tableau.columns + tableau.folded
    header = ["candidate", *(column.label for column in columns), "harmony", "probability", "signature"]
    weights = ["weight", *(column.weight for column in columns), "", "", contest.baseline.result.signature]
    rows = [
        [
            tableau.candidate(row),
            *(column.costs[row] / column.weight for column in columns),
            tableau.harmony(row),
            exp(contest.log_probability(candidate)),
            "",
        ]
        for row, candidate in enumerate(contest.candidates)
    ]
    return spreadsheet(header, [weights, *rows])
