"""The terms for and against, as bars from a common axis. Each opens to the evidence that it sums."""

from collections.abc import Sequence
from itertools import groupby

from engine.explanation.terms import LANGUAGE_MODEL, Citation, OddsTerm, fold, total
from engine.render import numbers
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP

_CITATIONS_LISTED = 10
_FOLDED_LISTED = 20


def chart(terms: Sequence[OddsTerm], counts: Counts) -> Html:
    """The largest terms under their choices, the rest as one, and their sum."""
    if not terms:
        return Html()
    shown, rest = fold(terms)
    values = [0.0, total(rest), total(terms), *(term.value for term in terms)]
    axis = _Axis(min(values), max(values))
    rows, several = [], len({term.words for term in terms}) > 1
    for (choice, words), group in groupby(shown, key=lambda term: (term.choice, term.words)):
        if choice:
            whole = total([term for term in terms if term.words == words])
            subtotal = element("span", f"in all {numbers.signed(whole)}", css="small") if several else ""
            heading = element("span", display.quoting(choice))
            rows.append(element("div", heading, subtotal, css="choice", data_pick=f"domain:{words[0]}"))
        rows += [_term(term, term.ground, axis, counts) for term in group]
    if rest:
        summary = element("summary", axis.row(f"{len(rest):,} smaller term{'s' * (len(rest) > 1)}", total(rest)))
        folded = (_term(term, term.label if several else term.ground, axis, counts) for term in rest[:_FOLDED_LISTED])
        rows.append(element("details", summary, element("div", *folded, css="folded"), css="rest"))
    rows.append(element("div", axis.row(display.term("log odds", "Log odds"), total(terms)), css="sum"))
    key = [element("span", "◀ for the rival", css="is-against"), element("span", "for the best order ▶", css="is-for")]
    return element("div", element("div", *key, css="key", title=HELP["terms"]), *rows, css="chart")


class _Axis:
    def __init__(self, lowest: float, highest: float) -> None:
        self.span = highest - lowest or 1.0
        self.zero = -lowest / self.span

    def row(self, label: object, value: float, evidence: object = "") -> Html:
        role, width = "is-for" if value > 0 else "is-against", abs(value) / self.span
        bar = element("i", css=role, style=f"left:{self.zero - width * (value < 0):.1%};width:{width:.1%}")
        track = element("span", bar, css="track", style=f"--zero:{self.zero:.1%}")
        name = element("span", label, css="ground")
        return element("div", name, track, _value(value), element("div", evidence, css="cited"), css="row")


def _value(value: float) -> Html:
    role = "for" if value > 0 else "against" if value else "muted"
    return element("span", numbers.signed(value), css=f"value is-{role}")


def _term(term: OddsTerm, name: str, axis: _Axis, counts: Counts) -> Html:
    label = display.term("lm term", name) if term.ground == LANGUAGE_MODEL else display.quoting(name)
    cited = (
        display.join(
            [
                display.quoting(f"like “{each.instance}”" if each.instance else each.evidence.label),
                counts.chip(each.evidence),
            ],
            " ",
        )
        for each in term.examples
    )
    note = "added rule" if term.added else "thin evidence" * term.thin
    mark = display.badge(note, "added", HELP[note]) if note else ""
    row = axis.row(label, term.value, display.join([display.join(cited, " · "), mark], " "))
    if len(term.citations) <= len(term.examples):
        return element("div", row, css="leaf")
    return element("details", element("summary", row), _citations(term.citations, counts))


def _citations(citations: Sequence[Citation], counts: Counts) -> Html:
    rows: list[list[object]] = [
        [
            display.quoting(each.evidence.label),
            "best" if each.in_best else "rival",
            counts.chip(each.evidence),
            _value(each.value),
        ]
        for each in citations[:_CITATIONS_LISTED]
    ]
    if rest := citations[_CITATIONS_LISTED:]:
        rows.append([f"{len(rest):,} more", "", "", _value(total(rest))])
    header = ["", "Only in", display.term("count", "Treebank"), display.term("terms", "Adds")]
    return element("div", display.table(header, rows, (2, 3)), css="citations")
