"""A component that shows our own SVG or HTML and reports what was clicked."""

from collections.abc import Callable

import streamlit as st

from pages import STATIC

_SCRIPT = (STATIC / "figure.js").read_text(encoding="utf-8")


def figure(markup: str, key: str, on_pick: Callable[[str], None] | None = None) -> None:
    """Show markup from `engine.render` or `display`; nothing here escapes it. Its CSS selector is `.st-key-KEY`.

    With `on_pick`, each element with a `data-pick` attribute can be clicked or chosen by keyboard, and the function is
    called with that attribute's value before the page runs again. A word's value is its index in the tree.
    """

    def picked() -> None:
        if on_pick and (value := st.session_state[key].get("pick")) is not None:
            on_pick(str(value))

    # Registered at each use, since a server that has been restarted within one process forgets its components.
    mount = st.components.v2.component("ordino_figure", js=_SCRIPT, isolate_styles=False)
    mount(key=key, data={"markup": markup, "clickable": on_pick is not None}, on_pick_change=picked)
