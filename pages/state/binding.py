"""How widgets send their events to the state.

Each function gives a widget its key and its callback: `st.toggle("Tags", **bound("tags", state.tags, state.tag))`.
The callback runs before the page is drawn again. It is not called for a widget that has left the page, nor for a value
that the browser only repeats from an older view.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner_utils.exceptions import ScriptControlException

from pages import STATIC

T = TypeVar("T")
File = tuple[str, bytes]
"""A name, and the content."""

_SEEN = "run_seen"
_RUNS_BACK = 2


@dataclass
class Events:
    """One visitor's widgets. Streamlit never lets go of a callback, so it is given keys, and the handlers stay here."""

    run: int = 0
    """How often the page has been drawn."""
    handlers: dict[str, tuple[int, Callable[[], object]]] = field(default_factory=dict)
    shown: dict[str, dict[int, object]] = field(default_factory=dict)
    """A widget's value in each run that the browser may still be showing."""
    interrupted: list[str] = field(default_factory=list)
    unsent: dict[str, str] = field(default_factory=dict)
    """Text that was still being typed at a reload, by the key of its field."""
    texts: dict[str, tuple[int, str, Callable[[Any], object]]] = field(default_factory=dict)
    """The fields of the last few runs, each with its run, its text and its handler."""
    outer: frozenset[str] = frozenset()
    """The widgets that stay on the page while only its last part is drawn."""
    is_finished: bool = False

    def begin_run(self, whole: bool = True) -> None:
        """Where only the last part is drawn, the other widgets count as drawn again with the same values."""
        self._resume()
        self.run, self.is_finished = self.run + 1, False
        for name in () if whole else self.outer & self.handlers.keys():
            self.handlers[name] = self.run, self.handlers[name][1]
            if values := self.shown.get(name):
                values[self.run] = values[max(values)]
            if name in self.texts:
                self.texts[name] = self.run, *self.texts[name][1:]

    def fix_outer(self) -> None:
        """Note the widgets that have been drawn so far."""
        self.outer = frozenset(name for name, (run, _) in self.handlers.items() if run == self.run)

    def take_abandoned(self, typed: object) -> None:
        """Take text that was still being typed when the menu, Back or Forward led to another page."""
        for key, text in typed.items() if isinstance(typed, dict) else ():
            if isinstance(text, str) and key in self.texts and text != self.texts[key][1]:
                self.texts[key][2](text)

    def listen(self, name: str, handler: Callable[[], object]) -> Callable[[], None]:
        """The callback to give to Streamlit."""
        self.handlers[name] = self.run, handler
        return partial(self._receive, name)

    def _receive(self, name: str) -> None:
        try:
            self._handle(name)
        except ScriptControlException:
            self.interrupted.append(name)
            raise

    def _handle(self, name: str) -> None:
        if name in self.handlers:
            self.handlers[name][1]()

    def _resume(self) -> None:
        """A further click breaks a handler off where it next calls Streamlit. Call such handlers once more."""
        while self.interrupted:
            self._handle(self.interrupted.pop(0))

    def is_repeated(self, key: str, value: object) -> bool:
        """Whether the browser may have this value from a run that it was still showing, and not from the visitor."""
        seen = str(st.session_state.get(_SEEN))
        since = int(seen) if seen.isdecimal() else self.run
        if since == self.run:
            self.shown[key] = {}
        self.shown[key] = {run: each for run, each in self.shown.get(key, {}).items() if run >= since}
        return value in self.shown[key].values()

    def finish_run(self) -> None:
        """Forget the widgets that were not drawn. A hidden field makes the browser say which run it last saw."""
        self.handlers = {name: each for name, each in self.handlers.items() if each[0] == self.run}
        recent = {key: list(values.items())[-20:] for key, values in self.shown.items() if key in self.handlers}
        self.shown = {key: dict(values) for key, values in recent.items()}
        self.texts = {key: each for key, each in self.texts.items() if each[0] >= self.run - _RUNS_BACK}
        self.unsent.clear()
        self.is_finished = True
        st.session_state[_SEEN] = str(self.run)
        st.text_input("Run", key=_SEEN)


def events() -> Events:
    """This visitor's."""
    found: Events = st.session_state.setdefault("events", Events())
    return found


def bound(key: str, value: T, change: Callable[[T], object]) -> dict[str, Any]:
    """For a widget that shows `value`, and calls `change` with a new one."""
    known = events()
    if isinstance(value, str) and (unsent := known.unsent.pop(key, value)) != value:
        change(unsent)  # type: ignore[arg-type]
        st.rerun()
    if isinstance(value, str):
        known.texts[key] = known.run, value, change
    st.session_state[key] = known.shown.setdefault(key, {})[known.run] = value
    return changed(key, lambda new: events().is_repeated(key, new) or change(new))


def bound_field(key: str, state: object, name: str) -> dict[str, Any]:
    """For a widget that shows and sets one field of a state."""
    return bound(key, getattr(state, name), partial(setattr, state, name))


def changed(key: str, change: Callable[[Any], object]) -> dict[str, Any]:
    """For a widget that cannot be given a value, such as `st.data_editor`."""
    return {"key": key, "on_change": events().listen(key, partial(_call, change, [key]))}


def clicked(key: str, action: Callable[..., object], *fields: str) -> dict[str, Any]:
    """For a button. `action` gets the values of the widgets whose keys are `fields`, as a form needs."""
    return {"key": key, "on_click": events().listen(key, partial(_call, action, fields))}


def uploaded(key: str, take: Callable[[list[File]], object]) -> dict[str, Any]:
    """For `st.file_uploader`. `take` gets all the files in it, which are none once the last has been taken out."""

    def read(given: Any) -> None:
        files = given if isinstance(given, list) else [given] if given else []
        take([(file.name, file.getvalue()) for file in files])

    return changed(key, read)


def is_drawn(key: str) -> bool:
    """Whether a widget is on the page already, with what the visitor has done to it."""
    return key in st.session_state


def component(name: str, key: str, data: dict[str, Any], **handlers: Callable[[Any], object]) -> None:
    """Mount the script static/NAME.js. Its `setTriggerValue("pick", value)` calls the handler `pick` with the value.

    With the name `outer-inner`, the script of `outer` is mounted, and can call that of `inner` as `inner`.
    """

    def receive(event: str, values: dict[str, Any]) -> None:
        if values.get(event) is not None:
            handlers[event](values[event])

    callbacks: dict[str, Any] = {
        f"on_{event}_change": events().listen(f"{key} {event}", partial(_call, partial(receive, event), [key]))
        for event in handlers
    }
    # Registered at each use, since a server that has been restarted within one process forgets its components.
    mount = st.components.v2.component(f"ordino_{name}", js=_script(name), isolate_styles=False)
    mount(key=key, data=data, **callbacks)


@cache
def _script(name: str) -> str:
    outer, *inner = ((STATIC / f"{part}.js").read_text(encoding="utf-8") for part in name.split("-"))
    return outer + "".join(each.replace("export default function", "function inner") for each in inner)


def _call(handler: Callable[..., object], keys: Sequence[str]) -> None:
    if all(map(is_drawn, keys)):
        handler(*(st.session_state[key] for key in keys))
