"""The frame around every page: menu, logo, stylesheet, notices, and the last resort for errors."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from engine.errors import OrdinoError
from engine.render.palette import PALETTE
from pages import PAGES, STATIC
from pages.state import browser
from pages.state.binding import events
from pages.state.visit import current
from pages.widgets import display, ending

# The entries have no Material icons: Streamlit would fetch the open page's icon from Google, as a favicon.
_MENU = {
    "realize": ("Realize", "put words in order"),
    "why": ("Why this order?", "ask about a sentence"),
    "pairs": ("Pairs", "judge pairs"),
    "study": ("Study", "run a study"),
    "audit": ("Audit", "check a treebank"),
    "classroom": ("Classroom", "teach a class"),
    "grammar": ("Grammar", "see what goes where"),
    "batch": ("Batch", "realize whole files"),
    "models": ("Models", "choose or train one"),
}
"""Each page's title and job, by the name of its file. A narrow window folds the last ones away."""
_START = next(iter(_MENU))
_THEME_SCRIPT = (STATIC / "theme.js").read_text(encoding="utf-8")


def menu() -> list[StreamlitPage]:
    """The pages; the first is the start page."""
    return [st.Page(PAGES / f"{name}.py", title=title, default=name == _START) for name, (title, _) in _MENU.items()]


def show(page: StreamlitPage) -> None:
    """Run a page inside the frame. An error of ours that it leaves uncaught ends it with a message."""
    st.set_page_config(page_title=f"{page.title} · Ordino", page_icon=str(STATIC / "icon.svg"), layout="wide")
    st.logo(str(STATIC / "logo.svg"), size="large")
    st.html(f"<style>{_stylesheet()}</style>")
    with (unseen := st.container(key="unseen")):
        st.html(f"<script>{_THEME_SCRIPT}</script>", unsafe_allow_javascript=True)
        if not browser.begin_run():
            return
    visit, notices = current(), st.container(key="notices")
    try:
        page.run()
    except OrdinoError as error:
        display.error(error)
    with notices:
        for text, level in visit.notices:
            display.message(text, level=level)
    if not events().is_finished:
        with unseen:
            ending.finish()
    visit.notices.clear()


@cache
def _stylesheet() -> str:
    """The palette as CSS variables and classes, then every sheet in static/, the general one first, then the jobs."""
    variables = "".join(f"--{role}: light-dark({light}, {dark});" for role, (light, dark) in PALETTE.items())
    classes = "".join(f".is-{role} {{ --role: var(--{role}); color: var(--role); }}" for role in PALETTE)
    links = {name: "/" if name == _START else f"/{name}" for name in _MENU}
    jobs = "".join(f'header a[href$="{links[name]}"] {{ --job: "{job}"; }}' for name, (_, job) in _MENU.items())
    sheets: list[Path] = sorted(STATIC.glob("*.css"), key=lambda path: (path.stem != "ordino", path.stem))
    return "\n".join(
        [f":root {{{variables}}}", *(sheet.read_text(encoding="utf-8") for sheet in sheets), classes, jobs]
    )
