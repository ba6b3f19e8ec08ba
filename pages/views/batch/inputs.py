"""The top of the Batch page: the files, the model and settings, and the progress."""

from functools import partial

import streamlit as st

from pages import SAMPLE_DATA
from pages.state.binding import bound_field, clicked
from pages.views.batch.batch import Batch
from pages.views.batch.state import BatchState
from pages.widgets.options import layout_picker, model_picker, order_picker, settings_menu
from pages.widgets.uploader import uploader


def toolbar(state: BatchState) -> None:
    """Draw the input, and once there is some, the choices with which to run it again."""
    if not state.batch:
        state.take_over()
    with st.container(key="batch_toolbar", horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Input",
            ["upload", "paste"],
            format_func=str.capitalize,
            required=True,
            label_visibility="collapsed",
            **bound_field("batch_source", state, "source"),
        )
        if state.file_from_realize:
            st.button("Run the file from Realize", **clicked("batch_take_over", state.take_over))
        if state.batch:
            st.space("stretch")
            _choices(state, state.batch)
        else:
            examples = clicked("batch_examples", partial(_take_examples, state))
            st.button("Try it on the examples", icon=":material/play_arrow:", **examples)
    if state.source == "upload":
        label, names = "Files of CoNLL-U, or plain text as .txt", [name for name, _ in state.uploads]
        uploader(label, "batch_upload", names, state.upload, accept_multiple_files=True, label_visibility="collapsed")
    else:
        _paste_box(state)


@st.fragment(run_every=1)
def progress(batch: Batch, stage: object) -> None:
    """Follow the work. Only this part is drawn anew until the batch leaves the `stage` that the page shows."""
    batch.update()
    with st.container(key="batch_progress", horizontal=True, vertical_alignment="center"):
        done = f": {len(batch.outcomes):,} sentences done" if batch.realizing and batch.outcomes else "…"
        waiting = "Waiting for other visitors' batches to finish…"
        st.progress(batch.step.share, waiting if batch.job.waiting else batch.step.name + done)
        cancel = clicked("batch_cancel", batch.cancel)
        st.button("Cancel", help="What is done is kept.", disabled=batch.cancelled, **cancel)
    if batch.stage != stage:
        st.rerun()


def _choices(state: BatchState, batch: Batch) -> None:
    model_picker(owner=state, automatic="Model: automatic")
    order_picker(owner=state)
    settings_menu(state)
    layout_picker("batch_layout", batch.layout, partial(state.start, batch.files))
    st.button("Run again", type="primary" if state.outdated else "secondary", **clicked("batch_again", state.run_again))


def _paste_box(state: BatchState) -> None:
    row = st.container(horizontal=True, wrap=False)
    row.text_area(
        "Sentences",
        placeholder="Paste any number of sentences, as plain text or in CoNLL-U",
        height=130,
        label_visibility="collapsed",
        **bound_field("batch_paste", state, "pasted"),
    )
    if row.button("Realize these", key="batch_read", type="primary"):
        state.run_pasted()
        st.rerun()


def _take_examples(state: BatchState) -> None:
    state.take([("English examples", (SAMPLE_DATA / "examples" / "en.conllu").read_bytes())])
