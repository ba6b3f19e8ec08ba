"""A model's training sentences for this visitor, and the ways to get those that the server lacks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.jobs.uploads import Files
from engine.models import Model
from engine.ordering.treebank import Treebank
from engine.progress import Progress
from engine.training import sources
from engine.ud.reading import read_upload
from pages.state.binding import File, uploaded
from pages.state.page import PageState
from pages.state.visit import current
from pages.widgets import display

_DOWNLOAD_HELP = "From Universal Dependencies on GitHub. The server fetches it once, and keeps it."


@dataclass
class TreebankState(PageState):
    """The training sentences that the visitor has uploaded, by the name of their model."""

    uploaded: dict[str, Treebank] = field(default_factory=dict)
    waiting: dict[str, list[File]] = field(default_factory=dict)
    """Files that are yet to be read."""

    @property
    def at_risk(self) -> bool:
        return bool(self.uploaded)

    def release(self, model_name: str) -> None:
        self.uploaded.pop(model_name, None)


def credit_of(model: Model) -> str:
    """Where a model's sentences are from, and under which licence."""
    source = f"{model.card.source} {model.card.tag}".strip()
    return ". ".join(filter(None, (source, model.card.licence and f"Licence: {model.card.licence}")))


def sentences_of(model: Model) -> Treebank | None:
    """The sentences that are at hand, if any. Where some are missing, this offers to download or upload them."""
    name, state = current().models.name_of(model), current().state(TreebankState)
    if files := state.waiting.get(name):
        _read(state, name, model, files)
    found = _at_hand(state, name, model)
    size, total = len(found.sentences) if found else 0, model.card.sentences
    if size >= total:
        return found
    place = st.empty()
    title = f"{size:,} of the model's {total:,} training sentences are here. Add the others"
    with place.expander(title) if found else place.container():
        downloaded = _offer(state, name, model, bool(found))
    if downloaded:
        place.empty()
        return _at_hand(state, name, model)
    return found


def downloading(download: Callable[[Progress], None]) -> bool:
    """Run a download with a progress bar. Say whether it went well, or else show why not."""
    bar = st.progress(0.0, "Connecting…")

    def report(step: str, share: float) -> None:
        bar.progress(share, step)

    try:
        download(report)
    except OrdinoError as error:
        display.error(error)
        return False
    finally:
        bar.empty()
    return True


def _at_hand(state: TreebankState, name: str, model: Model) -> Treebank | None:
    found = [state.uploaded.get(name)]
    try:
        with st.spinner("Reading the treebank…"):
            found.append(sources.training_sentences(model))
    except InputError as error:
        display.error(error, "The server's copy of the treebank cannot be used:")
    return max(filter(None, found), key=lambda each: len(each.sentences), default=None)


def _offer(state: TreebankState, name: str, model: Model, has_some: bool) -> bool:
    """Return whether something has just been downloaded."""
    addresses = sources.downloadable(model)
    ways = "Download or upload" if addresses else "Upload"
    wanted = f"{model.card.source} {model.card.tag}" if sources.is_bundled(model) else ", ".join(model.card.files)
    display.message(
        "" if has_some else f"The model {name} comes without its sentences. ",
        f"{ways} its training files to read them",
        f": {wanted}." if wanted else ".",
        " Whoever starts Ordino can also name a folder of treebanks in ORDINO_TREEBANKS." if addresses else "",
    )
    asked = addresses and st.button("Download the treebank", key=f"fetch_{name}", type="primary", help=_DOWNLOAD_HELP)
    if asked and downloading(partial(sources.download, model)):
        return True
    take = partial(state.waiting.__setitem__, name)
    st.file_uploader(
        "The training sentences, in CoNLL-U", accept_multiple_files=True, **uploaded(f"files_{name}", take)
    )
    return False


def _read(state: TreebankState, name: str, model: Model, given: list[File]) -> None:
    try:
        with st.spinner("Reading the treebank…"):
            files = Files.of(given)
            if faults := [report.error for report in files.rejected if report.error]:
                raise faults[0]
            state.uploaded[name] = sources.select(model, (read_upload(each.content) for each in files.uploads))
    except InputError as error:
        display.error(error, "The upload cannot be used:")
    del state.waiting[name]
