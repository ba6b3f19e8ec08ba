"""The button *Share*: a link to the open view, with the visitor's own texts in it."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from engine.errors import InputError
from pages.state.binding import File
from pages.state.visit import current
from pages.widgets.display import Html, boxed, element
from pages.widgets.figure import figure


def link_panel() -> Html:
    """For a figure: the link with a button that copies it, or why there is none."""
    visit = current()
    try:
        parameters = visit.address(shared=True)
    except InputError as error:
        return element("div", boxed(str(error), " Hand out the file instead."), css="sharing")
    own = "" if parameters == visit.address() else " What you have given is in the link itself."
    link = element("code", f"{st.context.url or ''}?{urlencode(parameters)}", css="literal")
    parts = [
        element("div", f"This link opens the same view for anyone.{own} The server stores nothing.", css="caption"),
        element("div", link, element("button", "Copy", css="button", data_copy=""), css="link"),
    ]
    if parameters.get("model") and visit.workspace.model_name in visit.models.own:
        note = "The model is your own. Send its file too, which you get on the page Models."
        parts.append(element("div", note, css="caption"))
    return element("div", *parts, css="sharing")


def share_button(instead: File | None = None, room: Callable[[str], None] | None = None) -> None:
    """Call this once the page's state is settled. Where a link would be too long, the file `instead` is offered.

    A page that sends the `link_panel` itself gives the function that makes `room` for it.
    """
    with st.popover("Share", icon=":material/link:", key="share"):
        if room:
            room("share_link")
        else:
            figure(link_panel(), "share_link")
        if instead and not _fits_in_a_link():
            st.download_button("Download the file", instead[1], instead[0], key="share_file", on_click="ignore")


def _fits_in_a_link() -> bool:
    try:
        current().address(shared=True)
    except InputError:
        return False
    return True
