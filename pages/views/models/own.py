"""Taking in a visitor's own model, trained here or uploaded."""

import streamlit as st

from pages.state.binding import uploaded
from pages.state.visit import current, workspace
from pages.views.models.state import ModelsState
from pages.widgets import display


def news(state: ModelsState) -> None:
    """Say that the latest model has arrived, for as long as its card is open."""
    name, how = state.arrived or ("", "")
    if name == state.shown and name in current().models.own:
        in_use = ", and in use" if name == workspace().model_name else ""
        advice = "Give it sentences on Realize or Batch, and download it: it is gone once you close or reload Ordino."
        display.message("The model ", display.code(name), f" {how}{in_use}. {advice}", level="success")


def upload(state: ModelsState) -> None:
    """Take a model file."""
    display.caption(
        "Give a model file that was downloaded from this page or made with ",
        display.code("ordino train"),
        ". It holds data only, never code, and reaches no other visitor.",
    )
    if st.file_uploader("Model file", **uploaded("models_file", state.take_model_file)) and state.refused_file:
        name, error = state.refused_file
        display.error(error, f"{name} cannot be used:")
