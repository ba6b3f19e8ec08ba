"""The top of the Batch page: the files, the model and settings, and the progress."""

from collections.abc import Sequence

import streamlit as st

from engine.jobs.uploads import Files
from engine.models import best_model
from engine.ud.sentence import Layout
from pages import SAMPLE_DATA
from pages.state import visit
from pages.state.binding import bound
from pages.views.batch import state
from pages.views.batch.state import Batch
from pages.widgets.glossary import HELP, LAYOUTS
from pages.widgets.options import model_picker, order_picker, settings_menu


def toolbar(batch: Batch | None) -> None:
    """Draw the input, and once there is some, the choices with which to run it again."""
    with st.container(key="batch_toolbar", horizontal=True, vertical_alignment="center"):
        source = st.segmented_control(
            "Input",
            ["Upload", "Paste"],
            default="Upload",
            required=True,
            label_visibility="collapsed",
            key="batch_source",
            persist_state="session",
        )
        if batch:
            st.space("stretch")
            _choices(batch)
        else:
            st.button(
                "Try it on the examples", key="batch_examples", icon=":material/play_arrow:", on_click=_take_examples
            )
    if source == "Upload":
        st.file_uploader(
            "CoNLL-U files, gzipped or not",
            accept_multiple_files=True,
            key="batch_upload",
            on_change=_take_uploads,
            label_visibility="collapsed",
        )
    else:
        _paste_box()


@st.fragment(run_every=1)
def progress(batch: Batch, stage: object) -> None:
    """Follow the work. Only this part is drawn anew until the batch leaves the `stage` that the page shows."""
    batch.update()
    with st.container(key="batch_progress", horizontal=True, vertical_alignment="center"):
        done = f": {len(batch.outcomes):,} sentences done" if batch.realizing and batch.outcomes else "…"
        waiting = "Waiting for other visitors' batches to finish…"
        st.progress(batch.step.share, waiting if batch.job.waiting else batch.step.name + done)
        st.button("Cancel", key="batch_cancel", on_click=batch.cancel, help="What is done is kept.")
    if batch.stage != stage:
        st.rerun()


def _choices(batch: Batch) -> None:
    model_picker()
    order_picker()
    settings_menu()
    st.selectbox(
        "Layout",
        ["", *LAYOUTS],
        format_func=lambda layout: f"Layout: {LAYOUTS.get(layout, 'automatic')}",
        help=HELP["layout"],
        label_visibility="collapsed",
        width=190,
        **bound("batch_layout", batch.layout or "", lambda layout: start(batch.files, layout or None)),
    )
    st.button(
        "Run again",
        key="batch_again",
        type="primary" if batch.outdated else "secondary",
        on_click=start,
        args=(batch.files, batch.layout),
    )


def _paste_box() -> None:
    row = st.container(horizontal=True, wrap=False)
    row.text_area(
        "CoNLL-U",
        placeholder="Paste any number of sentences in CoNLL-U",
        height=130,
        label_visibility="collapsed",
        key="batch_paste",
        persist_state="session",
        on_change=_take_text,
    )
    # Leaving the text box is what sends the text, so the button needs to do nothing more.
    row.button("Realize these", key="batch_read", type="primary")


def _take_uploads() -> None:
    _take([(file.name, file.getvalue()) for file in st.session_state["batch_upload"]])


def _take_text() -> None:
    text = st.session_state["batch_paste"]
    _take([("Pasted text", text.encode(errors="replace"))] if text.strip() else [])


def _take_examples() -> None:
    _take([("English examples", (SAMPLE_DATA / "examples" / "en.conllu").read_bytes())])


def _take(given: Sequence[tuple[str, bytes]]) -> None:
    """Start on new files at once. The choices made for earlier files stay, unless these are in another language."""
    if not given:
        state.replace_with(None)
        return
    files, chosen, earlier = Files.of(given), visit.current(), state.current()
    before = earlier.files.sample if earlier else ()
    if files.sample and not (before and best_model(before) is best_model(files.sample)):
        chosen.start_on(files.sample)
    start(files, None)


def start(files: Files, layout: Layout | None) -> None:
    """Run these files with the visitor's model and settings, in place of any earlier batch."""
    chosen = visit.current()
    state.replace_with(Batch(files, chosen.model_name, chosen.model, chosen.settings, layout))
