"""The tabs under the panels. Only the open one is drawn."""

from collections.abc import Callable

import streamlit as st

from pages.realize_parts import alto, comparison, derivation, export, inflection, pruning
from pages.realize_parts.view import View
from pages.shared import links
from pages.shared.binding import bound

_TABS: dict[str, tuple[str, Callable[[View], None]]] = {
    "derivation": ("Derivation", derivation.show),
    "grammar": ("Pruned grammar", pruning.show),
    "inflection": ("Inflection", inflection.show),
    "compare": ("Three models", comparison.show),
    "alto": ("alto", alto.show),
    "export": ("Export", export.show),
}
"""By their keys in links."""


def show(view: View) -> None:
    """Draw the row of tabs, and the open one."""
    keys = {label: key for key, (label, _) in _TABS.items()}
    opened = st.session_state.setdefault("realize_tab", links.take("tab", _TABS) or "derivation")
    label, draw = _TABS[opened]
    tabs = st.tabs(list(keys), **bound("tabs", label, lambda new: st.session_state.update(realize_tab=keys[new])))
    links.write(tab=None if opened == "derivation" else opened)
    with tabs[list(_TABS).index(opened)]:
        draw(view)
