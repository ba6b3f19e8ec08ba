"""The tab "What if?": edit the tree in a table, and see the ranking and the forms before and after."""

from dataclasses import replace
from functools import partial
from math import exp
from typing import Any

import pandas as pd
import streamlit as st

from engine.errors import InputError
from engine.explanation.explainer import explainer_of
from engine.explanation.forms import overridden
from engine.explanation.placement import census_of
from engine.explanation.unknown import unknown_labels
from engine.realization import Realization
from engine.render import numbers
from engine.render.svg import shorten
from engine.ud.editing import Entry, Table, sentence_of, table_of, without
from engine.ud.reading.fields import UPOS_TAGS
from engine.ud.sentence import Sentence
from engine.ud.writing import format_typed
from pages.state.binding import bound, changed, clicked, is_drawn
from pages.state.visit import workspace
from pages.state.workspace import Choice, Text
from pages.views.why.state import Edits, WhyState
from pages.views.why.view import View
from pages.widgets import display, results
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP
from pages.widgets.sentences import marked

_LISTED = 4
_MOST_WARNINGS = 5


def _changed(entry: Entry, cells: dict[str, Any]) -> Entry:
    """An emptied cell arrives as None, and a number may arrive as a float."""
    values: dict[str, Any] = {
        name: (None if value is None else int(value)) if name in ("head", "hint") else str(value or "")
        for name, value in cells.items()
    }
    return entry._replace(**values)


def _edits_of(view: View) -> Edits:
    """Edits last through any change of model or sentence. They keep a sentence's hints even while those are off."""
    state, key, given = view.state, workspace().tree_key, workspace().given or view.result.sentence
    state.edits = {name: each for name, each in state.edits.items() if name == key or len(each.history) > 1}
    given = overridden(given, workspace().own_values)
    first = table_of(given, [given.ids.index(view.ids[word]) for word in view.result.best.order])
    edits = state.edits.setdefault(key, Edits([first]))
    if len(edits.history) == 1 and edits.history[0] != first:
        edits.history = [first]
    return edits


def show(view: View) -> None:
    """Draw the table and its buttons, and beside them what the edits did."""
    edits = _edits_of(view)
    first, table = edits.history[0], edits.history[-1]
    left, right = st.container(key="why_panels").columns([4, 3], border=True)
    with left:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            display.heading("Double-click a cell to edit")
            _adder(view, edits)
            _remover(edits)
            st.button("Undo", disabled=len(edits.history) == 1, **clicked("undo", edits.undo))
            st.button("Reset", disabled=table == first, **clicked("reset", partial(edits.push, first)))
        _table(view.state, edits)
    with right, st.container(key="outcome", gap="small"):
        settings, lemmatized = replace(view.result.settings, backend="builtin"), view.result.sentence.lemmatized
        before = results.realization(sentence_of(first, first, lemmatized), settings, _LISTED)
        try:
            edited = sentence_of(table, first, lemmatized)
        except InputError as error:
            display.message(
                element("strong", "This is no tree: "),
                display.quoting(f"{error}."),
                " Mend it, or undo.",
                level="error",
            )
            display.show(_ranking("Before", before, before))
            return
        if table == first:
            display.show(_ranking("Now", before, before))
            display.caption("Try another lemma, a plural, or a longer object, and see what moves.")
            return
        _unknown(view, edits, edited)
        after = results.realization(edited, settings, _LISTED)
        display.show(_ranking("Before", before, after), _ranking("After", after, before), _forms(before, after))
        display.notices(edited.notices)
        st.button("Explain the edited tree", **clicked("explain_edited", partial(_explain, view.state, edited)))


def _unknown(view: View, edits: Edits, edited: Sentence) -> None:
    """Warn of each label that an edit has brought in and the model does not know, and offer the nearest one."""
    first, table = {entry.id: entry for entry in edits.history[0]}, edits.history[-1]
    words = dict(zip(edited.ids, edited.tree.words, strict=True))
    found = [
        (entry, unknown)
        for entry in table
        if entry != (old := first.get(entry.id))
        for unknown in unknown_labels(words[entry.id], view.result.model)
        if not old or unknown.label not in getattr(old, unknown.field).split("|")
    ]
    for number, (entry, unknown) in enumerate(found[:_MOST_WARNINGS]):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            display.message(display.quoting(f"In “{entry.lemma}”, {unknown}"), level="warning")
            if unknown.meant:
                labels = getattr(words[entry.id], unknown.field).split("|")
                cell: dict[str, Any] = {
                    unknown.field: "|".join(unknown.meant if each == unknown.label else each for each in labels)
                }
                mended = tuple(each._replace(**cell) if each is entry else each for each in table)
                st.button("Yes", **clicked(f"meant_{number}", partial(edits.push, mended)))


def _explain(state: WhyState, edited: Sentence) -> None:
    chosen, state.tab = workspace(), "why"
    chosen.open_tree(Text("Edited tree", format_typed(edited)), Choice(chosen.model_name, chosen.settings))


