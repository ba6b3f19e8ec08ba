"""Classroom: edit an IRTG, parse with it, and step through a derivation."""

import streamlit as st

from pages.state.visit import current
from pages.views.classroom.editor import show_editor, show_inputs
from pages.views.classroom.lesson import show_lesson
from pages.views.classroom.results import show_results
from pages.views.classroom.state import ClassroomState
from pages.views.classroom.toolbar import toolbar
from pages.widgets import display

state = current().page(ClassroomState)
toolbar(state)
draft, parsed = state.draft, state.parsed()

# The stylesheet arranges the parts: in two columns, or in one for a tablet or a projector.
with st.container(key="large_type" if state.large else "normal_type"):
    with st.container(key="lesson_panel"):
        if state.lesson:
            show_lesson(state.lesson, state)
    with st.container(key="work_panel"):
        first, second = st.container(), st.container()
        stage, fields = (first, second) if state.large else (second, first)
    show_editor(state)

if parsed.grammar:
    with fields:
        show_inputs(draft, parsed.grammar)

with stage:
    if parsed.grammar:
        display.notices([str(notice) for notice in parsed.grammar.notices], level="warning")
    if parsed.error:
        display.error(parsed.error, "" if parsed.grammar else "The grammar does not load.")
    elif not (parsed.result and parsed.listing):
        display.message("Type an input in one of the fields, and press Enter.")
    elif draft.revealed:
        show_results(state, parsed.result, parsed.listing)
    else:
        display.message("The derivations are hidden until you have made your guess.")
        st.button("Show them now", key="reveal", on_click=lambda: setattr(draft, "revealed", True))
