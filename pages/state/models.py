"""The models that a visitor may choose: the bundled ones, their own, and the language models that the server allows.

A model is only ever looked up by its name here, so no page can be made to open a path.
"""

import os
from functools import cache
from itertools import count

import streamlit as st

from engine.errors import ModelError
from engine.models import Model, bundled_model, bundled_names

MAX_OWN = 4
"""How many models of their own one visitor may hold."""


def own() -> dict[str, Model]:
    """The models that this visitor trained or uploaded, by name. They reach nobody else."""
    models: dict[str, Model] = st.session_state.setdefault("own_models", {})
    return models


@cache
def _bundled() -> dict[str, Model]:
    models = {name: bundled_model(name) for name in bundled_names()}
    return dict(sorted(models.items(), key=lambda each: (not each[0].startswith("en"), each[1].card.language)))


def names() -> list[str]:
    """The visitor's own models, then English, then the other bundled ones by language."""
    return [*own(), *_bundled()]


def model(name: str) -> Model:
    """The model with one of `names()`."""
    if found := _bundled().get(name) or own().get(name):
        return found
    raise ModelError(f"there is no model named {name}")


def name_of(wanted: Model) -> str:
    """The name under which a model stands on the shelf."""
    return next((name for name, each in own().items() if each is wanted), wanted.name)


def label(name: str) -> str:
    """The name with its language, for a menu."""
    language = model(name).card.language
    return " · ".join(filter(None, (language, name, "yours" * (name in own()))))


def add(new: Model, name: str = "") -> str:
    """Keep a model for this visitor, and return its name: the one asked for or its own, numbered if that is taken."""
    if len(own()) >= MAX_OWN:
        raise ModelError(f"you can hold {MAX_OWN} models of your own at a time; download and remove one first")
    wanted = name or new.name
    free = next(each for number in count(1) if (each := f"{wanted}-{number}" if number > 1 else wanted) not in names())
    own()[free] = new
    return free


def remove(name: str) -> None:
    """Forget one of the visitor's own models."""
    own().pop(name, None)


def language_models() -> list[str]:
    """The names or folders that the server's owner lists, with commas between, in `ORDINO_LMS`."""
    return [name.strip() for name in os.environ.get("ORDINO_LMS", "").split(",") if name.strip()]
