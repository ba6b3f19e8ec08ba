"""Stepping through a derivation, by buttons and by keyboard."""

from collections.abc import Callable

import streamlit as st

from engine.irtg.steps import Walk
from engine.render.irtg import derivation_diagram
from pages.state.binding import clicked, component
from pages.views.classroom.draft import Draft
from pages.views.classroom.markup import move_markup, rule_card, stage_markup
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure

_KEYS = "← and →, or Page Up and Page Down, step; Home and End go to the first and the last."


def step_controls(step: int, steps: range, go: Callable[[int], None], counter: str, explanation: str) -> None:
    def pressed(wanted: object) -> None:
        if isinstance(wanted, int):
            go(wanted)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="step_controls"):
        st.button("← Back", disabled=step == steps[0], **clicked("step_back", lambda: go(step - 1)))
        st.button("Next →", disabled=step == steps[-1], type="primary", **clicked("step_next", lambda: go(step + 1)))
        counted = element("abbr", counter, css="term counter", title=_KEYS)
        display.show(element("div", counted, " ", explanation, css="step-text", aria_live="polite"))
    component("stepper", "step_keys", {"step": step, "first": steps[0], "last": steps[-1]}, step=pressed)


def show_steps(draft: Draft, walk: Walk, is_large: bool) -> None:
    def go(number: int) -> None:
        draft.step = max(1, min(number, len(walk.steps)))

    def jump(node: str) -> None:
        go(next((at for at, each in enumerate(walk.steps, 1) if str(each.node) == node), draft.step))

    go(draft.step)
    step, last = walk.steps[draft.step - 1], len(walk.steps)
    moves = walk.moves(step)
    step_controls(draft.step, range(1, last + 1), go, f"Step {draft.step} of {last}", walk.explain(step, moves))
    tree = element("div", Html(derivation_diagram(walk, step.node, unfinished=True)), css="tree")
    card = rule_card(walk.grammar, walk.rule(step), walk.stepwise, step.operation)
    values = ((move, move_markup(move)) for move in moves)
    figure(stage_markup(card, values, tree, len(walk.nodes), is_large), "step_figure", jump)