def _table(state: WhyState, edits: Edits) -> None:
    """The widget cannot be given a value, so a new one is drawn whenever something else has changed the table."""
    if edits.history[-1] is not state.reported or not is_drawn(f"tree_table_{state.drawings}"):
        state.drawn = state.reported = edits.history[-1]
        state.drawings += 1

    def take_cells(changes: dict[str, Any]) -> None:
        rows = changes["edited_rows"]
        state.reported = tuple(_changed(entry, rows.get(row, {})) for row, entry in enumerate(state.drawn))
        edits.push(state.reported)

    text, number = st.column_config.TextColumn, st.column_config.NumberColumn
    columns = {
        "id": number("ID", width=36, disabled=True),
        "lemma": text("Lemma", help=HELP["lemma"], width=110),
        "upos": text("UPOS", help=HELP["tag"], width=74),
        "head": number("Head", help=f"{HELP['head']} Give its ID, or 0 for the root.", step=1, width=68),
        "deprel": text("Relation", help=HELP["relation"], width=110),
        "feats": text("Features", help=HELP["features"], width=220),
        "xpos": text("XPOS", help=HELP["tag"], width=68),
        "hint": number("Hint", help=HELP["hint rank"], step=1, min_value=-999, max_value=999, width=60),
    }
    st.data_editor(
        pd.DataFrame(state.drawn).astype({"head": "Int64", "hint": "Int64"}),
        column_config=columns,
        column_order=list(columns),
        hide_index=True,
        placeholder="",
        **changed(f"tree_table_{state.drawings}", take_cells),
    )


def _named(table: Table) -> dict[int, str]:
    return {entry.id: f"{entry.id} · {shorten(entry.lemma)}" for entry in table}


def _adder(view: View, edits: Edits) -> None:
    table = edits.history[-1]

    def add(lemma: str, upos: str, feats: str, head: int, deprel: str) -> None:
        number = max(entry.id for entry in (*table, *edits.history[0])) + 1
        edits.push((*table, Entry(number, lemma, upos, feats=feats, head=head, deprel=deprel)))

    relations, names = sorted({"amod", *census_of(view.result.model).relations}), _named(table)
    with st.popover("Add a word", key="add_word"), st.form("new_word", border=False, width=260):
        st.text_input("Lemma", key="new_lemma", help=HELP["lemma"])
        st.selectbox("Tag", sorted(UPOS_TAGS), key="new_upos", help=HELP["tag"])
        st.text_input("Features", placeholder="Number=Plur|Tense=Past", key="new_feats", help=HELP["features"])
        st.selectbox("Relation", relations, relations.index("amod"), key="new_deprel", help=HELP["relation"])
        st.selectbox("Head", list(names), format_func=names.__getitem__, key="new_head", help=HELP["head"])
        st.form_submit_button(
            "Add", type="primary", **clicked("add", add, "new_lemma", "new_upos", "new_feats", "new_head", "new_deprel")
        )


def _remover(edits: Edits) -> None:
    table = edits.history[-1]
    names = _named(tuple(entry for entry in table if entry.head != 0))

    def remove(word: int | None) -> None:
        if word is not None and (left := without(table, word)):
            edits.push(left)

    st.selectbox(
        "Remove a word, with all that depends on it",
        list(names),
        None,
        names.__getitem__,
        placeholder="Remove a word",
        label_visibility="collapsed",
        width=150,
        **bound("removed_word", None, remove),
    )


def _ranking(title: str, result: Realization, other: Realization) -> Html:
    """The best sentence is marked against the other ranking's, and the rest against the best."""
    rows = []
    for candidate in result.candidates:
        against = other.best if candidate is result.best else result.best
        rank = display.badge(f"{candidate.rank}=", "tie", HELP["tie"]) if candidate.tied else candidate.rank
        bar = display.bar(exp(candidate.log_weight - result.best.log_weight))
        weight = display.join([numbers.weight(candidate.log_weight), bar], " ")
        rows.append([rank, marked(candidate.surface.tokens, against.surface.tokens), weight])
    counts_rules = explainer_of(result.settings.order).counts_rules
    measure = display.term("weight", "Weight") if counts_rules else display.term("sentence probability", "Probability")
    header = ["", element("span", title, css="panel-title"), measure]
    return element("div", display.table(header, rows, (2,)), css=f"ranking {title.lower()}")


def _forms(before: Realization, after: Realization) -> Html:
    old, new = (
        {
            each.sentence.ids[word]: form.text
            for word, form in zip(each.best.order, each.best.surface.forms, strict=True)
        }
        for each in (before, after)
    )
    changes = [
        element("span", display.words(old.get(word, "∅")), " → ", display.words(new.get(word, "∅")), css="change")
        for word in sorted(old | new)
        if old.get(word) != new.get(word)
    ]
    return element(
        "div", display.term("form", "Forms"), ": ", display.join(changes, ", ") or "none changed", css="forms"
    )
