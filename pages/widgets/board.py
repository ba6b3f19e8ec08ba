"""Figures that change at every click, while the page around them stays.

Streamlit takes about a millisecond to redraw each element in the browser. So a page lays out empty `slot`s once, and
its last part sends the markup for all of them as a single element, the `Board`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import streamlit as st

from pages.state.binding import component
from pages.state.page import PageState
from pages.state.visit import current
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html


def slot(name: str, kind: Literal["figure", "drag"] = "figure") -> None:
    """Make room for a figure, or for words to drag. Its CSS selector is `.st-key-NAME`."""
    component(f"slot-{kind}", name, {"slot": name})


@dataclass
class _Pressed(PageState):
    action: Callable[[], object] | None = None
    """That of a button that has just been clicked. It waits for the page's body, since it may leave the page."""


@dataclass
class Board:
    """The markup for each slot by its name, with the counts and buttons in it."""

    slots: dict[str, str] = field(default_factory=dict)
    counts: Counts = field(default_factory=Counts)
    _actions: dict[str, Callable[[], object]] = field(default_factory=dict)

    def button(self, label: str, action: Callable[[], object], help: str | None = None, css: str = "") -> Html:
        """After its action, the whole page is drawn anew."""
        self._actions[label] = action
        return display.button(label, label, help, css)

    def show(self, on_pick: Callable[[str], None], on_drop: Callable[[str], None]) -> None:
        """Fill the slots. The handlers get the clicks that are on no count or button, and the drags."""
        pressed, picked = current().state(_Pressed), self.counts.picking(on_pick)
        if action := pressed.action:
            pressed.action = None
            action()
            st.rerun()

        def pick(value: object) -> None:
            pressed.action = self._actions.get(str(value))
            if not pressed.action:
                picked(str(value))

        component("board", "board", {"slots": self.slots}, pick=pick, drop=lambda value: on_drop(str(value)))
