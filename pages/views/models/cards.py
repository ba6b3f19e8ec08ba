"""The list of models, and the card of the one in hand."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.models import Card, Model
from engine.models.catalogue import SUFFIX
from engine.sections.registry import ordering_names
from pages.state.binding import bound, clicked
from pages.state.models import Models
from pages.state.visit import current, workspace
from pages.views.models.state import ModelsState
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.options import ORDERS, order_label

_SCORES = ("BLEU", "NIST", "DIST")


def show(state: ModelsState) -> None:
    """Draw the list and the card side by side."""
    name = state.shown
    display.caption(
        "A model is what Ordino has learnt from the treebanks of one language: where its words go, and which forms "
        "they take. Click a row to read about that model."
    )
    listing, card = st.columns(2, gap="medium")
    with listing:
        figure(_list(name, workspace().model_name), "models_list", on_pick=partial(setattr, state, "card"))
        display.caption(
            "Both scores run from 0 to 100. BLEU says how close the model's sentences come to those that people wrote. "
            "LAS says how well its parser analyses a sentence that you type. Each model is scored on other texts, so "
            "the scores do not compare languages."
        )
    with card, st.container(key="models_sheet", border=True):
        _card(state, name, current().models[name])


def file_name(name: str) -> str:
    """A name for a download that is safe on any system, whatever the model is called."""
    return (re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "model") + SUFFIX


def _list(shown: str, in_use: str) -> Html:
    rows = []
    for name in current().models:
        card = current().models.card(name)
        badges = [display.badge("in use", "head")] if name == in_use else []
        badges += [display.badge("yours", "for")] if name in current().models.own else []
        badges += [display.badge("small", "added", card.warning)] if card.warning else []
        language = display.join([element("bdi", card.language or name), *badges], " ")
        las = "–" if card.las is None else f"{card.las:.1f}"
        rows.append(
            [language, display.code(name), f"{card.words:,}", _score(card, ordering_names()[0], "BLEU", 1), las]
        )
    header = [
        "Language",
        "Name",
        "Training words",
        display.term("BLEU", "Output (BLEU)"),
        display.term("LAS", "Parser (LAS)"),
    ]
    return element("div", display.table(header, rows, [2, 3, 4], list(current().models), shown), css="ordino")


def _score(card: Card, order: str, measure: str, digits: int) -> str:
    value = card.dev_scores.get(order, {}).get(measure.lower())
    return "–" if value is None else f"{value:.{digits}f}"


def _card(state: ModelsState, name: str, model: Model) -> None:
    card = model.card
    with st.container(horizontal=True, vertical_alignment="center"):
        display.show(element("bdi", card.language or name, css="title"), display.code(name))
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            _actions(name, name == state.with_sentences)
    if name in current().models.own:
        _disclosure(state, name, model)
    display.notices([warning for warning in (card.warning, card.parser_warning) if warning], "warning")
    if card.note:
        display.caption(card.note)
    facts = {
        "Source": " ".join(filter(None, (card.source, card.tag))) or ", ".join(card.files),
        "Trained on": f"{card.words:,} words in {card.sentences:,} sentences",
        "Parser": _parser(model),
        "File size": f"{len(model.to_bytes()) / 1e6:.1f} MB",
        "Licence": card.licence,
        "Credit": card.contributors,
    }
    terms = [element("div", element("dt", label), element("dd", fact or "not given")) for label, fact in facts.items()]
    display.show(element("dl", *terms))
    if card.dev_scores:
        rows = [
            [display.term(order, order_label(order)), *(_score(card, order, measure, 2) for measure in _SCORES)]
            for order in ORDERS
        ]
        scored = "On held-out sentences" if card.settings.get("dev_held_out") else "On dev sentences"
        display.show(
            display.table([display.term("dev sentences", scored), *map(display.term, _SCORES)], rows, numeric=[1, 2, 3])
        )
    else:
        display.caption("There were no dev sentences with forms to score this model on.")
    if model.limitations:
        lacks = (element("li", limitation) for limitation in model.limitations)
        display.show(element("div", "This model cannot", element("ul", *lacks), css="caption limitations"))
    if card.licence_text:
        display.show(
            element("details", element("summary", "Licence text"), element("div", card.licence_text, css="legal"))
        )


def _parser(model: Model) -> object:
    if "parser" not in model.parts:
        return "none, so it takes trees, but no typed sentences"
    if model.card.las is None:
        return "not scored"
    return display.join(
        [f"{model.card.las:.1f}% of the words get the right head and relation (", display.term("LAS"), ")"]
    )


def _has_sentences(model: Model) -> bool:
    return "sentences" in model.parts or bool(model.card.sentence_ids)


def _disclosure(state: ModelsState, name: str, model: Model) -> None:
    """Say what a download gives away, and let the visitor add the sentences."""

    def tick(on: bool) -> None:
        state.with_sentences = name if on else ""

    ticked = _has_sentences(model) and st.checkbox(
        "Put the training sentences into the download",
        help="With them, every count opens its sentences for whoever has the file.",
        **bound("models_sentences", name == state.with_sentences, tick),
    )
    display.caption(replace(model.card, settings={"sentences_kept": ticked}).disclosure.replace("model", "download", 1))


def download(models: Models, name: str, with_sentences: bool) -> bytes:
    """A model's file. One of the visitor's own loses its training sentences, unless they are asked for."""
    model = models[name]
    strips = name in models.own and _has_sentences(model) and not with_sentences
    return (model.packed(sentences=False) if strips else model).to_bytes()


def _actions(name: str, with_sentences: bool) -> None:
    state, models = workspace(), current().models
    in_use = name == state.model_name
    st.button(
        "In use" if in_use else "Use this model",
        type="primary",
        disabled=in_use,
        help="The other pages work with the model in use.",
        **clicked("models_use", partial(state.choose_model, name)),
    )
    st.download_button(
        "Download",
        partial(download, models, name, with_sentences),
        file_name(name),
        "application/octet-stream",
        key="models_download",
        icon=":material/download:",
        on_click="ignore",
    )
    if name in current().models.own:
        st.button("Remove", type="tertiary", **clicked("models_remove", partial(current().remove_model, name)))
