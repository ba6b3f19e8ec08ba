"""Two typed sentences."""

from functools import partial

import streamlit as st

from engine.judgement.table import PairRow
from engine.judgement.verdict import judge_row
from pages.state.binding import bound
from pages.state.visit import current
from pages.views.pairs import verdict
from pages.views.pairs.state import PairsState, with_corrections
from pages.widgets import display


def show(state: PairsState) -> None:
    """The two text boxes, the verdict and the tree."""
    for column, name in zip(st.columns(2), "ab", strict=True):
        column.text_input(f"Sentence {name}", **bound(f"pair_{name}", getattr(state, name), partial(state.type, name)))
    if not (state.a.strip() and state.b.strip()):
        display.caption("Type two sentences with the same words. They may differ in order, in forms, or in both.")
        return
    visit, row = current(), PairRow(state.a, state.b)
    name = state.model_for(f"{row.a} {row.b}")
    model = visit.models[name]
    first = visit.remember("pair", (row, model), partial(judge_row, row, model))
    judgement = with_corrections(first, state.corrections, model)
    left, right = st.columns(2, gap="medium")
    with left:
        verdict.show(judgement, name)
    with right:
        verdict.tree(judgement, name, state.corrections.append, state.corrections.pop if state.corrections else None)
