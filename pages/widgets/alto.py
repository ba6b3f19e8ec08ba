"""The switch that hands a grammar to real alto, and the button that checks one engine against the other."""

from collections.abc import Callable
from decimal import Decimal

import streamlit as st

from engine.irtg.alto import AltoError, Check, why_unavailable
from pages.state.binding import bound
from pages.state.visit import workspace
from pages.widgets import display
from pages.widgets.glossary import HELP


def alto_controls(check: Callable[[], Check]) -> None:
    """Draw both, or say what to install. The switch sets the visitor's `backend`; `check` runs on a click."""
    state, missing = workspace(), why_unavailable()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.toggle(
            "Parse with alto",
            help=missing or HELP["alto"],
            disabled=bool(missing),
            **bound(
                "alto", state.settings.backend == "alto", lambda on: state.change(backend="alto" if on else "builtin")
            ),
        )
        wanted = st.button("Check with alto", key="check_with_alto", disabled=bool(missing))
    if missing:
        display.message(missing)
    elif wanted:
        try:
            with st.spinner("Asking alto. Its first answer takes a few seconds."):
                _report(check())
        except AltoError as error:
            display.error(error)


def _report(check: Check) -> None:
    def row(parser: str, weight: Decimal | None, seconds: float) -> list[str]:
        return [parser, "no parse" if weight is None else f"{weight:.6g}", f"{seconds * 1000:,.1f} ms"]

    rows = [
        row("Ordino", check.builtin_weight, check.builtin_seconds),
        row("alto", check.alto_weight, check.alto_seconds),
    ]
    verdict = "Both parsers find the same best weight." if check.agrees else "The two parsers disagree."
    display.message(verdict, level="success" if check.agrees else "error")
    display.show(display.table(["Parser", "Best weight", "Time"], rows, numeric=(1, 2)))
    display.caption("Java is slow until it has warmed up, so check a few times before comparing the times.")
