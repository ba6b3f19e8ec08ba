"""Stepping through a derivation, by buttons and by keyboard."""

import streamlit as st

from engine.irtg.steps import Walk
from engine.render.irtg import derivation_diagram
from pages import STATIC
from pages.views.classroom.markup import move_markup, rule_card, stage_markup
from pages.views.classroom.state import Desk
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure

_SCRIPT = (STATIC / "stepper.js").read_text(encoding="utf-8")


def _controls(desk: Desk, last: int, explanation: str) -> None:
    def go(step: int) -> None:
        desk.step = step

    def pressed() -> None:
        if isinstance(step := st.session_state["step_keys"].get("step"), int):
            go(step)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="step_controls"):
        st.button("← Back", key="step_back", disabled=desk.step == 1, on_click=lambda: go(desk.step - 1))
        st.button("Next →", "step_next", disabled=desk.step == last, on_click=lambda: go(desk.step + 1), type="primary")
        keys = "← and →, or Page Up and Page Down, step; Home and End go to the first and the last."
        counter = element("abbr", f"Step {desk.step} of {last}", css="term counter", title=keys)
        display.show(element("div", counter, " ", explanation, css="step-text", aria_live="polite"))
    mount = st.components.v2.component("ordino_stepper", js=_SCRIPT, isolate_styles=False)
    mount(key="step_keys", data={"step": desk.step, "last": last}, on_step_change=pressed)


def show_steps(desk: Desk, walk: Walk) -> None:
    desk.step = max(1, min(desk.step, len(walk.steps)))
    step = walk.steps[desk.step - 1]
    moves = walk.moves(step)
    _controls(desk, len(walk.steps), walk.explain(step, moves))

    def jump(node: str) -> None:
        desk.step = next((at for at, each in enumerate(walk.steps, 1) if str(each.node) == node), desk.step)

    tree = element("div", Html(derivation_diagram(walk, step.node, unfinished=True)), css="tree")
    card = rule_card(walk.grammar, walk.rule(step), walk.stepwise, step.operation)
    values = ((move, move_markup(move)) for move in moves)
    figure(stage_markup(card, values, tree, len(walk.nodes)), "step_figure", jump)
