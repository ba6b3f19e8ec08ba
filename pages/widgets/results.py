"""Realizations, remembered for each visitor so that a click does not repeat the search."""

from dataclasses import replace

import streamlit as st

from engine.errors import OrdinoError
from engine.irtg.alto import AltoError
from engine.realization import Realization, realize
from engine.settings import Settings
from engine.ud.sentence import Sentence
from pages.state.memory import collect_closed
from pages.state.visit import current, workspace
from pages.widgets import display

_REMEMBERED = 8


def realization(sentence: Sentence, settings: Settings | None = None, k: int = 1) -> Realization:
    """Realize a sentence with the visitor's model and, unless others are given, their settings.

    If alto or the language model fails, it is switched off with a message, so that no page is left without a result.
    """
    state = workspace()
    settings = settings or state.settings
    visit = current()
    if any(result.model is not state.model for _, result in visit.remembered.get("results", ())):
        del visit.remembered["results"]  # they would keep their model in memory
        collect_closed()
    # Sentences are equal whatever their other columns hold.
    key = sentence, sentence.rows, state.model, settings, k

    def work() -> Realization:
        with st.spinner("Asking the language model; the first time, it has to load…" if settings.lm else "Realizing…"):
            return realize(sentence, state.model, settings, k)

    try:
        return visit.remember("results", key, work, _REMEMBERED)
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
