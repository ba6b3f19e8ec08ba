"""The row above the Classroom: lessons, files, links, alto and large type."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.irtg.alto import check_with_alto
from engine.irtg.reader import grammar_text, read_grammar, suggested_inputs
from pages.state.binding import bound
from pages.views.classroom import sharing
from pages.views.classroom.state import OWN, Room, lessons
from pages.widgets import display
from pages.widgets.alto import alto_controls

_MAX_UPLOAD_MB = 2


def _open_file(room: Room) -> None:
    if (file := st.session_state["grammar_file"]) is None:
        return
    try:
        text = grammar_text(file)
        room.open(text, suggested_inputs(text))
    except InputError as error:
        room.complaint = error


def _link(room: Room) -> None:
    packed = None if room.is_pristine else sharing.pack(room.desk.text, room.desk.inputs)
    if not (room.is_pristine or packed):
        display.message("This grammar is too large for a link. Save it, and hand out the file.")
        return
    parameters = urlencode({name: value for name, value in room.link(packed).items() if value is not None})
    what = "your grammar and input, which are in the link itself" if packed else "this lesson"
    display.caption(f"This link opens {what}, at this step. Everyone who follows it gets a copy of their own.")
    st.code(f"{st.context.url or ''}?{parameters}", language=None)


def _alto(room: Room) -> None:
    display.caption(display.term("alto"), " can parse in Ordino's place. Its derivations appear in the same views.")
    try:
        alto_controls(lambda: check_with_alto(read_grammar(room.desk.text), room.workings().inputs))
    except OrdinoError as error:
        display.error(error)


def toolbar(room: Room) -> None:
    titles = {key: f"{number}. {lesson.title}" for number, (key, lesson) in enumerate(lessons().items(), 1)}
    titles[OWN] = "Your own grammar"
    with st.container(horizontal=True, vertical_alignment="center", key="classroom_toolbar"):
        chosen = bound("lesson", room.key, partial(setattr, room, "key"))
        st.selectbox("Lesson", titles, format_func=titles.__getitem__, label_visibility="collapsed", **chosen)
        with st.popover("Open", icon=":material/folder_open:"):
            label, opened = "A grammar in alto's .irtg format", partial(_open_file, room)
            st.file_uploader(label, key="grammar_file", on_change=opened, max_upload_size=_MAX_UPLOAD_MB)
        name = f"{room.key if room.lesson else 'grammar'}.irtg"
        # Made at the click, so that an edit that the click itself sends off is in the file.
        st.download_button("Save", lambda: room.desk.text, name, "text/plain", icon=":material/download:", key="save")
        with st.popover("Link", icon=":material/link:"):
            _link(room)
        with st.popover("alto", key="alto_menu"), st.container(width=440):
            _alto(room)
        large = bound("large", room.large, partial(setattr, room, "large"))
        st.toggle("Large type", help="For a projector: the derivation fills the screen.", **large)
    if room.complaint:
        display.error(room.complaint)
        room.complaint = None
