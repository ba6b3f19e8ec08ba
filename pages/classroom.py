"""Classroom: edit an IRTG, parse with it, and step through a derivation; or write a lesson and mark its answers."""

import streamlit as st

from pages.state.visit import current
from pages.views.classroom.editor import show_editor, show_inputs
from pages.views.classroom.lesson import show_lesson
from pages.views.classroom.results import show_results
from pages.views.classroom.state import ClassroomState
from pages.views.classroom.teacher import show_teacher
from pages.views.classroom.toolbar import toolbar
from pages.widgets import display
from pages.widgets.share import share_button

state = current().page(ClassroomState)
if state.teacher:
    show_teacher(state)
else:
    share = toolbar(state)
    if state.large:
        display.mode("large_classroom")
    # The stylesheet arranges the parts: in two columns, or in one for a tablet or a projector.
    with st.container(key="large_type" if state.large else "normal_type"):
        with st.container(key="lesson_panel"):
            if state.lesson:
                show_lesson(state.lesson, state)
        work_panel = st.container(key="work_panel")
        show_editor(state)
    with work_panel:
        if grammar := state.parsed().grammar:
            show_inputs(state.draft, grammar)
        show_results(state)
    with share:
        share_button((state.file_name(state.key), state.draft.text.encode(errors="replace")))
