"""Realizations, remembered for each visitor so that a click does not repeat the search."""

from functools import lru_cache

import streamlit as st

from engine.models import Model
from engine.realize import Realization, realize
from engine.settings import Settings
from engine.ud.sentence import Row, Sentence
from pages.shared import visit

_REMEMBERED = 8


def _realize(sentence: Sentence, rows: tuple[Row, ...], model: Model, settings: Settings, k: int) -> Realization:
    """`rows` is only part of the cache's key: sentences are equal whatever their other columns hold."""
    return realize(sentence, model, settings, k)


def realization(sentence: Sentence, settings: Settings | None = None, k: int | None = None) -> Realization:
    """Realize a sentence with the visitor's model and, unless others are given, their settings and list length."""
    if "realizations" not in st.session_state:
        st.session_state["realizations"] = lru_cache(maxsize=_REMEMBERED)(_realize)
    state = visit.current()
    remembered = st.session_state["realizations"]
    result: Realization = remembered(sentence, sentence.rows, state.model, settings or state.settings, k or state.k)
    return result
