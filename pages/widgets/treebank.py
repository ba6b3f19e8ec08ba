"""A model's training sentences for this visitor, and the ways to get them where the server has none."""

from dataclasses import dataclass, field

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.jobs.uploads import Files
from engine.models import Model
from engine.ordering.treebank import Treebank
from engine.training import sources as treebanks
from engine.ud.reading import read_upload
from pages.state.page import PageState
from pages.state.visit import current
from pages.widgets import display


@dataclass
class TreebankState(PageState):
    """The training sentences that the visitor has uploaded for each model."""

    uploaded: dict[Model, Treebank] = field(default_factory=dict)

    @property
    def at_risk(self) -> bool:
        return bool(self.uploaded)

    def release(self, model_name: str) -> None:
        self.uploaded.pop(current().models[model_name], None)


def sentences_of(model: Model) -> Treebank | None:
    """The sentences, or None after offering to download or upload them."""
    if found := _at_hand(model):
        return found
    with (offer := st.empty()).container():
        found = _offer(model)
    if found:
        offer.empty()
    return found


def _at_hand(model: Model) -> Treebank | None:
    uploaded = current().state(TreebankState).uploaded
    try:
        with st.spinner("Reading the treebank…"):
            return uploaded.get(model) or treebanks.training_sentences(model)
    except InputError as error:
        display.error(error, "The server's copy of the treebank cannot be used:")
        return None


def _offer(model: Model) -> Treebank | None:
    card, bundled = model.card, treebanks.is_bundled(model)
    ways = f"Download {card.source} {card.tag} from its source, or upload it" if bundled else "Upload its training file"
    display.message(
        f"This model comes without its sentences. {ways} to read them.",
        " Whoever starts Ordino can also name a folder of treebanks in ORDINO_TREEBANKS." * bundled,
    )
    note = "From Universal Dependencies on GitHub. The server fetches it once, and keeps it."
    if bundled and st.button("Download the treebank", key="fetch_treebank", type="primary", help=note):
        bar = st.progress(0.0, "Connecting…")

        def report(step: str, share: float) -> None:
            bar.progress(share, step)

        try:
            treebanks.download(model, report)
        except OrdinoError as error:
            display.error(error)
        else:
            return _at_hand(model)
        finally:
            bar.empty()
    given = st.file_uploader("The training sentences, in CoNLL-U", accept_multiple_files=True, key="treebank_files")
    return _uploaded(model, [(file.name, file.getvalue()) for file in given]) if given else None


def _uploaded(model: Model, given: list[tuple[str, bytes]]) -> Treebank | None:
    try:
        with st.spinner("Reading the treebank…"):
            files = Files.of(given)
            if faults := [report.error for report in files.rejected if report.error]:
                raise faults[0]
            found = treebanks.select(model, (read_upload(each.content) for each in files.uploads))
    except InputError as error:
        display.error(error, "The upload cannot be used:")
        return None
    current().state(TreebankState).uploaded[model] = found
    return found
