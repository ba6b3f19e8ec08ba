"""What the visitor has chosen on the page Realize."""

from dataclasses import dataclass
from typing import Literal

from pydantic import PositiveInt

from pages.state.links import Link
from pages.state.page import Kept, Linked, PageState

DEFAULT_K = 5
MAX_LISTED = 100
"""The most derivations that the page lists."""


@dataclass
class RealizeState(PageState):
    """The selected derivation lasts as long as the ranking does, and the selected word as long as the sentence."""

    shows_input = True

    k: Linked[PositiveInt] = DEFAULT_K
    derivation: Linked[PositiveInt] = 1
    word: Linked[int | None] = None
    """By its ID."""
    tab: Linked[Literal["derivation", "grammar", "inflection", "compare", "alto", "export"]] = "derivation"
    large: Linked[bool] = False
    """Whether the view is the one for a projector."""
    unordered: Kept[bool] = False
    """Whether a typed sentence shows its input graph in place of its parse."""
    format: Kept[str] = "arcs-svg"
    tagged: Kept[bool] = True
    """Whether exported arc diagrams have tags under the words."""
    selected_in: Kept[tuple[str, str] | None] = None
    """The key of the sentence, and the signature of its ranking."""

    def follow(self, link: Link) -> None:
        super().follow(link)
        self.k, self.selected_in = min(self.k, MAX_LISTED), None

    def show(self, sentence_key: str, signature: str) -> None:
        """Drop what was selected in another ranking."""
        if self.selected_in and self.selected_in != (sentence_key, signature):
            self.derivation = 1
            self.word = self.word if self.selected_in[0] == sentence_key else None
        self.selected_in = sentence_key, signature
