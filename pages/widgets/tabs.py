"""A row of tabs of which only the open one is drawn."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.state.binding import bound


def open_tab(key: str, labels: Mapping[str, str], state: object, name: str = "tab") -> DeltaGenerator:
    """Draw tabs, given by the values that a state's field has for them. Return the open one."""
    values, opened = {label: value for value, label in labels.items()}, getattr(state, name)
    opened = opened if opened in labels else next(iter(labels))
    tabs = st.tabs(list(values), **bound(key, labels[opened], lambda label: setattr(state, name, values[label])))
    return tabs[list(labels).index(opened)]
