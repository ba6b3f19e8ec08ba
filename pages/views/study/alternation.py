"""The tab for a study: the treebanks and the alternation. `findings` shows what comes of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from engine.study.alternation import ANY_SUBTYPE, HEAD, READY, SIDES
from engine.study.predictors import PREDICTORS, wording
from engine.study.words import Words, universal
from pages.state.binding import bound, bound_field
from pages.views.study import findings, treebanks
from pages.views.study.state import MOST_TREEBANKS, StudyState
from pages.widgets import display
from pages.widgets.relations import glossed
from pages.widgets.share import share_button

_SIDES = {
    "same": "on the same side",
    "before": "both before the head",
    "after": "both after the head",
    "any": "anywhere",
}
_READY_HELP = "An alternation is a choice between two orders, as in “pick it up” against “pick up the book”."
_SIDE_HELP = "Two dependents on opposite sides of their head do not compete for a place, so they are usually left out."


def show(state: StudyState) -> None:
    treebanks.read_uploads(state)
    with st.container(key="study_toolbar", horizontal=True, vertical_alignment="bottom"):
        options, chosen = state.options, bound("study_treebanks", state.keys, state.choose)
        st.multiselect("Treebanks", options, format_func=options.__getitem__, max_selections=MOST_TREEBANKS, **chosen)
        treebanks.adder(state)
        share_button()
    display.notices(state.upload_notices, "warning")
    question = st.container(key="study_question", gap="xsmall")
    opened = [each for key in state.keys if (each := treebanks.open_treebank(state, key))]
    with question:
        _question(state, [each.treebank.view(Words) for each in opened])
    if opened:
        findings.show(state, opened)
    elif not state.keys:
        display.caption("Choose a treebank, or several to compare.")


def _tied(state: StudyState, name: str) -> dict[str, Any]:
    return bound(f"study_{name}", getattr(state.alternation, name), lambda value: state.change(**{name: value}))


def _menu(state: StudyState, name: str, label: str, options: Iterable[str], wording: Callable[[str], str]) -> None:
    """What a link or a ready study has chosen stays in the menu, even if these treebanks lack it."""
    listed = dict.fromkeys([*options, getattr(state.alternation, name)])
    st.selectbox(label, listed, format_func=wording, width=260 if wording is _relation else 170, **_tied(state, name))


def _relation(name: str) -> str:
    return "its head" if name == HEAD else glossed(name).replace(ANY_SUBTYPE, ", with subtypes")


def _question(state: StudyState, opened: Sequence[Words]) -> None:
    alternation = state.alternation
    ready = next((name for name, each in READY.items() if each == alternation), None)
    chosen = bound("study_ready", ready, state.start_from)
    st.pills("Start from a well-known alternation, or choose your own below", READY, help=_READY_HELP, **chosen)

    relations = {each for words in opened for each in words.relation.values} - {"", "root"}
    relations |= {universal(each) + ANY_SUBTYPE for each in relations if ":" in each}
    tags = sorted({"", *(each for words in opened for each in words.upos.values)})

    def tag_menu(name: str, label: str) -> None:
        _menu(state, name, label, tags, lambda tag: tag or "any")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        _menu(state, "first", "When does", sorted(relations), _relation)
        _menu(state, "second", "come before", [HEAD, *sorted(relations)], _relation)
        tag_menu("head", "if the head's tag is")
        if not alternation.with_head:
            side = _tied(state, "side")
            st.selectbox("and the two stand", SIDES, format_func=_SIDES.__getitem__, width=200, help=_SIDE_HELP, **side)
        filters = sum(bool(value) for name, value in asdict(alternation).items() if name.endswith(("upos", "lemma")))
        title = f"Filters ({filters}) and predictors" if filters else "Filters and predictors"
        with st.popover(title, icon=":material/tune:", key="study_more"), st.container(width=520):
            for member in ("first",) if alternation.with_head else ("first", "second"):
                with st.container(horizontal=True):
                    tag_menu(f"{member}_upos", f"Tag of the {member} dependent")
                    _lemmas(state, member, "Its lemmas")
            _lemmas(state, "head", "Lemmas of the head")
            predictors = bound_field("study_predictors", state, "predictors")
            st.multiselect(
                "Predictors", PREDICTORS, format_func=partial(wording, alternation=alternation), **predictors
            )


def _lemmas(state: StudyState, member: str, label: str) -> None:
    st.text_input(label, placeholder="any; or several, with commas", max_chars=200, **_tied(state, f"{member}_lemma"))
