"""The tab "What if?": edit the tree in a table, and see the ranking and the forms before and after."""

from dataclasses import dataclass, field, replace
from math import exp
from typing import Any

import pandas as pd
import streamlit as st

from engine.errors import InputError
from engine.explanation.placement import census_of
from engine.realization import Realization
from engine.render import numbers
from engine.render.svg import shorten
from engine.ud.editing import Entry, Table, sentence_of, table_of, without
from engine.ud.reading.fields import UPOS_TAGS
from engine.ud.sentence import Sentence
from pages.state import handover, visit
from pages.views.why.view import View, to_explanation
from pages.widgets import display, results
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP
from pages.widgets.sentences import marked

_LISTED = 4
_MOST_UNDONE = 100


@dataclass
class Edits:
    """The table as it was at first, and after each edit."""

    about: Sentence
    history: list[Table]
    base: Table = field(init=False)
    """What the widget was given. It reports its edits against that."""
    version: int = 0

    def __post_init__(self) -> None:
        self.base = self.history[-1]

    @property
    def key(self) -> str:
        return f"tree_table_{self.version}"

    def push(self, table: Table) -> None:
        self.history = [self.history[0], *self.history[1:][-_MOST_UNDONE:], table]

    def redraw(self, table: Table | None = None) -> None:
        """Give the widget the present table afresh, after making `table` that."""
        if table:
            self.push(table)
        self.base, self.version = self.history[-1], self.version + 1

    def undo(self) -> None:
        self.history = self.history[:-1] or self.history
        self.redraw()

    def take_cells(self) -> None:
        changes = st.session_state[self.key]["edited_rows"]
        self.push(tuple(_changed(entry, changes.get(row, {})) for row, entry in enumerate(self.base)))


def _changed(entry: Entry, cells: dict[str, Any]) -> Entry:
    """An emptied cell arrives as None, and a number may arrive as a float."""
    values: dict[str, Any] = {
        name: (None if value is None else int(value)) if name in ("head", "hint") else str(value or "")
        for name, value in cells.items()
    }
    return entry._replace(**values)


def _edits_of(view: View) -> Edits:
    """Edits last as long as the sentence, through any change of model. They keep its hints even while those are off."""
    edits: Edits | None = st.session_state.get("why_edits")
    if edits is None or edits.about != view.question.about:
        order = [view.question.about.ids.index(view.ids[word]) for word in view.result.best.order]
        version = edits.version + 1 if edits else 0
        edits = st.session_state["why_edits"] = Edits(
            view.question.about, [table_of(view.question.about, order)], version=version
        )
    if edits.key not in st.session_state:
        edits.base = edits.history[-1]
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
            st.button("Undo", key="undo", disabled=len(edits.history) == 1, on_click=edits.undo)
            st.button("Reset", key="reset", disabled=table == first, on_click=edits.redraw, args=(first,))
        _table(edits)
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
        after = results.realization(edited, settings, _LISTED)
        display.show(_ranking("Before", before, after), _ranking("After", after, before), _forms(before, after))
        display.notices(edited.notices)
        if st.button("Explain the edited tree", key="explain_edited"):
            to_explanation()
            handover.open_in_why(edited, source="Edited tree")


def _table(edits: Edits) -> None:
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
        pd.DataFrame(edits.base).astype({"head": "Int64", "hint": "Int64"}),
        column_config=columns,
        column_order=list(columns),
        hide_index=True,
        placeholder="",
        key=edits.key,
        on_change=edits.take_cells,
    )


def _named(table: Table) -> dict[int, str]:
    return {entry.id: f"{entry.id} · {shorten(entry.lemma)}" for entry in table}


def _adder(view: View, edits: Edits) -> None:
    table = edits.history[-1]

    def add() -> None:
        lemma, upos, head, deprel = (st.session_state[f"new_{name}"] for name in ("lemma", "upos", "head", "deprel"))
        number = max(entry.id for entry in (*table, *edits.history[0])) + 1
        edits.redraw((*table, Entry(number, lemma, upos, head=head, deprel=deprel)))

    relations, names = sorted({"amod", *census_of(view.result.model).relations}), _named(table)
    with st.popover("Add a word", key="add_word"), st.form("new_word", border=False, width=260):
        st.text_input("Lemma", key="new_lemma", help=HELP["lemma"])
        st.selectbox("Tag", sorted(UPOS_TAGS), key="new_upos", help=HELP["tag"])
        st.selectbox("Relation", relations, relations.index("amod"), key="new_deprel", help=HELP["relation"])
        st.selectbox("Head", list(names), format_func=names.__getitem__, key="new_head", help=HELP["head"])
        st.form_submit_button("Add", key="add", type="primary", on_click=add)


def _remover(edits: Edits) -> None:
    table = edits.history[-1]
    names = _named(tuple(entry for entry in table if entry.head != 0))

    def remove() -> None:
        if (word := st.session_state["removed_word"]) is not None and (left := without(table, word)):
            edits.redraw(left)
        st.session_state["removed_word"] = None

    st.selectbox(
        "Remove a word, with all that depends on it",
        list(names),
        None,
        names.__getitem__,
        placeholder="Remove a word",
        label_visibility="collapsed",
        width=150,
        key="removed_word",
        on_change=remove,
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
    counts_rules = visit.current().settings.order == "irtg"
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
