"""Taking in a visitor's own model, trained here or uploaded."""

import streamlit as st

from engine.errors import OrdinoError
from engine.models import Model
from pages import PAGES
from pages.state import models, visit
from pages.views.models import cards
from pages.widgets import display

TABS = ("Models", "Train your own", "Upload a model")


def adopt(model: Model, how: str) -> None:
    """Shelve a model, use it, and turn to its card. Call this before the tabs are drawn."""
    name = models.add(model, model.name[:40])
    visit.current().choose_model(name)
    cards.open_card(name)
    st.session_state["models_news"] = name, how
    st.session_state["models_tab"] = TABS[0]


def open_training() -> None:
    """Go from another page to the form for training."""
    st.session_state["models_tab"] = TABS[1]
    st.switch_page(PAGES / "models.py")


def forget_news() -> None:
    st.session_state.pop("models_news", None)


def news() -> None:
    """Say that the latest model has arrived, for as long as it is in use."""
    name, how = st.session_state.get("models_news", (None, ""))
    if name == visit.current().model_name and name in models.own():
        advice = "Give it trees on Realize or Batch, and download it: it is gone once you close or reload Ordino."
        display.message("The model ", display.code(name), f" {how}, and in use. {advice}", level="success")


def uploader() -> None:
    """Take a model file."""
    display.caption(
        "Give a model file that was downloaded from this page or made with ",
        display.code("ordino train"),
        ". It holds data only, never code, and reaches no other visitor.",
    )
    file = st.file_uploader("Model file", key="models_file", on_change=_take)
    if file and (error := st.session_state.get("models_file_error")):
        display.error(error, f"{file.name} cannot be used:")


def _take() -> None:
    st.session_state["models_file_error"] = None
    if file := st.session_state["models_file"]:
        try:
            model = Model(file.getvalue())
            model.check()
            adopt(model, "is uploaded")
        except OrdinoError as error:
            st.session_state["models_file_error"] = OrdinoError(str(error))
