"""A row of tabs of which only the open one is drawn. It stays open through a change of page, and in a link."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.state import links
from pages.state.binding import bound


def open_tab(name: str, labels: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Draw tabs, given by their keys in links. Return the open one's key and container."""
    keys, first = {label: key for key, label in labels.items()}, next(iter(labels))
    opened: str = st.session_state.setdefault(f"open_{name}", links.take("tab", labels) or first)
    tabs = st.tabs(list(keys), **bound(name, labels[opened], lambda label: turn_to(name, keys[label])))
    links.write(tab=None if opened == first else opened)
    return opened, tabs[list(labels).index(opened)]


def turn_to(name: str, key: str) -> None:
    """Open a tab, the next time that its row is drawn."""
    st.session_state[f"open_{name}"] = key
