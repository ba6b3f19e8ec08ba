"""The state of one page: a dataclass whose annotations say how long each field lasts.

    @dataclass
    class PairsState(PageState):
        tab: Linked[Literal["one", "table"]] = "one"    # in the address, unless it has this default
        first: Kept[str] = ""                           # in the browser, so a reload keeps it
        table: bytes = b""                              # on the server, until the visit ends

A kept value may be anything that JSON can hold, dataclasses and named tuples included. What comes back from the
browser or from a link is checked against its annotation.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, get_type_hints

from pydantic import ValidationError

from engine.errors import OrdinoError
from pages.state.links import Link, Parameters, adapter

T = TypeVar("T")
Kept = Annotated[T, "kept"]
Linked = Annotated[T, "kept", "linked"]
"""For a choice of view. What a visitor has typed is `Kept`: it is never in the address."""


@dataclass
class PageState:
    """Views read it and call its methods. Every field needs a default."""

    shows_input: ClassVar[bool] = False
    """Whether the page shows the sentence in hand. Its address then names the input, model and settings."""

    def follow(self, link: Link) -> None:
        """Open the view that an address names, at the start of a visit or after Back or Forward.

        An `OrdinoError` that this raises is shown as a warning above the page.
        """
        defaults = self._defaults()
        for name, kind in self._marked("linked").items():
            setattr(self, name, link.get(name, kind, defaults[name]))

    def link(self) -> Parameters:
        """The address of the view that is open. `follow` reads it back."""
        defaults = self._defaults()
        values = {name: getattr(self, name) for name in self._marked("linked")}
        return {name: value for name, value in values.items() if value != defaults[name]}

    def shared(self) -> Parameters:
        """What *Share* adds to the address: the visitor's own texts. `follow` reads these too."""
        return {}

    @property
    def at_risk(self) -> bool:
        """Whether a reload would lose something, such as an upload. The browser then asks first."""
        return False

    @property
    def busy(self) -> bool:
        """Whether a job is running. `update` is then called every second, whichever page is open."""
        return False

    def update(self) -> None:
        """Take in what a job has done. This is called before any page is drawn."""

    def cancel(self) -> None:
        """Stop a job. This is also called when its visitor has reloaded, and so lost it."""

    def release(self, model_name: str) -> None:
        """Let go of all that holds a model which the visitor has removed."""

    def dump(self) -> dict[str, str]:
        """The JSON of each kept field."""
        kinds = self._marked("kept")
        return {name: adapter(kind).dump_json(getattr(self, name)).decode() for name, kind in kinds.items()}

    def load(self, dumped: Mapping[str, str]) -> None:
        """Take back what `dump` gave. A field that does not fit its annotation keeps its default."""
        for name, kind in self._marked("kept").items():
            with suppress(KeyError, ValidationError, OrdinoError):
                setattr(self, name, adapter(kind).validate_json(dumped[name]))

    def _defaults(self) -> dict[str, Any]:
        return {field.name: field.default for field in fields(self)}

    def _marked(self, mark: str) -> dict[str, Any]:
        state: type = type(self)
        return {name: kind for name, kind in _hints(state).items() if mark in getattr(kind, "__metadata__", ())}


@cache
def _hints(state: type) -> dict[str, Any]:
    return get_type_hints(state, include_extras=True)
