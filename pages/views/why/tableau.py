"""The parts of a tableau, whether its rows are orders or hosts."""

from collections.abc import Sequence
from math import exp

from engine.explanation.tableau import Column, Columns
from engine.render import numbers
from engine.render.tableau import LEAST_COST
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP

READING = "Each ∗ is a violation, with its cost. The harmony H is minus the sum of the costs, and P is the probability."
_CONSTRAINTS_LISTED = 6


def hand(is_winner: bool) -> Html:
    return element("span", "☞" if is_winner else "", css="hand")


def probability(log_probability: float) -> Html:
    return display.join([numbers.weight(log_probability), display.bar(exp(log_probability))])


def header(table: Columns) -> list[Html]:
    """The titles of `cells`."""
    others = [display.term("other columns", "rest")] if table.folded else []
    return [*map(_column_head, table.columns), *others, display.term("harmony", "H")]


def cells(table: Columns, row: int) -> Sequence[Html]:
    """A row's violations, and its harmony."""
    others = [_signed(table.rest(row))] if table.folded else []
    return [*(_violation(column, row) for column in table.columns), *others, _signed(table.harmony(row))]


def behind(table: Columns, counts: Counts) -> Html:
    """The constraints of each column, folded away."""
    rows: list[list[object]] = []
    for column in table.columns:
        size = f" · {len(column.constraints):,} constraints, the clearest first"
        rows.append([display.join([element("strong", display.quoting(column.label)), size]), "", ""])
        for each in column.constraints[:_CONSTRAINTS_LISTED]:
            rows.append([display.quoting(each.label), counts.chip(each), numbers.signed(each.weight)])
    titles = [display.term("constraint", "Constraint"), display.term("met in", "Met in"), "Weight"]
    summary = element("summary", "The constraints in each column, with their counts")
    return element("details", summary, display.table(titles, rows, (1, 2)), css="behind")


def _column_head(column: Column) -> Html:
    return element(
        "div", element("b", column.factor), display.quoting(column.label), css="column", title=HELP["column"]
    )


def _violation(column: Column, row: int) -> Html:
    if (cost := column.costs[row]) < LEAST_COST:
        return element("span", css="violation")
    slight = " slight" if cost < column.weight / 4 else ""
    return element("span", "∗", element("small", f"{cost:.1f}"), css=f"violation{slight}")


def _signed(harmony: float) -> Html:
    return Html(f"{harmony:.1f}".replace("-", "−") if abs(harmony) >= LEAST_COST else "0")
