"""The form for training a model on a visitor's treebank, and the progress."""

from functools import partial

import streamlit as st

from engine.jobs.training import MAX_TRAINING_WORDS
from pages.state.binding import bound_field, clicked
from pages.views.models.state import ModelsState
from pages.widgets import display
from pages.widgets.glossary import HELP
from pages.widgets.release import release_chooser
from pages.widgets.uploader import uploader


def status(state: ModelsState) -> None:
    """Show the progress or the outcome."""
    if not (training := state.training):
        return
    if training.job:
        _progress(state, len(training.remarks))
    elif training.model:
        display.message("Your new model is trained. Remove one of your own to make room for it.", level="warning")
    elif training.error:
        display.error(training.error, "No model was trained:")
    elif training.cancelled:
        display.message("Training was cancelled.", level="warning")
    display.notices([remark.text for remark in training.remarks if remark.skipped], "warning")
    display.notices([remark.text for remark in training.remarks if not remark.skipped])


@st.fragment(run_every=1)
def _progress(state: ModelsState, remarks_shown: int) -> None:
    state.update()
    training = state.training
    if not training or not training.job or len(training.remarks) != remarks_shown:
        st.rerun()
    waiting = "Waiting for another visitor's training to finish…"
    with st.container(key="models_progress", horizontal=True, vertical_alignment="center"):
        doing = f"{training.step.name} · {training.step.share:.0%}"
        st.progress(min(1.0, training.step.share), waiting if training.job.waiting else doing)
        st.button("Cancel", **clicked("models_cancel", state.cancel))
    display.caption("You can use the other pages meanwhile, and will be told at the end. A reload stops the training.")


def form(state: ModelsState) -> None:
    """The treebank and what is to go on the card."""
    display.caption(
        "Ordino can learn any language from a treebank, that is, from sentences with their dependency trees. That "
        f"takes a few minutes for 20,000 words, and the limit here is {MAX_TRAINING_WORDS:,}. The model is yours "
        "alone. It lasts until you close or reload Ordino, so download it."
    )
    given, details = st.columns([6, 5], gap="medium", border=True)
    with given:
        display.heading("1 · Give a treebank")
        # An uploader cannot be emptied, so a new one is drawn when a named treebank takes the place of its files.
        suffix = f"_{state.releases_taken}" if state.releases_taken else ""
        names, dev_names = ([name for name, _ in files] for files in (state.treebank, state.dev))
        uploader(
            "Treebank",
            f"models_treebank{suffix}",
            names,
            state.take_treebank,
            accept_multiple_files=True,
            help="One or several CoNLL-U files, gzipped or not: a UD treebank, or an SR'19 training file.",
        )
        uploader(
            "Dev sentences (optional)",
            f"models_dev{suffix}",
            dev_names,
            partial(setattr, state, "dev"),
            accept_multiple_files=True,
            help=f"{HELP['dev sentences']} If you give none, a tenth of the treebank serves for that first.",
        )
        display.caption("Or let Ordino fetch one of the treebanks of Universal Dependencies (UD):")
        release_chooser("models_release", state.take_release)
    with details:
        display.heading("2 · Describe it, if you like, and train")
        left, right = st.columns(2)
        language, name = bound_field("models_language", state, "language"), bound_field("models_name", state, "name")
        left.text_input("Language", placeholder="such as Welsh", max_chars=60, **language)
        right.text_input("Name", placeholder="the file's name", max_chars=40, **name)
        st.text_input("Credit", placeholder="who made the treebank", **bound_field("models_credit", state, "credit"))
        licence = bound_field("models_licence", state, "licence")
        st.text_input("Licence", placeholder="such as CC BY-SA 4.0", max_chars=100, **licence)
        st.checkbox(
            "Train a parser too",
            help="It lets you type sentences in this language. Without it, training is much quicker.",
            **bound_field("models_parser", state, "parser"),
        )
        waits = bool(state.training and (state.training.job or state.training.model))
        st.button("Train", type="primary", disabled=waits or not state.treebank, **clicked("models_train", state.train))
