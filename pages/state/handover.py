"""Opening something on another page. Call `open_in_…` from a page's body, not from a callback."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

import streamlit as st

from engine.ud.sentence import Sentence
from pages import PAGES
from pages.state import visit
from pages.state.inputs import Input


def open_in_why(sentence: Sentence, rival: Sequence[int] | None = None, source: str = "Batch") -> NoReturn:
    """Show a sentence on "Why this order?", with the present model and settings and perhaps against a rival order.

    Unless it is the sentence in hand, it becomes an input of its own, named `source`.
    """
    state = visit.current()
    if sentence != state.sentence:
        state.inputs.pop("batch", None)
        state.choose_source("batch")
        state.inputs["batch"] = Input(source, [sentence])
    st.session_state["handed_rival"] = None if rival is None else tuple(rival)
    st.switch_page(PAGES / "why.py")


def take_rival() -> tuple[int, ...] | None:
    """The rival order that another page handed over, once."""
    rival: tuple[int, ...] | None = st.session_state.pop("handed_rival", None)
    return rival


def open_in_classroom(grammar: str, inputs: Mapping[str, str]) -> NoReturn:
    """Show `.irtg` text in the Classroom, with an input for some of its interpretations."""
    st.session_state["handed_grammar"] = grammar, dict(inputs)
    st.switch_page(PAGES / "classroom.py")


def take_grammar() -> tuple[str, dict[str, str]] | None:
    """The grammar and inputs that another page handed over, once."""
    handed: tuple[str, dict[str, str]] | None = st.session_state.pop("handed_grammar", None)
    return handed
