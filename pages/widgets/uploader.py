"""An uploader that names the files in use, also after it has forgotten them on a change of page."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from pages.state.binding import File, clicked, uploaded
from pages.widgets import display


def uploader(label: str, key: str, in_use: Sequence[str], take: Callable[[list[File]], object], **options: Any) -> None:
    """`take` gets the files that are given, or none after *Remove*. `options` are Streamlit's."""
    with st.container(key=f"{key}_box", gap="xsmall"):
        held = st.file_uploader(label, **options, **uploaded(key, lambda files: files and take(files)))
        shown = [file.name for file in (held if isinstance(held, list) else [held]) if file]
        if in_use and shown != list(in_use):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                names = display.join((display.element("bdi", name) for name in in_use), ", ")
                st.html(display.element("span", "In use: ", display.element("strong", names)), width="content")
                st.button(
                    "Remove", type="tertiary", icon=":material/close:", **clicked(f"{key}_remove", lambda: take([]))
                )
