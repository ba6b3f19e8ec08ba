"""Settings as text, the way that examples, links and the browser's storage hold them."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from engine.settings import CHOICES, Settings
from pages.state.links import Parameters, adapter, written
from pages.state.models import language_models

_SWITCHES = [field.name for field in fields(Settings) if field.type is bool]
NAMES = (*CHOICES, *_SWITCHES, "lm")
"""The settings that can be written. The visitor's own forms are a file, and so are not among them."""


def amended(settings: Settings, given: Mapping[str, str]) -> Settings:
    """Change those settings for which a proper value is given. A language model must be one that the server allows."""
    allowed = {**CHOICES, "lm": language_models()}
    changes: dict[str, Any] = {name: given[name] for name, values in allowed.items() if given.get(name) in values}
    changes |= {name: given[name] == "yes" for name in _SWITCHES if given.get(name) in ("yes", "no")}
    return replace(settings, **changes)


def departures(settings: Settings, usual: Settings) -> Parameters:
    """The settings that are not the usual ones."""
    return {name: getattr(settings, name) for name in NAMES if getattr(settings, name) != getattr(usual, name)}


if TYPE_CHECKING:
    KeptSettings = Settings
else:
    # Pydantic looks into whatever type is annotated, and cannot resolve that of a table of forms.
    KeptSettings = Annotated[
        Any,
        PlainSerializer(lambda settings: written(departures(settings, Settings()))),
        PlainValidator(lambda given: amended(Settings(), adapter(dict[str, str]).validate_python(given))),
    ]
