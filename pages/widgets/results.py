"""Realizations, remembered for each visitor so that a click does not repeat the search."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import streamlit as st

from engine.errors import OrdinoError
from engine.irtg.alto import AltoError
from engine.models import Model
from engine.realization import Realization, realize
from engine.settings import Settings
from engine.ud.sentence import Row, Sentence
from pages.state import visit
from pages.widgets import display

_REMEMBERED = 8


def _realize(sentence: Sentence, rows: tuple[Row, ...], model: Model, settings: Settings, k: int) -> Realization:
    """`rows` is only part of the cache's key: sentences are equal whatever their other columns hold."""
    return realize(sentence, model, settings, k)


def realization(sentence: Sentence, settings: Settings | None = None, k: int | None = None) -> Realization:
    """Realize a sentence with the visitor's model and, unless others are given, their settings and list length.

    If alto or the language model fails, it is switched off with a message, so that no page is left without a result.
    """
    if "realizations" not in st.session_state:
        st.session_state["realizations"] = lru_cache(maxsize=_REMEMBERED)(_realize)
    remembered: Callable[..., Realization] = st.session_state["realizations"]
    state = visit.current()
    settings = settings or state.settings
    try:
        with st.spinner("Asking the language model; the first time, it has to load…" if settings.lm else "Realizing…"):
            return remembered(sentence, sentence.rows, state.model, settings, k or state.k)
    except AltoError as error:
        state.change(backend="builtin")
        display.message("Ordino's own parser has taken over from alto. ", str(error), level="warning")
        return realization(sentence, replace(settings, backend="builtin"), k)
    except OrdinoError as error:
        if not settings.lm:
            raise
        result = realization(sentence, replace(settings, lm=None), k)
        state.change(lm=None)
        display.message("The language model has been switched off: ", str(error), level="warning")
        return result
