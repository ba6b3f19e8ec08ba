"""The widgets for model and settings. They set the workspace's, unless they are given another owner."""

from collections.abc import Callable
from typing import Any, Protocol

import streamlit as st

from engine.explanation.explainer import explainer_of
from engine.sections.registry import SECTIONS, ordering_names
from engine.settings import Settings
from engine.ud.sentence import Layout
from pages.state.binding import bound
from pages.state.models import language_models
from pages.state.visit import current, workspace
from pages.widgets.glossary import HELP, LAYOUTS
from pages.widgets.own_forms import own_forms_uploader

ORDERS = {order: explainer_of(order).entries for order in ordering_names()}
"""What the pages call each ordering model."""
_INFLECTIONS = {
    "full": "Lexicon, then seq2seq",
    "lexicon": "Lexicon only",
    "seq2seq": "Seq2seq only",
    "none": "None: keep the lemmas",
}
_TAGS = {"xpos": "The treebank's (XPOS)", "upos": "Universal (UPOS)"}
_TOTALS = {"corpus": "All rules", "head": "The head tag's rules"}


class ModelOwner(Protocol):
    """A state with a model of its own."""

    @property
    def model_name(self) -> str: ...

    def choose_model(self, name: str) -> None: ...


class Owner(ModelOwner, Protocol):
    """A state with a model and settings of its own."""

    settings: Settings

    def change(self, **settings: Any) -> None: ...


def order_label(order: str) -> str:
    """An ordering model's name on the pages, with its name on the command line."""
    return f"{ORDERS[order]} ({order})"


def setting(name: str, owner: Owner | None = None) -> dict[str, Any]:
    """Arguments that tie a widget to one setting."""
    state = owner or workspace()
    return bound(f"setting_{name}", getattr(state.settings, name), lambda value: state.change(**{name: value}))


def model_picker(labelled: bool = False, owner: ModelOwner | None = None, automatic: str = "") -> None:
    """Choose among the bundled models and the visitor's own. `automatic` labels a first entry, whose name is empty."""
    state, models = owner or workspace(), current().models
    labels = ({"": automatic} if automatic else {}) | {name: models.label(name) for name in models}
    st.selectbox(
        "Model",
        list(labels),
        format_func=labels.__getitem__,
        help=HELP["model"],
        label_visibility="visible" if labelled else "collapsed",
        width=185,
        **bound("model", state.model_name, state.choose_model),
    )


def order_picker(labelled: bool = False, owner: Owner | None = None) -> None:
    """Choose an ordering model."""
    st.segmented_control(
        "Ordering model",
        list(ORDERS),
        format_func=ORDERS.__getitem__,
        required=True,
        help="\n\n".join(f"**{order_label(order)}.** {HELP[order]}" for order in ORDERS),
        label_visibility="visible" if labelled else "collapsed",
        **setting("order", owner),
    )


def layout_picker(key: str, forced: Layout | None, force: Callable[[Layout | None], object]) -> None:
    """Say how a file is to be read, or leave that to the reader."""
    st.selectbox(
        "Layout",
        ["", *LAYOUTS],
        format_func=lambda layout: f"Layout: {LAYOUTS.get(layout, 'automatic')}",
        help=HELP["layout"],
        label_visibility="collapsed",
        width=190,
        **bound(key, forced or "", lambda chosen: force(next((each for each in LAYOUTS if each == chosen), None))),
    )


def settings_menu(owner: Owner | None = None) -> None:
    """A button that opens the other settings."""
    state = owner or workspace()
    with st.popover("Settings", icon=":material/tune:", key="settings"), st.container(width=340):
        st.toggle("Use hints", help=HELP["hints"], **setting("hints", state))
        st.selectbox(
            "Inflection",
            list(_INFLECTIONS),
            format_func=_INFLECTIONS.__getitem__,
            help=HELP["inflection"],
            **setting("inflect", state),
        )
        own_forms_uploader()
        _language_model(state)
        own = SECTIONS[state.settings.order].options
        for name, label, texts, term in (
            ("tags", "Tags in rules", _TAGS, "tag"),
            ("normalize", "Divide counts by", _TOTALS, "total"),
        ):
            if name in own:
                st.radio(label, list(texts), format_func=texts.__getitem__, help=HELP[term], **setting(name, state))
        if "adapt" in own:
            st.toggle("Adapt counts to the input", help=HELP["adapt"], **setting("adapt", state))


def _language_model(state: Owner) -> None:
    allowed = language_models()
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
