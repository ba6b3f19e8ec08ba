"""Choosing a treebank of Universal Dependencies by its name. Nothing is fetched before the button is pressed."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from engine.errors import OrdinoError
from engine.training.releases import DEFAULT_RELEASE, Release
from pages.state.binding import bound_field
from pages.state.page import Kept, PageState
from pages.state.visit import current
from pages.widgets import display
from pages.widgets.treebank import downloading

_HELP = "As universaldependencies.org lists it. The server fetches it from GitHub once, and keeps it."


@dataclass
class ReleaseState(PageState):
    """What the visitor has typed."""

    name: Kept[str] = ""
    tag: Kept[str] = DEFAULT_RELEASE


def release_chooser(key: str, take: Callable[[Release], object]) -> None:
    """`take` gets the treebank once it is downloaded, and may refuse it with an `OrdinoError`. The page then reruns."""
    state = current().state(ReleaseState)
    with st.container(key=key, horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        name, tag = bound_field(f"{key}_name", state, "name"), bound_field(f"{key}_tag", state, "tag")
        st.text_input("A UD treebank, by name", placeholder="UD_Finnish-TDT", max_chars=200, help=_HELP, **name)
        st.text_input("Release", max_chars=60, width=80, **tag)
        asked = st.button("Download", key=f"{key}_download")
    if asked:
        try:
            release = Release.named(state.name, state.tag)
            if downloading(release.download_for_visitor):
                take(release)
                st.rerun()
        except OrdinoError as error:
            display.error(error)


def download_offer(release: Release) -> bool:
    """Whether a treebank that a link names is here. If not, offer to fetch it."""
    if not release.is_downloaded:
        display.message(f"{release} has not been downloaded yet.")
        asked = st.button("Download it", key=f"download {release}", type="primary")
        if asked and downloading(release.download_for_visitor):
            st.rerun()
    return release.is_downloaded
