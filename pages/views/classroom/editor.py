"""The editor, with line numbers and marks at errors, and the fields for inputs. Its script is static/editor.js."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.irtg.grammar import Grammar
from pages.state.binding import bound, component
from pages.views.classroom.draft import Draft
from pages.views.classroom.state import ClassroomState
from pages.widgets import display
from pages.widgets.display import Html, element

_MOST_MARKS = 200
_EXAMPLES = {
    "tree": "S(NP(John), sleeps)",
    "graph": "(s / sleeps :nsubj (j / John))",
    "set": "{a, b}",
    "feature structure": "[number: plural]",
}


def located(fault: OrdinoError) -> Html:
    """An error or a notice, whose place leads to the editor when it is clicked."""
    if not isinstance(fault, InputError) or fault.line is None:
        return display.quoting(str(fault))
    place = str(fault).removesuffix(f": {fault.message}")
    link = element("a", place, css="place", role="button", tabindex=0, data_line=fault.line, data_column=fault.column)
    return display.join([link, ": ", display.quoting(fault.message)])


def replacing_button(label: str, key: str, action: Callable[[], object], **options: object) -> None:
    """A button that changes the editor's text. It acts after the events, one of which may bring what was just typed."""
    if st.button(label, key=key, **options):  # type: ignore[arg-type]
        action()
        st.rerun()


def history_buttons(draft: Draft, key: str) -> None:
    if draft.earlier:
        purpose = "Bring back the text that a button or a file replaced."
        replacing_button("Undo", f"{key}_undo", draft.undo, type="tertiary", icon=":material/undo:", help=purpose)
    if draft.later:
        replacing_button("Redo", f"{key}_redo", draft.redo, type="tertiary", icon=":material/redo:")


def save_button(key: str) -> None:
    """The browser makes the file from the editor with this key, so it has the very text that is on the screen."""
    st.button("Save", key=f"{key}_save", icon=":material/download:")


def text_editor(
    draft: Draft, key: str, file_name: str, height: int, error: OrdinoError | None, notices: Sequence[InputError] = ()
) -> None:
    st.text_area("Editor", height=height, label_visibility="collapsed", **bound(key, draft.text, draft.edit))
    lines = draft.text.splitlines()
    faults = [*([(error, "error")] if isinstance(error, InputError) else []), *((each, "notice") for each in notices)]
    marks = [
        {"line": fault.line, "column": fault.column or 1, "level": level, "text": lines[fault.line - 1]}
        for fault, level in faults[:_MOST_MARKS]
        if fault.line and fault.line <= len(lines)
    ]
    component("editor", "editor_script", {"key": key, "fileName": file_name, "marks": marks})


def show_editor(state: ClassroomState) -> None:
    draft, parsed, lesson = state.draft, state.parsed(), state.lesson
    with st.container(key="editor", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="small", key="editor_title"):
            display.heading("Grammar", "IRTG")
            history_buttons(draft, "grammar")
            if lesson:
                again = partial(draft.replace, lesson.grammar, lesson.inputs)
                replacing_button("Start again", "start_again", again, type="tertiary")
            # Leaving the editor sends its text, so the button only has to be somewhere to click.
            st.button("Parse", key="parse", help="Ctrl+Enter in the editor does the same.")
        error = None if parsed.grammar else parsed.error
        text_editor(draft, "grammar_text", state.file_name(state.key), 440 if lesson else 700, error, parsed.notices)


def show_inputs(draft: Draft, grammar: Grammar) -> None:
    """One field for each interpretation."""
    with st.container(key="classroom_inputs", gap="xsmall"):
        advice = "Fill in one, and the others are derived from it. " if len(grammar.interpretations) > 1 else ""
        tip = element("span", advice, "With no input, the whole language is listed.", css="tip")
        display.show(element("div", display.term("interpretation", "Input"), tip, css="panel-title"))
        for number, (name, interpretation) in enumerate(grammar.interpretations.items()):
            noun = interpretation.algebra.noun
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                display.show(element("div", display.code(f"[{name}]"), css="input-name"))
                st.text_input(
                    f"Input {number + 1}, a {noun}",
                    placeholder=f"a {noun}, such as {_EXAMPLES[noun]}" if noun in _EXAMPLES else f"a {noun} to parse",
                    label_visibility="collapsed",
                    **bound(f"input_{number}", draft.inputs.get(name, ""), partial(draft.enter, name)),
                )
