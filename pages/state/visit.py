"""All that the server holds for one visitor: the workspace, and the state of each page."""

from collections import deque
from collections.abc import Callable, Mapping
from secrets import token_hex
from typing import Any, Literal, TypeVar

import streamlit as st

from engine.errors import OrdinoError
from pages.state.links import Link, Parameters, written
from pages.state.page import PageState
from pages.state.workspace import Workspace

T = TypeVar("T")
P = TypeVar("P", bound=PageState)
Level = Literal["info", "warning", "error", "success"]
Dumped = Mapping[str, Mapping[str, str]]
"""The kept fields of each state, by the name of its class."""


class Visit:
    """It belongs to no widget, so it survives a change of page."""

    def __init__(self) -> None:
        self.token = token_hex(16)
        self.workspace = Workspace()
        self.notices: list[tuple[str, Level]] = []
        self.models = self.workspace.models
        self.states: dict[type[PageState], PageState] = {Workspace: self.workspace}
        self.open_page: PageState | None = None
        self.followed: Link | None = None
        """A link that the page has still to follow."""
        self.remembered: dict[str, deque[tuple[object, Any]]] = {}
        self._dumped: Dumped = {}
        self._showed_input = False

    def state(self, kind: type[P]) -> P:
        """The state of any page. It begins with what the browser has kept of it."""
        if kind not in self.states:
            self.states[kind] = kind()
            self.states[kind].load(self._dumped.get(kind.__name__, {}))
        state = self.states[kind]
        assert isinstance(state, kind)
        return state

    def page(self, kind: type[P]) -> P:
        """The state of the page that is being drawn, which calls this first. The address then follows that state."""
        self.open_page = state = self.state(kind)
        for each in list(self.states.values()):
            each.update()
        link, self.followed = self.followed, None
        if kind.shows_input and link:
            self._attempt(self.workspace.follow, link)
        elif kind.shows_input and not self._showed_input:
            self.workspace.return_to_input()
        if link:
            self._attempt(self.workspace.follow_choices, link)
            self._attempt(state.follow, link)
        if kind.shows_input:
            self.workspace.note_choice()
        self._showed_input = kind.shows_input
        return state

    def _attempt(self, follow: Callable[[Link], None], link: Link) -> None:
        try:
            follow(link)
        except OrdinoError as error:
            self.notify(str(error), "warning")

    def address(self, shared: bool = False) -> dict[str, str]:
        """The parameters of the open view. With `shared` they carry the visitor's own texts, or raise `InputError`."""
        page = self.open_page
        states = [self.workspace, page] if page and page.shows_input else [page] if page else []
        parts: list[Parameters] = [state.link() for state in states]
        parts += [state.shared() for state in states if shared]
        return written({name: value for part in parts for name, value in part.items()})

    def notify(self, text: str, level: Level = "info") -> None:
        """Say something once, at the top of whichever page is drawn next."""
        self.notices.append((text, level))

    def remember(self, name: str, key: object, make: Callable[[], T], size: int = 1) -> T:
        """What `make` gave for an equal key, among the last `size` of this name. Results that hold a model go here."""
        known = self.remembered.setdefault(name, deque(maxlen=size))
        entry: tuple[object, T] = next((each for each in known if each[0] == key), None) or (key, make())
        self.remembered[name] = deque([*(each for each in known if each is not entry), entry], maxlen=size)
        return entry[1]

    def remove_model(self, name: str) -> None:
        """Forget one of the visitor's own models, and all that would keep it in memory."""
        if name not in self.models.own:
            return
        for state in self.states.values():
            state.release(name)
        self.remembered.clear()
        self.models.remove(name)

    def dump(self) -> Dumped:
        """What the browser is to keep, that of pages not yet opened included."""
        return {**self._dumped, **{kind.__name__: state.dump() for kind, state in self.states.items()}}

    def load(self, dumped: Dumped) -> None:
        """Take back what the browser has kept."""
        self._dumped = dumped
        for kind, state in self.states.items():
            state.load(dumped.get(kind.__name__, {}))


def current() -> Visit:
    """This visitor's state."""
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    return visit


def workspace() -> Workspace:
    """This visitor's sentence in hand, model and settings."""
    return current().workspace
