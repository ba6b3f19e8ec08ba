"""The frame around every page: menu, logo, stylesheet, and the last resort for errors."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from engine.errors import OrdinoError
from engine.render.palette import PALETTE
from pages import PAGES, STATIC
from pages.state import links
from pages.widgets import display

# The entries have no Material icons: Streamlit would fetch the open page's icon from Google, as a favicon.
_TITLES = {
    "realize": "Realize",
    "why": "Why this order?",
    "grammar": "Grammar",
    "classroom": "Classroom",
    "batch": "Batch",
    "models": "Models",
}
_THEME_SCRIPT = (STATIC / "theme.js").read_text(encoding="utf-8")


def menu() -> list[StreamlitPage]:
    """The six pages; the first is the start page."""
    return [st.Page(PAGES / f"{name}.py", title=title, default=name == "realize") for name, title in _TITLES.items()]


def show(page: StreamlitPage) -> None:
    """Run a page inside the frame. An error of ours that it leaves uncaught ends it with a message."""
    links.arrive()
    st.set_page_config(page_title=f"{page.title} · Ordino", page_icon=str(STATIC / "icon.svg"), layout="wide")
    st.logo(str(STATIC / "logo.svg"), size="large")
    st.html(f"<style>{_stylesheet()}</style>")
    st.html(f'<script id="theme-script">{_THEME_SCRIPT}</script>', unsafe_allow_javascript=True)
    try:
        page.run()
    except OrdinoError as error:
        display.error(error)


@cache
def _stylesheet() -> str:
    """The palette as CSS variables and classes, then every sheet in static/, the general one first."""
    variables = "".join(f"--{role}: light-dark({light}, {dark});" for role, (light, dark) in PALETTE.items())
    classes = "".join(f".is-{role} {{ --role: var(--{role}); color: var(--role); }}" for role in PALETTE)
    sheets: list[Path] = sorted(STATIC.glob("*.css"), key=lambda path: (path.stem != "ordino", path.stem))
    return "\n".join([f":root {{{variables}}}", *(sheet.read_text(encoding="utf-8") for sheet in sheets), classes])
