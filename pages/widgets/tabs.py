"""A row of tabs of which only the open one is drawn."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.state.binding import bound
from pages.widgets.display import Html, element


def open_tab(key: str, labels: Mapping[str, str], state: object, name: str = "tab") -> DeltaGenerator:
    """Draw tabs, given by the values that a state's field has for them. Return the open one."""
    values, opened = {label: value for value, label in labels.items()}, getattr(state, name)
    opened = opened if opened in labels else next(iter(labels))
    tabs = st.tabs(list(values), **bound(key, labels[opened], lambda label: setattr(state, name, values[label])))
    return tabs[list(labels).index(opened)]


def tab_row(labels: Mapping[str, str], opened: str) -> Html:
    """The same for a figure, whose picks are the values. Streamlit would draw its own tabs anew at every click."""
    tabs = (
        element("button", label, role="tab", aria_selected=str(value == opened).lower(), data_pick=value)
        for value, label in labels.items()
    )
    return element("div", *tabs, css="tabs", role="tablist")
