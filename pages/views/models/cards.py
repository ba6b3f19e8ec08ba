"""The list of models, and the card of the one in hand."""

import re

import streamlit as st

from engine.models import Card, Model
from engine.models.catalogue import SUFFIX
from pages.state import links, models, visit
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.options import ORDERS, order_label

_SCORES = ("BLEU", "NIST", "DIST")


def show() -> None:
    """Draw the list and the card side by side."""
    state = visit.current()
    name = links.take("card", models.names()) or st.session_state.get("models_card")
    name = name if name in models.names() else state.model_name
    open_card(name)
    links.write(card=None if name in models.own() else name)
    listing, card = st.columns([5, 6], gap="medium")
    with listing:
        figure(_list(name, state.model_name), "models_list", on_pick=open_card)
        display.caption(
            "Words are those of the training data. Each BLEU is on that model's own dev sentences, so it does not "
            "compare languages."
        )
    with card, st.container(key="models_sheet", border=True):
        _card(name, models.model(name))


def open_card(name: str) -> None:
    """Make this model's card the one that is shown."""
    st.session_state["models_card"] = name


def file_name(name: str) -> str:
    """A name for a download that is safe on any system, whatever the model is called."""
    return (re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "model") + SUFFIX


def _list(shown: str, in_use: str) -> Html:
    rows = []
    for name in models.names():
        card = models.model(name).card
        badges = [display.badge("in use", "head")] * (name == in_use)
        badges += [display.badge("yours", "for")] * (name in models.own())
        badges += [display.badge("small", "added", card.warning)] * bool(card.warning)
        language = display.join([element("bdi", card.language or name), *badges], " ")
        rows.append([language, display.code(name), f"{card.words:,}", _score(card, "maxent", "BLEU", 1)])
    header = ["Language", "Name", "Words", display.term("BLEU")]
    return element("div", display.table(header, rows, [2, 3], models.names(), shown), css="ordino")


def _score(card: Card, order: str, measure: str, digits: int) -> str:
    value = card.dev_scores.get(order, {}).get(measure.lower())
    return "–" if value is None else f"{value:.{digits}f}"


def _card(name: str, model: Model) -> None:
    card = model.card
    with st.container(horizontal=True, vertical_alignment="center"):
        display.show(element("bdi", card.language or name, css="title"), display.code(name))
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            _actions(name, model)
    if card.warning:
        display.message(card.warning, level="warning")
    if card.note:
        display.caption(card.note)
    facts = {
        "Source": " ".join(filter(None, (card.source, card.tag))) or ", ".join(card.files),
        "Trained on": f"{card.words:,} words in {card.sentences:,} sentences",
        "Credit": card.contributors,
        "Licence": card.licence,
        "File": f"{len(model.to_bytes()) / 1e6:.1f} MB, "
        + ("with" if card.settings.get("sentences_kept") else "without")
        + " its training sentences",
    }
    terms = [element("div", element("dt", label), element("dd", fact or "not given")) for label, fact in facts.items()]
    display.show(element("dl", *terms))
    if card.dev_scores:
        rows = [
            [display.term(order, order_label(order)), *(_score(card, order, measure, 2) for measure in _SCORES)]
            for order in ORDERS
        ]
        scored = "On held-out sentences" if card.settings.get("dev_held_out") else "On dev sentences"
        display.show(display.table([scored, *map(display.term, _SCORES)], rows, numeric=[1, 2, 3]))
    else:
        display.caption("There were no dev sentences with forms to score this model on.")
    if card.licence_text:
        display.show(
            element("details", element("summary", "Licence text"), element("div", card.licence_text, css="legal"))
        )


def _actions(name: str, model: Model) -> None:
    state = visit.current()
    in_use = name == state.model_name
    st.button(
        "In use" if in_use else "Use this model",
        key="models_use",
        type="primary",
        disabled=in_use,
        help="The other pages work with the model in use.",
        on_click=state.choose_model,
        args=(name,),
    )
    st.download_button(
        "Download",
        model.to_bytes,
        file_name(name),
        "application/octet-stream",
        key="models_download",
        icon=":material/download:",
        on_click="ignore",
    )
    if name in models.own():
        st.button("Remove", key="models_remove", type="tertiary", on_click=models.remove, args=(name,))
