"""Classroom: edit an IRTG, parse with it, and step through a derivation."""

import streamlit as st

from pages.state import links
from pages.views.classroom import sharing, state
from pages.views.classroom.editor import show_editor, show_inputs
from pages.views.classroom.lesson import show_lesson
from pages.views.classroom.results import show_results
from pages.views.classroom.toolbar import toolbar
from pages.widgets import display

room = state.current()
toolbar(room)
desk, workings = room.desk, room.workings()

# The stylesheet arranges the parts: in two columns, or in one for a tablet or a projector.
with st.container(key="large_type" if room.large else "normal_type"):
    with st.container(key="lesson_panel"):
        if room.lesson:
            show_lesson(room.lesson, room)
    with st.container(key="work_panel"):
        first, second = st.container(), st.container()
        stage, fields = (first, second) if room.large else (second, first)
    show_editor(room)

if workings.grammar:
    with fields:
        show_inputs(desk, workings.grammar)

with stage:
    if workings.grammar:
        display.notices([str(notice) for notice in workings.grammar.notices], level="warning")
    if workings.error:
        display.error(workings.error, "" if workings.grammar else "The grammar does not load.")
    elif not (workings.result and workings.listing):
        display.message("Type an input in one of the fields, and press Enter.")
    elif desk.revealed:
        show_results(room, workings.result, workings.listing)
    else:
        display.message("The derivations are hidden until you have made your guess.")
        st.button("Show them now", key="reveal", on_click=lambda: setattr(desk, "revealed", True))

is_as_linked = room.packed is not None and sharing.unpack(room.packed) == (desk.text, desk.inputs)
links.write(**room.link(room.packed if is_as_linked else None))
