"""A batch's scores, the three ordering models side by side, and charts of the errors."""

from collections.abc import Callable, Mapping

import streamlit as st

from engine.evaluation.comparison import Evaluation, LengthErrors
from engine.settings import Order
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.options import ORDERS, order_label

_RELATIONS_CHARTED = 12
_CHART_HEIGHT = 340
_LEGEND = {"orient": "bottom", "title": None, "offset": 0}
_MEASURES: dict[str, Callable[[Evaluation], str]] = {
    "BLEU": lambda evaluation: f"{evaluation.bleu:.2f}",
    "NIST": lambda evaluation: f"{evaluation.nist:.2f}",
    "DIST": lambda evaluation: f"{evaluation.dist:.2f}",
    "exact match": lambda evaluation: _share(evaluation.exact_match),
    "among the 5 best": lambda evaluation: _share(evaluation.among_5_best),
    "lemma BLEU": lambda evaluation: f"{evaluation.lemma_bleu:.2f}",
    "inflection accuracy": lambda evaluation: _share(evaluation.inflection_accuracy),
}


def headline(evaluation: Evaluation) -> None:
    """The measures of `ordino evaluate`, in one line."""
    tiles = [element("div", element("b", value(evaluation)), _name(name)) for name, value in _MEASURES.items()]
    display.show(element("div", *tiles, css="tiles"))


def show(evaluations: Mapping[Order, Evaluation], chosen: Order) -> None:
    """The table and the charts."""
    evaluation = evaluations[chosen]
    known = {order: each for order in ORDERS for name, each in evaluations.items() if name == order}
    rows = [
        [display.term(order, order_label(order)), *(value(each) for value in _MEASURES.values())]
        for order, each in known.items()
    ]
    header = ["Ordering model", *map(_name, _MEASURES)]
    display.show(display.table(header, rows, numeric=range(1, len(header))))
    _scope(evaluation)
    left, right = st.columns(2, gap="large")
    with left:
        display.heading(f"Errors by relation · {ORDERS[chosen]}", "relation")
        _relation_chart(evaluation)
    with right:
        display.heading("Errors by sentence length")
        _length_chart(known)
    display.caption(display.code(evaluation.signature))


def _name(measure: str) -> Html:
    return display.term(measure, measure[0].upper() + measure[1:])


def _share(percent: float | None) -> str:
    return "–" if percent is None else f"{percent:.1f}%"


def _scope(evaluation: Evaluation) -> None:
    parts: list[object] = [f"Sentences scored: {evaluation.sentences:,}. "]
    if left_out := evaluation.refused + evaluation.without_reference:
        parts.append(f"Left out, as refused or without an original: {left_out:,}. ")
    if evaluation.without_forms:
        parts.append(f"Scored on lemmas, for want of forms: {evaluation.without_forms:,}. ")
    crossing = f": {evaluation.crossing:,}."
    display.caption(*parts, "Originals with ", display.term("crossing arcs"), crossing)


def _relation_chart(evaluation: Evaluation) -> None:
    rows = [row for row in evaluation.by_relation[:_RELATIONS_CHARTED] if row.errors]
    if not rows:
        display.caption("Every word is in its place.")
        return
    kinds = ("wrong side of head", "wrong among sisters")
    values = [
        {"relation": row.relation, "error": kind, "words": count, "of": row.words, "share": count / row.words}
        for row in rows
        for kind, count in zip(kinds, (row.wrong_side, row.wrong_rank), strict=True)
    ]
    labels = {"labelOverlap": False, "labelFlush": False}
    colours = {"domain": kinds, "range": [display.colour("against"), display.colour("muted")]}
    encoding = {
        "y": {"field": "relation", "type": "nominal", "sort": None, "title": None, "axis": labels},
        "x": {"field": "words", "type": "quantitative", "title": "misplaced words", "axis": {"tickMinStep": 1}},
        "color": {"field": "error", "type": "nominal", "scale": colours, "legend": _LEGEND},
        "tooltip": [
            *({"field": name} for name in ("relation", "error", "words", "of")),
            {"field": "share", "format": ".1%"},
        ],
    }
    st.vega_lite_chart(values, {"mark": {"type": "bar", "height": 13}, "encoding": encoding}, height=_CHART_HEIGHT)


def _length_chart(evaluations: Mapping[Order, Evaluation]) -> None:
    values = [
        {
            "words": _band(row),
            "model": ORDERS[order],
            "misplaced": row.misplaced / max(1, row.dependents),
            "sentences": row.sentences,
            "exact": row.exact,
        }
        for order, evaluation in evaluations.items()
        for row in evaluation.by_length
    ]
    encoding = {
        "x": {
            "field": "words",
            "type": "ordinal",
            "sort": None,
            "title": "words in the sentence",
            "axis": {"labelAngle": 0},
        },
        "y": {
            "field": "misplaced",
            "type": "quantitative",
            "title": "misplaced words",
            "axis": {"format": "%"},
            "scale": {"domain": {"unionWith": [0, 0.05]}},
        },
        "color": {"field": "model", "type": "nominal", "scale": {"domain": list(ORDERS.values())}, "legend": _LEGEND},
        "tooltip": [
            *({"field": name} for name in ("model", "words", "sentences", "exact")),
            {"field": "misplaced", "format": ".1%"},
        ],
    }
    st.vega_lite_chart(values, {"mark": {"type": "line", "point": True}, "encoding": encoding}, height=_CHART_HEIGHT)


def _band(row: LengthErrors) -> str:
    return f"{row.shortest}–{row.longest}" if row.longest < 100 else f"over {row.shortest - 1}"
