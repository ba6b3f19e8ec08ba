"""The row above the Classroom: lessons, files, links, alto and large type."""

from functools import partial
from io import BytesIO
from urllib.parse import urlencode

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.irtg.alto import check_with_alto
from engine.irtg.reader import grammar_text, read_grammar, suggested_inputs
from pages.state.binding import File, bound, uploaded
from pages.state.links import written
from pages.views.classroom import sharing
from pages.views.classroom.state import OWN, ClassroomState, lessons
from pages.widgets import display
from pages.widgets.alto import alto_controls

_MAX_UPLOAD_MB = 2


def _open_file(state: ClassroomState, files: list[File]) -> None:
    if not files:
        return
    try:
        text = grammar_text(BytesIO(files[0][1]))
        state.open(text, suggested_inputs(text))
    except InputError as error:
        state.complaint = error


def _link(state: ClassroomState) -> None:
    packed = None if state.is_pristine else sharing.pack(state.draft.text, state.draft.inputs)
    if not (state.is_pristine or packed):
        display.message("This grammar is too large for a link. Save it, and hand out the file.")
        return
    parameters = urlencode(written({**state.link(), "grammar": packed}))
    what = "your grammar and input, which are in the link itself" if packed else "this lesson"
    display.caption(f"This link opens {what}, at this step. Everyone who follows it gets a copy of their own.")
    st.code(f"{st.context.url or ''}?{parameters}", language=None)


def _alto(state: ClassroomState) -> None:
    display.caption(display.term("alto"), " can parse in Ordino's place. Its derivations appear in the same views.")
    try:
        alto_controls(lambda: check_with_alto(read_grammar(state.draft.text), state.parsed().inputs))
    except OrdinoError as error:
        display.error(error)


def toolbar(state: ClassroomState) -> None:
    titles = {key: f"{number}. {lesson.title}" for number, (key, lesson) in enumerate(lessons().items(), 1)}
    titles[OWN] = "Your own grammar"
    with st.container(horizontal=True, vertical_alignment="center", key="classroom_toolbar"):
        chosen = bound("lesson", state.key, partial(setattr, state, "key"))
        st.selectbox("Lesson", titles, format_func=titles.__getitem__, label_visibility="collapsed", **chosen)
        with st.popover("Open", icon=":material/folder_open:"):
            label, opened = "A grammar in alto's .irtg format", partial(_open_file, state)
            st.file_uploader(label, max_upload_size=_MAX_UPLOAD_MB, **uploaded("grammar_file", opened))
        name = f"{state.key if state.lesson else 'grammar'}.irtg"
        # Made at the click, so that an edit that the click itself sends off is in the file.
        st.download_button("Save", lambda: state.draft.text, name, "text/plain", icon=":material/download:", key="save")
        with st.popover("Link", icon=":material/link:"):
            _link(state)
        with st.popover("alto", key="alto_menu"), st.container(width=440):
            _alto(state)
        large = bound("large", state.large, partial(setattr, state, "large"))
        st.toggle("Large type", help="For a projector: the derivation fills the screen.", **large)
    if state.complaint:
        display.error(state.complaint)
        state.complaint = None
