"""Models: each model's card, training on a treebank of one's own, and model files in and out."""

import streamlit as st

from pages.views.models import cards, own, training

# One container, however much it holds, so that the tabs keep their place.
with st.container(gap="xsmall"):
    training.status()
    own.news()

listing, train, upload = st.tabs(own.TABS, key="models_tab", on_change="rerun")
with listing:
    cards.show()
# These two are drawn even when closed, since an uploader that is not drawn forgets its files.
with train:
    training.form()
with upload:
    own.uploader()
