"""The grammar's editor, and the fields for inputs."""

from base64 import b64encode
from functools import partial

import streamlit as st

from engine.errors import InputError
from engine.irtg.grammar import Grammar
from engine.render.palette import PALETTE
from pages.state.binding import bound
from pages.views.classroom.state import ClassroomState, Draft
from pages.widgets import display

_LINE = 20
_NUMBERED = 2000
_EXAMPLES = {"tree": ", such as S(NP(John), sleeps)", "graph": ", such as (s / sleeps :nsubj (j / John))"}


def _line_numbers(lines: int, faulty: int | None) -> str:
    """A style that paints line numbers behind the editor's text, where they scroll with it."""
    count = min(lines + 50, _NUMBERED)
    numbers = "".join(f'<text x="30" y="{line * _LINE - 6}">{line}</text>' for line in range(1, count + 1))
    band = f'width="2000" height="{_LINE}" fill="{PALETTE["against"].dark}" opacity="0.3"'
    mark = f'<rect y="{(faulty - 1) * _LINE}" {band}/>' if faulty else ""
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2000 {count * _LINE}" font-family="monospace" '
        f'font-size="11" text-anchor="end" fill="gray">{mark}{numbers}</svg>'
    )
    address = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
    return f"<style>.st-key-grammar_text textarea {{ background-image: url({address}); }}</style>"


def show_editor(state: ClassroomState) -> None:
    draft, parsed = state.draft, state.parsed()
    error = parsed.error if parsed.grammar is None else None
    with st.container(key="editor", gap="xsmall"):
        st.html(_line_numbers(draft.text.count("\n"), error.line if isinstance(error, InputError) else None))
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            display.heading("Grammar", "IRTG")
            if state.lesson:
                st.button("Start again", key="start_again", type="tertiary", on_click=state.start_again)
            # Leaving the editor sends its text, so the button only has to be somewhere to click.
            st.button("Parse", key="parse", help="Ctrl+Enter in the editor does the same.")
        text = bound("grammar_text", draft.text, draft.edit)
        st.text_area("Grammar", height=440 if state.lesson else 700, label_visibility="collapsed", **text)


def show_inputs(draft: Draft, grammar: Grammar) -> None:
    """One field for each interpretation."""
    with st.container(key="classroom_inputs", gap="xsmall"):
        advice = "Fill in one, and the others are derived from it." if len(grammar.interpretations) > 1 else ""
        title = display.term("interpretation", "Input"), display.element("span", advice, css="tip")
        display.show(display.element("div", *title, css="panel-title"))
        for number, (name, interpretation) in enumerate(grammar.interpretations.items()):
            noun = interpretation.algebra.noun
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                display.show(display.element("div", display.code(f"[{name}]"), css="input-name"))
                st.text_input(
                    f"Input {number + 1}, a {noun}",
                    placeholder=f"a {noun} to parse{_EXAMPLES.get(noun, '')}",
                    label_visibility="collapsed",
                    **bound(f"input_{number}", draft.inputs.get(name, ""), partial(draft.enter, name)),
                )
