"""The widgets for model and settings."""

from typing import Any

import streamlit as st

from pages.state import models, visit
from pages.state.binding import bound
from pages.widgets.glossary import HELP

ORDERS = {"maxent": "Constraints", "ngram": "N-grams", "irtg": "Rules"}
"""What the pages call each ordering model."""
_INFLECTIONS = {
    "full": "Lexicon, then seq2seq",
    "lexicon": "Lexicon only",
    "seq2seq": "Seq2seq only",
    "none": "None: keep the lemmas",
}
_TAGS = {"xpos": "The treebank's (XPOS)", "upos": "Universal (UPOS)"}
_TOTALS = {"corpus": "All rules", "head": "The head tag's rules"}


def order_label(order: str) -> str:
    """An ordering model's name on the pages, with its name on the command line."""
    return f"{ORDERS[order]} ({order})"


def setting(name: str) -> dict[str, Any]:
    """Arguments that tie a widget to one of the visitor's settings."""
    state = visit.current()
    return bound(f"setting_{name}", getattr(state.settings, name), lambda value: state.change(**{name: value}))


def model_picker(labelled: bool = False) -> None:
    """Choose among the bundled models and the visitor's own."""
    state = visit.current()
    labels = {name: models.label(name) for name in models.names()}
    st.selectbox(
        "Model",
        list(labels),
        format_func=labels.__getitem__,
        help=HELP["model"],
        label_visibility="visible" if labelled else "collapsed",
        width=185,
        **bound("model", state.model_name, state.choose_model),
    )


def order_picker(labelled: bool = False) -> None:
    """Choose one of the three ordering models."""
    st.segmented_control(
        "Ordering model",
        list(ORDERS),
        format_func=ORDERS.__getitem__,
        required=True,
        help="\n\n".join(f"**{order_label(order)}.** {HELP[order]}" for order in ORDERS),
        label_visibility="visible" if labelled else "collapsed",
        **setting("order"),
    )


def settings_menu() -> None:
    """A button that opens the other settings."""
    state = visit.current()
    with st.popover("Settings", icon=":material/tune:", key="settings"):
        st.toggle("Use hints", help=HELP["hints"], **setting("hints"))
        inflections = list(_INFLECTIONS)
        st.selectbox(
            "Inflection",
            inflections,
            format_func=_INFLECTIONS.__getitem__,
            help=HELP["inflection"],
            **setting("inflect"),
        )
        _language_model()
        if state.settings.order == "irtg":
            st.radio("Tags in rules", list(_TAGS), format_func=_TAGS.__getitem__, help=HELP["tag"], **setting("tags"))
            st.radio(
                "Divide counts by",
                list(_TOTALS),
                format_func=_TOTALS.__getitem__,
                help=HELP["total"],
                **setting("normalize"),
            )
            st.toggle("Adapt counts to the input", help=HELP["adapt"], **setting("adapt"))


def _language_model() -> None:
    state, allowed = visit.current(), models.language_models()
    st.selectbox(
        "Language model",
        ["", *allowed],
        format_func=lambda name: name or "None",
        help=HELP["language model"],
        disabled=not allowed,
        **bound("setting_lm", state.settings.lm or "", lambda name: state.change(lm=name if name in allowed else None)),
    )
    if not allowed:
        st.caption("To offer one, start Ordino with `ORDINO_LMS=distilbert/distilgpt2`.")
