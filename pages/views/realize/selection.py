"""What the visitor has selected in a realization."""

from dataclasses import dataclass

from engine.explanation.explainer import explainer_of
from engine.ordering.model import OrderingModel
from engine.realization import Candidate, Realization
from engine.render.svg import is_right_to_left
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree
from pages.state.visit import workspace
from pages.views.realize.state import RealizeState
from pages.widgets import results


@dataclass
class Selection:
    """A realization, with the derivation and the word that were clicked."""

    result: Realization
    state: RealizeState

    @property
    def row(self) -> int:
        return self.state.derivation - 1

    @property
    def word(self) -> int | None:
        ids = self.result.sentence.ids
        return None if self.state.word is None else ids.index(self.state.word)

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
        return explainer_of(self.result.settings.order).counts_rules

    @property
    def right_to_left(self) -> bool:
        return is_right_to_left(word.lemma for word in self.tree.words)

    def pick_row(self, row: str) -> None:
        if row.isdecimal() and int(row) < len(self.result.candidates):
            self.state.derivation = int(row) + 1

    def pick_word(self, word: str) -> None:
        if word.isdecimal() and int(word) < len(self.tree):
            self.state.word = self.result.sentence.ids[int(word)]


def select(sentence: Sentence, state: RealizeState) -> Selection:
    """Realize the sentence, and keep what was selected as far as it is still there."""
    result = results.realization(sentence, k=state.k)
    state.show(workspace().sentence_key, result.signature)
    if state.derivation > len(result.candidates):
        state.derivation = 1
    if state.word not in sentence.ids:
        state.word = None
    return Selection(result, state)
