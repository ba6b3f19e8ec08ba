"""The row above the Classroom: lessons, files, links, alto, large type and the teacher's view."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import InputError, OrdinoError
from engine.irtg.alto import check_with_alto
from engine.irtg.limits import MAX_GRAMMAR_BYTES
from engine.irtg.reader import read_grammar
from engine.teaching.lessons import bundled_lessons
from pages.state.binding import File, bound_field, uploaded
from pages.state.visit import current
from pages.views.classroom.editor import save_button
from pages.views.classroom.state import OWN, TRIAL, ClassroomState
from pages.widgets import display
from pages.widgets.alto import alto_controls


def lesson_titles(state: ClassroomState) -> dict[str, str]:
    titles = {key: f"{number}. {lesson.title}" for number, (key, lesson) in enumerate(bundled_lessons().items(), 1)}
    return titles | {
        key: f"Your lesson: {each.title}" if key == TRIAL else each.title for key, each in state.opened.items()
    }


def _open_file(state: ClassroomState, files: list[File]) -> None:
    for name, content in files:
        try:
            state.open_file(name, content)
        except InputError as error:
            current().notify(f"{name} cannot be opened: {error}", "error")


def _alto(state: ClassroomState) -> None:
    display.caption(display.term("alto"), " can parse in Ordino's place. Its derivations appear in the same views.")
    try:
        alto_controls(lambda: check_with_alto(read_grammar(state.draft.text), state.parsed().inputs))
    except OrdinoError as error:
        display.error(error)


def teacher_switch(state: ClassroomState) -> None:
    purpose = "Write a lesson of your own, hand it out, and mark the answers."
    st.toggle("For teachers", help=purpose, **bound_field("teacher", state, "teacher"))


def toolbar(state: ClassroomState) -> DeltaGenerator:
    """Return the place for the button Share, which is drawn once the view is settled."""
    titles = lesson_titles(state) | {OWN: "Your own grammar"}
    with st.container(horizontal=True, vertical_alignment="center", key="classroom_toolbar"):
        chosen = bound_field("lesson", state, "key")
        st.selectbox("Lesson", titles, format_func=titles.__getitem__, label_visibility="collapsed", **chosen)
        with st.popover("Open", icon=":material/folder_open:"):
            label, opened = (
                "A grammar (.irtg) or a lesson (.toml)",
                uploaded("grammar_file", partial(_open_file, state)),
            )
            st.file_uploader(label, max_upload_size=MAX_GRAMMAR_BYTES >> 20, **opened)
        save_button("grammar_text")
        share = st.container(width="content")
        with st.popover("alto", key="alto_menu"), st.container(width=440):
            _alto(state)
        purpose = "For a projector: the derivation fills the screen."
        st.toggle("Large type", help=purpose, **bound_field("large", state, "large"))
        if not state.large:
            teacher_switch(state)
    return share
