"""What the visitor has selected in a realization."""

from dataclasses import dataclass

import streamlit as st

from engine.ordering.model import OrderingModel
from engine.realization import Candidate, Realization
from engine.render.svg import is_right_to_left
from engine.ud.tree import Tree
from pages.state import links


@dataclass
class View:
    """A realization, with the derivation and the word that were clicked."""

    result: Realization
    row: int = 0
    word: int | None = None
    tagged: bool = True
    """Whether exported arc diagrams have tags under the words."""

    @property
    def candidate(self) -> Candidate:
        return self.result.candidates[self.row]

    @property
    def tree(self) -> Tree:
        return self.result.sentence.tree

    @property
    def ordering(self) -> OrderingModel:
        return self.result.model.ordering(self.result.settings.order)

    @property
    def counts_rules(self) -> bool:
        """Whether each rule has one treebank count, rather than a probability made of many terms."""
        return self.result.settings.order == "irtg"

    @property
    def right_to_left(self) -> bool:
        return is_right_to_left(word.lemma for word in self.tree.words)

    def pick_row(self, row: str) -> None:
        if row.isdecimal() and int(row) < len(self.result.candidates):
            self.row = int(row)

    def pick_word(self, word: str) -> None:
        if word.isdecimal() and int(word) < len(self.tree):
            self.word = int(word)


def view_of(result: Realization) -> View:
    """The selection lasts as long as the result does. A link names the row, from 1, and the word, by its ID."""
    view: View | None = st.session_state.get("realize_view")
    ids = result.sentence.ids
    if view is None or view.result is not result:
        old, view = view, View(result)
        st.session_state["realize_view"] = view
        view.pick_row(str((links.take_number("derivation") or 1) - 1))
        if (word := links.take_number("word")) in ids:
            view.word = ids.index(word)
        if old:
            view.tagged = old.tagged
            view.word = old.word if old.tree == view.tree else view.word
    links.write(derivation=view.row + 1 if view.row else None, word=None if view.word is None else ids[view.word])
    return view
