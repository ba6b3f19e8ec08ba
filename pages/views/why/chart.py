"""The factors for and against, as bars from a common axis. Each opens to its terms, and each term to its evidence."""

from collections.abc import Sequence

from engine.explanation.terms import LANGUAGE_MODEL, Citation, FactorTotal, OddsTerm, chief_term, factors, total
from engine.explanation.wording import beside_base_rate
from engine.render import numbers
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP

_FACTORS_SHOWN, _TERMS_SHOWN = 5, 3
_SLIGHT = 0.05
"""A factor is folded away if it weighs less than this share of the largest."""
_CITATIONS_LISTED = 10
_FOLDED_LISTED = 20


def chart(terms: Sequence[OddsTerm], counts: Counts, sides: tuple[str, str] = ("the best order", "the rival")) -> Html:
    """The largest factors, with the chief one open; the rest as one; and their sum. Positive is for the first side."""
    if not terms:
        return Html()
    totals, chief = factors(terms), chief_term(terms).factor
    few = sum(abs(each.value) >= _SLIGHT * abs(totals[0].value) for each in totals[:_FACTORS_SHOWN])
    few += len(totals) == few + 1
    shown = [each for at, each in enumerate(totals) if at < few or each.factor in (chief, LANGUAGE_MODEL)]
    rest = [each for each in totals if each not in shown]
    left_over = sum(each.value for each in rest)
    drawing = _Drawing(
        [left_over, total(terms), *(term.value for term in terms), *(each.value for each in totals)], counts, sides
    )
    rows = [drawing.factor(each, each.factor == chief, len(totals) == 1) for each in shown]
    if rest:
        rows.append(drawing.folded(f"{len(rest)} smaller factors", left_over, [drawing.factor(each) for each in rest]))
    rows.append(element("div", drawing.row(display.term("log odds", "Log odds"), total(terms)), css="sum"))
    key = [
        element("span", display.term("factor", "Factors"), css="panel-title"),
        element("span", f"◀ for {sides[1]}", css="is-against", title=HELP["terms"]),
        element("span", f"for {sides[0]} ▶", css="is-for", title=HELP["terms"]),
    ]
    return element("div", element("div", *key, css="key"), *rows, css="chart")


class _Drawing:
    """Rows on one axis, which has room for all the values."""

    def __init__(self, values: Sequence[float], counts: Counts, sides: tuple[str, str]) -> None:
        self.counts, self.sides = counts, sides
        self.span = max(0, *values) - min(0, *values) or 1.0
        self.zero = -min(0, *values) / self.span

    def row(self, label: object, value: float, evidence: object = "") -> Html:
        role, width = "is-for" if value > 0 else "is-against", abs(value) / self.span
        bar = element(
            "i", css=role, style=f"left:{self.zero - width if value < 0 else self.zero:.1%};width:{width:.1%}"
        )
        track = element("span", bar, css="track", style=f"--zero:{self.zero:.1%}")
        name = element("span", label, css="ground")
        return element("div", name, track, _value(value), element("div", evidence, css="cited"), css="row")

    def folded(
        self, label: object, value: float, rows: Sequence[Html], css: str = "rest", is_open: bool = False
    ) -> Html:
        summary = element("summary", self.row(label, value))
        return element("details", summary, element("div", *rows, css="folded"), css=css, open="" if is_open else None)

    def factor(self, each: FactorTotal, is_open: bool = False, alone: bool = False) -> Html:
        if each.factor == LANGUAGE_MODEL:
            return element("div", self.row(display.term("lm term", "Language model"), each.value), css="factor")
        few = 2 * _TERMS_SHOWN if alone else _TERMS_SHOWN
        few += len(each.terms) == few + 1
        rows = list(map(self.term, each.terms[:few]))
        if rest := each.terms[few:]:
            rows.append(
                self.folded(f"{len(rest):,} smaller terms", total(rest), list(map(self.term, rest[:_FOLDED_LISTED])))
            )
        return self.folded(each.factor.capitalize(), each.value, rows, "factor", is_open)

    def term(self, term: OddsTerm) -> Html:
        cited = [element("div", self._example(each)) for each in term.examples]
        if note := "added rule" if term.added else "thin evidence" if term.thin else "":
            cited.append(display.badge(note, "added", HELP[note]))
        label: list[str] = [display.quoting(term.ground)]
        if term.choice and term.words:
            pick = f"domain:{term.words[0]}"
            label += [" ", element("span", display.quoting(term.choice), css="choice", data_pick=pick)]
        row = self.row(display.join(label), term.value, display.join(cited))
        if len(term.citations) <= len(term.examples):
            return element("div", row, css="leaf")
        return element("details", element("summary", row), self._citations(term.citations))

    def _example(self, citation: Citation) -> Html:
        label = f"like “{citation.instance}”" if citation.instance else citation.evidence.label
        parts = [display.quoting(label), self.counts.chip(citation.evidence)]
        if shares := beside_base_rate(citation):
            parts.append(display.term("base rate", shares))
        return display.join(parts, " ")

    def _citations(self, citations: Sequence[Citation]) -> Html:
        rows: list[list[object]] = [
            [
                display.quoting(each.evidence.label),
                self.sides[not each.in_best].removeprefix("the "),
                self.counts.chip(each.evidence),
                _value(each.value),
            ]
            for each in citations[:_CITATIONS_LISTED]
        ]
        if rest := citations[_CITATIONS_LISTED:]:
            rows.append([f"{len(rest):,} more", "", "", _value(total(rest))])
        header = ["", "Only in", display.term("count", "Treebank"), display.term("terms", "Adds")]
        return element("div", display.table(header, rows, (2, 3)), css="citations")


def _value(value: float) -> Html:
    role = "for" if value > 0 else "against" if value else "muted"
    return element("span", numbers.signed(value), css=f"value is-{role}")
