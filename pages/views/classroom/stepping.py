"""Stepping through a derivation, by buttons and by keyboard."""

import streamlit as st

from engine.irtg.steps import Walk
from engine.render.irtg import derivation_diagram
from pages.state.binding import component
from pages.views.classroom.markup import move_markup, rule_card, stage_markup
from pages.views.classroom.state import Draft
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure


def _controls(draft: Draft, last: int, explanation: str) -> None:
    def go(step: int) -> None:
        draft.step = step

    def pressed(step: object) -> None:
        if isinstance(step, int):
            go(step)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="step_controls"):
        st.button("← Back", key="step_back", disabled=draft.step == 1, on_click=lambda: go(draft.step - 1))
        st.button(
            "Next →", "step_next", disabled=draft.step == last, on_click=lambda: go(draft.step + 1), type="primary"
        )
        keys = "← and →, or Page Up and Page Down, step; Home and End go to the first and the last."
        counter = element("abbr", f"Step {draft.step} of {last}", css="term counter", title=keys)
        display.show(element("div", counter, " ", explanation, css="step-text", aria_live="polite"))
    component("stepper", "step_keys", {"step": draft.step, "last": last}, step=pressed)


def show_steps(draft: Draft, walk: Walk) -> None:
    draft.step = max(1, min(draft.step, len(walk.steps)))
    step = walk.steps[draft.step - 1]
    moves = walk.moves(step)
    _controls(draft, len(walk.steps), walk.explain(step, moves))

    def jump(node: str) -> None:
        draft.step = next((at for at, each in enumerate(walk.steps, 1) if str(each.node) == node), draft.step)

    tree = element("div", Html(derivation_diagram(walk, step.node, unfinished=True)), css="tree")
    card = rule_card(walk.grammar, walk.rule(step), walk.stepwise, step.operation)
    values = ((move, move_markup(move)) for move in moves)
    figure(stage_markup(card, values, tree, len(walk.nodes)), "step_figure", jump)
