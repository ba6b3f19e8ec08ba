"""Training a model on a visitor's treebank, in a process of its own and one visitor at a time."""

import re
from dataclasses import dataclass, field
from threading import Semaphore

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.jobs.training import MAX_TRAINING_WORDS, Message, Remark, train_on_uploads
from engine.jobs.uploads import Files, Upload
from engine.models import Card, Model
from engine.processes.job import Job, Step
from pages.state import models
from pages.views.models import own
from pages.widgets import display

_PLACES = Semaphore(1)
_STARTING = Step("Starting", 0)


@dataclass
class Training:
    """One visitor's latest training. It goes on while they use other pages."""

    job: Job[Message] | None
    """None once it has ended."""
    step: Step = _STARTING
    remarks: list[Remark] = field(default_factory=list)
    model: Model | None = None
    """The result, until it is on the shelf."""
    error: OrdinoError | None = None
    cancelled: bool = False

    def update(self) -> None:
        """Take in what the job has done."""
        if not (job := self.job):
            return
        if job.wait(0):
            self.job, self.error = None, job.error
        for message in job.take():
            if isinstance(message, Step):
                self.step = message
            elif isinstance(message, Remark):
                self.remarks.append(message)
            else:
                self.model = Model(message)

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.job, self.cancelled = None, True


def status() -> None:
    """Show the progress or the outcome, and put a finished model on the shelf."""
    training: Training | None = st.session_state.get("models_training")
    if training is None:
        return
    training.update()
    if training.model and not training.job:
        if len(models.own()) < models.MAX_OWN:
            own.adopt(training.model, "is trained")
            training.model = None
        else:
            display.message("Your new model is trained. Remove one of your own to make room for it.", level="warning")
    if training.job:
        _progress(training, len(training.remarks))
    elif training.error:
        display.error(training.error, "No model was trained:")
    elif training.cancelled:
        display.message("Training was cancelled.", level="warning")
    display.notices([remark.text for remark in training.remarks if remark.skipped], "warning")
    display.notices([remark.text for remark in training.remarks if not remark.skipped])


@st.fragment(run_every=1)
def _progress(training: Training, remarks_shown: int) -> None:
    training.update()
    if not training.job or len(training.remarks) != remarks_shown:
        st.rerun()
    waiting = "Waiting for another visitor's training to finish…"
    with st.container(key="models_progress", horizontal=True, vertical_alignment="center"):
        doing = f"{training.step.name} · {training.step.share:.0%}"
        st.progress(min(1.0, training.step.share), waiting if training.job.waiting else doing)
        st.button("Cancel", key="models_cancel", on_click=training.cancel)
    display.caption("You can use the other pages meanwhile. Come back here for the model; a reload would lose it.")


def form() -> None:
    """The treebank and what is to go on the card."""
    files, details = st.columns([6, 5], gap="large")
    with files:
        display.caption(
            "Give a UD treebank or an SR'19 training file, in one or several files, gzipped or not. No settings are "
            f"needed. Training takes a few minutes for 20,000 words; the limit here is {MAX_TRAINING_WORDS:,}. "
            "The model is yours alone, and lasts until you close or reload Ordino, so download it."
        )
        given = st.file_uploader("Treebank", accept_multiple_files=True, key="models_treebank")
        st.file_uploader(
            "Dev sentences (optional)",
            accept_multiple_files=True,
            key="models_dev",
            help="Sentences to tune and score on. Without them, a tenth of the treebank is held out.",
        )
    with details:
        left, right = st.columns(2)
        left.text_input(
            "Language", placeholder="such as Welsh", max_chars=60, key="models_language", persist_state="session"
        )
        right.text_input(
            "Name", placeholder="the file's name", max_chars=40, key="models_name", persist_state="session"
        )
        st.text_input("Credit", placeholder="who made the treebank", key="models_credit", persist_state="session")
        st.text_input(
            "Licence", placeholder="such as CC BY-SA 4.0", max_chars=100, key="models_licence", persist_state="session"
        )
        st.toggle(
            "Keep the sentences in the model",
            value=True,
            key="models_keep",
            persist_state="session",
            help="They serve as examples for rules and constraints. Turn this off if you may not pass them on.",
        )
        earlier = st.session_state.get("models_training")
        busy = bool(earlier and (earlier.job or earlier.model))
        st.button("Train", key="models_train", type="primary", disabled=busy or not given, on_click=_start)


def _start() -> None:
    given = st.session_state
    if earlier := given.get("models_training"):
        earlier.cancel()
    own.forget_news()
    try:
        training, dev = _unpack("models_treebank"), _unpack("models_dev")
    except InputError as error:
        given["models_training"] = Training(None, error=error)
        return
    if not training:
        return
    card = Card(
        name=given["models_name"].strip() or _default_name(training[0].name),
        language=given["models_language"].strip(),
        contributors=given["models_credit"].strip(),
        licence=given["models_licence"].strip(),
    )
    job: Job[Message] = Job(train_on_uploads, training, dev, card, places=_PLACES)
    given["models_training"] = Training(job)


def _default_name(file_name: str) -> str:
    """`cy_ccg` for `cy_ccg-ud-train.conllu.gz`."""
    return re.sub(r"([-_]ud)?[-_]train.*", "", file_name.partition(".")[0])[:40] or "mine"


def _unpack(key: str) -> list[Upload]:
    files = Files.of([(file.name, file.getvalue()) for file in st.session_state[key] or ()])
    for report in files.rejected:
        raise InputError(f"{report.name}: {report.error}")
    return list(files.uploads)
