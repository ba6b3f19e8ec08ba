"""Finding models: the bundled ones by name, others by path, and the one that suits some trees."""

import os
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary
from zipfile import is_zipfile

from engine.errors import InputError, ModelError
from engine.files import FilePath, name_of, read_bytes
from engine.models.archive import MAX_UNPACKED
from engine.models.card import Card
from engine.models.model import Model

BUNDLED = Path(__file__).parent / "bundled"
SUFFIX = ".ordino"

_open: dict[str, Model] = {}
_alive: WeakValueDictionary[str, Model] = WeakValueDictionary()
"""The open models, and the closed ones that someone still holds."""
_opening = Lock()


def bundled_names() -> list[str]:
    """The names of the models that come with Ordino."""
    return sorted(path.stem for path in BUNDLED.glob(f"*{SUFFIX}"))


def bundled_model(name: str) -> Model:
    """One of `bundled_names()`, whatever files the working folder holds. A process never has two copies of it."""
    with _opening:
        _open[name] = _alive[name] = model = _alive.get(name) or _read(name)
    return model


def bundled_card(name: str) -> Card:
    """A bundled model's card. The model does not stay in memory for it."""
    return (_alive.get(name) or _read(name)).card


def close_bundled(name: str) -> None:
    """Let a bundled model leave memory as soon as nobody holds it. It opens again when it is asked for."""
    _open.pop(name, None)


def _read(name: str) -> Model:
    return Model((BUNDLED / f"{name}{SUFFIX}").read_bytes())


def load_model(name_or_path: FilePath = "en") -> Model:
    """Open a bundled model by its name, or a model file by its path."""
    if not isinstance(name_or_path, str | os.PathLike):
        raise ModelError(f'a model is named by a text such as "fr", or by a path, not by {type(name_or_path).__name__}')
    if isinstance(name_or_path, str) and name_or_path in bundled_names():
        if is_zipfile(name_or_path):
            raise ModelError(
                f"{name_or_path} is both a bundled model and a file in this folder: "
                f"write ./{name_or_path} for the file, or rename it to use the bundled model"
            )
        return bundled_model(name_or_path)
    name = name_of(name_or_path)
    try:
        content = read_bytes(name_or_path, MAX_UNPACKED)
    except InputError as error:
        raise ModelError(f"{name}: {error}. The bundled models are {', '.join(bundled_names())}") from error
    return Model(content, name)
