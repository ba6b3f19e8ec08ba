"""Models: each model's card, training on a treebank of one's own, and model files in and out."""

import streamlit as st

from pages.state.visit import current
from pages.views.models import cards, own, training
from pages.views.models.state import ModelsState
from pages.widgets.tabs import open_tab

state = current().page(ModelsState)
# One container, however much it holds, so that the tabs keep their place.
with st.container(gap="xsmall"):
    training.status(state)
    own.news(state)

with open_tab("models_tab", {"cards": "Models", "train": "Train your own", "upload": "Upload a model"}, state):
    {"cards": cards.show, "train": training.form, "upload": own.upload}[state.tab](state)
