"""The end of a run, and a last part of a page that is drawn anew without the rest."""

from collections.abc import Callable

import streamlit as st

from engine.errors import OrdinoError
from pages.state import browser
from pages.state.binding import events
from pages.state.page import PageState
from pages.state.visit import current
from pages.widgets import display


def finish() -> None:
    """Tell the browser what to keep, and watch the jobs of other pages. Call this in a hidden container."""
    visit = current()
    browser.finish_run()
    if busy := [state for state in visit.states.values() if state.busy and state is not visit.open_page]:
        _await(busy)


@st.fragment(run_every=1)
def _await(busy: list[PageState]) -> None:
    """Draw the page anew when another page's job ends."""
    for state in busy:
        state.update()
    if not all(state.busy for state in busy):
        st.rerun()


def last_part(draw: Callable[[], None], outside: Callable[[], object] = tuple) -> None:
    """End a page with a part whose clicks leave the rest alone.

    All is drawn anew if they cause a notice, or change the workspace or what `outside` gives: whatever else it shows.
    """
    events().fix_outer()
    _part(draw, outside, (current().workspace.dump(), outside()))


@st.fragment
def _part(draw: Callable[[], None], outside: Callable[[], object], shown: object) -> None:
    visit = current()
    if browser.is_partial_run():
        events().begin_run(whole=False)
        if visit.notices or (visit.workspace.dump(), outside()) != shown:
            st.rerun()
    unseen = st.container(key="unseen_in_part")
    try:
        draw()
    except OrdinoError as error:
        display.error(error)
    with unseen:
        finish()
