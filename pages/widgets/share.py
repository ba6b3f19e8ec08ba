"""The button *Share*: a link to the open view, with the visitor's own texts in it."""

from urllib.parse import urlencode

import streamlit as st

from engine.errors import InputError
from pages.state.binding import File
from pages.state.visit import current
from pages.widgets import display


def share_button(instead: File | None = None) -> None:
    """Call this once the page's state is settled. Where a link would be too long, the file `instead` is offered."""
    visit = current()
    with st.popover("Share", icon=":material/link:", key="share"), st.container(width=440, gap="xsmall"):
        try:
            parameters = visit.address(shared=True)
        except InputError as error:
            display.message(str(error), " Hand out the file instead.")
            if instead:
                st.download_button("Download the file", instead[1], instead[0], key="share_file", on_click="ignore")
            return
        own = "" if parameters == visit.address() else " What you have given is in the link itself."
        display.caption(f"This link opens the same view for anyone.{own} The server stores nothing.")
        st.code(f"{st.context.url or ''}?{urlencode(parameters)}", language=None)
        if parameters.get("model") and visit.workspace.model_name in visit.models.own:
            display.caption("The model is your own. Send its file too, which you get on the page Models.")
